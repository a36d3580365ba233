"""The two Jesters of a real deck look alike, so a report that names one may mean the other.

Which one it was can matter: one may have been healed, while the other has never been seen. So a
tracker keeps one `Knowledge` for each *naming*: a way to tell which Jester each report meant. Two
namings that only swap `X1` and `X2` count as one, so there are seldom more than two.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from regicide._core.actions import Action, Discard, PlayJester
from regicide._core.cards import JESTERS, Card, cards_of, lowest_card, mask_of, set_of
from regicide._errors import RegicideError
from regicide._tracking.knowledge import Knowledge

T = TypeVar("T")

Namings = tuple[Knowledge, ...]
"""The first one takes each Jester by the name that it was given, for as long as that fits."""

_MOST_NAMINGS = 64  # far more than a real game has; it keeps made-up reports from being slow


def meanings_of_card(card: Card) -> list[Card]:
    return [card, lowest_card(JESTERS ^ card._bit)] if card._bit & JESTERS else [card]


def meanings_of(action: Action) -> list[Action]:
    if (action._mask & JESTERS).bit_count() == 1:
        swapped = set_of(action._mask ^ JESTERS)
        if isinstance(action, PlayJester):
            return [action, PlayJester(min(swapped), action.next_seat)]
        if isinstance(action, Discard):
            return [action, Discard(swapped)]
    return [action]


def fitting(
    namings: Namings, meanings: Sequence[T], check: Callable[[Knowledge, T], Knowledge]
) -> list[tuple[Knowledge, T]]:
    """Each meaning under each naming, with what `check` gives for it, unless that raises.

    If none fits, it raises the first error that does not blame a Jester, or else the first.
    """
    found, errors = [], []
    for known in namings:
        for meaning in meanings:
            try:
                found.append((check(known, meaning), meaning))
            except RegicideError as error:
                errors.append(error)
    if not found:
        raise min(errors, key=_blames_a_jester)
    return found


def _blames_a_jester(error: RegicideError) -> bool:
    facts = error._message.facts if error._message else {}
    return bool(mask_of(facts.get("missing") or facts.get("card", "")) & JESTERS)


def distinct(namings: Sequence[Knowledge]) -> Namings:
    """The namings that differ in more than the names of the Jesters."""
    if len(namings) == 1:
        return tuple(namings)
    found: dict[object, Knowledge] = {}
    for known in namings:
        sets = [cards for layer in known.layers for cards in (layer.candidates, layer.seen)]
        sets += [*known.hands, known.discarded]
        jesters = sorted([[card._bit & cards > 0 for cards in sets] for card in cards_of(JESTERS)])
        others = [cards & ~JESTERS for cards in sets]
        places = [layer.places for layer in known.layers]
        found.setdefault((*map(tuple, jesters), *others, *places), known)
    return tuple(found.values())[:_MOST_NAMINGS]
