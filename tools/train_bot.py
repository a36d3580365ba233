"""Train the expert bot's networks by self-play, one for each player count.

The same arguments give the same weights on one machine. Stop it whenever you like: the same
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
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

import regicide as rg
from regicide.bots._expert import worth_a_look
from regicide.bots._features import WIN, Outlook

Array = NDArray[np.float32]

HIDDEN_UNITS = 96
KEPT_GAMES = 3000
STEPS_A_GAME, GAMES_A_STEP = 4, 4
LEARNING_RATE = 0.002
LATER_TARGET_SHARE = 0.6  # the rest of a target is the network's value of the next description
NOISE = 0.04  # on the scores, before the logistic function; it fades with the learning rate
CHECKPOINT_EVERY = 1000
SHIPPED = Path(__file__).parent.parent / "src" / "regicide" / "bots" / "weights"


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


@dataclass(frozen=True)
class Episode:
    """The descriptions that were chosen in one game, and how it ended."""

    descriptions: Array
    result: float


class Learner:
    """The network with its Adam optimiser. All parameters are views of one vector."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        size = inputs * HIDDEN_UNITS
        self.memory = np.zeros((3, size + 2 * HIDDEN_UNITS + 1), np.float32)
        self.parameters, self.mean, self.variance = self.memory
        cuts = [size, size + HIDDEN_UNITS, size + 2 * HIDDEN_UNITS]
        hidden, self.biases, self.output, self.bias = np.split(self.parameters, cuts)
        self.hidden = hidden.reshape(inputs, HIDDEN_UNITS)
        self.hidden[:] = rng.normal(0, inputs**-0.5, self.hidden.shape)
        self.output[:] = rng.normal(0, 0.05, HIDDEN_UNITS)
        self.bias[:] = -1.5  # the first games get nowhere

    def forward(self, descriptions: Array) -> tuple[Array, Array]:
        """The hidden units' activations, and the scores before the logistic function."""
        units = np.maximum(descriptions @ self.hidden + self.biases, 0)
        return units, units @ self.output + self.bias

    def learn(self, episodes: list[Episode], rate: float, step: int) -> None:
        """One step down the cross-entropy, toward targets from the network as it is now."""
        descriptions = np.concatenate([episode.descriptions for episode in episodes])
        units, scores = self.forward(descriptions)
        values = 0.5 + np.tanh(scores / 2) / 2
        errors = (values - np.array(targets(episodes, values.tolist()), np.float32)) / len(values)
        back = np.outer(errors, self.output) * (units > 0)
        gradient = np.concatenate(
            [
                (descriptions.T @ back).ravel(),
                back.sum(0),
                errors @ units,
                errors.sum(keepdims=True),
            ]
        )
        self.mean += 0.1 * (gradient - self.mean)
        self.variance += 0.001 * (gradient * gradient - self.variance)
        # Moments that decay for ever turn subnormal, and arithmetic on those is very slow.
        self.memory[1:][np.abs(self.memory[1:]) < 1e-30] = 0
        rate *= math.sqrt(1 - 0.999**step) / (1 - 0.9**step)
        self.parameters -= rate * self.mean / (np.sqrt(self.variance) + 1e-8)

    def to_json(self) -> str:
        arrays = {"hidden": self.hidden.T, "biases": self.biases, "output": self.output}
        weights = {name: array.astype(float).round(4).tolist() for name, array in arrays.items()}
        return json.dumps({**weights, "bias": round(float(self.bias[0]), 4)}, separators=(",", ":"))


def targets(episodes: list[Episode], values: list[float]) -> list[float]:
    """Walk each game backwards from its result, mixing in the value of what came next."""
    found = []
    for episode in reversed(episodes):
        target = episode.result
        for _ in range(len(episode.descriptions)):
            found.append(target)
            target = LATER_TARGET_SHARE * target + (1 - LATER_TARGET_SHARE) * values.pop()
    return found[::-1]


def result(state: rg.State) -> float:
    """1 for a win, and otherwise up to 0.6, by how far the game got."""
    if state.enemy is None:
        return 1.0
    return 0.6 * (state.defeated + state.enemy.damage / state.enemy.max_health) / 12


def deal(job: Job, game: int) -> rg.State:
    """Every third solo game has no flips. With them, it would never learn to open without any."""
    rules = rg.SIMPLIFIED if job.players == 1 and game % 3 == 0 else rg.RULEBOOK
    return rg.new_game(job.players, seed=f"training/{job.seed}/{job.players}/{game}", rules=rules)


