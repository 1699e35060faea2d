from itertools import combinations

from blackjack.art.career_card import SIZE, draw_career
from blackjack.art.emblems import SIDE, emblem
from blackjack.career import Badge, Medals
from cogs.core.reply import QUICK_UPLOAD
from tests.art.pictures import changed, decoded


def card(medals=(0, 0, 0), rounds=0, blackjacks=0, badges=0):
    return decoded(draw_career(rounds, blackjacks, Medals(*medals), badges, ","))


def test_no_two_badges_look_alike_at_the_size_of_a_phone():
    small = [emblem(badge, earned=True).resize((38, 38)) for badge in Badge]
    assert all(changed(first, second) for first, second in combinations(small, 2))


def test_a_badge_lights_only_its_own_place():
    left, top, right, bottom = changed(card(badges=Badge.THREE_SEVENS), card(badges=Badge.SIX_SEVEN_EIGHT))
    assert bottom - top <= SIDE < right - left < 2.2 * SIDE


def test_the_longest_numbers_keep_to_their_own_room():
    empty, huge = card(), 999_999_999
    assert (empty.format, empty.size) == ("PNG", SIZE)
    rounds, blackjacks = changed(empty, card(rounds=huge)), changed(empty, card(blackjacks=huge))
    assert rounds[2] < 440 < blackjacks[0]
    assert blackjacks[2] < SIZE[0] - 10
    gold, silver, bronze = (
        changed(empty, card([huge * (n == at) for n in range(3)]), by=100) for at in range(3)
    )
    assert gold[2] < silver[0] < silver[2] < bronze[0] < bronze[2] < SIZE[0] - 10


def test_the_fullest_card_needs_no_deferral_to_upload():
    assert len(draw_career(123_456, 7_890, Medals(12, 34, 56), sum(Badge), ",")) < QUICK_UPLOAD
