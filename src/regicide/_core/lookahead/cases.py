"""Finding out whether something holds whatever the hidden cards and the dice are.

A *case* is a move, played with one guess of the hidden hands and one way for chance to fall. There
are usually far too many, so we first try only the *luckiest* cases: every enemy that can come next
and every roll of a die, but only the cards that are best for the seat to act. In the standard game,
a move that loses with those cards loses with any. Under a variant that need not be so, and a
`_WatchfulRunner` notices when it is in doubt. Only then is every case tried.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from regicide._core.actions import Action
from regicide._core.board import PLAY
from regicide._core.cards import BITS, Card
from regicide._core.chance import Pile, Shuffle
from regicide._core.hidden import best_case, fill_in
from regicide._core.lookahead.ways import Answers, Ways, every_answer
from regicide._core.rules import cheapest_first
from regicide._core.state import State
from regicide._core.turn import TurnRunner
from regicide._core.variant_runner import VariantRunner
from regicide._core.view import View

MOST_CASES = 2000


class _TooMany(Exception):
    """There are more than `MOST_CASES`."""


class _NumbersDone(Exception):
    """The move has come to the point at which a preview's numbers stop."""


def in_every_case(
    view: View, holds: "Callable[[Cases, State], bool]", *, only_numbers: bool = False
) -> bool:
    """Whether `holds` is certain to be true. It gets a guess, and plays its moves with the cases.

    It asks either whether a move loses, or (`only_numbers`) whether its numbers stay the same.
    """
    luckiest = Cases(view, only_numbers)
    with suppress(_TooMany):
        if not holds(luckiest, best_case(view)):
            return False
        if not luckiest.hooks_saw_chance() and (only_numbers or luckiest.are_best):
            return True
        every = Cases(view, only_numbers, tries_all=True)
        return all(holds(every, guess) for guess in every.guesses())
    return False


class Cases:
    """Plays moves in the luckiest cases or in all, for the seat whose view this is."""

    def __init__(self, view: View, only_numbers: bool = False, tries_all: bool = False) -> None:
        self.view, self.only_numbers, self._tries_all = view, only_numbers, tries_all
        self._left = MOST_CASES
        self.are_best = True
        """Whether the luckiest cards were certainly the best ones."""
        self.used_guess = False
        """Whether it mattered which cards the other seats were guessed to hold."""
        self.named_chance = False
        """Whether a hook named or was shown a card that chance might have put elsewhere."""
        self.watched: list[View] = []

    def hooks_saw_chance(self) -> bool:
        """Whether a hook might have done something else with other cards."""
        return self.named_chance or View in map(type, self.watched)

    def play(
        self, state: State, action: Action, before: TurnRunner | None = None
    ) -> Iterator[TurnRunner]:
        """The runner after each case. `before` is the runner that gave the state, if one did."""
        luckiest = _luckiest(self.view.turn, bool(state.flips_left))
        ways = Ways(every_answer if self._tries_all else luckiest)
        while True:
            if state.rules._hooks.in_play:
                runner: TurnRunner = _WatchfulRunner(state, ways, self, before)
                with suppress(_NumbersDone):
                    runner.perform(action)
            else:
                runner = TurnRunner(state, ways.choose, [])
                runner.perform(action)
            self._left -= 1
            if self._left < 0 or (self._tries_all and ways.odds > MOST_CASES):
                raise _TooMany
            yield runner
            if not ways.advance():
                return

    def guesses(self) -> Iterator[State]:
        """Each state that gives the view, or only the first if the other hands did not matter."""
        view, ways = self.view, Ways(every_answer)
        while True:
            hands = [view._hand if seat == view.turn else 0 for seat in range(view.players)]
            for pool, in_hands, _ in view._pools:
                seats = [s for s, n in enumerate(in_hands) if s != view.turn for _ in range(n)]
                chosen = ways.choose(Pile.HAND, pool & ~view._hand, seats, 0) if seats else []
                for seat, index in zip(seats, chosen, strict=True):
                    hands[seat] |= BITS[index]
            yield fill_in(view, hands, None)
            if self.used_guess and ways.odds > MOST_CASES:
                raise _TooMany
            if not (self.used_guess and ways.advance()):
                return


