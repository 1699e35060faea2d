"""Exporting and erasing a player's data, and forgetting a server that has removed the bot."""
