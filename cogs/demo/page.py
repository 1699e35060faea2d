"""Makes simcord's page look like a chat, in the demo's language."""

import json
from pathlib import Path

from cogs.core.voice import Voice

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_ON_KEY = "function handleKey(event) {"
# After `/deal`, simcord's Enter only picks the command, and a second one picks its first option.
_ENTER_SENDS = """
    const isWhole = (entry) => `/${entry.invocation}` === input.value.trim().toLowerCase()
      && !entry.options.some((option) => option.required);
    if (event.key === "Enter" && mode === "browsing" && matches.some(isWhole)) closeBrowse();"""


def edit_file(say: Voice, path: str, text: str) -> str:
    """One of simcord's files, as the browser is to get it."""
    for old, new in replacements(say).get(path, {}).items():
        text = text.replace(old, new)
    if path in _ADDITIONS:
        text += Path(__file__).with_name(_ADDITIONS[path]).read_text(encoding="utf-8")
    return text


def replacements(say: Voice) -> dict[str, dict[str, str]]:
    """For each file, pieces of simcord's source, and what the demo puts in their place."""
    # Translators: beside the list of the demo's three players.
    picker = say.label("demo", "Viewing as")
    stopped = say("The demo isn't answering. Check that it is still running, then reload this page.")
    invalid, required = say("This value isn't allowed here."), say("Fill this in first.")
    return {
        "/": {
            "SimCord Preview<": "Blackjack<",
            ">Viewing as": f">{picker}",
            '<span id="action-status"': f'<p id="stopped" hidden>{stopped}</p><span id="action-status"',
        },
        "/app.js": {'"/api/pages", "POST", {}': '"/api/pages", "POST", { viewer_id: playerInAddress() }'},
        "/composer.js": {"`Message ${channel.glyph}${channel.name}`": json.dumps(say("Type / for commands"))},
        "/command-drafts.js": {"entry.options.length > 0 && required.length === 0": "false"},
        "/commands.js": {
            _ON_KEY: _ON_KEY + _ENTER_SENDS,
            "`+${optional} optional`": "`+${optional}`",
            '`+${remaining} ${displayed.length ? "more" : "options"}`': json.dumps(
                f"+ {say.label('demo', 'Options')}"
            ),
            **_quoted(
                {
                    "This field is required.": required,
                    "Enter a valid value.": invalid,
                    "Value length is outside the allowed range.": say("This text is too long or too short."),
                    "Value is outside the allowed range.": say("This number is too big or too small."),
                    "Choose an available option.": say("Choose one from the list."),
                    "No options match": say("Nothing in the list matches."),
                    "Choose file": say.label("demo", "Choose a file"),
                }
            ),
        },
        "/modal.js": _quoted({"This field is required.": required}),
        "/messages.js": {
            "`${invoker} used `": "`${invoker}: `",
            **_quoted(
                {
                    "Only you can see this": say.label("demo", "Only you can see this"),
                    "Thinking…": say.label("demo", "Thinking…"),
                }
            ),
        },
    }


def _quoted(texts: dict[str, str]) -> dict[str, str]:
    return {f'"{english}"': json.dumps(ours) for english, ours in texts.items()}
