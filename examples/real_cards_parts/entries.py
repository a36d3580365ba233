"""What people tell the program, and how their typing is read.

Nobody at a table tells one Jester from the other. So an entry calls its Jester X1, or X1 and X2
if it has both. A tracker takes either Jester for the other.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import regicide as rg

from .setup import WORDS, BadInput, Setup

T = TypeVar("T")
X1, X2 = JESTERS = rg.CardSet("X1 X2")


@dataclass(frozen=True)
class Shown:
    """Cards that came up: a new enemy, or the cards that the program's own seat drew."""

    cards: rg.CardSet

    def __str__(self) -> str:
        return f"shown {self.cards}"


@dataclass(frozen=True)
class Lost:
    """A player could not pay for an attack."""

    cards = rg.CardSet()

    def __str__(self) -> str:
        return "lost"


Entry: TypeAlias = Shown | Lost | rg.Action


def entry_from(line: str) -> Entry:
    """Read back `str(entry)`."""
    match line.lower().split():
        case ["lost"]:
            return Lost()
        case ["shown", *cards] if cards:
            return Shown(rg.CardSet(cards))
        case ["play", "x1"]:  # the score keeper is not told who goes next
            return rg.Play(X1)
    return rg.parse_action(line)


def swapped(entry: Entry, old: rg.Card, new: rg.Card) -> Entry:
    """The same entry, with one card in place of another."""
    cards = each_once([new if card == old else card for card in entry.cards])
    match entry:
        case Shown() | rg.Play() | rg.Discard():
            return type(entry)(cards)
        case rg.PlayJester():
            return rg.PlayJester(min(cards), entry.next_seat)
    return entry


def with_first_jester(entry: Entry) -> Entry:
    return entry if X1 in entry.cards else swapped(entry, X2, X1)


def each_once(cards: tuple[rg.Card, ...] | list[rg.Card]) -> rg.CardSet:
    """A set of these cards. It is made from their text, so that a repeated card is an error."""
    return rg.CardSet(map(str, cards))


def read_cards(text: str, setup: Setup) -> tuple[rg.Card, ...]:
    return _read(text, setup, lambda text: rg.parse_cards(text, lang=setup.lang))


def read_move(text: str, view: rg.View, setup: Setup) -> rg.Action:
    """Read a move of the seat to act. `view` must be that seat's, or else a spectator's.

    The parser completes a card such as "7" from the hand in the view. With anybody else's view,
    it would take a card from the wrong hand.
    """
    assert view.seat in (view.turn, None)

    def parse(text: str) -> rg.Action:
        return rg.parse_action(text, view, lang=setup.lang, names=setup.names)

    try:
        return _read(text, setup, parse)
    except rg.ParseError as error:
        if error.choices and all(isinstance(parse(text), rg.PlayJester) for text in error.choices):
            key = "who_next" if setup.jesters else "no_jesters_dealt"
            raise BadInput(key, name=setup.names[0]) from None
        raise


def split_mover(text: str, setup: Setup) -> tuple[int | None, str]:
    """Split "Ana plays 7s" or "Ana: 7s" into Ana's seat and the move. Other text has no seat."""
    verbs = WORDS[setup.lang]["verb_pattern"]
    for seat, name in enumerate(setup.names):
        start = rf"(?:{re.escape(name)}|P{seat + 1})(?: ?: ?| (?=(?:{verbs})\b))"
        if found := re.match(start, text, re.IGNORECASE):
            return seat, text[found.end() :]
    return None, text


def _read(text: str, setup: Setup, parse: Callable[[str], T]) -> T:
    """Parse the text. If the parser asks which Jester is meant, answer for the typist."""
    try:
        return parse(text)
    except rg.ParseError:
        word = re.compile(rf"(?<!\w)(?:{WORDS[setup.lang]['jester_pattern']})(?!\w)", re.IGNORECASE)
        if not word.search(text):
            raise
    return parse(word.sub(str(X2), word.sub(str(X1), text, count=1)))
