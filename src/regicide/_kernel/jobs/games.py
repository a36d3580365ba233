"""Whole games between bots, and the two ways to play them: in the kernel, or in the core."""

import random
import statistics
from collections.abc import Iterator, Sequence
from itertools import islice

import regicide as rg
from regicide._kernel.ai.games import Match, play_match
from regicide._kernel.bridge import load_rules, load_state, to_action
from regicide._kernel.jit.backend import INTERPRETED, LOAD_SECONDS, Backend, prepare, start_seconds
from regicide._kernel.jobs.decisions import Bot, Level, levels_of
from regicide._kernel.jobs.speed import backend_for, process
from regicide._kernel.rules.position import Position

End = tuple[int, bool]
"""How a game came out: the enemies defeated, and whether it ended by itself."""

# About how long one move by each bot takes without compiled code.
_MOVE_SECONDS = {Level.RANDOM: 3e-5, Level.CASUAL: 4e-4, Level.EXPERT: 4e-4, Level.MASTER: 0.2}
_USUAL_MOVES = 70
# How many decisions by chance one call of the kernel may make. Ctrl-C waits for the call to end.
_ROLLS = 24
_MOST_MOVES = 1 << 62


class BotFailure(Exception):
    """A bot raised an error, or chose an illegal action. That error is this one's cause."""

    def __init__(self, move: int) -> None:
        super().__init__(move)
        self.move = move
        """Counted from 1."""


class Player:
    """Plays games between the same bots, with the moves that `play_out` would make.

    `bots` has one for each seat. `seconds` is about how long all the games would take without
    compiled code, and decides whether to use that code.
    """

    def __init__(
        self, bots: Sequence[Bot], rules: rg.Rules, max_moves: int, seconds: float
    ) -> None:
        self._bots, self._rules, self._max_moves = bots, rules, max_moves
        self._kernel = None
        if levels := levels_of(bots):
            backend = backend_for(play_match, seconds=seconds)
            # Interpreted, the core plays random games faster than the kernel does.
            if backend.compiled or set(levels) != {Level.RANDOM}:
                self._kernel = _KernelGame(backend, levels, rules, max_moves)

    def play_deal(self, seed: str) -> End:
        """Play the game that this seed deals. The bots' generator has the same seed."""
        if self._kernel:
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


def prepare_games(bots: Sequence[Bot], rules: rg.Rules, games: int, max_moves: int) -> float:
    """Compile now if these games need that, so that workers only have to read the cache.

    Return the `seconds` to give to each `Player`.
    """
    if not (levels := levels_of(bots)):
        return 0.0
    for_a_move = games * statistics.fmean(_MOVE_SECONDS[level] for level in levels)
    moves: float = min(max_moves, _USUAL_MOVES)
    # Bots and rules can make games far shorter than usual. Where that matters, two are tried.
    if for_a_move * moves >= LOAD_SECONDS and start_seconds(play_match):
        quick = [min(level, Level.EXPERT) for level in levels]
        game, moves = _KernelGame(INTERPRETED, quick, rules, min(max_moves, 100)), 0
        for seed in ("a", "b"):
            game.play_deal(seed)
            moves += game.match.moves / 2
    return for_a_move * moves if prepare(play_match, seconds=for_a_move * moves) else 0.0


def play_out(game: rg.Game, bots: Sequence[Bot], rng: random.Random, max_moves: int) -> rg.Game:
    """The game, after the bots have made up to `max_moves` more moves."""
    state, levels = game.state, levels_of(bots)
    if levels and process.is_warm and state.seed is not None:
        kernel = _KernelGame(backend_for(play_match), levels, state.rules, 0)
        for action in islice(kernel.actions(state, rng), min(max_moves, _MOST_MOVES)):
            game = game.play(action)
        return game
    for _ in range(max_moves):
        if game.state.is_over:
            break
        game = game.play(_ask(bots, game.state, rng))
    return game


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
        self.match = backend.struct(match)
        self._backend, self._levels = backend, levels
        self._network = backend.network(len(levels))
        self._seed = self.match.seed
        self._text = memoryview(self._seed.text)
        self._rolls = backend.floats([0.0] * _ROLLS * (set(levels) != {Level.EXPERT}))

    def load(self, state: rg.State) -> None:
        position, seed = load_state(state)
        self._backend.write(position, self.match.position)
        self._backend.write(seed, self._seed)
        self.match.moves = 0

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
                play_match, self.match, self._network, self._rolls, must_deal
            )
            must_deal = False
        return defeated, is_over

    def actions(self, state: rg.State, rng: random.Random) -> Iterator[rg.Action]:
        """Play one move at a time, so that `rng` gives no number that the bots would not take."""
        self.load(state)
        match, position, is_over = self.match, self.match.position, state.is_over
        while not is_over:
            if self._levels[position.turn] is not Level.EXPERT:
                self._rolls[0] = rng.random()
            match.max_moves += 1
            _, is_over, _ = self._backend.call(play_match, match, self._network, self._rolls, False)
            yield to_action(match.last_move)
