"""Each use case that writes declares its lock, with one of these decorators. No cog chooses one."""

from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar

from blackjack.db.transaction import Transaction
from blackjack.model import HOUSEKEEPING, Lock, Target
from blackjack.wallet.caller import Caller

P = ParamSpec("P")
T = TypeVar("T")
Work: TypeAlias = Callable[Concatenate[Transaction, P], T]


class Write(Generic[P, T]):
    """A use case with its lock. Called from another use case, it runs under that one's lock."""

    def __init__(self, work: Work[P, T], lock_of: Callable[..., Lock]) -> None:
        self.work = work
        self.lock_of = lock_of
        """Takes the positional arguments that follow the transaction."""

    def __call__(self, tx: Transaction, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.work(tx, *args, **kwargs)


def holding(lock_of: Callable[..., Lock]) -> Callable[[Work[P, T]], Write[P, T]]:
    """For a lock that none of the decorators below describes."""
    return lambda work: Write(work, lock_of)


def player(work: Work[Concatenate[Caller, P], T]) -> Write[Concatenate[Caller, P], T]:
    """The caller's own data: their personal wallet, and the one in the server where they are."""

    def lock_of(caller: Caller, *_: Any) -> Lock:
        return Lock.player(caller.wallet.user_id, caller.guild_id or caller.wallet.guild_id)

    return Write(work, lock_of)


def target(work: Work[Concatenate[Caller, Target, P], T]) -> Write[Concatenate[Caller, Target, P], T]:
    """The player whom an admin acts on."""
    return Write(work, lambda caller, whom, *_: Lock.player(whom.user_id, caller.wallet.guild_id))


def server(work: Work[Concatenate[Caller, P], T]) -> Write[Concatenate[Caller, P], T]:
    """Every wallet and table in the caller's server."""
    return Write(work, lambda caller, *_: Lock.server(caller.wallet.guild_id))


def server_by_id(work: Work[Concatenate[int, P], T]) -> Write[Concatenate[int, P], T]:
    """As `server`, for the bot's own work, whose first argument is a server's id."""
    return Write(work, lambda guild_id, *_: Lock.server(guild_id))


def player_everywhere(work: Work[Concatenate[Caller, P], T]) -> Write[Concatenate[Caller, P], T]:
    """The caller's own data, in every server."""
    return Write(work, lambda caller, *_: Lock.player_everywhere(caller.wallet.user_id))


def housekeeping(work: Work[P, T]) -> Write[P, T]:
    """For rows that belong to no player and no server."""
    return Write(work, lambda *_: HOUSEKEEPING)
