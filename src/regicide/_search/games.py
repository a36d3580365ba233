"""Whole games between bots, and the two ways to play them: in the kernel, or in the core."""

import random
import statistics
from collections.abc import Iterator, Sequence
from contextlib import suppress

import regicide as rg
from regicide._core.game import apply_and_record, game_of
from regicide._core.variant import variants_in_play
from regicide._kernel.ai.games import HISTORY, Match, play_match
from regicide._kernel.ai.lines import play_lines
from regicide._kernel.ai.scoring import score_view
from regicide._kernel.jit.backend import LOAD_SECONDS, prepare
from regicide._kernel.jit.cache import Entry
from regicide._kernel.jit.interpreted import Backend
from regicide._kernel.rules.position import Position
from regicide._search.bridge import can_deal, load_rules, load_state, network_for, to_action
from regicide._search.decisions import Bot, Level, levels_of
from regicide._search.speed import backend_for

End = tuple[int, bool]
"""How a game came out: the enemies defeated, and whether it ended by itself."""

# About how long one move by each bot takes without compiled code.
MOVE_SECONDS = {Level.RANDOM: 3e-5, Level.CASUAL: 6e-4, Level.EXPERT: 6e-4, Level.MASTER: 0.4}
_USUAL_MOVES = 70
# How many decisions by chance one call of the kernel may make. Ctrl-C waits for the call to end.
_ROLLS = 24
_MOST_MOVES = 1 << 62


class BotFailure(Exception):
    """A bot or a hook raised an error, or an action was illegal. That error is the cause."""

    def __init__(self, move: int) -> None:
        super().__init__(move)
        self.move = move
        """Counted from 1."""


class GameSeries:
    """Plays games between the same bots, with the moves that `play_out` would make.

    `bots` has one for each seat. `seconds` is about how long all the games would take without
    compiled code, and decides whether to use that code.
    """

    def __init__(
        self, bots: Sequence[Bot], rules: rg.Rules, max_moves: int, seconds: float
    ) -> None:
        self._bots, self._rules, self._max_moves = bots, rules, max_moves
        self._kernel = None
        if levels := kernel_levels(bots, rules):
            backend = backend_for(play_match, seconds=seconds)
            # Interpreted, the core plays random games faster than the kernel does.
            if backend.compiled or set(levels) != {Level.RANDOM}:
                self._kernel = _KernelGame(backend, levels, rules, max_moves)
        elif seconds:
            backend_for(score_view, seconds=seconds)

    def play_deal(self, seed: str) -> End:
        """Play the game that this seed deals. The bots' generator has the same seed."""
        if self._kernel and can_deal(self._rules):
            return self._kernel.play_deal(seed)
        return self.play_on(rg.new_game(len(self._bots), seed=seed, rules=self._rules), seed)

    def play_on(self, state: rg.State, seed: str) -> End:
        """Play on from a state that has a seed. `seed` is that of the bots' generator."""
        if self._kernel:
            self._kernel.load(state)
            return self._kernel.play(seed)
        rng = random.Random(seed)
        for move in range(1, self._max_moves + 1):
            if state.is_over:
                break
            try:
                state = rg.apply(state, _ask(self._bots, state, rng))
            except Exception as error:
                raise BotFailure(move) from error
        return state.defeated, state.is_over


def enemy_count(rules: rg.Rules) -> int:
    """The `enemy_count` of every game under these rules."""
    return rules._hooks.castle().bit_count()


def prepare_games(bots: Sequence[Bot], rules: rg.Rules, games: int, max_moves: int) -> float:
    """Compile now if these games need that, so that workers only have to read the cache.

    Return the `seconds` to give to each `GameSeries`.
    """
    if not (levels := levels_of(bots)):
        return 0.0
    entries: list[Entry] = [play_match if kernel_levels(bots, rules) else score_view]
    if variants_in_play(rules) and set(levels) == {Level.RANDOM}:
        return 0.0
    if Level.MASTER in levels and not variants_in_play(rules):
        entries.append(play_lines)
    most = min(max_moves, _USUAL_MOVES)
    seconds = games * most * statistics.fmean(MOVE_SECONDS[level] for level in levels)
    is_loaded = backend_for(play_match, limit=0).compiled
    if entries == [play_match] and seconds >= LOAD_SECONDS and not is_loaded:
        # Bots and rules can make games far shorter than usual, so two are tried.
        with suppress(rg.InvalidSetup):  # the real games will tell of a variant that fails
            starts = [rg.new_game(len(bots), seed=seed, rules=rules) for seed in "ab"]
            tried = [play_out(start, bots, random.Random(0), most) for start in starts]
            seconds *= statistics.fmean(len(game.moves) for game in tried) / most
    return seconds if prepare(*entries, seconds=seconds) else 0.0


