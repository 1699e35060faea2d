"""A loopback proxy in front of PostgreSQL, which can lose the answer to a commit."""

import asyncio
from contextlib import suppress


class LossyProxy:
    def __init__(self, port):
        self.lost = 0
        self._target = port
        self._afterwards = None
        self._up = True
        self._links = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exc_info):
        self._server.close()
        self.recover()

    def lose_next_commit(self, afterwards):
        """The next write commits, unheard. Then the line is "cut" or "silent", or the server "down"."""
        self._afterwards = afterwards

    def recover(self):
        self._up = True
        for link in self._links:
            link.close()

    async def _serve(self, from_bot, to_bot):
        if not self._up:
            to_bot.close()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        self._links |= {to_bot, to_server}
        await asyncio.gather(self._forward(from_bot, to_server), self._forward(from_server, to_bot))

    async def _forward(self, source, sink):
        inserted = False
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                # The server ends its answer to each statement with such a tag.
                inserted |= b"INSERT 0 1\0" in data
                if b"C\0\0\0\x0bCOMMIT\0" in data:
                    if inserted and self._afterwards:
                        self._lose(sink)
                        return
                    inserted = False
                sink.write(data)
        sink.close()

    def _lose(self, link):
        afterwards, self._afterwards = self._afterwards, None
        self.lost += 1
        self._up = afterwards != "down"
        for each in {"cut": [link], "down": self._links, "silent": []}[afterwards]:
            each.close()
