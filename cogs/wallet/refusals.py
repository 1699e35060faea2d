"""The words for a refused bet, move or claim. None repeats what the player typed."""

from decimal import Decimal

from blackjack.game.view import Action
from blackjack.refusals import Refusal
from blackjack.wallet import refusals as no
from cogs.core import words
from cogs.core.message import Message
from cogs.core.voice import Voice
from cogs.wallet.messages import banned, earn_button, more_chips, on_a_break


def explain(say: Voice, refusal: Refusal) -> Message | str | None:
    match refusal:
        case no.OutOfChips() if refusal.earnable:
            return Message(about_a_bet(say, refusal), rows=[[earn_button(say)]])
        case no.UnknownRound():
            return say.label("refusal", "That round is no longer saved.")
        case no.NotYourTable():
            return say.label("refusal", "That's someone else's game.")
        case no.RoundVoided():
            return say.label("refusal", "That round was closed when your chips were reset or restored.")
        case no.RoundOver():
            return say.label("refusal", "That round is already over. `/history` shows how it ended.")
        case no.RoundNotOver():
            return say.label("refusal", "That round is still in play. Type `/deal` to finish it.")
        case no.DailyOff():
            return say.label("refusal", "This server gives no daily chips. Ask an admin for some.")
        case no.OnBreak(until):
            return on_a_break(say, until)
        case no.Banned():
            return banned(say)
        case no.SeatedAtTable():
            return say(
                "You're at a shared table, and can play one game at a time. "
                "Type `/table` to see that table. To give up your seat, press **Leave** between rounds."
            )
        case no.MoveNotAllowed(_, allowed) if Action.DECLINE_INSURANCE in allowed:
            return say(
                "First press {moves} on your table. Type `/deal` to see the table again.",
                moves=words.either(say, allowed),
            )
        case no.MoveNotAllowed(action, allowed):
            return say(
                "{move} isn't allowed on this hand. Choose {moves}.",
                move=words.move(say, action),
                moves=words.either(say, allowed),
            )
        case no.CannotAffordMove(action, cost, balance):
            return say.plural(
                "{move} costs {n} chip, and you have {balance}. Choose another move.",
                "{move} costs {n} chips, and you have {balance}. Choose another move.",
                cost,
                move=words.move(say, action),
                balance=balance,
            )
        case no.DailyClaimed(due):
            return say(
                "You've already claimed your daily chips. You can use `/daily` again {when}.",
                when=words.soon(due),
            )
        case no.BadPlayerSeed(limit):
            return say.plural(
                "A seed is 1 to {n} letter (A to Z), digit or underscore. Try `/fair seed:lucky_7`.",
                "A seed is 1 to {n} letters (A to Z), digits or underscores. Try `/fair seed:lucky_7`.",
                limit,
            )
    return about_a_bet(say, refusal)


def about_a_bet(say: Voice, refusal: Refusal) -> str | None:
    # Translators: the bot must be able to read each example as a bet. A test tries them.
    examples = say("You can type a bet like `100`, `1.5k`, `25%`, `half` or `all`.")
    match refusal:
        case no.BetUnreadable():
            return " ".join([say("I couldn't read that bet."), examples])
        case no.BetNotWhole():
            return " ".join([say("A bet must be a whole number of chips."), examples])
        case no.BetTooLong(limit):
            too_long = say.plural(
                "That bet is too long. Use at most {n} character.",
                "That bet is too long. Use at most {n} characters.",
                limit,
            )
            return " ".join([too_long, examples])
        case no.BetAmbiguous(readings, percent):
            small, large = (_reading(say, number, percent) for number in readings)
            # Translators: two numbers, such as 1.5 and 1,500.
            return say(
                "That could mean **{small}** or **{large}**. Type the bet again, with digits only.",
                small=small,
                large=large,
            )
        case no.BetOutsideLimits(stake, low, high, _) if stake < low:
            return say(
                "That bet is too small. Bets here are from {low} to {high}. Bet {low} or more.",
                low=low,
                high=high,
            )
        case no.BetOutsideLimits(_, low, high, balance):
            return say(
                "That bet is too big. Bets here are from {low} to {high}. Bet {most} or less.",
                low=low,
                high=high,
                most=min(high, balance),
            )
        case no.OutOfChips(balance, low, daily, due, earnable):
            short = say.plural(
                "You have {n} chip, and the smallest bet is {low}.",
                "You have {n} chips, and the smallest bet is {low}.",
                balance,
                low=low,
            )
            return " ".join([short, more_chips(say, daily, due, earnable)])
        case no.CannotAffordBet(stake, balance):
            return say.plural(
                "That bet needs {n} chip, but you have only {balance}. Bet {balance} or less.",
                "That bet needs {n} chips, but you have only {balance}. Bet {balance} or less.",
                stake,
                balance=balance,
            )
    return None


def _reading(say: Voice, number: Decimal, percent: bool) -> str:
    decimals = len(f"{number:f}".partition(".")[2])
    if percent:
        return say.percent(float(number) / 100, decimals)
    return say.number(float(number) if decimals else int(number), decimals)
