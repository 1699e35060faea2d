"""What a person can do in Discord's client. Each act returns its `Interaction` once that has played out."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from tests.wire import payloads
from tests.wire.interactions import AUTOCOMPLETE, CLICK, COMMAND, Interaction

SUBCOMMAND, GROUP, USER = 1, 2, 6
OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}


@dataclass(frozen=True)
class User:
    discord: object = field(repr=False)
    name: str
    place: payloads.Place
    admin: bool = False
    id: int = field(default_factory=payloads.snowflake)

    def at(self, place):
        """The same person somewhere else."""
        return replace(self, place=place)

    async def slash(self, command, /, *, copies=1, **options):
        """`slash("casino grant", player=other, amount=5)`. The gateway delivers it `copies` times."""
        return await self._act(COMMAND, self._invocation(command, options), copies=copies)

    async def autocomplete(self, command, /, **options):
        """The last option is the one being typed."""
        return await self._act(AUTOCOMPLETE, self._invocation(command, options, typing=True))

    async def press(self, snapshot, label, *, copies=1):
        """Presses a button as `snapshot` shows it, even if the message has changed since."""
        button = snapshot.buttons[label]
        if button.get("disabled"):
            raise ValueError(f"{label} is disabled")
        data = {"component_type": 2, "id": button["id"], "custom_id": button["custom_id"]}
        return await self._act(CLICK, data, snapshot, copies=copies)

    @cached_property
    def payload(self):
        return payloads.user(self.id, self.name)

    @cached_property
    def origin(self):
        return payloads.origin(self.place, self.payload, self._permissions)

    @property
    def _permissions(self):
        return payloads.ADMIN_PERMISSIONS if self.admin else payloads.MEMBER_PERMISSIONS

    async def _act(self, kind, data, clicked=None, *, copies=1):
        interaction = Interaction(self.discord, self, kind, data, clicked)
        await self.discord.deliver(interaction, copies)
        return interaction

    def _invocation(self, command, values, *, typing=False):
        name, *path = command.split()
        registered = self.discord.command(name, self.place)
        data = {key: registered[key] for key in ("id", "name", "type", "guild_id") if key in registered}

        options = []
        for key, value in values.items():
            if isinstance(value, User):
                options.append({"name": key, "type": USER, "value": str(value.id)})
                resolved = data.setdefault("resolved", {"users": {}, "members": {}})
                resolved["users"][str(value.id)] = value.payload
                if self.place.guild_id:
                    resolved["members"][str(value.id)] = payloads.member(value._permissions)
            else:
                options.append({"name": key, "type": OPTION_TYPES[type(value)], "value": value})
        if typing:
            options[-1]["focused"] = True
        for step, kind in zip(reversed(path), (SUBCOMMAND, GROUP), strict=False):
            options = [{"name": step, "type": kind, "options": options}]
        return data | {"options": options} if options else data
