"""Playing one move again and again, once for each way in which the cards and dice can fall."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import comb
from typing import TypeAlias

from regicide._core.cards import indexes_of
from regicide._core.chance import Pile, Shuffle

Answers: TypeAlias = Callable[[Pile, int, Sequence[int | None]], Iterator[list[int]]]
"""The answers to try for a question to a `Chooser`."""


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
