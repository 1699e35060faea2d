"""Balances on their way in and out: the export, an import's preview, and its progress."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle

from blackjack.imports.balances import Part
from blackjack.imports.sheets.listing import Holding, Note, Noted
from blackjack.imports.sheets.reading import Summary
from blackjack.model import Import, ImportStage
from cogs.core import words
from cogs.core.buttons import Button
from cogs.core.message import GOLD, File, Message
from cogs.core.voice import Label, Voice
from cogs.imports import controls

_SKIPPED = {
    Note.OTHER_SERVER: Label("why rows of a file are skipped", "Not from this server"),
    Note.NO_ID: Label("why rows of a file are skipped", "No user id"),
    Note.NO_BALANCE: Label("why rows of a file are skipped", "No balance"),
    Note.INFINITE: Label("why rows of a file are skipped", "Infinite balance"),
    Note.REPEATED: Label("why rows of a file are skipped", "Same as an earlier row"),
    Note.ERASED: Label("why rows of a file are skipped", "Player recently erased their data"),
}
_ADJUSTED = {
    Note.PART_MISSING: Label("how rows of a file are adjusted", "Empty cell, counted as 0"),
    Note.DEBT: Label("how rows of a file are adjusted", "Negative balance, set to 0"),
    Note.FRACTION: Label("how rows of a file are adjusted", "Decimals, rounded down"),
}
_BAR = 12
_LONGEST_QUOTE = 50


def exported(say: Voice, part: Part, number: int) -> Message:
    if not part.players:
        return Message(say("Nobody has a balance here yet, so there is nothing to export."))
    text = say.plural(
        "This file has the balance of {n} player. You can load it again with `/casino import`.",
        "This file has the balances of {n} players. You can load it again with `/casino import`.",
        part.players,
    )
    if not part.is_last:
        text += " " + say("More players are in the next file.")
    name = "balances.csv" if part.is_last and number == 1 else f"balances-{number}.csv"
    return Message(text, file=File(name, part.data))


def preview(say: Voice, summary: Summary, import_id: int, season_ends: int | None) -> Message:
    lines = [
        # Translators: {total} is "500 chips", as it stands alone. A colon before it avoids a case.
        say.plural(
            "This sets the balance of **{n} player** to **{total}**.",
            "This sets the balances of **{n} players**, with **{total}** in total.",
            summary.players,
            total=words.chips(say, summary.total),
        ),
        say("Their current balances are replaced. Other players, and bets on the table, don't change."),
        *_how_it_was_read(say, summary),
        *_warnings(say, summary, season_ends),
    ]
    embed = discord.Embed(title=say("Import these balances?"), description="\n".join(lines), colour=GOLD)
    largest = "\n".join(_holding(say, holding) for holding in summary.largest)
    embed.add_field(name=say.label("heading over balances", "Largest balances"), value=largest, inline=False)
    for heading, reasons in (
        (say.label("heading over rows of a file", "Skipped rows"), _SKIPPED),
        (say.label("heading over rows of a file", "Adjusted rows"), _ADJUSTED),
    ):
        if notes := [
            _note(say, reasons[note], rows) for note, rows in summary.notes.items() if note in reasons
        ]:
            embed.add_field(name=heading, value="\n".join(notes), inline=False)
    embed.set_footer(
        text=say("Nothing has changed yet. To save the current balances, use /casino export first.")
    )
    buttons = [
        Button(say.label("button", "Cancel"), controls.CancelImport(import_id)),
        Button(say.label("button", "Import"), controls.ConfirmImport(import_id), style=ButtonStyle.danger),
    ]
    return Message(embed=embed, rows=[buttons])


def progress(say: Voice, job: Import) -> Message:
    if job.stage is ImportStage.OVERTAKEN:
        return Message(
            say(
                "The season ended during this import, so everyone has the starting chips again. "
                "To use the file's balances in the new season, use `/casino import` again."
            )
        )
    if job.stage is ImportStage.DONE:
        done = say.plural(
            "✅ Imported the balance of {n} player.", "✅ Imported the balances of {n} players.", job.done
        )
        if same := job.done - job.changed:
            done += " " + say.plural(
                "{n} player already had the same balance.", "{n} players already had the same balance.", same
            )
        return Message(done)
    filled = _BAR * job.done // job.players
    lines = [
        say("**Importing:** {done} of {count}", done=job.done, count=job.players),
        "▰" * filled + "▱" * (_BAR - filled),
        say("The import continues even if you close this message, or if I restart."),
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


def _how_it_was_read(say: Voice, summary: Summary) -> Iterator[str]:
    names = [f"**{quote(say, column)}**" for column in summary.columns]
    if len(names) > 1:
        # Translators: {names} is a sum, such as "wallet + bank".
        yield say("Each balance is the sum of these columns: {names}.", names=" + ".join(names))
    else:
        yield say("The balances come from the column {name}.", name=names[0])
    if summary.divisor > 1:
        yield say("Each balance is divided by **{divisor}** and rounded down.", divisor=summary.divisor)


def _warnings(say: Voice, summary: Summary, season_ends: int | None) -> Iterator[str]:
    if season_ends:
        # Translators: {date} is a date and a time, and {when} is such as "in 3 days".
        yield say(
            "⚠️ Monthly seasons are on, so these balances go back to the starting chips on {date} ({when}). "
            "To keep them, use `/casino set season:manual`.",
            date=words.date(season_ends),
            when=words.soon(season_ends),
        )
    if summary.of_another_server:
        yield say("⚠️ These balances are from another server. The file has none for this server.")
    if summary.pages_missing:
        yield say("⚠️ This file has only some pages of the list. Import the other pages too.")
    if summary.ids_may_be_rounded:
        yield say(
            "⚠️ A program may have rounded the ids in this file. Before you import, compare a few of them "
            "with the players' real ids."
        )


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
