"""What a language has to supply, how one is found, and how its sentences are filled in."""

import importlib
import re
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from regicide._checks import check_type, wrong_type
from regicide._core.cards import Card, Rank, Suit
from regicide._errors import InvalidSetup, ParseError
from regicide._languages.messages import Message, quote, seat_label


class Language(NamedTuple):
    """All the words of one language.

    A sentence is a format string, in which these specifications are added:

    - `{count:card|cards}`: the form that `plural` picks for a number;
    - `{card:derrotado|derrotada}`: the form for a card's gender;
    - `{cards:name}` and `{cards:the}`: a card or cards in words, without or with articles;
    - `{choices:or}`: alternatives, each a card or text.
    """

    rank_names: Mapping[Rank, str]
    """The names of the ranks that are not written as a number."""
    suit_names: Mapping[Suit, str]
    genders: Mapping[Rank, int]
    """Which form of a word each rank takes, counted from 0. A rank that is left out takes 0."""
    plural: Callable[[int], int]
    conjunction: Callable[[str, str], str]
    """The word for "and" or "or", given the text that follows it."""
    sentences: Mapping[str, str]


def languages(tags: str | None = None) -> tuple[str, ...]:
    """The codes of the languages that the library speaks. Added in 1.1.

    >>> rg.languages()
    ('en', 'es')
    >>> rg.languages("fr, es-419;q=0.9, en;q=0.5"), rg.languages("es_ES.UTF-8@euro")
    (('es', 'en'), ('es',))

    Args:
        tags: A locale's name or a language tag, or several with `:` or `,` between them. Only the
            languages that they name are returned, in that order. So the result may be empty.
    """
    if tags is None:
        return tuple(codes())
    named = map(_code_in, re.split("[:,]", check_type("tags", tags, str)))
    return tuple(dict.fromkeys(code for code in named if code in codes()))


def code_of(lang: str) -> str:
    """The language in a tag such as `es`, `es-MX` or `es_ES.UTF-8`."""
    code = _code_in(check_type("lang", lang, str))
    if code not in codes():
        raise InvalidSetup(f"lang must be one of {', '.join(codes())}, not {quote(lang)}")
    return code


def _code_in(tag: str) -> str:
    return re.split("[-_.@;]", tag, maxsplit=1)[0].strip().lower()


@cache
def language(code: str) -> Language:
    found: Language = importlib.import_module(f"regicide._text.languages.{code}").LANGUAGE
    return found


@cache
def codes() -> list[str]:
    import pkgutil

    folders = importlib.import_module("regicide._text.languages").__path__
    return sorted(module.name for module in pkgutil.iter_modules(folders))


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
        message = Message(f"parse.{key}", facts)
        return ParseError(self.say(message.key, **facts), message, offered)

    def tell(self, message: Message) -> str:
        """Like `say`, and each seat among the facts is called by its name."""
        return self.say(message.key, **message.with_names(self.seat))

    def seat(self, seat: int) -> str:
        """A seat's name without control characters, or its label if it has no name."""
        name = self.names[seat] if 0 <= seat < len(self.names) else ""
        # The zero-width joiners are kept: emoji and some scripts need them.
        shown = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in name)
        return shown.strip() or seat_label(seat)

    def rank(self, rank: Rank) -> str:
        return self.language.rank_names.get(rank, str(rank.value))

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
        name = self.rank(card.rank)
        if card.suit is not None:
            name = self.say("card", rank=name, suit=card.suit)
        return self.say("the", card=card, name=name) if article else name
