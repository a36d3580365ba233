"""Train the expert bot's networks by self-play, one for each player count.

The same arguments give the same weights on one machine. You can stop it at any time: the same
command goes on from the last checkpoint. It needs the `train` extra.
"""

import os

# The matrices are small, so threads only get in each other's way. NumPy reads this on import.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import json
import math
import multiprocessing
import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

import regicide as rg
from regicide._kernel.ai import network as scales
from regicide._kernel.ai.expert import (
    LOSS,
    WIN,
    Workspace,
    add_noise,
    best_index,
    consider,
    rating,
    result,
    score_move,
    score_moves,
)
from regicide._kernel.ai.features import NAMES, Features, as_vector
from regicide._kernel.ai.network import UNITS, Network, build_network
from regicide._kernel.bits import mix
from regicide._kernel.bridge import load_rules
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.rules.position import OVER, Position, Seed
from regicide._kernel.rules.setup import deal
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import copy

Array = NDArray[np.float32]

# A round plays some games, and then takes some steps on batches of the latest examples.
GAMES_A_ROUND, STEPS_A_ROUND, BATCH, KEPT_EXAMPLES = 48, 24, 256, 60_000
LEARNING_RATE = 0.0012
# A move's target is mostly the next move's target, and partly the best rating at the next decision.
# With a share much lower than this, the network learns to be too hopeful, and plays worse.
LATER_SHARE = 0.9
NOISE = 0.2  # on the scores, so that the network also sees moves that it does not like yet
LONGEST_GAME = 400
ROUNDS_A_WHITENING = 10
ROUNDS_A_CHECKPOINT = 25 * ROUNDS_A_WHITENING
DAMPING = 0.03  # keeps the whitening from magnifying what hardly varies
INPUTS = len(NAMES) + 1
SHIPPED = Path(__file__).parent.parent / "src" / "regicide" / "_kernel" / "ai" / "weights"


def self_play(
    position: Position,
    seed: Seed,
    network: Network,
    noise: float,
    seed_bits: int,
    examples: list[Features],
    targets: list[float],
) -> tuple[int, bool]:
    """Kernel code: deal and play a game, and record the features and the target of each move.

    Return how many moves were recorded, and whether the game was won.
    """
    workspace, made = Workspace(), 0
    deal(position, seed, 0)
    while position.phase != OVER and made < LONGEST_GAME:
        consider(position, workspace)
        score_moves(position, network, workspace)
        best = workspace.scores[best_index(workspace, 0)]
        add_noise(workspace, noise, mix(seed_bits, made))
        move = workspace.moves.items[best_index(workspace, 0)]
        score = score_move(position, network, workspace, move)
        if LOSS < score < WIN:
            # What the noise cost is added back, so that the targets are those of the best play.
            if made:
                targets[made - 1] = rating(best) - LATER_SHARE * rating(score)
            copy(workspace.features, examples[made])
            made += 1
        apply(position, seed, move)
    ending = result(position)
    for index in range(made - 1, -1, -1):
        if index < made - 1:
            ending = targets[index] + LATER_SHARE * ending
        targets[index] = ending
    return made, position.enemy == 0


@dataclass(frozen=True)
class Job:
    players: int
    games: int
    seed: int
    out: Path
    checkpoints: Path

    @property
    def checkpoint(self) -> Path:
        return self.checkpoints / f"players{self.players}-games{self.games}-seed{self.seed}.npz"


