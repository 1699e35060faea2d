"""Files in which the likeliest heading is the wrong one."""

import pytest

from blackjack.imports.sheets.flaws import Flaw
from tests.imports.files import CLEAN, HERE, A, B, C, balances, refused


def by_id(record):
    return {user: record(chips) for user, chips in CLEAN.items()}


@pytest.mark.parametrize(
    "file",
    [
        f"id,partner_user_id,balance\n{A},{C},25000\n{B},{C + 1},300",
        f"id,user_snowflake,balance\n{C},{A},25000\n{C + 1},{B},300",
        f"usuario,referrer_id,saldo\n{A},{C},25000\n{B},{C + 1},300",
        by_id(lambda n: {"balance": n, "marriedUserId": str(C + n)}),
        [{"id": user, "last_robbed_user": C + n, "coins": n} for user, n in CLEAN.items()],
    ],
)
def test_a_balance_does_not_go_to_somebody_else_in_its_row(file):
    assert balances(file) == CLEAN


def test_an_id_that_may_be_somebody_elses_is_not_guessed():
    found = refused(f"account,referrer_id,balance\n{A},{C},25000\n{B},{C + 1},300")
    assert (found.flaw, found.columns) == (Flaw.WHICH_IDS, ("account", "referrer_id"))


@pytest.mark.parametrize(
    ("file", "answer"),
    [
        (by_id(lambda n: {"wallet": n - 5, "savings": 5}), "wallet + savings"),
        (by_id(lambda n: {"coins": n - 5, "vault": 5}), "coins + vault"),
        (by_id(lambda n: {"cash": n - 5, "deposited": 5}), "cash + deposited"),
        (by_id(lambda n: {"wallet": n - 5, "bank_amt": 5}), "wallet + bank_amt"),
        (by_id(lambda n: {"bal": n - 5, "bankbal": 5}), "bal + bankbal"),
        (by_id(lambda n: {"wallet": n - 5, "bank": {"current": 5, "max": 9}}), "wallet + bank.current"),
        (by_id(lambda n: {"bucks": n - 5, "bank": 5}), "bucks + bank"),
        (by_id(lambda n: {"wallet": n, "wins": 3, "losses": 9, "total": 12}), "wallet"),
        (by_id(lambda n: {"currency": "USD", "funds": n}), "funds"),
        (f"user_id,points,shekels\n{A},4,25000\n{B},1,300", "shekels"),
        ({"users": by_id(lambda n: {"doubloons": n}), "shop": {C: {"amount": 500}}}, "users.doubloons"),
        ({HERE: {"balance": 999, "users": CLEAN}}, "users"),
        ({A: {"Coins": 25000}, B: {"coins": 300}}, "Coins + coins"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_where_money_may_be_in_another_column_the_admin_is_asked_and_can_answer(file, answer):
    found = refused(file)
    assert found.flaw is Flaw.WHICH_BALANCES
    assert set(answer.split(" + ")) <= set(found.columns)
    assert balances(file, column=answer) == CLEAN


@pytest.mark.parametrize(
    "file",
    [
        by_id(lambda n: {"coins": n, "hp": 9, "bankLimit": 5000, "bank_space": 1}),
        by_id(lambda n: {"wallet": n - 5, "bank": 5, "bankspace": 9, "hp": 9}),
        by_id(lambda n: {"points": n, "level": 2, "__v": 0}),
        {"bank": by_id(lambda n: {"balance": n, "hp": 9})},
    ],
)
def test_other_numbers_beside_a_clear_balance_raise_no_question(file):
    assert balances(file) == CLEAN


def test_servers_whose_ids_were_rounded_are_not_mixed():
    file = f"guild_id,user_id,balance\n7.12346E+17,'{A},25000\n9.12346E+17,'{B},300"
    assert refused(file).flaw is Flaw.OTHER_SERVERS
