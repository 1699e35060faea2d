"""Ways for an HTTP request to go wrong, chosen by route."""

import asyncio
import math
import socket
import struct
from dataclasses import dataclass

from aiohttp import web

KINDS = ("5xx", "429", "reset", "stall")


@dataclass
class Fault:
    route: str
    kind: str
    after: bool
    times: float
    chance: float
    seconds: float
    fired: int = 0

    async def strike(self, request):
        """The response to send in place of the real one; None after a stall, which only delays it."""
        match self.kind:
            case "5xx":
                return web.Response(status=502, text="Bad Gateway")
            case "429":
                body = b'{"message": "You are being rate limited.", "retry_after": %f, "global": false}'
                # Without Via, discord.py takes it for a Cloudflare ban and does not retry.
                headers = {"Via": "1.1 google", "Content-Type": "application/json"}
                return web.Response(status=429, body=body % self.seconds, headers=headers)
            case "reset":
                _reset(request.transport)
                return web.Response(status=499)  # only the request log sees this
            case "stall":
                await asyncio.sleep(self.seconds)
        return None


class Faults:
    def __init__(self, routes, rng):
        self._routes = {*routes, "*"}
        self._rng = rng
        self._armed = []

    def add(self, route, kind, *, after=False, times=None, chance=None, seconds=1.0):
        """Fails the next request on `route` ("*" for any), the next `times`, or each with a `chance`.

        With `after`, the request takes effect first. `seconds` is a stall's length or a 429's retry_after.
        """
        if route not in self._routes or kind not in KINDS:
            raise ValueError(f"expected one of {sorted(self._routes)}, then one of {KINDS}")
        if times is None:
            times = 1 if chance is None else math.inf
        fault = Fault(route, kind, after, times, 1.0 if chance is None else chance, seconds)
        self._armed.append(fault)
        return fault

    def clear(self):
        self._armed.clear()

    def draw(self, route):
        for fault in self._armed:
            if (
                fault.route in (route, "*")
                and fault.fired < fault.times
                and self._rng.random() < fault.chance
            ):
                fault.fired += 1
                return fault
        return None


def _reset(transport):
    if transport is not None and not transport.is_closing():
        # Lingering for no time makes the close a TCP reset.
        connection = transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        transport.abort()