class Learner:
    """The network in floats, with its Adam optimiser. All parameters are views of one vector.

    The units' biases are the last row of `hidden`, for an input that is always 1.
    """

    def __init__(self, rng: np.random.Generator) -> None:
        size = INPUTS * UNITS
        self.memory = np.zeros((3, size + UNITS + 1), np.float32)
        self.parameters, self.mean, self.variance = self.memory
        hidden, self.output, self.bias = np.split(self.parameters, [size, size + UNITS])
        self.hidden = hidden.reshape(INPUTS, UNITS)
        self.hidden[:] = rng.normal(0, INPUTS**-0.5, self.hidden.shape)
        self.output[:] = rng.normal(0, 0.05, UNITS)
        self.bias[:] = -1.5  # the first games get nowhere
        self.whitener = np.eye(INPUTS, dtype=np.float32)

    def whiten(self, inputs: Array) -> None:
        """Many features rise and fall together. Learning is far quicker with that taken out."""
        sizes, directions = np.linalg.eigh(inputs.T.astype(float) @ inputs / len(inputs))
        self.whitener[:] = directions / np.sqrt(sizes + DAMPING) @ directions.T

    def learn(self, inputs: Array, targets: Array, rate: float, step: int) -> None:
        """Take one step down the cross-entropy."""
        units = np.maximum(inputs @ self.hidden, 0)
        ratings = 0.5 + np.tanh((units @ self.output + self.bias) / 2) / 2
        errors = (ratings - targets) / len(targets)
        for_hidden = self.whitener @ (inputs.T @ (np.outer(errors, self.output) * (units > 0)))
        gradient = np.concatenate([for_hidden.ravel(), errors @ units, errors.sum(keepdims=True)])
        # The tiny terms keep the moments from turning subnormal, which makes arithmetic very slow.
        self.mean += 0.1 * (gradient - self.mean) + 1e-20
        self.variance += 0.001 * (gradient * gradient - self.variance) + 1e-25
        rate *= math.sqrt(1 - 0.999**step) / (1 - 0.9**step)
        change = rate * self.mean / (np.sqrt(self.variance) + 1e-8)
        size = self.hidden.size
        self.hidden -= self.whitener @ change[:size].reshape(self.hidden.shape)
        self.parameters[size:] -= change[size:]
        np.clip(self.hidden, -scales.MAX_WEIGHT, scales.MAX_WEIGHT, out=self.hidden)

    def in_integers(self) -> dict[str, Any]:
        """The arguments of `build_network`."""
        scaled = {
            "hidden": self.hidden[:-1] * scales.HIDDEN_SCALE,
            "biases": self.hidden[-1] * scales.UNIT_SCALE,
            "output": self.output * scales.OUTPUT_SCALE,
            "bias": self.bias[0] * scales.SCORE_SCALE,
        }
        return {name: np.rint(values).astype(np.int64).tolist() for name, values in scaled.items()}


class Games:
    """Plays the games, and keeps their latest examples. A row is the inputs, then the target."""

    def __init__(self, job: Job) -> None:
        self.kept = np.ones((KEPT_EXAMPLES, INPUTS + 1), np.float32)
        self.count = 0
        self._job = job
        self._backend = backend = choose_backend(self_play)
        # Every third solo game has no flips. Otherwise it would never learn to do without them.
        variants = [rg.SIMPLIFIED if job.players == 1 else rg.RULEBOOK, rg.RULEBOOK, rg.RULEBOOK]
        self._positions = [backend.struct(Position(load_rules(r), job.players)) for r in variants]
        self._seed = backend.struct(Seed())
        self._examples = backend.structs(Features, LONGEST_GAME)
        self._targets = backend.floats([0.0] * LONGEST_GAME)

    def play(self, numbers: range, network: Network, noise: float) -> int:
        """Play these games, and return how many were won."""
        backend, job, wins = self._backend, self._job, 0
        network = backend.struct(network) if backend.compiled else network
        for number in numbers:
            text = f"training/{job.seed}/{job.players}/{number}".encode()
            memoryview(self._seed.text)[: len(text)] = text
            self._seed.length = len(text)
            position, seed_bits = self._positions[number % 3], mix(job.seed, number)
            made, won = backend.call(
                self_play,
                position,
                self._seed,
                network,
                noise,
                seed_bits,
                self._examples,
                self._targets,
            )
            self._keep(made)
            wins += won
        return wins

    def _keep(self, made: int) -> None:
        examples: Any = self._examples[:made]
        vectors = examples.view(float) if self._backend.compiled else list(map(as_vector, examples))
        rows = np.arange(self.count, self.count + made) % KEPT_EXAMPLES
        self.kept[rows, : len(NAMES)] = np.reshape(vectors, (made, len(NAMES)))
        self.kept[rows, -1] = self._targets[:made]
        self.count += made

    def batch(self, rng: np.random.Generator, size: int) -> tuple[Array, Array]:
        rows = self.kept[rng.integers(min(self.count, KEPT_EXAMPLES), size=size)]
        return rows[:, :-1], rows[:, -1]


