"""What a person can do in Discord's client. Each act returns its `Interaction` once that has played out."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tests.wire import payloads
from tests.wire.interactions import AUTOCOMPLETE, CLICK, COMMAND, SUBMIT, Interaction
from tests.wire.limits import LABEL, TEXT_INPUT

SUBCOMMAND, GROUP, USER, ATTACHMENT = 1, 2, 6, 11
OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}


class Upload(NamedTuple):
    """The value of an attachment option."""

    name: str
    content: bytes


@dataclass(frozen=True)
class User:
    discord: object = field(repr=False)
    name: str
    place: payloads.Place
    admin: bool = False
    locale: str = "en-US"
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

    async def press(self, snapshot, label, *, copies=1, raced=False, shared=False):
        """Presses a button that `snapshot` shows. Discord tests that against the message as it is now.

        A click carries that copy of the message, not the one that its user saw. With `raced`, one whose id
        has been replaced is not refused: Discord took it just before the edit, and the bot hears of it now.
        On a `shared` message a bare acknowledgement is an answer, as another's press may draw this one.
        """
        button = snapshot.buttons[label]
        if button.get("disabled") or "url" in button:
            raise ValueError(f"{label} is disabled, or a link")
        data = {"component_type": 2, "id": button["id"], "custom_id": button["custom_id"]}
        if (offered := snapshot.message.offers(button["custom_id"])) or raced:
            carried = snapshot.message.latest if offered else snapshot
            return await self._act(CLICK, data, carried, copies=copies, shared=shared)
        click = Interaction(self.discord, self, CLICK, data, snapshot)
        click.rejected = True
        return click

    async def submit(self, opened, *texts, copies=1):
        """Fills in the modal that the interaction `opened` showed, with a text for each of its boxes."""
        components = []
        for label, text in zip(opened.modal["components"], texts, strict=True):
            box, number = label["component"], 2 * len(components) + 1
            shortest = (box.get("min_length") or 1) if box.get("required", True) else 0
            if not shortest <= len(text) <= box.get("max_length", 4000):
                raise ValueError(f"{label['label']} does not take {len(text)} characters")
            filled = {"type": TEXT_INPUT, "id": number + 1, "custom_id": box["custom_id"], "value": text}
            components.append({"type": LABEL, "id": number, "component": filled})
        data = {"custom_id": opened.modal["custom_id"], "components": components}
        return await self._act(SUBMIT, data, opened.clicked and opened.clicked.message.latest, copies=copies)

    @cached_property
    def payload(self):
        return payloads.user(self.id, self.name)

    @cached_property
    def origin(self):
        return payloads.origin(self.place, self.payload, self._permissions, self.locale)

    @property
    def _permissions(self):
        return payloads.ADMIN_PERMISSIONS if self.admin else payloads.MEMBER_PERMISSIONS

    async def _act(self, kind, data, clicked=None, *, copies=1, shared=False):
        interaction = Interaction(self.discord, self, kind, data, clicked)
        interaction.shared = shared
        await self.discord.deliver(interaction, copies)
        return interaction

    def _invocation(self, command, values, *, typing=False):
        name, *path = command.split()
        registered = self.discord.command(name, self.place)
        data = {key: registered[key] for key in ("id", "name", "type", "guild_id") if key in registered}

        options, resolved = [], defaultdict(dict)
        for key, value in values.items():
            if isinstance(value, User):
                options.append({"name": key, "type": USER, "value": str(value.id)})
                resolved["users"][str(value.id)] = value.payload
                if self.place.guild_id:
                    resolved["members"][str(value.id)] = payloads.member(value._permissions)
            elif isinstance(value, Upload):
                file = payloads.attachment(*value, port=self.discord.port)
                self.discord.uploads[int(file["id"])] = value.content
                options.append({"name": key, "type": ATTACHMENT, "value": file["id"]})
                resolved["attachments"][file["id"]] = file
            else:
                options.append({"name": key, "type": OPTION_TYPES[type(value)], "value": value})
        if resolved:
            data["resolved"] = resolved
        if typing:
            options[-1]["focused"] = True
        for step, kind in zip(reversed(path), (SUBCOMMAND, GROUP), strict=False):
            options = [{"name": step, "type": kind, "options": options}]
        return data | {"options": options} if options else data
