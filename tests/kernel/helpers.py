"""What the kernel's tests share."""

import random

import pytest

import regicide as rg
from regicide._kernel.jit.backend import INTERPRETED, choose_backend, why_not_compiled
from tests.helpers import lacking
from tools.lockstep import play_in_core, random_position, random_rules

both_speeds = pytest.mark.parametrize("speed", ["interpreted", "compiled"])


def need_numba():
    if why_not_compiled() in ("off", "missing"):
        lacking("Numba is not installed, or is turned off")


def backend_at(speed, entry):
    if speed == "interpreted":
        return INTERPRETED
    need_numba()
    backend = choose_backend(entry)
    assert backend.compiled, "the kernel did not compile: run with --log-level=DEBUG"
    return backend


def varied_states(count, seed=0):
    """Unfinished states under all kinds of rules, from new deals and from scattered positions."""
    rng, found = random.Random(seed), []
    while len(found) < count:
        players, rules = rng.randint(1, 4), random_rules(rng)
        start = rg.new_game(players, seed=rng.getrandbits(30), rules=rules)
        if rng.random() < 0.5:
            start = random_position(players, rules, rng)
        going = [state for state in play_in_core(start, rng)[1] if not state.is_over]
        found += rng.sample(going, min(len(going), 3))
    return found[:count]
