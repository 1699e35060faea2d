"""Why a file can't be imported: where the trouble is, and its cure."""

from dataclasses import replace

from blackjack.imports.refusals import ImportGone, ImportRunning, TooManyWallets
from blackjack.imports.sheets import flaws
from blackjack.imports.sheets.flaws import BadFile, Flaw
from blackjack.refusals import Refusal
from cogs.core.message import Message
from cogs.core.voice import Label, Voice
from cogs.imports import messages

_MOST_LISTED = 10

_WHOLE_FILE = {
    Flaw.TOO_BIG: Label(
        "bad file",
        "That file is larger than {megabytes} MB. Keep only the ids and balances, or split the file in two.",
    ),
    # Translators: {most} is a round number of thousands.
    Flaw.TOO_MANY_ROWS: Label(
        "bad file", "That file has more than {most} rows. Delete any empty rows, or split the file in two."
    ),
    Flaw.TOO_WIDE: Label("bad file", "Row {row} has too many columns. Keep only the ids and balances."),
    Flaw.TOO_LONG: Label(
        "bad file", "Line {row} of that file is too long. Each line should have one player's id and balance."
    ),
    Flaw.TOO_MANY_VALUES: Label(
        "bad file", "That JSON file holds too many values. Upload a file with only the ids and balances."
    ),
    Flaw.TOO_DEEP: Label(
        "bad file",
        "That JSON file has too many levels of brackets. Upload a file with only the ids and balances.",
    ),
    Flaw.NOT_FETCHED: Label(
        "bad file", "I couldn't download that file from Discord. Please upload it again."
    ),
    Flaw.NOT_TEXT: Label(
        "bad file",
        "I can't read that file as text. Upload a CSV or JSON file. In a spreadsheet, save as **CSV UTF-8**.",
    ),
    Flaw.EMPTY: Label("bad file", "The file is empty. Each row needs a user id and a balance."),
    Flaw.NOBODY: Label(
        "bad file", "That file has no balance that I can import. Each row needs a user id and a number."
    ),
    Flaw.BROKEN_JSON: Label(
        "bad file",
        "That JSON file is damaged or incomplete at line {row}. Get a new copy, and upload it unchanged.",
    ),
    Flaw.NO_IDS: Label(
        "bad file",
        "I found no column of user ids. Each player needs a Discord id, which has 17 to 19 digits. "
        "A name is not enough.",
    ),
    Flaw.NO_BALANCES: Label(
        "bad file", "I found user ids in that file, but no balances. Each user id needs a number beside it."
    ),
    Flaw.WHICH_BALANCES: Label(
        "bad file",
        "I can't tell which column is the balance. Use `/casino import` again, and set `column` to one of "
        "these: {columns}. To add up two columns, type both names with `+` between them.",
    ),
    Flaw.NO_SUCH_COLUMN: Label(
        "bad file",
        "That file has no column called **{value}**. Use `/casino import` again, and set `column` to one of "
        "these: {columns}.",
    ),
    Flaw.OTHER_SERVERS: Label(
        "bad file",
        "That file has balances for several servers, but none for this server. "
        "Import it in one of those servers, or upload a file with only one server in it.",
    ),
    Flaw.ROUNDED_IDS: Label(
        "bad file",
        "A program saved the ids as numbers and rounded them, so they now belong to nobody. "
        "For example, row {row} has **{value}**. Upload the original file without opening it. "
        "If you need a spreadsheet, format the column as text while you open the file. "
        "If you are sure that this id is right, put an apostrophe (') before it.",
    ),
    Flaw.ROUNDED_BALANCE: Label(
        "bad file",
        "In row {row}, the balance **{value}** has lost its last digits. "
        "Format the column as whole numbers, and save the file again.",
    ),
    Flaw.HUGE_BALANCE: Label(
        "bad file",
        "In row {row}, **{value}** is more than the largest balance, which is {largest}. "
        "Use `divide_by` to make every balance smaller, or change that row.",
    ),
}
_TO_EDIT = {
    Flaw.WHICH_IDS: Label(
        "bad file",
        "I can't tell which of these columns has the user ids: {columns}. "
        "Rename the column that has them to `user_id`.",
    ),
    Flaw.OPEN_QUOTE: Label(
        "bad file", "Row {row} has a quotation mark that is never closed. Delete that quotation mark."
    ),
    Flaw.RAGGED: Label(
        "bad file",
        "Row {row} doesn't have the same number of columns as the other rows. "
        "If a name or a number has a comma in it, put quotation marks around it.",
    ),
    Flaw.SPLIT_NUMBER: Label(
        "bad file",
        "In row {row}, **{value}** could be one number or two columns. Write each number with digits only.",
    ),
    Flaw.BAD_ID: Label(
        "bad file",
        "In row {row}, **{value}** isn't a user id. An id has 17 to 19 digits. Fix or delete that row.",
    ),
    Flaw.BAD_BALANCE: Label(
        "bad file",
        "In row {row}, **{value}** isn't a balance. Write the balance with digits only, or delete that row.",
    ),
    Flaw.AMBIGUOUS_BALANCE: Label(
        "bad file", "In row {row}, **{value}** could mean two different amounts. Write it with digits only."
    ),
    Flaw.TWO_BALANCES: Label(
        "bad file",
        "Rows {earlier} and {row} have different balances for the id **{value}**. Delete one of those rows.",
    ),
}


def explain(say: Voice, refusal: Refusal) -> Message | None:
    match refusal:
        case BadFile():
            return Message("\n".join([*_about_a_file(say, refusal), say("Nothing has changed.")]))
        case TooManyWallets(wallets, most):
            # Translators: both numbers are hundreds of thousands.
            too_many = say(
                "With that file, this server would have {count} players. "
                "The limit for an import is {most} players. "
                "Leave some players out of the file, such as those who have no chips.",
                count=wallets,
                most=most,
            )
            return Message("\n".join([too_many, say("Nothing has changed.")]))
        case ImportRunning(job):
            shown = messages.progress(say, job)
            wait = say("Another import is running in this server. Try again when that import has finished.")
            return replace(shown, text=f"{wait}\n{shown.text}")
        case ImportGone():
            return Message(
                say(
                    "That import has expired, or a newer import has replaced it. "
                    "Type `/casino import` to start again, or `/casino log` to see earlier imports."
                )
            )
    return None


def _about_a_file(say: Voice, refusal: BadFile) -> list[str]:
    columns = [f"**{messages.quote(say, column)}**" for column in refusal.columns[:_MOST_LISTED]]
    cause = say.label(
        *(_WHOLE_FILE | _TO_EDIT)[refusal.flaw],
        row=str(refusal.row),
        earlier=str(refusal.earlier_row),
        value=messages.quote(say, refusal.value),
        columns=", ".join(columns + ["…"] * (len(refusal.columns) > _MOST_LISTED)),
        megabytes=flaws.MOST_MEGABYTES,
        most=flaws.MOST_ROWS,
        largest=flaws.LARGEST_BALANCE,
    )
    if refusal.flaw in _TO_EDIT:
        return [cause, say("Edit the file in a text editor, because a spreadsheet would damage the ids.")]
    return [cause]
