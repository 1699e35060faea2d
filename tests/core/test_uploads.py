"""A first response has three seconds, which a large file on a slow line would use up."""

from cogs.core import reply
from cogs.core.reply import QUICK_UPLOAD


async def export(harness, person):
    """The size of the file, and the type of the first response."""
    answer = await person.press(await person.slash("privacy"), "Export my data")
    return len(await answer.file()), harness.requests("POST", "callback")[-1].json["type"]


async def test_a_large_upload_is_deferred_and_a_small_one_is_not(harness, player):
    await player.slash("daily")
    size, response = await export(harness, player)
    assert (size < QUICK_UPLOAD, response) == (True, 4)
    harness.sql(f"UPDATE wallets SET display_name = '{'x' * QUICK_UPLOAD}'")
    size, response = await export(harness, player)
    assert (size > QUICK_UPLOAD, response) == (True, 5)


async def test_no_part_of_an_export_is_over_the_largest_upload_whatever_limit_is_reported(
    harness, player, monkeypatch
):
    assert reply.LARGEST_UPLOAD < 20 << 20
    monkeypatch.setattr(reply, "LARGEST_UPLOAD", 300)
    await player.slash("daily")
    result = await player.actor.click((await player.slash("privacy")).message, label="Export my data")
    sizes = [part.attachments[0].size for part in (result.response, *result.followups)]
    assert len(sizes) > 1
    assert max(sizes) == 300
