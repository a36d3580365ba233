"""`Game`: a start and the moves made from it."""

from collections.abc import Iterable, Sequence
from types import EllipsisType
from typing import final

import attrs

from regicide._checks import check_int, check_range, check_type
from regicide._core.actions import Action
from regicide._core.cards import Card
from regicide._core.chance import CardRequest, Dealer, ScriptedDealer, check_dealer
from regicide._core.drafts import filled
from regicide._core.engine import apply_with_events, why_illegal
from regicide._core.events import Event
from regicide._core.notebook import picture
from regicide._core.refusals import IllegalAction, Reason, refusal
from regicide._core.state import State
from regicide._errors import InvalidSetup, translatable
from regicide._languages.messages import Message


@final
@attrs.frozen
class Move:
    """One action of a game, with what came of it. Keep it secret: it shows every draw."""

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
    """A state with its history, to undo, replay and save. Keep it secret, like a state.

    It is immutable: `play`, `undo` and `at` return another game. If `moves` are given, as
    `attrs.evolve` gives them, they are played again from `start` (added in 1.3).

    >>> game = rg.Game(rg.new_game(seed=7))
    >>> played = game.play(rg.legal_actions(game.state)[0])
    >>> len(played.moves), played.undo() == game
    (1, True)
    """

    start: State
    """The state before the first move."""
    moves: tuple[Move, ...]
    """Oldest first."""
    # The state after each number of moves, from 0.
    _states: tuple[State, ...] = attrs.field(eq=False, init=False)

    def __init__(self, start: State, moves: Iterable[Move] = ()) -> None:
        game = game_of([check_type("start", start, State)], ())
        for move in moves:
            dealt = check_type("each move", move, Move).dealt
            game = game.play(move.action, dealer=None if dealt is None else ScriptedDealer(dealt))
        self.__attrs_init__(start, game.moves)
        object.__setattr__(self, "_states", game._states)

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
            seat: Who sent the move. If it is not the seat to act, or is a spectator's `None`, the
                move is refused with `NOT_YOUR_TURN`. Without this argument, no seat is checked.
            expect: How many moves the sender had seen. If the game has another number of moves,
                the move is refused with `STALE`. This stops the second half of a double click.
            dealer: Chooses this move's cards. Its answers are kept, so the game still replays.

        Raises:
            IllegalAction: The move is refused.
        """
        state = self.state
        reason = why_illegal(state, action)
        if seat is not ... and seat is not None:
            check_int("seat", seat)
        if expect is not None and (seen := check_int("expect", expect)) != len(self.moves):
            facts = {"meant": seen + 1, "current": len(self.moves) + 1}
            raise IllegalAction(Reason.STALE, action, Message("refusal.stale", facts))
        if seat is not ... and seat != state.turn and reason is not Reason.GAME_OVER:
            raise refusal(state, action, Reason.NOT_YOUR_TURN)
        after, move = apply_and_record(state, action, dealer)
        return game_of((*self._states, after), (*self.moves, move))

    def undo(self, *, seat: int | EllipsisType | None = ...) -> "Game":
        """The game before its last move. With a seed, the same move then draws the same cards.

        Args:
            seat: Go back to just before this seat's last move, which also takes back every move
                since then. Added in 1.1.

        Raises:
            InvalidSetup: There is no move to undo, or `seat` is a spectator's `None`.
        """
        if seat is None or (seat is ... and not self.moves):
            raise translatable(InvalidSetup, "undo.nothing")
        if seat is ...:
            return self.at(len(self.moves) - 1)
        seat = check_range("seat", seat, 0, self.start.players - 1)
        for number in reversed(range(len(self.moves))):
            if self.moves[number].seat == seat:
                return self.at(number)
        raise translatable(InvalidSetup, "undo.seat", seat=seat)

    def at(self, n: int) -> "Game":
        """The game as it was after `n` moves.

        Raises:
            InvalidSetup: `n` is negative, or more than the moves made.
        """
        n = check_range("the number of moves", n, 0, len(self.moves))
        return game_of(self._states[: n + 1], self.moves[:n])

    def __repr__(self) -> str:
        return f"<Game moves={len(self.moves)} state={self.state!r}>"

    _repr_svg_ = picture


def apply_and_record(state: State, action: Action, dealer: Dealer | None) -> tuple[State, Move]:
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
    """A game from a history that `apply_and_record` made."""
    return filled(Game, {"start": states[0], "moves": tuple(moves), "states": tuple(states)})
