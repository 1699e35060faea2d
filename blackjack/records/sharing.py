"""A career as a card, and who may see it."""

from dataclasses import dataclass

from blackjack.career import Career, Contest, Medals
from blackjack.db.queries import accounts, careers
from blackjack.db.records import Account
from blackjack.db.transaction import Transaction
from blackjack.model import WalletId
from blackjack.records.refusals import CareerNotShared, NothingToShare
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller, own_account


@dataclass(frozen=True, slots=True)
class CareerCard:
    """All that others get to see of a player. It has no chips, no break and no seed."""

    name: str
    rounds: int
    blackjacks: int
    badges: int
    medals: dict[Contest, Medals]

    @property
    def all_medals(self) -> Medals:
        return Medals(*map(sum, zip(*self.medals.values(), strict=True)))

    @property
    def is_blank(self) -> bool:
        return not (self.rounds or self.badges or any(self.all_medals))


def card_of(tx: Transaction, account: Account) -> CareerCard:
    career, medals = account.career, careers.medals_of(tx, account.wallet)
    return CareerCard(account.name, career.rounds, career.blackjacks, career.badges, medals)


def own_career(tx: Transaction, caller: Caller) -> Career:
    return careers.get(tx, caller.wallet)


def look_up(tx: Transaction, caller: Caller, user_id: int) -> CareerCard:
    account = accounts.load(tx, WalletId(user_id, caller.wallet.guild_id), caller.now)
    if not account.career.shared:
        raise CareerNotShared
    return card_of(tx, account)


@locks.player
def share(tx: Transaction, caller: Caller) -> tuple[CareerCard, bool]:
    """Also returns whether it was private until now."""
    account = own_account(tx, caller)
    card, was_private = card_of(tx, account), not account.career.shared
    if card.is_blank:
        raise NothingToShare
    account.career.shared = 1
    careers.save(tx, account.wallet, account.career)
    return card, was_private


@locks.player
def stop_sharing(tx: Transaction, caller: Caller) -> None:
    career = careers.get(tx, caller.wallet)
    if career.shared:
        career.shared = 0
        careers.save(tx, caller.wallet, career)
