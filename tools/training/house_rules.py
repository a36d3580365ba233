"""The random rules that the networks are trained on."""

import random
from typing import Any

import regicide as rg
from regicide._kernel.rules.cards import FIRST_ROYAL
from regicide._kernel.rules.position import ENEMIES, Rules
from regicide._search.bridge import load_rules

# The shares of the games that are under `RULEBOOK`, and of the solo games under `SIMPLIFIED`.
RULEBOOK_SHARE, SIMPLIFIED_SHARE = 0.3, 0.14


def random_rules(players: int, rng: random.Random) -> Rules:
    """A preset, or the rulebook with one to three changes."""
    roll = rng.random()
    if roll < RULEBOOK_SHARE:
        return load_rules(rg.RULEBOOK)
    if roll < RULEBOOK_SHARE + SIMPLIFIED_SHARE / players**2:
        return load_rules(rg.SIMPLIFIED)
    rules = load_rules(rg.RULEBOOK)
    changes = [_hands, _hands, _health, _health, _attack, _attack, _plays, _plays]
    changes += [_switch, _switch, _jesters, _royals]
    for change in dict.fromkeys(_pick(rng, changes) for _ in range(_pick(rng, [1, 1, 2, 2, 3]))):
        change(rules, rng)
    return rules


def _pick(rng: random.Random, choices: Any) -> Any:
    """`random()` is the only method whose results Python promises never to change."""
    return choices[int(rng.random() * len(choices))]


def _hands(rules: Rules, rng: random.Random) -> None:
    extra = _pick(rng, [-3, -2, -2, -1, -1, -1, -1, -1, 1, 1, 2, 4])
    rules.hand_limits = [min(limit + extra, 10) for limit in rules.hand_limits]


def _health(rules: Rules, rng: random.Random) -> None:
    rules.enemy_health = _shifted(rules.enemy_health, [-10, -5, 3, 5, 10, 10, 15, 20, 30], rng)


def _attack(rules: Rules, rng: random.Random) -> None:
    rules.enemy_attack = _shifted(rules.enemy_attack, [-10, -5, -2, 1, 2, 3, 4, 5, 5, 7, 10], rng)


def _shifted(numbers: list[int], shifts: list[int], rng: random.Random) -> list[int]:
    """Mostly all the ranks move alike, and sometimes each moves by itself."""
    by_rank = [_pick(rng, [0, *shifts]) for _ in range(3)]
    if rng.random() < 0.7:
        by_rank = [_pick(rng, shifts)] * 3
    return [number + by_rank[royal // 4] for royal, number in enumerate(numbers)]


def _plays(rules: Rules, rng: random.Random) -> None:
    if rng.random() < 0.35:
        rules.combo_limit = rules.companion_limit = 0
    elif rng.random() < 0.6:
        rules.combo_limit = _pick(rng, [0, 0, 0, 4, 6, 8, 12, 15, 20, 40])
    else:
        rules.companion_limit = _pick(rng, [0, 0, 0, 1, 5, 10, 10])


def _switch(rules: Rules, rng: random.Random) -> None:
    if rng.random() < 0.4:
        rules.no_yield = rng.random() < 0.5
        rules.free_yield = not rules.no_yield
    elif rng.random() < 0.6:
        rules.companion_value = 0
    else:
        rules.draw_one_each = True


def _jesters(rules: Rules, rng: random.Random) -> None:
    rules.jesters = [_pick(rng, [0, 0, 0, 1, 2]), *(_pick(rng, range(3)) for _ in range(3))]
    rules.solo_flips = _pick(rng, [0, 0, 0, 1, 1, 2, 3, 5])


def _royals(rules: Rules, rng: random.Random) -> None:
    """As variants do it: some royals are stronger, and perhaps only some are in the Castle."""
    for royal in range(ENEMIES):
        if rng.random() < 0.4:
            rules.enemy_health[royal] += _pick(rng, [0, 5, 10, 20])
            rules.enemy_attack[royal] += _pick(rng, [0, 2, 5, 8])
    if rng.random() < 0.6:
        rules.castle = _pick(rng, [0xFF0, 0xF00, 0xF0F, _pick(rng, range(1, 0xFFF))]) << FIRST_ROYAL
