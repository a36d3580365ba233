import tomllib
from pathlib import Path

import pytest

import regicide as rg
from tests.helpers import lowest

CASES = tomllib.loads((Path(__file__).parent / "scenarios.toml").read_text("utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_scenario(case):
    state = rg.position(**case["position"], rules=rg.Rules(**case.get("rules", {})))
    dealer = rg.ScriptedDealer(case["deal"]) if "deal" in case else lowest
    events = ()
    for move in case.get("moves", []):
        state, events = rg.apply_with_events(state, rg.parse_action(move), dealer=dealer)
    if "deal" in case:
        assert dealer.remaining == ()
    legal = [str(action) for action in rg.legal_actions(state)]

    for key, expected in case["expect"].items():
        match key:
            case "health" | "attack" | "immune":
                assert getattr(state.enemy, key) == expected
            case "enemy":
                assert str(state.enemy.card) == expected
            case "outcome":
                assert (state.outcome or "none") == expected
            case "discard":
                assert state.discard == rg.CardSet(expected)
            case "hands" | "tavern":
                assert getattr(state, key) == tuple(map(rg.CardSet, expected))
            case "hand_sizes":
                assert list(state.hand_sizes) == expected
            case "legal":
                assert sorted(legal) == sorted(expected)
            case "allows":
                assert set(expected) <= set(legal)
            case "refuses":
                assert {m: rg.why_illegal(state, rg.parse_action(m)) for m in expected} == expected
            case "events":
                assert [type(event).__name__ for event in events] == expected
            case _:
                assert getattr(state, key) == expected
