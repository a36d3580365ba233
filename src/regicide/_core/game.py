"""`Game`: a start and the moves made from it."""

from collections.abc import Sequence
from types import EllipsisType
from typing import final

import attrs

from regicide._core.actions import Action
from regicide._core.cards import Card
from regicide._core.chance import CardRequest, Dealer, check_dealer
from regicide._core.engine import apply_with_events, why_illegal
from regicide._core.errors import IllegalAction, InvalidSetup, Reason, check_range, check_type
from regicide._core.events import Event
from regicide._core.legality import refusal
from regicide._core.state import State


@final
@attrs.frozen
class Move:
    """One action of a game, with what came of it. It is a secret, since it shows every draw."""

    seat: int
    """Who acted."""
    action: Action
    """What they chose."""
    events: tuple[Event, ...]
    """What happened, unredacted."""
    dealt: tuple[Card, ...] | None
    """The dealer's answers in order, or `None` where no dealer was given."""


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class Game:
    """A state with its history, to undo, replay and save. Like a state, it is a secret.

    It is immutable: `play`, `undo` and `at` return another game.
    """

    start: State
    """The state before the first move."""
    moves: tuple[Move, ...]
    """Oldest first."""
    # The state after each number of moves, from 0.
    _states: tuple[State, ...] = attrs.field(eq=False)

    def __init__(self, start: State) -> None:
        self.__attrs_init__(check_type("start", start, State), (), (start,))

    @property
    def state(self) -> State:
        """The state after the last move."""
        return self._states[-1]

    @property
    def seeded(self) -> bool:
        """True if no move had a dealer, so that the start's seed chose every card since."""
        return all(move.dealt is None for move in self.moves)

    def play(
        self,
        action: Action,
        *,
        seat: int | EllipsisType | None = ...,
        expect: int | None = None,
        dealer: Dealer | None = None,
    ) -> "Game":
        """The game after one more move.

        Args:
            action: What the seat to act does.
            seat: Who sent the move. Any other than the seat to act, a spectator's `None` too, is
                `NOT_YOUR_TURN`. Left out, no seat is checked.
            expect: How many moves the sender had seen. Another count is `STALE`, which is what
                the second half of a double click gets.
            dealer: Chooses this move's cards. Its answers are kept, so the game still replays.

        Raises:
            IllegalAction: The move is refused.
        """
        state = self.state
        reason = why_illegal(state, action)
        if seat is not ... and seat is not None:
            check_type("seat", seat, int)
        if expect is not None and check_type("expect", expect, int) != len(self.moves):
            facts = {"meant": expect + 1, "current": len(self.moves) + 1}
            raise IllegalAction(Reason.STALE, action, facts)
        if seat is not ... and seat != state.turn and reason is not Reason.GAME_OVER:
            raise refusal(state, action, Reason.NOT_YOUR_TURN)
        after, move = make_move(state, action, dealer)
        return game_of((*self._states, after), (*self.moves, move))

    def undo(self) -> "Game":
        """The game before its last move. With a seed, the same move then draws the same cards.

        Raises:
            InvalidSetup: No move has been made.
        """
        if not self.moves:
            raise InvalidSetup("there is no move to undo")
        return self.at(len(self.moves) - 1)

    def at(self, n: int) -> "Game":
        """The game as it was after `n` moves.

        Raises:
            InvalidSetup: `n` is negative, or more than the moves made.
        """
        check_range("the number of moves", n, 0, len(self.moves))
        return game_of(self._states[: n + 1], self.moves[:n])

    def __repr__(self) -> str:
        return f"<Game moves={len(self.moves)} state={self.state!r}>"


def make_move(state: State, action: Action, dealer: Dealer | None) -> tuple[State, Move]:
    if dealer is None:
        after, events = apply_with_events(state, action)
        return after, Move(state.turn, action, events, None)

    deal = check_dealer(dealer)
    dealt: list[Card] = []

    def recorded(request: CardRequest) -> Card:
        dealt.append(deal(request))
        return dealt[-1]

    after, events = apply_with_events(state, action, dealer=recorded)
    return after, Move(state.turn, action, events, tuple(dealt))


def game_of(states: Sequence[State], moves: Sequence[Move]) -> Game:
    """A game from a history that `make_move` made."""
    game = object.__new__(Game)
    game.__attrs_init__(states[0], tuple(moves), tuple(states))
    return game
