import pytest

from blackjack.art.text import abbreviate, label


@pytest.mark.parametrize(
    ("amount", "text", "exact"),
    [
        (0, "0", True),
        (100, "100", True),
        (1_050, "1.05K", True),
        (999_999, "999K", False),
        (12_500_000, "12.5M", True),
        (1_999_999_998, "1.99B", False),
        (2 * 10**15, "2,000T", True),
    ],
)
def test_abbreviations_never_overstate(amount, text, exact):
    assert abbreviate(amount) == (text, exact)


def test_a_label_shrinks_only_when_it_must():
    natural = label("Dealer wins", 30)
    assert label("Dealer wins", 30, max_width=500).size == natural.size
    assert label("Dealer wins", 30, max_width=100).width == 100 < natural.width
