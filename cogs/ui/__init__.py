"""Embeds, buttons and every word a player reads: pure functions from values to messages."""
