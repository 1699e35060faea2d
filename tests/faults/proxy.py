"""Loopback proxies in front of PostgreSQL: they put it far away, lose a commit's answer, or go mute."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url

_SYNC = b"S\0\0\0\x04"
"""The bot says this when it has sent all of a round trip."""
_READY = b"Z\0\0\0\x05"
"""The server says this at the end of each round trip."""


class _Proxy:
    def __init__(self, url):
        self._target = make_url(url)
        self._up = True
        self._links = set()
        self._joined = []
        self.most_connections = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = str(self._target.set(port=self._server.sockets[0].getsockname()[1]))
        return self

    async def __aexit__(self, *exc_info):
        self._server.close()
        self.recover()
        await asyncio.gather(*self._joined)

    def recover(self):
        self._up = True
        for link in self._links:
            link.close()

    async def _serve(self, from_bot, to_bot):
        if not self._up:
            to_bot.close()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target.port)
        self._links |= {to_bot, to_server}
        self._joined.append(asyncio.current_task())
        self.most_connections = max(self.most_connections, sum(not task.done() for task in self._joined))
        await self._join(from_bot, to_server, from_server, to_bot)


class DistantProxy(_Proxy):
    """A round trip through it takes `seconds` longer."""

    def __init__(self, url, seconds=0.0):
        super().__init__(url)
        self.trips = 0
        self._seconds = seconds

    async def _join(self, from_bot, to_server, from_server, to_bot):
        async def forward(source, sink, delay):
            with suppress(ConnectionError):
                while data := await source.read(1 << 20):
                    self.trips += data.count(_READY) if sink is to_bot else 0
                    asyncio.get_running_loop().call_later(delay, sink.write, data)
            asyncio.get_running_loop().call_later(delay, sink.close)

        await asyncio.gather(forward(from_bot, to_server, 0), forward(from_server, to_bot, self._seconds))


class LossyProxy(_Proxy):
    def __init__(self, url):
        super().__init__(url)
        self.lost = 0
        self._afterwards = None

    def lose_next_commit(self, afterwards):
        """The next write commits, unheard. Then the line is "cut" or "silent", or the server "down"."""
        self._afterwards = afterwards

    async def _join(self, from_bot, to_server, from_server, to_bot):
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


class MuteProxy(_Proxy):
    """A connection that it has made mute stays open on both sides, and never carries anything again."""

    def __init__(self, url):
        super().__init__(url)
        self.transactions_lost = 0
        self._mute = set()
        self._swallowing = False
        self._last_words = None

    def swallow(self):
        self._swallowing = True
        self._mute |= self._links

    def carry_new_connections(self):
        self._swallowing = False

    def cut_off_after(self, words):
        """The next connection to send these goes mute before the end of that round trip."""
        self._last_words = words

    async def _join(self, from_bot, to_server, from_server, to_bot):
        if self._swallowing:
            self._mute |= {to_server, to_bot}

        async def forward(source, sink):
            with suppress(ConnectionError):
                while data := await source.read(1 << 16):
                    if sink in self._mute:
                        self.transactions_lost += b"BEGIN" in data
                        continue
                    if self._last_words and self._last_words in data:
                        self._last_words = None
                        self._mute |= {to_server, to_bot}
                        data = data.partition(_SYNC)[0]
                    sink.write(data)
            if sink not in self._mute:
                sink.close()

        await asyncio.gather(forward(from_bot, to_server), forward(from_server, to_bot))
