"""Balances on their way in and out: the export, an import's preview, and its progress."""

import discord
from discord import ButtonStyle

from blackjack.imports.balances import Part
from blackjack.imports.sheets.listing import Note
from blackjack.imports.sheets.reading import Holding, Noted, Sheet
from blackjack.model import Import, ImportStage
from cogs.core import words
from cogs.core.buttons import Button
from cogs.core.message import GOLD, File, Message
from cogs.core.voice import Label, Voice
from cogs.imports import controls

_SKIPPED = {
    Note.NO_ID: Label("why rows of a file are skipped", "No user id"),
    Note.NO_BALANCE: Label("why rows of a file are skipped", "No balance"),
    Note.INFINITE: Label("why rows of a file are skipped", "An infinite balance"),
    Note.REPEATED: Label("why rows of a file are skipped", "The same as an earlier row"),
    Note.ERASED: Label("why rows of a file are skipped", "Recently erased their data"),
}
_ADJUSTED = {
    Note.DEBT: Label("how rows of a file are adjusted", "A debt becomes zero"),
    Note.FRACTION: Label("how rows of a file are adjusted", "A fraction is rounded down"),
}
_BAR = 12
_LONGEST_QUOTE = 60


def exported(say: Voice, part: Part, number: int) -> Message:
    if not part.players:
        return Message(say("Nobody has a balance here yet, so there is nothing to export."))
    text = say.plural(
        "The balance of {n} player. `/casino import` reads this file back.",
        "The balances of {n} players. `/casino import` reads this file back.",
        part.players,
    )
    if not part.is_last:
        text += " " + say("Another file follows.")
    name = "balances.csv" if part.is_last and number == 1 else f"balances-{number}.csv"
    return Message(text, file=File(name, part.data))


def preview(say: Voice, sheet: Sheet, import_id: int) -> Message:
    lines = [
        # Translators: {total} is "500 chips", as it stands alone. A colon before it avoids a case.
        say.plural(
            "This sets the balance of **{n} player**, to **{total}**.",
            "This sets the balances of **{n} players**, to **{total}** in all.",
            sheet.players,
            total=words.chips(say, sheet.total),
        ),
        say("It replaces what they have now. Other players, and bets on the table, are left alone."),
    ]
    if sheet.heading:
        lines.append(say("Read from the column **{name}**.", name=quote(say, sheet.heading)))
    if sheet.divisor > 1:
        lines.append(say("Divided by **{divisor}**, rounding down.", divisor=sheet.divisor))
    if sheet.pages_missing:
        lines.append(say("⚠️ The file holds only some pages of the list. Import the others too."))
    embed = discord.Embed(title=say("Import these balances?"), description="\n".join(lines), colour=GOLD)
    largest = "\n".join(_holding(say, holding) for holding in sheet.largest)
    embed.add_field(name=say.label("heading over balances", "Largest"), value=largest, inline=False)
    for heading, reasons in (
        (say.label("heading over rows of a file", "Skipped"), _SKIPPED),
        (say.label("heading over rows of a file", "Adjusted"), _ADJUSTED),
    ):
        if notes := [
            _note(say, reasons[note], rows) for note, rows in sheet.notes.items() if note in reasons
        ]:
            embed.add_field(name=heading, value="\n".join(notes), inline=False)
    embed.set_footer(text=say("Nothing has changed yet. To keep a way back, use /casino export first."))
    buttons = [
        Button(say.label("button", "Cancel"), controls.CancelImport(import_id)),
        Button(say.label("button", "Import"), controls.ConfirmImport(import_id), style=ButtonStyle.danger),
    ]
    return Message(embed=embed, rows=[buttons])


def progress(say: Voice, job: Import) -> Message:
    if job.stage is ImportStage.OVERTAKEN:
        return Message(
            say(
                "The season ended during this import, so everyone is back at the starting chips. "
                "To have those balances in the new season, use `/casino import` again."
            )
        )
    if job.stage is ImportStage.DONE:
        done = say.plural(
            "✅ Imported the balance of {n} player.", "✅ Imported the balances of {n} players.", job.done
        )
        if same := job.done - job.changed:
            # Translators: players.
            done += " " + say.plural("{n} had that much already.", "{n} had that much already.", same)
        return Message(done)
    filled = _BAR * job.done // job.players
    lines = [
        say("**Importing:** {done} of {count}", done=job.done, count=job.players),
        "▰" * filled + "▱" * (_BAR - filled),
        say("It carries on by itself, even if you close this or I restart."),
    ]
    return Message(
        "\n".join(lines), rows=[[Button(say.label("button", "Refresh"), controls.WatchImport(job.id))]]
    )


def quote(say: Voice, cell: str) -> str:
    """Something from a file, short and inert."""
    cell = " ".join(cell.split())
    if len(cell) > _LONGEST_QUOTE:
        cell = f"{cell[:_LONGEST_QUOTE]}…"
    return words.plain(say, cell) if cell else "…"


def _holding(say: Voice, holding: Holding) -> str:
    # In an embed a mention shows who it is, and pings nobody.
    who = words.plain(say, holding.name) if holding.name else f"<@{holding.user_id}>"
    return f"**{say.number(holding.balance)}** · {who}"


def _note(say: Voice, reason: Label, noted: Noted) -> str:
    rows = ", ".join([*map(str, noted.first), *["…"] * (noted.rows > len(noted.first))])
    # Translators: as in "No balance: 3 (rows 2, 7, 9)".
    return say.plural(
        "{reason}: **{n}** (row {rows})",
        "{reason}: **{n}** (rows {rows})",
        noted.rows,
        reason=say.label(*reason),
        rows=rows,
    )
