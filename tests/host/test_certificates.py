"""A machine that doesn't trust the server's certificate. The server is this test's own, on loopback."""

import shutil
import ssl
import subprocess
import sys

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from blackjack.errors import SetupError
from cogs.runtime.running import explaining_discord


@pytest.mark.skipif(not shutil.which("openssl"), reason="install openssl to make a certificate")
@pytest.mark.parametrize(
    ("platform", "cure"), [("darwin", "Install Certificates.command"), ("linux", "ca-certificates")]
)
async def test_an_untrusted_certificate_is_named_with_its_cure(platform, cure, monkeypatch):
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(["openssl", *make.split()], check=True, capture_output=True)  # noqa: ASYNC221
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain("cert", "key")
    server = TestServer(web.Application())
    await server.start_server(ssl=tls)
    monkeypatch.setattr(sys, "platform", platform)
    async with server, aiohttp.ClientSession() as session:
        with pytest.raises(SetupError, match=f"self.signed.*{cure}"), explaining_discord():
            await session.get(server.make_url("/"))
