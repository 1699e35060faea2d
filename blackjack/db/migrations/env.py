"""Alembic runs this inside the transaction that `opening` has begun, so an upgrade is all or nothing."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
