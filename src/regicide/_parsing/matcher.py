"""Find every way in which a list of words fits a rule of the grammar.

The words are taken from left to right, once. All the readings that still fit are followed
together. Each is a place in the grammar, which is the list of what must still come, and a trail of
the phrases and values that it has met.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from regicide._parsing.grammar import GRAMMAR
from regicide._parsing.lexicon import Token

MAX_READINGS = 200
"""No move comes near this. Without a limit, "2 2 2 2 ..." would take exponential time."""

_Place: TypeAlias = tuple[str, ...]


class Phrase(NamedTuple):
    """A mark of the grammar, with the tokens after it that have a value."""

    kind: str
    tokens: list[Token]


class Match(NamedTuple):
    readings: list[list[Phrase]]
    reached: int
    """The index of the first word that no reading could get past."""
    gave_up: bool = False
    """Whether there were more readings than `MAX_READINGS`."""


class _Step(NamedTuple):
    """One way to take the next word."""

    conditions: tuple[str, ...]
    marks: tuple[str, ...]
    then: _Place


def match(rule: str, options: Sequence[Sequence[Token]]) -> Match:
    """Read words by a rule. `options` has the possible tokens for each word, and then `END`."""
    # A trail is a number, so that it is quick to extend and to compare. Trail 0 is empty.
    trails: dict[tuple[int, str | Token], int] = {}
    waiting: list[dict[int, dict[_Place, None]]] = [{} for _ in range(len(options) + 1)]
    waiting[0][0] = {(rule,): None}
    reached = 0
    for index, tokens in enumerate(options):
        if len(waiting[index]) > MAX_READINGS:
            return Match([], index, gave_up=True)
        reached = index if waiting[index] else reached
        roles = frozenset(token.role for token in tokens)
        for trail, places in waiting[index].items():
            for place in places:
                steps = _steps(place)
                for token in tokens:
                    for conditions, marks, then in steps.get(token.role, ()):
                        if all((c[1:] in roles) == (c[0] == "&") for c in conditions):
                            longer = trail
                            new: list[str | Token] = [*marks, *[token] * token.has_value]
                            for met in new:
                                longer = trails.setdefault((longer, met), len(trails) + 1)
                            waiting[index + token.length].setdefault(longer, {})[then] = None
    links = list(trails)
    return Match([_phrases(trail, links) for trail in waiting[-1]], reached)


def _phrases(trail: int, links: list[tuple[int, str | Token]]) -> list[Phrase]:
    backwards = []
    while trail:
        trail, met = links[trail - 1]
        backwards.append(met)
    phrases = [Phrase("start", [])]
    for met in reversed(backwards):
        if isinstance(met, str):
            phrases.append(Phrase(met, []))
        else:
            phrases[-1].tokens.append(met)
    return phrases


@cache
def _steps(place: _Place) -> dict[str, list[_Step]]:
    """The ways to go on from a place, by the role that the next word must have."""
    steps: dict[str, list[_Step]] = {}
    for role, step in dict.fromkeys(_expand(place, (), ())):
        steps.setdefault(role, []).append(step)
    return steps


def _expand(
    place: _Place, conditions: tuple[str, ...], marks: tuple[str, ...]
) -> Iterator[tuple[str, _Step]]:
    first, rest = place[0], place[1:]
    if first in rules():
        for alternative in rules()[first]:
            yield from _expand(alternative + rest, conditions, marks)
    elif first[0] in "&!":
        yield from _expand(rest, (*conditions, first), marks)
    elif first[0] == "<":
        yield from _expand(rest, conditions, (*marks, first[1:-1]))
    else:
        yield first, _Step(conditions, marks, rest)


@cache
def rules() -> dict[str, list[_Place]]:
    """The alternatives of each rule. Each bracket, `?`, `*` and `+` becomes a rule of its own."""
    found: dict[str, list[_Place]] = {}

    def alternatives(symbols: Iterator[str]) -> list[_Place]:
        sequences: list[list[str]] = [[]]
        for symbol in symbols:
            sequence = sequences[-1]
            if symbol == ")":
                break
            if symbol == "|":
                sequences.append([])
            elif symbol == "(":
                inner = alternatives(symbols)
                sequence.append(f"({len(found)})")
                found[sequence[-1]] = inner
            elif symbol == "?":
                found[sequence[-1] + "?"] = [(), (sequence[-1],)]
                sequence[-1] += "?"
            elif symbol in "*+":
                repeated = sequence[-1] + "*"
                found[repeated] = [(), (sequence[-1], repeated)]
                sequence[-1:] = [repeated] if symbol == "*" else [sequence[-1], repeated]
            else:
                sequence.append(symbol)
        return [tuple(sequence) for sequence in sequences]

    _, *parts = re.split(r"(?m)^(\w+) *=", re.sub("#.*", "", GRAMMAR))
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        found[name] = alternatives(iter(re.findall(r"[&!<]?\w+>?|\S", body)))
    return found
