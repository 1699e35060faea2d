"""A first response has three seconds, which a large file on a slow line would use up."""

from cogs.core.reply import QUICK_UPLOAD


async def export(harness, person):
    """The size of the file, and the type of the first response."""
    reply = await person.press(await person.slash("privacy"), "Export my data")
    return len(await reply.file()), harness.requests("POST", "callback")[-1].json["type"]


async def test_a_large_upload_is_deferred_and_a_small_one_is_not(harness, player):
    await player.slash("daily")
    size, response = await export(harness, player)
    assert (size < QUICK_UPLOAD, response) == (True, 4)
    harness.sql(f"UPDATE wallets SET name = '{'x' * QUICK_UPLOAD}'")
    size, response = await export(harness, player)
    assert (size > QUICK_UPLOAD, response) == (True, 5)
