"""Schema, migrations, queries and the transaction runner, for SQLite and PostgreSQL alike."""
