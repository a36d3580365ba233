"""Train the expert's networks by self-play under random rules, one for each player count.

One network first learns from games of all sizes. Each player count then gets a copy of it, which
goes on with games of that size alone. The same arguments give the same weights on any machine.

You can stop it at any time: the same command goes on from the last checkpoint. It needs the
`train` extra.
"""

import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))  # so that `tools` can be imported
# The matrices are small, so threads only get in each other's way. NumPy reads this on import.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import json
import multiprocessing
import signal
from functools import partial

from regicide._kernel.ai.features import NAMES
from tools.training.stages import GAMES, SHARED_GAMES, Stage, fingerprint, stages_for, train

SHIPPED = Path(__file__).resolve().parent.parent / "src/regicide/_kernel/ai/weights"


def finish(stage: Stage, out: Path, checkpoints: Path) -> None:
    """Train one player count's network, and write its file."""
    weights = train(stage, checkpoints).in_integers()
    saved = {"features": NAMES, "fingerprint": fingerprint(stage, weights), "layers": weights}
    out.mkdir(parents=True, exist_ok=True)
    text = json.dumps(saved, separators=(",", ":"))
    (out / f"{stage.players[0]}.json").write_text(text + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=range(1, 5), default=[2, 4, 1, 3])
    parser.add_argument("--shared-games", type=int, default=SHARED_GAMES)
    parser.add_argument("--games", type=int, default=GAMES, help="for each player count")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the folder for the weights")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"))
    args = parser.parse_args()
    if min(args.shared_games, args.games, args.workers) < 1 or not 0 <= args.seed < 2**32:
        parser.error("the games and --workers must be at least 1, and --seed from 0 to 2**32 - 1")
    shared, own = stages_for(args.shared_games, args.games, args.seed)
    stages = [own[players] for players in dict.fromkeys(args.players)]
    workers = min(args.workers, len(stages))
    # Ctrl-C is for this process alone, which then ends the workers.
    with multiprocessing.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            pool.apply(train, (shared, args.checkpoints))
            job = partial(finish, out=args.out, checkpoints=args.checkpoints)
            for _ in pool.imap_unordered(job, stages):
                pass
        except KeyboardInterrupt:
            sys.exit("\nStopped. The same command goes on from the last checkpoint.")


if __name__ == "__main__":
    main()
