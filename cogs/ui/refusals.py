"""Every no, with its cause and what to do next. None repeats what the player typed."""

import math

from blackjack import refusals as no
from blackjack.game.view import Action
from cogs.ui import words
from cogs.ui.message import Message

_LOOK = "`/deal` brings back an open round, and `/history` has the finished ones."
_BET_EXAMPLES = "Try `100`, `1.5k`, `25%`, `half` or `all`."

OUR_FAULT = Message(f"Sorry, something went wrong on my side. Your hand and chips are safe: {_LOOK}")
NOT_SHOWN = Message(f"Discord wouldn't show my answer, but nothing is lost: {_LOOK}")
ALREADY_DONE = Message(f"That's done. {_LOOK}")

_FIXED: dict[type[no.Refusal], str] = {
    no.Unavailable: "I can't reach my records, so nothing has changed. Please try again in a moment.",
    no.Unconfirmed: f"I lost touch with my records, so that may or may not have gone through. {_LOOK}",
    no.Busy: "I'm very busy right now, so nothing has changed. Please try again in a moment.",
    no.NoOpenRound: "You have no round open here. Type `/deal` to start one.",
    no.UnknownRound: "That round is no longer on record. Type `/deal` to start a new one.",
    no.NotYourTable: "That's someone else's game. Type `/deal` to start your own.",
    no.RoundVoided: (
        "That round was closed when the server's chips were reset or restored. Type `/deal` for a new one."
    ),
    no.RoundOver: "That round is already over. `/history` shows how it ended, and `/deal` starts a new one.",
    no.RoundNotOver: "That round is still in play. Type `/deal` to bring it back and finish it.",
    no.HintsOff: "Hints are off here for rounds with a bet. Practise with them in `/deal table:casino`.",
    no.NothingToReview: "You have no finished rounds here to review yet. Type `/deal` to play one.",
    no.BetOnClassic: (
        "The Classic table is free: its rules favour you, so it takes no bets. "
        "To play for chips, leave `table` out, as in `/deal bet:100`."
    ),
    no.BetUnreadable: f"I couldn't read that bet. {_BET_EXAMPLES}",
    no.BetNotWhole: f"Chips can't be cut up, so bet a whole number. {_BET_EXAMPLES}",
    no.DailyOff: "This server gives no daily chips. Ask an admin for some, or play for free with `/deal`.",
    no.NeedsServer: "That works only in a server that has added this bot. Here, try `/balance` or `/stats`.",
    no.NotAdmin: "That needs the **Manage Server** permission. Ask an admin, or look at `/rules`.",
    no.NotAPlayer: "Bots don't play, so they have no chips. Pick a person instead.",
    no.AlreadyReset: "The chips have been reset since this was asked. To do it again, use `/casino reset`.",
    no.UnknownControl: "I don't know that one; it may be from another version of me. Type `/deal` to play.",
}


def explain(refusal: no.Refusal) -> Message:
    return Message(_FIXED.get(type(refusal)) or _with_details(refusal))


def _with_details(refusal: no.Refusal) -> str:
    match refusal:
        case no.TooFast(wait):
            return f"Not so fast! Ask me that again in {words.count(math.ceil(wait), 'second')}."
        case no.MoveNotAllowed(_, allowed) if Action.DECLINE_INSURANCE in allowed:
            return f"First press {words.either(allowed)} on your table. `/deal` brings it back."
        case no.MoveNotAllowed(action, allowed):
            return f"{words.MOVES[action]} isn't allowed on this hand. Choose {words.either(allowed)}."
        case no.CannotAffordMove(action, cost, balance):
            move = words.MOVES[action]
            return f"{move} takes {words.chips(cost)}, and you have {balance:,}. Choose another move."
        case no.BetTooLong(limit):
            return f"A bet can be {limit} characters long at most. {_BET_EXAMPLES}"
        case no.BetAmbiguous((small, large)):
            return f"That could mean **{small}** or **{large}**. Type the one you mean in plain digits."
        case no.BetOutsideLimits(stake, low, high, balance):
            size, cure = (
                ("small", f"{low:,} or more") if stake < low else ("big", f"{min(high, balance):,} or less")
            )
            return f"That's too {size}: bets here run from {low:,} to {high:,}. Bet {cure}."
        case no.CannotAffordBet(_, balance, low, daily) if balance < low:
            cure = f"`/daily` gives you {daily:,} once a day" if daily else "Ask an admin for more"
            return (
                f"You have {words.chips(balance)}, and the smallest bet is {low:,}. "
                f"{cure}, and `/deal` with no bet is free."
            )
        case no.CannotAffordBet(stake, balance):
            return f"That bet takes {words.chips(stake)}, and you have {balance:,}. Bet less."
        case no.StakeInPlay(here=True):
            return "You have chips on the table. Type `/deal` and finish that round first."
        case no.StakeInPlay(_, days):
            return (
                "You have chips on a table in another server or a DM. Type `/deal` there and "
                f"finish that round. If you can't, it stops counting {days} days after its deal."
            )
        case no.OnBreak(until):
            return (
                f"You're on a break from betting until {words.date(until)}. `/deal` with no bet still works."
            )
        case no.DailyClaimed(due):
            return f"You've already claimed today's chips. The next are due {words.soon(due)}, with `/daily`."
        case no.BadPlayerSeed(limit):
            return (
                f"A seed is 1 to {limit} letters (A to Z), digits or underscores. Try `/fair seed:lucky_7`."
            )
        case no.OutOfRange(name, low, high):
            return f"`{name}` must be from {low:,} to {high:,}, so nothing has changed. Try again."
        case no.LimitsCrossed(low, high):
            return (
                f"The smallest bet ({low:,}) can't be above the largest ({high:,}), so nothing has changed. "
                "Set `min_bet` and `max_bet` together."
            )
        case no.NobodyCouldBet(start, low):
            return (
                f"With {words.chips(start)} to start, no daily chips and a smallest bet of {low:,}, "
                "a newcomer could never bet, so nothing has changed. Raise `starting_chips` or `daily_chips`."
            )
    raise NotImplementedError(f"No words for {refusal!r}")
