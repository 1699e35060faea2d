import re

import pytest

import bot
from tests.fairness import VERDICTS


@pytest.mark.parametrize(("line", "verdict"), VERDICTS.values(), ids=VERDICTS)
def test_a_line_gets_its_verdict(line, verdict, capsys):
    if verdict.startswith("OK"):
        bot.main(line.split())
        assert re.match(verdict, capsys.readouterr().out)
    else:
        with pytest.raises(SystemExit, match=verdict):
            bot.main(line.split())


def test_a_line_without_cards_is_never_ok(capsys):
    line = VERDICTS["as given"][0].partition("--shown")[0]
    with pytest.raises(SystemExit, match="2"):
        bot.main(f"{line} --cards 6".split())
    assert "required: --shown" in capsys.readouterr().err


def test_a_shared_round_is_laid_out_by_seat(capsys):
    line, _ = VERDICTS["shared"]
    bot.main(line.split())
    cards = line.split()[-12:]
    assert capsys.readouterr().out.splitlines()[2:7] == [
        *(f"Seat {n}: {cards[2 * n]} {cards[2 * n + 1]}" for n in (1, 2, 3, 4)),
        f"Drawn after that, in order: {cards[10]} {cards[11]}",
    ]
