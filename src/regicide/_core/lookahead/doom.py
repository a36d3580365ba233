"""Whether a move is certain to lose. If it loses with the luckiest cards, it loses with any."""

from collections.abc import Sequence

from regicide._core.actions import Action
from regicide._core.board import DISCARD, Outcome
from regicide._core.chance import Chooser, Pile, Shuffle
from regicide._core.events import Event
from regicide._core.legality import plain_actions
from regicide._core.rules import cheapest_first, worth
from regicide._core.state import State
from regicide._core.turn import TurnRunner
from regicide._core.variant_turn import VariantRunner

# More moves than this with no card played means that the players can yield for ever.
_MOST_MOVES = 24


class Attempt:
    """An action, played on a `best_case` state with the cards that are best for one seat."""

    __slots__ = ("_action", "_drew", "_is_lucky", "_seat", "_shown", "_start", "runner")

    def __init__(
        self,
        start: State,
        action: Action,
        seat: int,
        events: list[Event] | None = None,
        is_lucky: bool = True,
    ) -> None:
        """With `is_lucky` false, the seat draws the worst cards and leaves the best for later."""
        self._start, self._action, self._seat, self._is_lucky = start, action, seat, is_lucky
        self._drew = False
        self._shown: tuple[Pile, ...] = ()  # the piles of which chance showed cards to all
        self.runner = (
            _CautiousRunner(start, self._choose, events, self)
            if start.rules._hooks.in_play
            else TurnRunner(start, self._choose, events)
        )
        self.runner.perform(action)

    def _choose(
        self, pile: Pile, mask: int, seats: Sequence[int | None], shuffle: Shuffle
    ) -> list[int]:
        cards = list(cheapest_first(mask))
        if seats[0] is None:
            self._shown += (pile,)
            # Hearts heal the most valuable cards, because the seat may draw them straight away.
            return cards[-len(seats) :] if pile is Pile.DISCARD else cards[: len(seats)]
        self._drew = True
        lucky = self._seat if self._is_lucky else None
        return [cards.pop(-1 if seat == lucky else 0) for seat in seats]

    def is_lost(self) -> bool:
        """Whether the game is over at once, whatever the hidden cards are."""
        return self.runner.outcome not in (None, Outcome.WON) and self._is_best_case()

    def is_doomed(self, moves: int = 0) -> bool:
        """Whether the game is lost before another card is played, whatever anyone chooses."""
        if not self._has_no_way_out(moves):
            return False
        if not self._drew or not self._start.flips_left:
            return True
        # A later flip might have drawn the good cards that this move took.
        unlucky = Attempt(self._start, self._action, self._seat, is_lucky=False)
        return unlucky._has_no_way_out(moves)

    def _has_no_way_out(self, moves: int) -> bool:
        runner = self.runner
        if runner.outcome is None and (self._keeps_a_card() or moves == _MOST_MOVES):
            return False
        # A partner's stand-in cards are the cheapest ones, so they prove nothing.
        if not self._is_best_case() or (moves and self._drew and len(runner.hands) > 1):
            return False
        if runner.outcome is not None:
            return runner.outcome is not Outcome.WON
        hooks = runner.rules._hooks
        if self._drew and hooks.need_views:
            return False  # a hook could see the drawn cards once they are paid
        if Pile.CASTLE in self._shown and (hooks.in_play or hooks.users["enemy"]):
            return False  # another enemy could be a weaker one
        after = runner.freeze()
        attempts = (Attempt(after, action, self._seat) for action in plain_actions(after))
        return all(attempt.is_doomed(moves + 1) for attempt in attempts)

    def _keeps_a_card(self) -> bool:
        """A quick test that is nearly always true: the next player at step 1 can have a card."""
        runner = self.runner
        hand = runner.hands[runner.seat]
        if runner.phase is not DISCARD:
            return bool(hand)
        if len(runner.hands) > 1:
            return bool(runner.hands[(runner.seat + 1) % len(runner.hands)])
        return worth(hand & (hand - 1), runner.rules) >= runner.enemy.attack

    def _is_best_case(self) -> bool:
        """Whether no other cards could have made the hooks act in a better way."""
        hooks = self.runner.rules._hooks
        if Pile.CASTLE in self._shown and hooks.users["on_reveal"]:
            return False
        return not (set(self._shown) - {Pile.CASTLE} and hooks.need_views)

    def knows_hand(self, seat: int) -> bool:
        """Whether that seat would have the same view with any other cards."""
        return seat == self._seat and not self._drew and not self._shown


class _CautiousRunner(VariantRunner):
    """It leaves out the hooks whose answers would depend on cards that are not known."""

    __slots__ = ("attempt",)

    def __init__(
        self, state: State, choose: Chooser, events: list[Event] | None, attempt: Attempt
    ) -> None:
        super().__init__(state, choose, events)
        self.attempt = attempt

    def trigger(self, hook: str, *facts: object) -> None:
        if hook != "on_reveal":
            super().trigger(hook, *facts)

    def is_barred(self) -> bool:
        return self.attempt.knows_hand(self.seat) and super().is_barred()
