"""What an error says, kept as a key and facts, so that `describe` can say it in any language."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from regicide._languages.speaker import Speaker

_SEAT_FACTS = ("seat", "next_seat", "turn", "last_seat")


class Message(NamedTuple):
    """A sentence that is not yet in any language: its key, and the facts to fill in."""

    key: str
    facts: Mapping[str, Any]

    def with_names(self, name_of: Callable[[int], str]) -> dict[str, Any]:
        """The facts, with a name in place of each seat's number."""
        return {
            name: name_of(fact) if name in _SEAT_FACTS and isinstance(fact, int) else fact
            for name, fact in self.facts.items()
        }

    def in_english(self) -> str:
        return Speaker().say(self.key, **self.with_names(seat_label))


def seat_label(seat: int) -> str:
    """Seats count from 0 in code, and from P1 in any text."""
    return f"P{seat + 1}"


def quote(text: str, limit: int = 40) -> str:
    """A user's text, made safe for a message: short, in quotes, with control characters escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
