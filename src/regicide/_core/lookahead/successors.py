"""Every state that an action can lead to, found by playing the real turn in every way."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import TypeAlias

from regicide._checks import check_type
from regicide._core.actions import Action
from regicide._core.cards import indexes_of
from regicide._core.chance import Pile, Shuffle
from regicide._core.legality import first_reason
from regicide._core.refusals import refusal
from regicide._core.state import State
from regicide._core.variant_runner import VariantRunner, runner_for
from regicide._errors import RegicideError

_MOST_MERGED = 100_000
_FEW = 1000

Answers: TypeAlias = Callable[[Pile, int, Sequence[int | None]], Iterator[list[int]]]
"""The answers to try for a question to a `Chooser`."""


def successors(state: State, action: Action) -> Iterator[tuple[State, Fraction]]:
    """Each state that an action can lead to, once, with its exact chance. Added in 1.2.

    It ignores the seed. There can be billions of states, so each is made only when it is asked for.

    >>> state = rg.position(hands=["AD 10C"], enemy="JS", tavern="5H 9H")
    >>> for after, chance in rg.successors(state, rg.Play("AD")):
    ...     print(after.hands[0], chance)
    5H 10C 1/2
    9H 10C 1/2

    Raises:
        IllegalAction: The action is not legal.
        RegicideError: A variant rolls a die, names cards or takes from one pile twice in this move,
            which can go in over 100,000 ways. Several ways may then lead to one state, so all must
            be tried at once.
    """
    if reason := first_reason(check_type("state", state, State), action):
        raise refusal(state, action, reason)
    return _successors(state, action)


def _successors(state: State, action: Action) -> Iterator[tuple[State, Fraction]]:
    merged: dict[State, Fraction] = {}
    tried = 0
    for after, odds, may_repeat in every_way(state, action):
        if may_repeat:
            tried += 1
            if max(tried, odds) > _MOST_MERGED:
                raise RegicideError(f"this move can go in more than {_MOST_MERGED:,} ways")
            merged[after] = merged.get(after, 0) + Fraction(1, odds)
        else:
            yield after, Fraction(1, odds)
    yield from merged.items()


def every_way(state: State, action: Action) -> Iterator[tuple[State, int, bool]]:
    """Play a legal action once for each way in which the cards can fall.

    Each way gives a state, its chance as one in so many, and whether another way may give it too.
    """
    ways = Ways(every_answer)
    while True:
        runner = runner_for(state, ways.choose, None)
        runner.perform(action)
        # A hook that names cards can undo what chance did, in this way or in another.
        has_named = isinstance(runner, VariantRunner) and runner.named_cards
        may_undo = has_named or (state.rules._hooks.need_views and ways.odds <= _FEW)
        yield runner.freeze(), ways.odds, ways.may_repeat or bool(may_undo)
        if not ways.advance():
            return


class Ways:
    """A chooser that gives other answers each time that the turn is played, like an odometer."""

    def __init__(self, answers: Answers) -> None:
        self._answers_to = answers
        # For each question of the turn, the present answer and those still to come.
        self._answers: list[tuple[list[int], Iterator[list[int]]]] = []
        self._restart()

    def _restart(self) -> None:
        self._asked = self._offered = self._healable = 0
        self.odds = 1
        """The present way has a chance of one in this many."""
        self.may_repeat = False
        """Whether another way could lead to the same state."""

    def choose(
        self, pile: Pile, mask: int, seats: Sequence[int | None], shuffle: Shuffle
    ) -> list[int]:
        if self._asked == len(self._answers):
            answers = self._answers_to(pile, mask, seats)
            self._answers.append((next(answers), answers))
        self._asked += 1
        left = mask.bit_count()
        for count in map(seats.count, set(seats)):
            self.odds *= comb(left, count)
            left -= count
        # A card that is healed and then drawn stays in its own pool, so the state shows its way.
        is_draw = seats[0] is not None
        self.may_repeat |= bool(mask & (self._offered | (0 if is_draw else self._healable)))
        self.may_repeat |= pile is Pile.DIE
        if pile is Pile.DISCARD:
            self._healable |= mask
        else:
            self._offered |= mask
        return self._answers[self._asked - 1][0]

    def advance(self) -> bool:
        """Go on to the next way, and return whether there is one."""
        self._restart()
        while self._answers:
            _, others = self._answers.pop()
            if answer := next(others, None):
                self._answers.append((answer, others))
                return True
        return False


def every_answer(pile: Pile, mask: int, seats: Sequence[int | None]) -> Iterator[list[int]]:
    return _deals(list(indexes_of(mask)), seats)


def _deals(cards: list[int], seats: Sequence[int | None]) -> Iterator[list[int]]:
    """Each way to give one card to each of `seats`. The order of one seat's cards is ignored."""
    if not seats:
        yield []
        return
    other_seats = [seat for seat in seats if seat != seats[0]]
    for share in combinations(cards, len(seats) - len(other_seats)):
        for rest in _deals([card for card in cards if card not in share], other_seats):
            own, others = iter(share), iter(rest)
            yield [next(own if seat == seats[0] else others) for seat in seats]
