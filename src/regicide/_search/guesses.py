"""Playing many games on from one view, and watching how each begins."""

import hashlib
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import regicide as rg
from regicide._core.hidden import pool_of_deal
from regicide._core.rules import worth
from regicide._kernel.ai import playout
from regicide._kernel.ai.guess import SEES_ALL, SPECTATOR
from regicide._kernel.ai.scoring import score_view
from regicide._kernel.jit.interpreted import Backend
from regicide._search.bridge import load_view, network_for, to_move
from regicide._search.decisions import Bot, Level, levels_of
from regicide._search.games import MOVE_SECONDS, kernel_levels
from regicide._search.speed import backend_for

_MOVES_FOR_AN_ENEMY = 5


class Playout(NamedTuple):
    """How one game ended, and what was seen until this enemy and the next had fallen."""

    defeated: int
    is_over: bool
    early_loss: bool
    exact_kill: bool
    no_diamond: bool
    empty_tavern: bool
    flip: bool
    cards_paid: int
    cards_left: int
    """In all hands when this enemy fell, and 0 if it did not."""
    worth_left: int
    """What those cards were worth."""
    tavern_left: int
    """When the next enemy fell, and 0 if it did not."""


class Guesser:
    """Plays games from guesses at the cards that a view does not show.

    `bots` has one for each seat. About `games` games will be played from each of the `views`,
    which decides whether to use compiled code. It waits at most `seconds` for that code.
    """

    def __init__(
        self,
        views: Sequence[rg.View],
        bots: Sequence[Bot],
        seed: str,
        games: float,
        seconds: float | None = None,
    ) -> None:
        self._bots, self._seed = bots, seed
        self._levels = kernel_levels(bots, views[0].rules) if views else None
        self._backend: Backend | None = None
        levels, limit = levels_of(bots), math.inf if seconds is None else seconds
        if levels and (self._levels or set(levels) != {Level.RANDOM}):
            entry = playout.play_guess if self._levels else score_view
            self._backend = backend_for(entry, games * seconds_to_finish(views, levels), limit)

    def play(self, view: rg.View, action: rg.Action | None, numbers: range) -> Iterator[Playout]:
        """In each of these guesses make the action, if there is one, and let the bots play on.

        A guess is made from the view, the seed and its number alone. So it cannot know a hidden
        card, and every action meets the same guesses.
        """
        if self._backend and self._levels:
            games = self._in_kernel(self._backend, view, action, numbers)
        else:
            games = (_in_core(view, action, self._bots, self._rng(n)) for n in numbers)
        flags = slice(playout.IS_OVER, playout.CARDS_PAID)
        for found in games:
            found[flags] = map(bool, found[flags])
            yield Playout._make(found)

    def _in_kernel(
        self, backend: Backend, view: rg.View, action: rg.Action | None, numbers: range
    ) -> Iterator[list[int]]:
        """Each game is a call of its own, so Ctrl-C is noticed between any two."""
        position, network = backend.struct(load_view(view)), network_for(view.players, backend)
        seat, bots = SPECTATOR if view.seat is None else view.seat, backend.ints(self._levels or ())
        move = playout.NO_MOVE if action is None else to_move(action)
        digest = hashlib.shake_256(f"regicide/guesses/{self._seed}".encode()).digest(7)
        seed_bits = int.from_bytes(digest, "big")
        # Only the core can guess hands that a variant accepts, or that can pay what is owed.
        if pool_of_deal(view) or (view.phase is rg.Phase.DISCARD and seat != view.turn):
            seat = SEES_ALL
        for number in numbers:
            if seat == SEES_ALL:
                position.hands[: view.players] = rg.determinize(view, self._rng(number))._hands
            found = backend.ints([0] * len(Playout._fields))
            arguments = position, seat, move, bots, seed_bits, number, network, found
            backend.call(playout.play_guess, *arguments)
            yield backend.listed(found)

    def _rng(self, number: int) -> random.Random:
        return random.Random(f"regicide/guesses/{self._seed}/{number}")


def seconds_to_finish(boards: Iterable[rg.View | rg.State], levels: Sequence[Level]) -> float:
    """About how long one game from each of the boards takes without compiled code."""
    enemies = sum(board.enemy_count - board.defeated for board in boards)
    return enemies * _MOVES_FOR_AN_ENEMY * fmean(MOVE_SECONDS[level] for level in levels)


def _in_core(
    view: rg.View, action: rg.Action | None, bots: Sequence[Bot], rng: random.Random
) -> list[int]:
    state, found = rg.determinize(view, rng), [0] * len(Playout._fields)
    for _ in range(playout.MAX_GAME_MOVES):
        if state.is_over:
            break
        if action is None:
            action = bots[state.turn](rg.observe(state, state.turn), rng)
        if found[playout.DEFEATED] < playout.WATCHED_ENEMIES:
            state, events = rg.apply_with_events(state, action)
            kills = [event.exact for event in events if isinstance(event, rg.EnemyDefeated)]
            move = playout.NO_MOVE if isinstance(action, rg.Use) else to_move(action)
            held, tavern = sum(state._hands), sum(state._tavern)
            value = worth(held, state.rules)
            playout.note_move(found, move, len(kills), any(kills[:1]), held, value, tavern)
            if not state.won:
                playout.note_troubles(found, state.is_over, held, tavern)
        else:
            state = rg.apply(state, action)
        action = None
    found[playout.DEFEATED], found[playout.IS_OVER] = state.defeated, state.is_over
    return found
