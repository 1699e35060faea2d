"""UnbelievaBoat's leaderboard: a list of users, or pages of them, one after another."""

import json
import re
from typing import Any

from blackjack.imports.sheets.flaws import MOST_ROWS, BadFile, Flaw
from blackjack.imports.sheets.listing import Listing

# With the comments and code fences that come along when it is copied from a chat.
_SPACE = re.compile(r"(?:\s+|```\w*|//.*)*+")
_START = re.compile(_SPACE.pattern + r"""(?:\{\s*["'}]|\[\s*[\[{\]])""")
_TAKEN = object()


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str) -> Listing:
    if text.count("{") + text.count("[") > 3 * MOST_ROWS:
        raise BadFile(Flaw.TOO_MANY_ROWS)
    listing = Listing("total")
    pages = []

    def take(entry: dict[str, Any]) -> object:
        """Called as each object is read, so that they are never all in memory."""
        if isinstance(users := entry.get("users"), list):
            pages.append(entry.get("total_pages", entry.get("totalPages")))
            return users
        if not {"user_id", "total"} <= entry.keys():
            return entry
        total = entry["total"]
        amount = total if type(total) in (int, float) else "" if total is None else str(total)
        listing.add(len(listing) + 1, str(entry["user_id"]), amount, "")
        return _TAKEN

    decoder, documents, end = json.JSONDecoder(object_hook=take), [], 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            document, end = decoder.raw_decode(text, space.end())
            documents.append(document)
        _check_all_taken(documents, 0, listing)
    except (ValueError, RecursionError) as error:
        raise BadFile(Flaw.BROKEN_JSON, getattr(error, "lineno", 1)) from None
    listing.pages_missing = max((total for total in pages if type(total) is int), default=0) > len(pages)
    return listing


def _check_all_taken(entries: list[Any], seen: int, listing: Listing) -> int:
    for entry in entries:
        if isinstance(entry, list):
            seen = _check_all_taken(entry, seen, listing)
        elif entry is _TAKEN:
            seen += 1
        else:
            raise (
                BadFile(Flaw.BAD_ENTRY, seen + 1) if seen < len(listing) or seen else BadFile(Flaw.OTHER_JSON)
            )
    return seen
