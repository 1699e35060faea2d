"""The HTTP routes. A handler's name is the route's name in faults and in the request log."""

import base64
import json
import re
import time
from email.utils import formatdate
from functools import partial
from typing import NamedTuple

from aiohttp import web

from tests.wire import payloads
from tests.wire.limits import ApiError, check_command, require

# The launcher puts the bot's process id in every address, so the logs can tell processes apart.
PREFIX = "/{pid}/api/v10"
APP = f"/applications/{payloads.APPLICATION_ID}"
WEBHOOK = f"/webhooks/{payloads.APPLICATION_ID}/{{token}}"


class Request(NamedTuple):
    time: float
    pid: int
    route: str
    status: int
    code: int | None  # Discord's error code


class Call(NamedTuple):
    """A request, read and decoded."""

    request: web.Request
    body: dict | list | None
    files: dict
    interaction: object  # the one whose token is in the path

    def number(self, name):
        value = self.request.match_info.get(name)
        return value and int(value)


def callback(discord, call):
    if call.interaction is None or call.interaction.id != call.number("interaction"):
        raise ApiError(10062)
    receipt = call.interaction.respond(call.body, call.files)
    return receipt if "with_response" in call.request.query else None


def follow_up(discord, call):
    return _webhook(call).follow_up(call.body, call.files).payload


def edit_response(discord, call):
    return _webhook(call).edit(_webhook(call).original(), call.body, call.files).payload


def edit_message(discord, call):
    return _webhook(call).edit(_webhook(call).own(call.number("message")), call.body, call.files).payload


def delete_response(discord, call):
    _webhook(call).delete_original()


def get_user(discord, call):
    return payloads.BOT_USER


def get_member(discord, call):
    """Everyone is a member, and is named after their id."""
    user_id = call.number("user")
    return payloads.member(0) | {"user": payloads.user(user_id, f"member {user_id}")}


def get_application(discord, call):
    return discord.application


def get_gateway(discord, call):
    return discord.gateway.describe(call.request)


def get_commands(discord, call):
    stored = discord.commands.get(call.number("guild"), [])
    wanted = call.request.query.get("with_localizations", "").lower() in ("true", "1")
    return stored if wanted else [payloads.untranslated(command) for command in stored]


def put_commands(discord, call):
    guild_id = call.number("guild")
    if guild_id and all(place.guild_id != guild_id for place in discord.guilds):
        raise ApiError(50001)
    for sent in call.body:
        check_command(sent)
        installs = {str(kind) for kind in sent.get("integration_types") or ()}
        require(installs <= discord.application["integration_types_config"].keys(), "no such install type")
    ids = {command["name"]: command["id"] for command in get_commands(discord, call)}
    discord.commands[guild_id] = [
        payloads.command(sent, ids.get(sent["name"], str(payloads.snowflake())), guild_id)
        for sent in call.body
    ]
    return discord.commands[guild_id]


def get_emojis(discord, call):
    return {"items": list(discord.emojis.values())}


def post_emoji(discord, call):
    name, image = call.body["name"], base64.b64decode(call.body["image"].partition(",")[2])
    require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "an emoji's name is 2 to 32 letters or digits")
    require(name not in discord.emojis, "an emoji has that name already")
    require(len(image) <= 256 << 10, "an emoji is at most 256 KiB")
    discord.emojis[name] = payloads.emoji(name)
    return discord.emojis[name]


def get_attachment(discord, call):
    if call.number("attachment") not in discord.uploads:
        raise ApiError(0)
    return discord.uploads[call.number("attachment")]


ROUTES = [
    ("POST", "/interactions/{interaction}/{token}/callback", callback),
    ("POST", WEBHOOK, follow_up),
    ("PATCH", WEBHOOK + "/messages/@original", edit_response),
    ("PATCH", WEBHOOK + r"/messages/{message:\d+}", edit_message),
    ("DELETE", WEBHOOK + "/messages/@original", delete_response),
    ("GET", "/users/@me", get_user),
    ("GET", "/guilds/{guild}/members/{user}", get_member),
    ("GET", "/oauth2/applications/@me", get_application),
    ("GET", "/gateway/bot", get_gateway),
    ("GET", APP + "/commands", get_commands),
    ("PUT", APP + "/commands", put_commands),
    ("GET", APP + "/guilds/{guild}/commands", get_commands),
    ("PUT", APP + "/guilds/{guild}/commands", put_commands),
    ("GET", APP + "/emojis", get_emojis),
    ("POST", APP + "/emojis", post_emoji),
]
ROUTE_NAMES = {handler.__name__ for _, _, handler in ROUTES} | {get_attachment.__name__}


def application(discord):
    app = web.Application(client_max_size=128 << 20)
    for method, path, handler in ROUTES:
        app.router.add_route(method, PREFIX + path, partial(_serve, discord, handler))
    app.router.add_get("/{pid}/cdn/attachments/{attachment}/{name}", partial(_serve, discord, get_attachment))
    app.router.add_get("/{pid}/gateway", discord.gateway.serve)
    app.router.add_route("*", "/{pid}/{path:.*}", partial(_unknown, discord))
    return app


async def _serve(discord, handler, request):
    try:
        body, files = await _read(request)
    except ConnectionError:  # the bot died while sending
        return web.Response(status=499)
    interaction = discord.interactions.get(request.match_info.get("token"))
    if interaction:
        interaction.requests += 1

    fault = discord.faults.draw(handler.__name__)
    response = code = None
    if fault and not fault.after:
        response = await fault.strike(request)
    if response is None:
        response, code = _answer(discord, handler, Call(request, body, files, interaction))
    if fault and fault.after and (failure := await fault.strike(request)) is not None:
        response = failure
    if discord.lag:
        response.headers["Date"] = formatdate(time.time() - discord.lag, usegmt=True)
    _log(discord, request, handler.__name__, response.status, code)
    return response


async def _unknown(discord, request):
    _log(discord, request, f"unknown: {request.method} /{request.match_info['path']}", 404, 0)
    return _json({"code": 0, "message": "404: Not Found"}, 404)


def _answer(discord, handler, call):
    authorised = call.request.headers.get("Authorization") == f"Bot {payloads.TOKEN}"
    if not authorised and call.request.match_info.keys().isdisjoint({"token", "attachment"}):
        return _json({"code": 0, "message": "401: Unauthorized"}, 401), 0
    try:
        result = handler(discord, call)
    except ApiError as error:
        return _json({"code": error.code, "message": str(error)}, error.status), error.code
    if isinstance(result, bytes):
        return web.Response(body=result), None
    return web.Response(status=204) if result is None else _json(result), None


async def _read(request):
    if request.content_type != "multipart/form-data":
        raw = await request.read()
        return json.loads(raw) if raw else None, {}
    parts = {part.filename: bytes(await part.read()) async for part in await request.multipart()}
    return json.loads(parts.pop(None)), parts  # payload_json is the one part that is not a file


def _json(data, status=200):
    # aiohttp's json_response adds a charset, and discord.py then leaves the body unparsed.
    return web.Response(status=status, body=json.dumps(data).encode(), content_type="application/json")


def _log(discord, request, route, status, code):
    discord.requests.append(Request(time.monotonic(), int(request.match_info["pid"]), route, status, code))


def _webhook(call):
    if call.interaction is None:
        raise ApiError(10015)
    return call.interaction
