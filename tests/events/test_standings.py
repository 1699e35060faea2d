"""Paging through everyone."""

from tests.harness.entrants import enter, play, press_public, rows


async def test_standings_page_privately_through_everyone(harness, channel, event, other):
    people = [harness.join(channel, f"p{number}") for number in range(23)]
    # Twelve tie across the first page's end, and two across the second's.
    for person, results in zip(
        people, ["WW", "W", *[""] * 12, *["L"] * 5, "LL", "LL", "LLL", "LLLL"], strict=True
    ):
        await play(person, event, results)
    last = people[-1]
    page = await press_public(last, event, "Standings")
    assert page.private
    assert "You are #23 of 23, with 600 chips." in page.text
    assert rows(page) == rows(event)
    assert page.enabled == {"Next", "My rank"}

    pages = [rows(page)]
    while "Next" in page.enabled:
        pages.append(rows(await last.press(page, "Next")))
    listed = [row.split()[:2] for each in pages for row in each]
    assert [rank for rank, _ in listed] == [
        "🥇",
        "🥈",
        *["🥉"] * 12,
        *["15."] * 5,
        "20.",
        "20.",
        "22.",
        "23.",
    ]
    assert {name for _, name in listed} == {f"p{number}" for number in range(23)}
    assert "p22 · 600 ⏳ 👈" in page.text
    for earlier in pages[-2::-1]:
        assert rows(await last.press(page, "Previous")) == earlier
    assert "Previous" not in page.enabled

    await last.press(page, "My rank")
    assert [row.split()[0] for row in rows(page)] == ["15.", "15.", "20.", "20.", "22.", "23."]
    assert "You aren't in these standings." in (await press_public(other, event, "Standings")).text


async def test_standings_with_nobody_in_them(event, player):
    page = await press_public(player, event, "Standings")
    assert "Nobody is in the standings." in page.text
    assert page.rows == []


async def test_a_name_stays_text(harness, channel, event):
    await enter(harness.join(channel, "**@everyone** [a](b)"), event)
    assert "\\*\\*\\@\u200beveryone\\*\\* \\[a\\](b)" in event.embed.description
