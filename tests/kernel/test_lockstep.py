"""The kernel's rules are the core's."""

import random
from itertools import islice

import attrs
import pytest

import regicide as rg
from regicide._core.rules import LIMITS
from regicide._kernel.ai.card_counts import MAX_PLAYS
from regicide._kernel.rules.moves import MAX_MOVES
from regicide._search.bridge import can_deal, load_rules, load_seed, load_state, to_action, to_move
from tests.kernel.helpers import backend_at, both_speeds, varied_states
from tools.lockstep import END, LOADED, compare_games, follow, play_in_core, random_rules


def first_difference(backend, state, script):
    position, seed = map(backend.struct, load_state(state))
    return backend.call(follow, position, seed, LOADED, backend.ints(script))


@pytest.mark.slow
@both_speeds
def test_random_games_agree_after_every_move(speed):
    games = 1500 if speed == "compiled" else 500
    played = islice(compare_games(backend_at(speed, follow), random.Random(speed), 2), games)
    assert {states[-1].outcome for states in played} >= set(rg.Outcome)


@both_speeds
def test_a_difference_in_any_number_of_the_script_is_noticed(speed):
    backend, state = backend_at(speed, follow), rg.new_game(2, seed=1)
    script, _ = play_in_core(state, random.Random(0))
    assert (first_difference(backend, state, script), script[-1]) == (-1, END)
    first_choice = script.index(to_move(rg.legal_actions(state)[-1])) + 1
    for place in range(first_choice):
        changed = [*script[:place], script[place] + 1, *script[place + 1 :]]
        assert first_difference(backend, state, changed) == 0


@both_speeds
def test_seeds_of_every_length_around_a_block_of_shake(speed):
    backend = backend_at(speed, follow)
    for seed in [*("x" * n for n in (*range(118, 130), *range(256, 266))), "", "🂡" * 1000]:
        state = rg.new_game(2, seed=seed)
        script, _ = play_in_core(state, random.Random(0))
        position, loaded = backend.struct(load_state(state)[0]), backend.struct(load_seed(seed))
        assert backend.call(follow, position, loaded, 0, backend.ints(script)) == -1


@both_speeds
def test_the_longest_list_of_moves_fits(speed):
    rules = rg.Rules(hand_limits=(10,) * 4, overpay=True, enemy_attack=(1, 1, 1))
    state = rg.position(hands=[rg.DECK[:10]], enemy="JC", phase="discard", rules=rules, seed=0)
    assert len(rg.legal_actions(state)) == MAX_MOVES
    script, _ = play_in_core(state, random.Random(0))
    assert first_difference(backend_at(speed, follow), state, script) == -1


def test_the_longest_list_of_plays_fits():
    rules = rg.Rules(hand_limits=(10,) * 4, combo_limit=40)
    hands = [rg.DECK[4 - aces : 14 - aces] for aces in range(5)]
    states = [rg.position(hands=[hand], enemy="JC", flips_left=0, rules=rules) for hand in hands]
    assert max(len(rg.legal_actions(state)) for state in states) == 52 <= MAX_PLAYS


def is_noticed(forget):
    """Whether the games differ from the core's if `forget` changes the rules that are loaded."""
    rng = random.Random(0)
    for _ in range(300):
        players, rules = rng.randint(1, 4), random_rules(rng)
        state = rg.new_game(players, seed=0, rules=rules)
        position, seed = load_state(state)
        position.rules = load_rules(forget(rules))
        first = 0 if can_deal(rules) else LOADED
        if follow(position, seed, first, play_in_core(state, rng)[0]) >= 0:
            return True
    return False


@pytest.mark.parametrize("name", [*LIMITS, "variants"])
def test_a_kernel_that_ignored_a_field_of_rules_would_be_noticed(name):
    """So the random games vary each field, and the kernel reads it."""
    assert is_noticed(lambda rules: attrs.evolve(rules, **{name: getattr(rg.RULEBOOK, name)}))


@pytest.mark.slow
def test_nothing_is_noticed_if_no_field_is_ignored():
    assert not is_noticed(lambda rules: rules)


def test_moves_are_the_actions_in_their_order():
    for state in varied_states(100):
        actions = rg.legal_actions(state)
        assert tuple(map(to_action, sorted(map(to_move, actions)))) == actions
