"""The Discord side: a thin cog per topic, `app` to run them, and `ui` for all that a player reads."""
