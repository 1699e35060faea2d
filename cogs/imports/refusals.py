"""Why a file can't be imported: where the trouble is, and its cure."""

from dataclasses import replace

from blackjack.imports.refusals import ImportGone, ImportRunning
from blackjack.imports.sheets.flaws import LARGEST_BALANCE, MOST_MEGABYTES, MOST_ROWS, BadFile, Flaw
from blackjack.refusals import Refusal
from cogs.core.message import Message
from cogs.core.voice import Label, Voice
from cogs.imports import messages as imports

_FLAWS = {
    Flaw.TOO_BIG: Label(
        "bad file", "That file is over {megabytes} MB. Keep only the ids and balances, or split it in two."
    ),
    # Translators: {most} is a round number of thousands.
    Flaw.TOO_MANY_ROWS: Label(
        "bad file", "That file has over {most} rows. Delete any empty ones, or split it in two."
    ),
    Flaw.TOO_WIDE: Label("bad file", "Row {row} has too many columns. Keep only the ids and balances."),
    Flaw.NOT_FETCHED: Label("bad file", "Discord didn't hand me that file. Please upload it again."),
    Flaw.NOT_TEXT: Label(
        "bad file", "That isn't a text file that I can read. In a spreadsheet, save it as **CSV UTF-8**."
    ),
    Flaw.EMPTY: Label(
        "bad file", "The file is empty. Save it again, with a user id and a balance in each row."
    ),
    Flaw.NOBODY: Label(
        "bad file", "That file has no balance that I can import. Each row needs a user id and a number."
    ),
    Flaw.BROKEN_JSON: Label(
        "bad file",
        "That JSON is damaged or cut short, at line {row}. Download it again, and leave it unedited.",
    ),
    Flaw.OTHER_JSON: Label(
        "bad file",
        "That JSON isn't UnbelievaBoat's list of users, each with a `user_id` and a `total`. "
        "Download the list again, or give me a CSV of user ids and balances.",
    ),
    Flaw.BAD_ENTRY: Label(
        "bad file", "Entry {row} of the list lacks a `user_id` or a `total`. Complete it, or delete it."
    ),
    Flaw.NO_IDS: Label(
        "bad file",
        "I found no column of user ids. Names won't do: each row needs a Discord id, of 17 to 19 digits.",
    ),
    Flaw.WHICH_IDS: Label(
        "bad file", "I can't tell which column has the user ids: **{value}**. Head the right one `user_id`."
    ),
    Flaw.NO_BALANCES: Label("bad file", "I found no column of balances. Add one, and head it `balance`."),
    Flaw.WHICH_BALANCES: Label(
        "bad file",
        "I can't tell which column is the balance: **{value}**. "
        "Keep only one of them, or add them up in a column headed `total`.",
    ),
    Flaw.OPEN_QUOTE: Label(
        "bad file", "Row {row} opens a quotation mark that it never closes. Delete that mark."
    ),
    Flaw.RAGGED: Label(
        "bad file",
        "Row {row} has more or fewer columns than the rest. "
        "Make it match, and put quotes around a number or name that has a comma in it.",
    ),
    Flaw.BAD_ID: Label(
        "bad file",
        "In row {row}, **{value}** isn't a user id, which has 17 to 19 digits. Fix or delete that row.",
    ),
    Flaw.ROUNDED_IDS: Label(
        "bad file",
        "The ids were saved as numbers, and lost their last digits: row {row} has **{value}**. "
        "Go back to the original file, and upload it unopened or format the column as text as you open it. "
        "If that id is right, put an apostrophe before it.",
    ),
    Flaw.BAD_BALANCE: Label(
        "bad file", "In row {row}, **{value}** isn't a balance. Write it in plain digits, or delete that row."
    ),
    Flaw.ROUNDED_BALANCE: Label(
        "bad file",
        "In row {row}, **{value}** has lost its last digits. "
        "Format the column as whole numbers, and save it again.",
    ),
    Flaw.AMBIGUOUS_BALANCE: Label(
        "bad file",
        "In row {row}, **{value}** could be thousands or a fraction. Save the balances in plain digits.",
    ),
    Flaw.HUGE_BALANCE: Label(
        "bad file",
        "In row {row}, **{value}** is over the largest balance, {largest}. "
        "Scale them all down with `divide_by`, or change that row.",
    ),
    Flaw.TWO_BALANCES: Label(
        "bad file", "Rows {earlier} and {row} give the id **{value}** different balances. Delete one of them."
    ),
}


def explain(say: Voice, refusal: Refusal) -> Message | None:
    match refusal:
        case BadFile(flaw, row, value, earlier_row):
            cause = say.label(
                *_FLAWS[flaw],
                row=str(row),
                earlier=str(earlier_row),
                value=imports.quote(say, value),
                megabytes=MOST_MEGABYTES,
                most=MOST_ROWS,
                largest=LARGEST_BALANCE,
            )
            return Message(" ".join([cause, say("Nothing has changed.")]))
        case ImportRunning(job):
            shown = imports.progress(say, job)
            wait = say("Another import is running here. Try again when it has ended.")
            return replace(shown, text=f"{wait}\n{shown.text}")
        case ImportGone():
            return Message(
                say(
                    "That import has expired, or a newer one has replaced it. "
                    "`/casino log` lists those that ran, and `/casino import` starts another."
                )
            )
    return None
