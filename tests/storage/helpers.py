"""What the tests of storage share."""

import copy
import json
from functools import cache
from importlib import resources
from pathlib import Path

import pytest

import regicide as rg
from tests.helpers import seats_of, steps
from tests.storage import kept_variants as kept_variants  # so that the kept files open

SCHEMA = json.loads((resources.files("regicide") / "schema.json").read_text("utf-8"))
FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4 = (Path(__file__).parent / f"format{n}" for n in range(1, 5))
GAME = rg.load(FORMAT_1 / "game.json")
GONE = object()
KINDS = {
    "game": rg.Game,
    "state": rg.State,
    "view": rg.View,
    "action": rg.Action,
    "event": rg.Event,
    "preview": rg.Preview,
    "rules": rg.Rules,
    "tracker": rg.Tracker,
}
JUNK = [GONE, None, True, False, -1, 0, 1, 2, 3, 4, 11, 10**30, 0.5, 2.0, float("nan"), b"7S"]
JUNK += [float("inf"), "", "7S", "JS", "X2", "over", "discard", "won", "stuck", "overwhelmed"]
JUNK += ["\ud800", [], [[]], ["2C"], [["KS"]], [0] * 5, [True], {}, {1: 2}, {"type": "yield"}]
JUNK += ["hand", "top", {"top": ["X2"]}, {"pile": []}, {"pile": ["KS"]}, [2, 1], [1, 2]]


@cache
def validator(name):
    checker = pytest.importorskip("jsonschema").Draft202012Validator
    return checker({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"})


def values_in(game):
    yield from [("game", game), ("state", game.state), ("rules", game.state.rules)]
    yield from [("view", rg.observe(game.state, seat)) for seat in seats_of(game.state)]
    for before, move, _ in steps(game):
        yield from [("action", move.action), ("preview", rg.preview(before, move.action))]
        yield from [("event", event) for event in {*move.events, *rg.redact(move.events, None)}]


def edited(data, path, value):
    data = copy.deepcopy(data)
    parent = data
    for step in path[:-1]:
        parent = parent[step]
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return data


def paths_in(data, path=()):
    if isinstance(data, dict | list):
        for step in data if isinstance(data, dict) else range(min(len(data), 4)):
            yield (*path, step)
            yield from paths_in(data[step], (*path, step))
