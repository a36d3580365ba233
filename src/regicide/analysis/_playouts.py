"""Playing many games on from one view, and counting how they end."""

import hashlib
from collections.abc import Iterable, Iterator

import regicide as rg
from regicide._kernel.ai.guess import SPECTATOR
from regicide._kernel.ai.playout import NO_MOVE, play_guess
from regicide._kernel.bridge import load_view, to_move
from regicide._kernel.jit.backend import Backend
from regicide._kernel.rules.position import ENEMIES
from regicide.analysis._speed import backend_for, seconds_to_finish
from regicide.bots import Report

End = tuple[int, bool]
"""How a game came out: the enemies defeated, and whether it ended by itself."""


class Guesses:
    """An endless series of guesses at the cards that a view does not show.

    It is made from the view and the seed alone, so nothing that uses it can know a hidden card.
    """

    def __init__(self, view: rg.View, seed: str, backend: Backend) -> None:
        self._backend = backend
        self._position = backend.struct(load_view(view))
        self._seat = SPECTATOR if view.seat is None else view.seat
        self._network = backend.network(view.players)
        digest = hashlib.shake_256(f"regicide/guesses/{seed}".encode()).digest(7)
        self._luck = int.from_bytes(digest, "big")

    def play(self, action: rg.Action | None, numbers: range) -> Iterator[End]:
        """In each of these guesses make the action, if there is one, and let the expert play on.

        Each game is a call of its own, so Ctrl-C is noticed between any two.
        """
        move = NO_MOVE if action is None else to_move(action)
        for number in numbers:
            yield self._backend.call(
                play_guess, self._position, self._seat, move, self._luck, number, self._network
            )


def backend_to_play(views: Iterable[rg.View], games: float) -> Backend:
    """The backend with which to play about this many games from each of the views."""
    return backend_for(play_guess, games * sum(map(seconds_to_finish, views)))


def report_of(ends: Iterable[End]) -> Report:
    defeated, unfinished = [0] * (ENEMIES + 1), 0
    for enemies, is_over in ends:
        defeated[enemies] += 1
        unfinished += not is_over
    return Report(tuple(defeated), unfinished)


def report_of_finished(board: rg.View | rg.State, games: int) -> Report:
    """A game that is over ends in the same way every time."""
    return Report(tuple(games * (count == board.defeated) for count in range(ENEMIES + 1)), 0)
