"""The exceptions. `IllegalAction` is in `refusals`, and `NeedCard` is in `chance`."""

from collections.abc import Iterable
from typing import TypeVar, cast

from regicide._languages.messages import Message


class RegicideError(ValueError):
    """The base of every error about a bad value. A value of a wrong type raises `TypeError`.

    `describe(error, lang=...)` gives any of these errors as a sentence for a player.
    """

    _message = cast("Message | None", None)


class InvalidSetup(RegicideError):
    """Rules out of range, an impossible position, or a seat or move number that does not exist."""


class ParseError(RegicideError):
    """Text that is not a card or a move, or that could mean more than one."""

    choices: tuple[str, ...]
    """What the typist may have meant, for a frontend to offer. It may be empty.

    Each choice is a whole text that parses without a question. Added in 1.1.
    """

    def __init__(
        self, text: str, message: "Message | None" = None, choices: Iterable[str] = ()
    ) -> None:
        super().__init__(text)
        self._message = message
        self.choices = tuple(choices)


class FormatError(RegicideError):
    """Saved data that is damaged, too large or of a newer format. The message says where."""

    missing_variant: str | None = None
    """The name of a variant that the data needs, if no class has that name yet. Added in 1.3."""


class DealError(RegicideError):
    """A dealer gave a card, or a tracker was told one, that is not among the possible cards."""


E = TypeVar("E", bound=RegicideError)


def translatable(kind: type[E], key: str, /, **facts: object) -> E:
    """An error that reads in English, and that `describe` can say in any language."""
    message = Message(key, facts)
    error = kind(message.in_english())
    error._message = message
    return error


def message_of(error: RegicideError) -> Message | None:
    """What an error says, or `None` if it exists in English only."""
    return error._message
