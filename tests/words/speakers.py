"""A bot with catalogues of a test's own, and players whose Discord is in another language."""

from functools import partial

from cogs.core.voice import Voices


def use_catalogues(monkeypatch, folder):
    """For any bot that is built from now on."""
    monkeypatch.setattr("cogs.core.base_bot.Voices", partial(Voices, folder))


def speak(harness, locale, person=None):
    """Everyone does, unless one is named."""

    def set_locale(event, payload):
        if event == "INTERACTION_CREATE":
            user = payload.get("member", payload)["user"]
            if not person or int(user["id"]) == person.id:
                payload["locale"] = locale

    harness.env.backend.subscribers.insert(0, set_locale)
