"""What the kernel's tests share."""

import random
from functools import cache

import pytest

import regicide as rg
from regicide._kernel.jit.backend import choose_backend, why_not_compiled
from regicide._kernel.jit.interpreted import INTERPRETED
from tests.helpers import lacking
from tools.lockstep import play_in_core, random_position, random_rules

both_speeds = pytest.mark.parametrize(
    "speed", ["interpreted", pytest.param("compiled", marks=pytest.mark.slow)]
)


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


@cache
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
    return tuple(found[:count])


def endangered_states(count, variants=()):
    """Unfinished positions with few cards, in which some moves lose and others may not."""
    rng, found = random.Random(0), []
    while len(found) < count:
        players, cards = rng.randint(1, 4), rng.sample([*rg.DECK[:40], *rg.DECK[52:]], 24)
        yielding = rng.choice([{}, {}, {"free_yield": True}, {"no_yield": True}])
        attacks = [rng.choice([0, 3, 8]) for _ in range(3)]
        rules = rg.Rules(enemy_attack=attacks, variants=variants, **yielding)
        hands = [[cards.pop() for _ in range(rng.choice([0, 1, 1, 2, 3]))] for _ in range(players)]
        state = rg.position(
            hands=hands,
            enemy=rng.choice(rg.DECK[40:44]),
            damage=rng.choice([0, 15]),
            tavern=[cards[: rng.choice([0, 0, 1, 3])]],
            discard=cards[3 : rng.choice([3, 6])],
            castle=rng.choice(["", "QS", "QC QH KD"]),
            phase="discard" if attacks[0] and rng.random() < 0.25 else "play",
            yielded=[rng.random() < 0.4 for _ in range(players)],
            flips_left=rng.choice([0, 0, 1]) if players == 1 else 0,
            rules=rules,
            seed=len(found),
        )
        found += [] if state.is_over else [state]
    return found
