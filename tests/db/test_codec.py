import json
from dataclasses import dataclass, fields, replace

import pytest

from blackjack import CASINO, CLASSIC
from blackjack.db import codec
from blackjack.game.rules import Rules
from blackjack.model import ServerSettings

FIRST_CASINO, FIRST_CLASSIC = "3/2,6,17,0,0,0,1,1,4,1,1", "1,1,18,0,1,1,0,0,1,0,0"


def test_every_rule_has_a_place_in_the_text_form():
    assert {field.name for field in fields(Rules)} == {"blackjack_pays", *codec._RULE_FIELDS}


def test_the_first_text_forms_still_read():
    assert (codec.load_rules(FIRST_CASINO), codec.load_rules(FIRST_CLASSIC)) == (CASINO, CLASSIC)


def test_a_new_rule_leaves_old_rounds_readable(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Later(Rules):
        charlie: int = 0

    monkeypatch.setattr(codec, "Rules", Later)
    monkeypatch.setitem(codec._RULE_FIELDS, "charlie", int)
    load, dump = codec.load_rules.__wrapped__, codec.dump_rules.__wrapped__
    old = load(FIRST_CASINO)
    assert (old.decks, old.insurance, old.charlie) == (6, True, 0)
    assert load(dump(replace(old, charlie=5))).charlie == 5


def test_a_rule_from_a_later_version_is_not_silently_dropped():
    with pytest.raises(ValueError, match="longer"):
        codec.load_rules(codec.dump_rules(CASINO) + ",5")


def test_settings_may_come_and_go():
    stored = json.dumps({"rules": FIRST_CASINO, "min_bet": 25, "since_dropped": 1})
    settings = codec.load_settings(stored)
    assert settings == ServerSettings(min_bet=25)
    assert json.loads(codec.dump_settings(settings)).keys() == {f.name for f in fields(ServerSettings)}
