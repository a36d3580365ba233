import json
import math
import sys
from importlib import resources

import numpy as np
import pytest

import regicide as rg
from regicide._kernel.ai import network as scales
from regicide._kernel.ai.expert import LOSS, WIN, Workspace, consider, rating, score_move
from regicide._kernel.ai.features import NAMES, as_vector
from regicide._kernel.bridge import load_state, network_for, read_network
from tests.helpers import ROOT, run
from tests.kernel.helpers import varied_states

WEIGHTS = resources.files("regicide._kernel.ai") / "weights"


def weights_for(players):
    return json.loads((WEIGHTS / f"{players}.json").read_text("utf-8"))


def scored_moves(states):
    for state in states:
        position, workspace = load_state(state)[0], Workspace()
        consider(position, workspace)
        for move in workspace.moves.items[: min(workspace.moves.length, 12)]:
            score = score_move(position, network_for(state.players), workspace, move)
            if LOSS < score < WIN:
                yield state.players, as_vector(workspace.features), score


def test_the_big_integer_computes_what_numpy_does():
    weights = {n: {k: np.array(v) for k, v in weights_for(n).items()} for n in (1, 2, 3, 4)}
    for players, vector, score in scored_moves(varied_states(100)):
        layer = weights[players]
        inputs = np.rint(np.array(vector, float) * scales.INPUT_SCALE).astype(np.int64)
        units = np.maximum(inputs @ layer["hidden"] + layer["biases"], 0)
        assert score == (units @ layer["output"] + layer["bias"]) / scales.SCORE_SCALE


def test_the_largest_features_overflow_nothing():
    """Here every feature is at its largest at once, which no move can do."""
    rules = rg.Rules(hand_limits=(10,) * 4, enemy_attack=(999,) * 3, combo_limit=40)
    royals, numbers = [*rg.DECK[41:52]], [*rg.DECK[:40], *rg.DECK[52:]]
    places = [
        {"hands": [royals[1:]]},
        {"hands": ["10C 10D 10H 10S"], "tavern": [royals]},
        {"hands": ["AC"], "table": royals + numbers[1:]},
        {"hands": ["AC"], "discard": royals + numbers[1:]},
        {"hands": ["AC"], "tavern": [royals + numbers[1:]]},
    ]
    states = [rg.position(**place, enemy="JC", rules=rules, seed=0) for place in places]
    vectors = [vector for _, vector, _ in scored_moves(states + varied_states(300))]
    largest = np.abs(np.array(vectors, float)).max(0)
    for index, name in enumerate(NAMES):  # a solo game sets the record for every seat
        if name.startswith("seat_") and not name.endswith("[0]"):
            largest[index] = max(largest[index], largest[index - 1])
    inputs = largest * scales.INPUT_SCALE
    assert inputs.max() < 2**14
    for players in (1, 2, 3, 4):
        weights = weights_for(players)
        assert (inputs @ np.abs(weights["hidden"]) + np.abs(weights["biases"])).max() < 2**30


def test_weights_for_other_features_are_refused():
    weights = weights_for(1)
    weights["features"].reverse()
    with pytest.raises(RuntimeError, match="trained on other features"):
        read_network(json.dumps(weights))


def test_the_weights_are_small():
    assert sum(len(file.read_bytes()) for file in WEIGHTS.iterdir()) < 500_000


def test_a_rating_is_the_logistic_function_and_only_sure_results_reach_its_ends():
    for score in (-19, -3, -0.5, 0, 0.001, 2, 19):
        assert rating(score) == pytest.approx(1 / (1 + math.exp(-score)), rel=1e-7)
    assert 0 == rating(LOSS) < rating(-1e5) < rating(1e5) < rating(WIN) == 1


def test_training_is_seeded_and_a_resumed_run_is_the_same_as_an_unbroken_one(tmp_path):
    script = """
import sys
from pathlib import Path
import train_bot

folder, stop_after = Path(sys.argv[1]), int(sys.argv[2])
train_bot.GAMES_A_ROUND = train_bot.ROUNDS_A_WHITENING = train_bot.ROUNDS_A_CHECKPOINT = 2
save = train_bot.save_checkpoint

def save_and_stop(path, done, *rest):
    save(path, done, *rest)
    print(done)
    if done == stop_after:
        sys.exit()

train_bot.save_checkpoint = save_and_stop
train_bot.train(train_bot.Job(2, 12, 0, folder, folder))
"""
    options = {"cwd": ROOT / "tools", "env": {"REGICIDE_COMPILE": "0"}}
    parts, whole, command = tmp_path / "parts", tmp_path / "whole", tmp_path / "command"
    plan = [(parts, 2), (parts, 0), (whole, 0)]
    runs = [run(sys.executable, "-c", script, *arguments, **options) for arguments in plan]
    assert [done.stdout.split() for done in runs] == [["2"], ["4", "6"], ["2", "4", "6"]]
    assert (whole / "2.json").read_text() == (parts / "2.json").read_text()

    flags = ["--players", 1, "--games", 5, "--out", command, "--checkpoints", command]
    assert "5/5" in run(sys.executable, "train_bot.py", *flags, **options).stderr
    assert any(read_network((command / "1.json").read_text()).hidden)