def save_checkpoint(path: Path, rounds: int, learner: Learner, games: Games) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft.npz")
    kept = games.kept[: games.count]
    np.savez(draft, names=NAMES, rounds=rounds, memory=learner.memory, kept=kept, count=games.count)
    draft.replace(path)


def load_checkpoint(path: Path, learner: Learner, games: Games) -> int:
    """Fill the learner and the kept examples, and return how many rounds were done."""
    if not path.exists():
        return 0
    with np.load(path) as saved:
        if tuple(saved.get("names", ())) != NAMES or saved["memory"].shape != learner.memory.shape:
            raise ValueError(f"{path} is of another network: delete it, or use other --checkpoints")
        learner.memory[:] = saved["memory"]
        games.count = int(saved["count"])
        games.kept[: games.count] = saved["kept"]
        return int(saved["rounds"])


def train(job: Job) -> None:
    learner, games = Learner(np.random.default_rng([job.seed, job.players])), Games(job)
    done = load_checkpoint(job.checkpoint, learner, games)
    starts = range(0, job.games, GAMES_A_ROUND)
    played, wins = min(done * GAMES_A_ROUND, job.games), 0.0
    label = f"{job.players} player(s)"
    with tqdm(desc=label, total=job.games, initial=played, position=job.players - 1) as bar:
        for number in range(done, len(starts)):
            left = 1 - number / len(starts)
            numbers = range(starts[number], min(starts[number] + GAMES_A_ROUND, job.games))
            won = games.play(numbers, build_network(**learner.in_integers()), NOISE * left)
            # Each round has its own generator, so a resumed run is the same as an unbroken one.
            rng = np.random.default_rng([job.seed, job.players, number])
            if number % ROUNDS_A_WHITENING == 0:
                learner.whiten(games.batch(rng, 4096)[0])
            for step in range(number * STEPS_A_ROUND, (number + 1) * STEPS_A_ROUND):
                learner.learn(*games.batch(rng, BATCH), LEARNING_RATE * left, step + 1)
            if (number + 1) % ROUNDS_A_CHECKPOINT == 0 or number + 1 == len(starts):
                save_checkpoint(job.checkpoint, number + 1, learner, games)
            wins += (won / len(numbers) - wins) / min(number - done + 1, 50)
            bar.set_postfix(wins=f"{wins:.1%}", refresh=False)
            bar.update(len(numbers))
    weights = json.dumps({"features": NAMES, **learner.in_integers()}, separators=(",", ":"))
    job.out.mkdir(parents=True, exist_ok=True)
    (job.out / f"{job.players}.json").write_text(weights + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=range(1, 5), default=[4, 2, 3, 1])
    parser.add_argument("--games", type=int, default=120_000, help="for each player count")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the folder for the weights")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"))
    args = parser.parse_args()
    if min(args.games, args.workers) < 1 or not 0 <= args.seed < 2**32:
        parser.error("--games and --workers must be at least 1, and --seed from 0 to 2**32 - 1")
    jobs = [
        Job(n, args.games, args.seed, args.out, args.checkpoints)
        for n in dict.fromkeys(args.players)
    ]
    workers = min(args.workers, len(jobs))
    # Ctrl-C is for this process alone, which then ends the workers.
    with multiprocessing.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            for _ in pool.imap_unordered(train, jobs):
                pass
        except KeyboardInterrupt:
            sys.exit("\nStopped. The same command goes on from the last checkpoint.")


if __name__ == "__main__":
    main()
