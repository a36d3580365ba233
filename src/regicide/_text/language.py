"""What a language has to supply, how one is found, and how its sentences are filled in."""

import importlib
import re
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from regicide._core.cards import Card, Rank, Suit
from regicide._core.errors import (
    InvalidSetup,
    ParseError,
    check_type,
    quote,
    seat_label,
    wrong_type,
)
from regicide._text.vocabulary import Vocabulary


class Language(NamedTuple):
    """All the words of one language.

    A sentence is a format string, in which these specifications are added:

    - `{count:card|cards}`: the form that `plural` picks for a number;
    - `{card:derrotado|derrotada}`: the form for a card's gender;
    - `{cards:name}` and `{cards:the}`: a card or cards in words, without or with articles;
    - `{choices:or}`: alternatives, each a card or text.
    """

    vocabulary: Vocabulary
    rank_names: Mapping[Rank, str]
    """Those not written as a number."""
    suit_names: Mapping[Suit, str]
    genders: Mapping[Rank, int]
    """Which of a sentence's forms a rank takes, where that is not the first."""
    plural: Callable[[int], int]
    conjunction: Callable[[str, str], str]
    """The word for "and" or "or", given the text that follows it."""
    sentences: Mapping[str, str]


def code_of(lang: str) -> str:
    """The language in a tag such as `es`, `es-MX` or `es_ES.UTF-8`."""
    code = re.split("[-_.]", check_type("lang", lang, str).strip().lower())[0]
    if code not in codes():
        raise InvalidSetup(f"lang must be one of {', '.join(codes())}, not {quote(lang)}")
    return code


@cache
def language(code: str) -> Language:
    found: Language = importlib.import_module(f"regicide._text.languages.{code}").LANGUAGE
    return found


@cache
def codes() -> list[str]:
    import pkgutil

    from regicide._text import languages

    return sorted(module.name for module in pkgutil.iter_modules(languages.__path__))


class Voice(string.Formatter):
    """A language, and the players' names."""

    def __init__(self, lang: str, names: Sequence[str] | None = None) -> None:
        if names is not None and (isinstance(names, str) or not isinstance(names, Sequence)):
            raise wrong_type("names", "a list with a name for each seat", names)
        self.code = code_of(lang)
        self.language = language(self.code)
        self.names = [check_type("a name", name, str) for name in names or ()]

    def say(self, key: str, /, **facts: object) -> str:
        return self.vformat(self.language.sentences[key], (), facts)

    def error(self, key: str, offered: Iterable[str] = (), /, **facts: object) -> ParseError:
        return ParseError(self.say(f"parse.{key}", **facts), key, facts, offered)

    def seat(self, seat: int) -> str:
        """A name, with nothing in it that a terminal would obey; or else the seat's label."""
        name = self.names[seat] if 0 <= seat < len(self.names) else ""
        # The zero-width joiners are no controls: emoji and some scripts need them.
        shown = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in name)
        return shown.strip() or seat_label(seat)

    def join(self, items: Iterable[str], conjunction: str = "and") -> str:
        *others, last = items
        word = self.language.conjunction(conjunction, last)
        return f"{', '.join(others)} {word} {last}" if others else last

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            forms = format_spec.split("|")
            if isinstance(value, Card):
                return forms[self.language.genders.get(value.rank, 0)]
            return forms[self.language.plural(value)]
        if format_spec == "or":
            return self.join([self._card(v) if isinstance(v, Card) else v for v in value], "or")
        if format_spec in ("name", "the"):
            cards = [value] if isinstance(value, Card) else list(value)
            names = [self._card(card, article=format_spec == "the") for card in cards]
            return self.join(names) if names else self.say("no_cards")
        if isinstance(value, Suit):
            return self.language.suit_names[value]
        return format(value, format_spec)

    def _card(self, card: Card, article: bool = False) -> str:
        name = self.language.rank_names.get(card.rank, str(card.rank.value))
        if card.suit is not None:
            name = self.say("card", rank=name, suit=card.suit)
        return self.say("the", card=card, name=name) if article else name
