"""What a column's heading says that it holds, in the languages that the bot speaks."""

import re
from functools import lru_cache

BALANCE = {"balance", "balances", "bal", "saldo", "solde", "guthaben", "kontostand", "баланс"}
WALLET = {
    *("cash", "wallet", "wallets", "pocket", "purse", "carteira", "cartera", "efectivo", "portefeuille"),
    *("bargeld", "наличные", "кошелек", "кошелёк"),
}
BANK = {"bank", "banks", "banco", "banque", "банк"}
TOTAL = {"total", "totals", "networth", "worth", "sum", "gesamt", "summe", "итого", "всего"}
CURRENCY = {
    *("chips", "coin", "coins", "credits", "currency", "money", "amount", "points", "gold", "economy"),
    *("fichas", "jetons", "фишки", "monedas", "moedas", "münzen", "монеты"),
    *("dinheiro", "dinero", "argent", "geld", "деньги"),
}
MONEY = BALANCE | WALLET | BANK | TOTAL | CURRENCY
VAGUE = BANK | TOTAL | {"amount", "points"}
"""Alone, these may be only a part of the money, or a count of something else."""
PERSON = {
    *("user", "userid", "uid", "member", "memberid", "player", "playerid", "discord", "discordid"),
    *("snowflake", "usuario", "usuário", "utilisateur", "benutzer", "пользователь", "пользователя"),
}
SERVER = {"guild", "guildid", "gid", "server", "serverid", "servidor", "serveur", "сервер", "сервера"}
PLACE = SERVER | {"channel", "channelid", "role", "roleid", "message", "messageid"}
NAME = {"name", "username", "displayname", "nickname", "nick", "nome", "nombre", "nom", "имя"}
REMARK = {"note", "notes", "comment", "comments", "remark", "remarks", "reason", "memo", "description"}
LABEL = {"rank", "position", "place", "no", "nr", "index", "id", "discriminator", "discrim", "tag", "v"}
"""Numbers that count nothing. `__v` is in every record that Mongoose saves."""
NOT_MONEY = {
    *("level", "lvl", "xp", "exp", "experience", "messages", "wins", "losses", "warns", "streak"),
    *("daily", "weekly", "last", "created", "time", "timestamp", "cooldown", "default", "max", "limit"),
    *("date", "joined", "space", "capacity", "cap", "interest"),
    *("nivel", "nível", "niveau", "stufe", "уровень", "опыт"),
}
KNOWN = MONEY | PERSON | NAME | {"id"}
# These change nothing: a `user_balance` is a balance, where a `bank_limit` or a `total_won` is not.
_FILLERS = PERSON | {"in", "on", "of", "hand", "net", "current", "account", "display", "global"}
_LIKE_A_BANK = re.compile("bank|banc|banque|банк|saving|vault|deposit", re.IGNORECASE)


@lru_cache(maxsize=1024)
def words(heading: str) -> frozenset[str]:
    """Of `CurrencyAmount`, `USER_ID` or `Balance (chips)`. Of JSON's `users.cash`, only the last part."""
    own = re.split(r"\.(?=\w)", heading[-100:])[-1]
    return frozenset(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", own).casefold()))


def says(heading: str, kind: set[str]) -> bool:
    return not words(heading).isdisjoint(kind)


def says_only(heading: str, kind: set[str]) -> bool:
    return says(heading, kind) and words(heading) <= kind | _FILLERS


def hints_at_a_bank(heading: str) -> bool:
    return bool(_LIKE_A_BANK.search(heading))


def parent(heading: str) -> str:
    """In JSON, what the value lies under."""
    return heading.rpartition(".")[0]
