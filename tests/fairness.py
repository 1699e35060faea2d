"""Lines for `verify`, good and bad. The command and verify.html must give each the same verdict."""

import re

from tests.support import ROOT

_PAGE = (ROOT / "docs/fairness.md").read_text("utf-8")
VECTORS = [
    dict(re.split(r"  +", line) for line in block.strip().splitlines())
    for block in re.search(r"```text\n(.*?)```", _PAGE, re.S)[1].split("\n\n")
]


def vector_line(vector):
    seed = "" if vector["player seed"] == "(none)" else f" --player-seed {vector['player seed']}"
    seats = f" --seats {vector['seats']}" if "seats" in vector else ""
    line = "verify --hash {hash} --seed {server seed} --deal {deal id} --decks {decks}".format_map(vector)
    return line + seed + seats


_SOLO = f"{vector_line(VECTORS[1])} --shown 5C QH 4H 4D 5S 6C"
_NO_SEEDS, _SHARED = (f"{vector_line(vector)} --shown {vector['first cards']}" for vector in VECTORS[-2:])
_DEALT, _NOT_DEALT = (
    "OK: the seed matches the hash, and deals the cards shown",
    "FAILED: these values don't deal the cards shown",
)

VERDICTS = {
    "as given": (_SOLO, _DEALT),
    "cards as people write them": (_SOLO.replace("5C QH 4H", "5c,q♥\ufe0f, 4♥"), _DEALT),
    "a mistyped hash": (_SOLO.replace("--hash a8ae", "--hash a9ae"), "NOT CHECKED: --hash has a typing"),
    "a card with no value": (_SOLO.replace("5S", "SSS"), "NOT CHECKED: .*--shown.* not a card"),
    "another player seed": (_SOLO.replace("lucky_7", "lucky_8"), _NOT_DEALT),
    "no player seed": (_SOLO.replace("--player-seed lucky_7", ""), _NOT_DEALT),
    "another deal": (_SOLO.replace("--deal 1234567890123456789", "--deal 1234567890123456788"), _NOT_DEALT),
    "another deck count": (_SOLO.replace("--decks 6", "--decks 5"), _NOT_DEALT),
    "another last card": (_SOLO.replace("6C", "6D"), "FAILED: .* Card 6 would be 6♣, not 6♦"),
    "two cards swapped": (_SOLO.replace("4H 4D", "4D 4H"), _NOT_DEALT),
    "another server seed": (_SOLO.replace("--seed 0", "--seed 1"), "FAILED: the seed does not match"),
    "half a hash": (_SOLO.replace("--hash a8ae", "--hash "), "NOT CHECKED: --hash must be 64 hex digits"),
    "too few cards": (_SOLO.replace(" 4D 5S 6C", ""), "NOT CHECKED: no round has that many cards"),
    "not a card": (_SOLO.replace("6C", "6X"), "NOT CHECKED: .*--shown.* not a card"),
    "nine decks": (_SOLO.replace("--decks 6", "--decks 9"), "NOT CHECKED: no round has that --decks"),
    "a seed that no player has": (_SOLO.replace("lucky_7", "<b>é"), "NOT CHECKED: --player-seed has only"),
    "shared": (_SHARED, _DEALT),
    "shared, with an equals sign": (_SHARED.replace("--player-seed ", "--player-seed="), _DEALT),
    "shared, a seed in another seat": (_SHARED.replace("-lucky_7--A", "lucky_7---A"), _NOT_DEALT),
    "shared, a seat too few": (
        _SHARED.replace("--seats 4", "--seats 3"),
        "NOT CHECKED: .* for --seats 4, not 3",
    ),
    "no seeds": (_NO_SEEDS, _DEALT),
    "no seeds, with an equals sign": (_NO_SEEDS.replace("--player-seed --", "--player-seed=--"), _DEALT),
    "no seeds, left out": (_NO_SEEDS.replace("--player-seed --", ""), _DEALT),
    "no seeds, a seat too many": (_NO_SEEDS.replace("--player-seed -- --seats 3", "--seats 4"), _NOT_DEALT),
}


async def check_deal(player, table):
    return await player.press(await player.press(table, "Review"), "Check deal")


def line_of(proof):
    return re.search(r"python bot\.py (verify [^`]*)", proof.text)[1]
