"""Sharing what is scarce between servers, so that one server's heavy use delays only itself."""

from contextvars import ContextVar

serving: ContextVar[int | None] = ContextVar("serving", default=None)
"""The server whose request this task is answering, or the player if it is in none."""