def play_out(start: rg.State, bots: Sequence[Bot], rng: random.Random, max_moves: int) -> rg.Game:
    """The game in which the bots make up to `max_moves` moves."""
    states, moves, planned = [start], list[rg.Move](), None
    backend = backend_for(play_match, limit=0)  # compiled only if that code is loaded
    if backend.compiled and start.seed is not None and (levels := kernel_levels(bots, start.rules)):
        planned = _KernelGame(backend, levels, start.rules, 0).actions(start, rng, max_moves)
    while len(moves) < max_moves and not states[-1].is_over:
        action = next(planned) if planned else _ask(bots, states[-1], rng)
        state, move = apply_and_record(states[-1], action, None)
        states.append(state)
        moves.append(move)
    return game_of(states, moves)


def kernel_levels(bots: Sequence[Bot], rules: rg.Rules) -> list[Level] | None:
    """The level of each bot, if the kernel can play their whole game.

    It knows neither the master nor any hook in play.
    """
    levels = levels_of(bots)
    return None if variants_in_play(rules) or Level.MASTER in (levels or ()) else levels


def _ask(bots: Sequence[Bot], state: rg.State, rng: random.Random) -> rg.Action:
    return bots[state.turn](rg.observe(state, state.turn), rng)


class _KernelGame:
    """One game at a time in the kernel."""

    def __init__(
        self, backend: Backend, levels: list[Level], rules: rg.Rules, max_moves: int
    ) -> None:
        match = Match(Position(load_rules(rules), len(levels)))
        match.bots[: len(levels)] = levels
        match.max_moves = min(max_moves, _MOST_MOVES)
        self._match = backend.struct(match)
        self._backend = backend
        self._network = network_for(len(levels), backend)
        self._seed = self._match.seed
        self._text = memoryview(self._seed.text)
        self._rolls = backend.floats([0.0] * _ROLLS * (set(levels) != {Level.EXPERT}))

    def load(self, state: rg.State) -> None:
        position, seed = load_state(state)
        self._backend.write(position, self._match.position)
        self._backend.write(seed, self._seed)
        self._match.moves = 0

    def play_deal(self, seed: str) -> End:
        encoded = seed.encode()
        self._text[: len(encoded)] = encoded
        self._seed.length = len(encoded)
        return self.play(seed, must_deal=True)

    def play(self, seed: str, must_deal: bool = False) -> End:
        """Play to the end. `seed` is that of the bots' generator."""
        rng = random.Random(seed) if len(self._rolls) else None
        goes_on = True
        while goes_on:
            if rng:
                self._rolls[:] = [rng.random() for _ in range(_ROLLS)]
            goes_on, is_over, defeated = self._backend.call(
                play_match, self._match, self._network, self._rolls, must_deal
            )
            must_deal = False
        return defeated, is_over

    def actions(self, state: rg.State, rng: random.Random, most: int) -> Iterator[rg.Action]:
        """The actions from a state on. `rng` gives a number only when a bot asks for one."""
        self.load(state)
        match, done, needs_roll = self._match, 0, False
        while True:
            match.max_moves = min(done + HISTORY, most)
            rolls = self._backend.floats([rng.random()] if needs_roll else [])
            needs_roll, is_over, _ = self._backend.call(
                play_match, match, self._network, rolls, False
            )
            history, made = match.history, int(match.moves)
            yield from (to_action(history[number % HISTORY]) for number in range(done, made))
            if is_over or made == most:
                return
            done = made
