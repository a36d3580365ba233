import json
import math
from importlib import resources

import pytest

import regicide as rg
from regicide._kernel.ai import network as scales
from regicide._kernel.ai.expert import DOOMED, LOSS, WIN, Workspace, consider, rating, score_move
from regicide._kernel.ai.features import as_vector
from regicide._search.bridge import load_state, network_for, read_network
from tests.kernel.helpers import varied_states

pytestmark = pytest.mark.slow
np = pytest.importorskip("numpy")

WEIGHTS = resources.files("regicide._kernel.ai") / "weights"


def weights_for(players):
    return json.loads((WEIGHTS / f"{players}.json").read_text("utf-8"))


def layers_for(players):
    return [np.array(layer) for layer in weights_for(players)["layers"].values()]


def scored_moves(states):
    for state in states:
        position, workspace = load_state(state)[0], Workspace()
        consider(position, workspace)
        for move in workspace.moves.items[: min(workspace.moves.length, 12)]:
            score = score_move(position, network_for(state.players), workspace, move)
            if DOOMED < score < WIN:
                yield state.players, as_vector(workspace.features), score


def test_the_big_integer_computes_what_numpy_does():
    layers = {players: layers_for(players) for players in (1, 2, 3, 4)}
    for players, vector, score in scored_moves(varied_states(400)[:80]):
        first, second, output = layers[players]
        inputs = np.floor(np.array(vector, float) * scales.INPUT_SCALE).astype(np.int64)
        units = np.maximum(inputs @ first[:-1] + first[-1], 0) >> scales.DROPPED_BITS
        units = np.maximum(units @ second[:-1] + second[-1], 0)
        assert score == (units @ output[:-1] + output[-1]).item() / scales.SCORE_SCALE


def test_the_largest_features_overflow_nothing():
    """Under the most extreme rules, each sum stays well below what it may be."""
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
    vectors = [vector for _, vector, _ in scored_moves([*states, *varied_states(400)[:200]])]
    inputs = np.array(vectors, float) * scales.INPUT_SCALE
    assert np.abs(inputs).max() < 2**14
    for players in (1, 2, 3, 4):
        first, second, _ = layers_for(players)
        units = (inputs @ first[:-1] + first[-1]) / 2**scales.DROPPED_BITS
        assert units.max() < scales.KEPT_BITS * 3 / 4
        assert units.min() > -(2**30 >> scales.DROPPED_BITS)
        assert np.abs(np.maximum(units, 0) @ second[:-1] + second[-1]).max() < 2**30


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
    assert 0 == rating(LOSS) == rating(DOOMED) < rating(-1e5) < rating(1e5) < rating(WIN) == 1
