"""A stage of training: round after round of self-play and learning, with checkpoints."""

import hashlib
from pathlib import Path

import attrs
import numpy as np
from tqdm import tqdm

from regicide._kernel.ai.network import build_network
from regicide._kernel.bits import mix
from tools.training.learner import Learner, Weights
from tools.training.self_play import Method, SelfPlay, random_tables

# The games of the network that all player counts share, and then those of each one's own.
SHARED_GAMES, GAMES = 400_000, 500_000
ROUNDS_AN_INVERSION = 10
ROUNDS_A_CHECKPOINT = 10 * ROUNDS_AN_INVERSION


@attrs.frozen
class Stage:
    """The learning rate and the noise go evenly from their first values to their last."""

    players: tuple[int, ...]
    games: int
    seed: int
    rates: tuple[float, float]
    noises: tuple[float, float]
    """On the scores, so that the network also sees moves that it does not like yet."""
    shares: tuple[float, float]
    """The lowest and the highest of `Method`."""
    before: "Stage | None" = None
    """The stage whose network this one starts from."""
    games_a_round: int = 128
    tables: int = 8000
    """How many random rules the games choose from."""


def stages_for(shared_games: int, games: int, seed: int) -> tuple[Stage, dict[int, Stage]]:
    """The shared stage, and the stage of each player count."""
    counts = (1, 2, 3, 4)
    shared = Stage(counts, shared_games, mix(seed, 0), (0.002, 0.0005), (0.3, 0.25), (0.7, 0.9))
    return shared, {
        n: Stage((n,), games, mix(seed, n), (0.0006, 0.0), (0.15, 0.03), (0.6, 0.9), shared)
        for n in counts
    }


def train(stage: Stage, checkpoints: Path) -> Learner:
    """Play the rounds of a stage that are not in its checkpoint yet."""
    learner = Learner(stage.seed)
    if stage.before:
        learner.load(train(stage.before, checkpoints).in_integers())
    # A checkpoint that other code made has another name, so it is never taken up by mistake.
    path = checkpoints / f"{fingerprint(stage, learner.in_integers())}.npz"
    done, rounds = _load(path, learner), _rounds(stage)
    if done == rounds:
        return learner
    games, wins = _games_of(stage), 0.0
    played, line = done * stage.games_a_round, stage.players[0] - 1
    label = ", ".join(map(str, stage.players)) + " player(s)"
    with tqdm(desc=label, total=stage.games, initial=played, position=line) as bar:
        for number in range(done, rounds):
            count, won = _play_round(stage, number, games, learner)
            if (number + 1) % ROUNDS_A_CHECKPOINT == 0 or number + 1 == rounds:
                _save(path, number + 1, learner)
            wins += (won / count - wins) / min(number - done + 1, 50)
            bar.set_postfix(wins=f"{wins:.1%}", refresh=False)
            bar.update(count)
    return learner


def fingerprint(stage: Stage, weights: Weights) -> str:
    """A hash of the plan of a stage, of its rules, and of a very short run from these weights.

    It changes when the features, the kernel's rules or the way of learning do.
    """
    plan = (stage, ROUNDS_AN_INVERSION, random_tables(stage.players, 200, stage.seed))
    digest = hashlib.sha256(repr(plan[:2]).encode())
    for table in plan[2]:
        digest.update(repr(attrs.astuple(table.rules)).encode())
    short, learner = attrs.evolve(stage, games=6, games_a_round=3, tables=40), Learner(stage.seed)
    digest.update(repr(learner.in_integers()).encode())
    learner.load(weights)
    games = _games_of(short)
    for number in range(_rounds(short)):
        _play_round(short, number, games, learner)
    for array in learner.arrays():
        digest.update((array + 0.0).astype("<f8").tobytes())  # the sign of a zero means nothing
    return digest.hexdigest()[:16]


def _rounds(stage: Stage) -> int:
    return -(-stage.games // stage.games_a_round)


def _games_of(stage: Stage) -> SelfPlay:
    tables = random_tables(stage.players, min(stage.tables, stage.games), stage.seed)
    return SelfPlay(tables, min(stage.games_a_round, stage.games))


def _play_round(stage: Stage, number: int, games: SelfPlay, learner: Learner) -> tuple[int, int]:
    """Return how many games were played, and how many were won."""
    share = number / _rounds(stage)
    rate, noise = (first + share * (last - first) for first, last in (stage.rates, stage.noises))
    count = min(stage.games_a_round, stage.games - number * stage.games_a_round)
    network = build_network(**learner.in_integers())
    method = Method(noise, *stage.shares)
    inputs, targets, wins = games.play(network, count, method, mix(stage.seed, number))
    inverts = number % ROUNDS_AN_INVERSION == 0 or number < ROUNDS_AN_INVERSION
    learner.learn(inputs, targets, rate, number, inverts)
    return count, wins


def _save(path: Path, rounds: int, learner: Learner) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft.npz")
    np.savez(draft, *learner.arrays(), rounds=rounds)
    draft.replace(path)


def _load(path: Path, learner: Learner) -> int:
    """Fill the learner from a checkpoint, and return how many rounds were done."""
    if not path.exists():
        return 0
    with np.load(path) as saved:
        for number, array in enumerate(learner.arrays()):
            array[:] = saved[f"arr_{number}"]
        return int(saved["rounds"])