def _luckiest(lucky_seat: int, may_flip: bool) -> Answers:
    def answers(pile: Pile, mask: int, seats: Sequence[int | None]) -> Iterator[list[int]]:
        if pile is Pile.CASTLE or pile is Pile.DIE:
            yield from every_answer(pile, mask, seats)
            return
        cards = list(cheapest_first(mask))
        if pile is Pile.DISCARD:  # the seat may draw what Hearts heal straight away
            yield cards[-len(seats) :]
            return
        yield [cards.pop(-1 if seat == lucky_seat else 0) for seat in seats]
        if may_flip and lucky_seat in seats:  # it may be better to leave the good cards for a flip
            yield list(cheapest_first(mask)[: len(seats)])

    return answers


class _WatchedView(View):  # type: ignore[misc]
    """A view that becomes a plain `View` as soon as a hook reads which cards are where."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        if name in ("_hand", "_discard", "_pools", "__class__"):
            object.__setattr__(self, "__class__", View)
        return object.__getattribute__(self, name)

    @property
    def tavern_size(self) -> int:
        return sum([in_tavern for _, _, in_tavern in object.__getattribute__(self, "_pools")])


class _WatchfulRunner(VariantRunner):
    """It tells `Cases` whenever other cards might have led to a better end, or to other numbers."""

    __slots__ = ("cases", "guessed", "is_shown", "is_tangled", "unsure", "ways")

    def __init__(self, state: State, ways: Ways, cases: Cases, before: TurnRunner | None) -> None:
        super().__init__(state, self.choose_and_note, [])
        self.ways, self.cases = ways, cases
        self.guessed = _guessed_cards(cases.view)
        self.unsure: int = before.unsure if isinstance(before, _WatchfulRunner) else 0
        """The cards whose places chance has decided."""
        self.is_shown = self.is_tangled = bool(self.unsure)
        """Whether some of those cards may be face up, and whether more than a heal moved them."""

    def choose_and_note(
        self, pile: Pile, mask: int, seats: Sequence[int | None], shuffle: Shuffle
    ) -> list[int]:
        has_choice = mask.bit_count() > len(seats) or len(set(seats)) > 1
        is_card = pile is not Pile.CASTLE and pile is not Pile.DIE
        if is_card and (has_choice or mask & (self.unsure | self.guessed)):
            self.cases.used_guess |= bool(mask & self.guessed)
            if seats[0] is None:
                self.is_shown = True
            elif self.is_tangled:  # the best card now may not be the best for the whole move
                self.cases.are_best = False
            self.is_tangled |= pile is not Pile.DISCARD
            self.unsure |= mask
        return self.ways.choose(pile, mask, seats, shuffle)

    def view(self) -> View:
        return self.watch(super().view(), self.is_shown)

    def acting_view(self) -> View:
        return self.watch(super().acting_view(), self.is_shown or self.is_hand_unsure())

    def watch(self, view: View, depends_on_chance: bool) -> View:
        if depends_on_chance:
            object.__setattr__(view, "__class__", _WatchedView)
            self.cases.watched.append(view)
        return view

    def is_hand_unsure(self) -> bool:
        return bool(self.hands[self.seat] & (self.unsure | self.guessed))

    def show(self, count: int) -> list[Card]:
        cards = super().show(count)
        self.cases.named_chance |= any(card._bit & self.unsure for card in cards)
        return cards

    def take(self, cards: int) -> None:
        self.cases.named_chance |= bool(cards & self.unsure)
        super().take(cards)

    def reveal_enemy(self) -> None:
        self.stop_for_numbers()
        super().reveal_enemy()

    def start_turn(self, seat: int) -> None:
        if self.enemy.health:
            self.phase = PLAY
            self.stop_for_numbers()
        super().start_turn(seat)

    def is_lost(self) -> bool:
        self.stop_for_numbers()
        if self.is_hand_unsure():
            self.cases.used_guess |= bool(self.hands[self.seat] & self.guessed)
            # A partner was given the worst cards, and a variant may forbid the best ones.
            may_be_barred = self.hooks.can_forbid_every_action and not TurnRunner.is_lost(self)
            if self.seat != self.cases.view.turn or may_be_barred:
                self.cases.are_best = False
        return super().is_lost()

    def stop_for_numbers(self) -> None:
        if self.cases.only_numbers:
            raise _NumbersDone


def _guessed_cards(view: View) -> int:
    """The cards that another seat may hold, though this one cannot be sure of it."""
    guessed = 0
    for pool, in_hands, _ in view._pools:
        unseen = pool & ~view._hand
        if any(0 < n < unseen.bit_count() for seat, n in enumerate(in_hands) if seat != view.turn):
            guessed |= unseen
    return guessed
