"""What brings players back: careers, events and more to learn."""

import sqlalchemy as sa

revision = "0003"
down_revision = "0002"

Int64 = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    pass