def self_play(state: rg.State, learner: Learner, noise: float, rng: np.random.Generator) -> Episode:
    chosen = []
    while not state.is_over:
        view = rg.observe(state, state.turn)
        outlook = Outlook(view)
        options = [(a, outlook.after(a)) for a in worth_a_look(view, rg.legal_actions(view))]
        open_ended = [option for option in options if isinstance(option[1], list)]
        wins = [action for action, after in options if after == WIN]
        if wins or not open_ended:
            action = wins[0] if wins else options[0][0]
        else:
            descriptions = np.array([after for _, after in open_ended], np.float32)
            scores = learner.forward(descriptions)[1]
            best = int(np.argmax(scores + rng.normal(0, noise, len(scores))))
            action = open_ended[best][0]
            chosen.append(descriptions[best])
        state = rg.apply(state, action)
    return Episode(np.array(chosen), result(state))


def count_inputs(players: int) -> int:
    view = rg.observe(rg.new_game(players, seed=0), 0)
    description = Outlook(view).after(rg.legal_actions(view)[0])
    assert isinstance(description, list)
    return len(description)


def save_checkpoint(path: Path, done: int, learner: Learner, kept: deque[Episode]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft.npz")
    np.savez(
        draft,
        done=done,
        memory=learner.memory,
        descriptions=np.concatenate([episode.descriptions for episode in kept]),
        ends=np.cumsum([len(episode.descriptions) for episode in kept]),
        results=[episode.result for episode in kept],
    )
    draft.replace(path)


def load_checkpoint(path: Path, learner: Learner, kept: deque[Episode]) -> int:
    """Fill the learner and the kept games, and return how many games were done."""
    if not path.exists():
        return 0
    with np.load(path) as saved:
        if saved["memory"].shape != learner.memory.shape:
            raise ValueError(f"{path} is of another network: delete it, or use other --checkpoints")
        learner.memory[:] = saved["memory"]
        games = np.split(saved["descriptions"], saved["ends"][:-1])
        kept.extend(map(Episode, games, saved["results"].tolist()))
        return int(saved["done"])


def train(job: Job) -> None:
    learner = Learner(count_inputs(job.players), np.random.default_rng([job.seed, job.players]))
    kept: deque[Episode] = deque(maxlen=KEPT_GAMES)
    done = load_checkpoint(job.checkpoint, learner, kept)
    label = f"{job.players} player(s)"
    with tqdm(desc=label, total=job.games, initial=done, position=job.players - 1) as bar:
        for game in range(done + 1, job.games + 1):
            # Each game has its own generator, so a resumed run is the same as an unbroken one.
            rng = np.random.default_rng([job.seed, job.players, game])
            left = max(1 - game / job.games, 0.01)
            episode = self_play(deal(job, game), learner, NOISE * left, rng)
            if len(episode.descriptions):
                kept.append(episode)
            for step in range(STEPS_A_GAME):
                picks = rng.integers(len(kept), size=GAMES_A_STEP)
                batch = [kept[-1 if step == n == 0 else pick] for n, pick in enumerate(picks)]
                learner.learn(batch, LEARNING_RATE * left, (game - 1) * STEPS_A_GAME + step + 1)
            if game % CHECKPOINT_EVERY == 0 or game == job.games:
                save_checkpoint(job.checkpoint, game, learner, kept)
                recent = [episode.result == 1 for episode in kept][-CHECKPOINT_EVERY:]
                bar.set_postfix(wins=f"{sum(recent) / len(recent):.1%}")
            bar.update()
    job.out.mkdir(parents=True, exist_ok=True)
    (job.out / f"{job.players}.json").write_text(learner.to_json() + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=range(1, 5), default=[4, 2, 3, 1])
    parser.add_argument("--games", type=int, default=20_000, help="for each player count")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the folder for the weights")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"))
    args = parser.parse_args()
    if min(args.games, args.workers) < 1 or args.seed < 0:
        parser.error("--games and --workers must be at least 1, and --seed at least 0")
    jobs = [Job(n, args.games, args.seed, args.out, args.checkpoints) for n in args.players]
    # Ctrl-C is for this process alone, which then ends the workers.
    with multiprocessing.Pool(args.workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            for _ in pool.imap_unordered(train, jobs):
                pass
        except KeyboardInterrupt:
            sys.exit("\nStopped. The same command goes on from the last checkpoint.")


if __name__ == "__main__":
    main()
