"""/casino settings and /casino set."""

from fractions import Fraction
from typing import Literal

from discord import app_commands
from discord.app_commands import Range, locale_str

from blackjack.admin.settings import change_settings, server_settings
from blackjack.game.rules import MAX_DECKS, MAX_HANDS
from blackjack.model import Season, ServerSettings
from cogs.admin import messages as ui
from cogs.admin.group import casino
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.voice import Voices

_AUTOMATIC = "automatic"


@casino.command(description="See this server's settings and house edge.")
async def settings(interaction: Interaction) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        request.require_admin()
        request.spend(request.bot.cooldowns.reports)
        await _show(request, *await request.read(server_settings), changed=False)


@casino.command(name="set", description="Change the Casino table's rules, limits, chips or seasons.")
@app_commands.describe(
    decks="How many decks of cards are used",
    hits_soft_17="Whether the dealer takes another card on a soft 17",
    blackjack_pays="How much a blackjack wins",
    double_after_split="Whether players may double after they split",
    max_hands="The most hands that a player can have after splitting. 1 turns splitting off",
    surrender="Whether players may give up a hand and get half their bet back",
    insurance="Whether insurance is offered when the dealer shows an ace",
    min_bet="The smallest bet",
    max_bet="The largest bet",
    starting_chips="How many chips a new player starts with",
    daily_chips="How many chips /daily gives. 0 turns daily chips off",
    earn_chips="Whether a player with no chips left can earn some by answering training questions",
    hints="Whether rounds with a bet have the Hint button",
    private_tables="Whether each solo table (/deal) is shown only to its own player",
    season="monthly: chips reset when each month ends (UTC). manual: chips reset only with /casino reset",
    language="The language of shared tables, events and messages about winners",
)
async def set_(
    interaction: Interaction,
    decks: Range[int, 1, MAX_DECKS] | None = None,
    hits_soft_17: bool | None = None,
    blackjack_pays: Literal["3:2", "6:5"] | None = None,
    double_after_split: bool | None = None,
    max_hands: Range[int, 1, MAX_HANDS] | None = None,
    surrender: bool | None = None,
    insurance: bool | None = None,
    min_bet: int | None = None,
    max_bet: int | None = None,
    starting_chips: int | None = None,
    daily_chips: int | None = None,
    earn_chips: bool | None = None,
    hints: bool | None = None,
    private_tables: bool | None = None,
    season: Literal["manual", "monthly"] | None = None,
    language: str | None = None,
) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        request.require_admin()
        request.spend(request.bot.cooldowns.settings)
        options = {
            "decks": decks,
            "hits_soft_17": hits_soft_17,
            "blackjack_pays": blackjack_pays and Fraction(blackjack_pays.replace(":", "/")),
            "double_after_split": double_after_split,
            "max_hands": max_hands,
            "surrender": surrender,
            "insurance": insurance,
            "min_bet": min_bet,
            "max_bet": max_bet,
            "starting_chips": starting_chips,
            "daily_chips": daily_chips,
            "earn_chips": earn_chips,
            "hints": hints,
            "private_tables": private_tables,
            "season": season,
        }
        changes: dict[str, object] = {name: value for name, value in options.items() if value is not None}
        if language:
            changes["language"] = None if language == _AUTOMATIC else language
        await _show(request, *await request.write(change_settings, changes), changed=bool(changes))


def offer_languages(voices: Voices) -> None:
    names = {_AUTOMATIC: ui.AUTOMATIC.text} | voices.languages()
    # discord.py marks for translation only the choices that a command has from the first.
    choices = [app_commands.Choice(name=locale_str(name), value=locale) for locale, name in names.items()]
    app_commands.choices(language=choices)(set_)


async def _show(request: Request, settings: ServerSettings, season: Season, *, changed: bool) -> None:
    edge = await request.bot.workers.edge(settings.rules)
    language = request.bot.voices.languages().get(settings.language or "")
    await request.send(ui.settings(request.say, settings, season, language, edge, changed=changed))
