"""Playing many games on from one view, and watching how each begins."""

import hashlib
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regicide as rg
from regicide._core.hidden import pool_of_deal
from regicide._core.rules import worth
from regicide._kernel.ai import playout
from regicide._kernel.ai.guess import SEES_ALL, SPECTATOR
from regicide._kernel.ai.playout import MAX_GAME_MOVES, NO_MOVE, WATCHED_ENEMIES, play_guess
from regicide._kernel.ai.scoring import score_view
from regicide._kernel.jit.interpreted import Backend
from regicide._search.bridge import load_view, network_for, to_move
from regicide._search.decisions import Bot, Level, levels_of
from regicide._search.games import kernel_levels
from regicide._search.speed import backend_for

# About how long each bot takes to defeat one enemy without compiled code.
_ENEMY_SECONDS = {Level.RANDOM: 1e-4, Level.CASUAL: 0.003, Level.EXPERT: 0.003, Level.MASTER: 1.2}
_BITS = (
    playout.EARLY_LOSS,
    playout.EXACT_KILL,
    playout.NO_DIAMOND,
    playout.EMPTY_TAVERN,
    playout.FLIPPED,
)
_FLAGS = [tuple(bool(seen & bit) for bit in _BITS) for seen in range(sum(_BITS) + 1)]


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
            entry = play_guess if self._levels else score_view
            self._backend = backend_for(entry, games * seconds_to_finish(views, levels), limit)

    def play(self, view: rg.View, action: rg.Action | None, numbers: range) -> Iterator[Playout]:
        """In each of these guesses make the action, if there is one, and let the bots play on.

        A guess is made from the view, the seed and its number alone. So it cannot know a hidden
        card, and every action meets the same guesses.
        """
        if self._backend and self._levels:
            return _in_kernel(self._backend, self._levels, self._seed, view, action, numbers)
        rngs = (_generator(self._seed, number) for number in numbers)
        return (_in_core(rg.determinize(view, rng), action, self._bots, rng) for rng in rngs)


def seconds_to_finish(boards: Iterable[rg.View | rg.State], levels: Sequence[Level]) -> float:
    """About how long one game from each of the boards takes without compiled code."""
    enemies = sum(board.enemy_count - board.defeated for board in boards)
    return enemies * sum(_ENEMY_SECONDS[level] for level in levels) / len(levels)


def _generator(seed: str, number: int) -> random.Random:
    return random.Random(f"regicide/guesses/{seed}/{number}")


def _in_kernel(
    backend: Backend,
    levels: Sequence[Level],
    seed: str,
    view: rg.View,
    action: rg.Action | None,
    numbers: range,
) -> Iterator[Playout]:
    """Each game is a call of its own, so Ctrl-C is noticed between any two."""
    position, network = backend.struct(load_view(view)), network_for(view.players, backend)
    seat, bots = SPECTATOR if view.seat is None else view.seat, backend.ints(levels)
    move = NO_MOVE if action is None else to_move(action)
    digest = hashlib.shake_256(f"regicide/guesses/{seed}".encode()).digest(7)
    seed_bits = int.from_bytes(digest, "big")
    must_fit_deal = pool_of_deal(view)  # the kernel cannot ask a variant whether it accepts a deal
    for number in numbers:
        if must_fit_deal:
            seat = SEES_ALL
            position.hands[: view.players] = rg.determinize(view, _generator(seed, number))._hands
        defeated, is_over, seen, *counts = backend.call(
            play_guess, position, seat, move, bots, seed_bits, number, network
        )
        yield Playout._make((defeated, is_over, *_FLAGS[seen], *counts))


def _in_core(
    state: rg.State, action: rg.Action | None, bots: Sequence[Bot], rng: random.Random
) -> Playout:
    watch = _Watch()
    for _ in range(MAX_GAME_MOVES):
        if state.is_over:
            break
        if action is None:
            action = bots[state.turn](rg.observe(state, state.turn), rng)
        if watch.fallen < WATCHED_ENEMIES:
            state, events = rg.apply_with_events(state, action)
            watch.look(state, events)
        else:
            state = rg.apply(state, action)
        action = None
    return watch.found._replace(defeated=state.defeated, is_over=state.is_over)


class _Watch:
    """The kernel's `Watch`, for a game in the core."""

    def __init__(self) -> None:
        self.fallen = 0
        self.found = Playout._make((0, False, *_FLAGS[0], 0, 0, 0, 0))

    def look(self, state: rg.State, events: Sequence[rg.Event]) -> None:
        found, held = self.found, [card for hand in state.hands for card in hand]
        for event in events:
            if isinstance(event, rg.Discarded) and not self.fallen:
                found = found._replace(cards_paid=found.cards_paid + len(event.cards))
            elif isinstance(event, rg.JesterFlipped):
                found = found._replace(flip=True)
            elif isinstance(event, rg.EnemyDefeated):
                if self.fallen:
                    found = found._replace(tavern_left=state.tavern_size)
                else:
                    value = sum(worth(hand._mask, state.rules) for hand in state.hands)
                    found = found._replace(
                        exact_kill=event.exact, cards_left=len(held), worth_left=value
                    )
                self.fallen += 1
        if not state.won:
            found = found._replace(
                early_loss=state.is_over and self.fallen < WATCHED_ENEMIES,
                no_diamond=found.no_diamond or all(c.suit is not rg.Suit.DIAMONDS for c in held),
                empty_tavern=found.empty_tavern or not state.tavern_size,
            )
        self.found = found
