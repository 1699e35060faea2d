import subprocess
import sys

from tests.support import ROOT

# The whole bot on a new database, with every cog loaded. Only the connection is missing.
START = """
import asyncio, sys
import bot
from blackjack.host.settings import Config
from cogs.runtime.build import COGS, build_bot

async def main():
    built = build_bot(Config())
    for cog in COGS:
        await built.add_cog(cog(built))
    await built.release()

asyncio.run(main())
print(*sys.modules)
"""


def test_the_bot_itself_loads_none_of_the_heavy_libraries():
    """A picture is imported from `blackjack.art.jobs`, and numpy only below `blackjack.coach.moves`."""
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}){START}"
    loaded = subprocess.run([sys.executable, "-c", start], stdout=subprocess.PIPE, text=True, check=True)
    heavy = {"alembic", "numpy", "PIL", "prometheus_client", "sqlalchemy.dialects.postgresql", "tqdm"}
    assert {"discord", *heavy} & set(loaded.stdout.split()) == {"discord"}
