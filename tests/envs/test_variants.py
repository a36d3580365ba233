"""The environments under variants."""

import copy
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import regicide as rg
from examples.variants.campaign import Veterans
from examples.variants.house_rules import RULES
from regicide.envs import OBSERVATION_SLICES, aec_env, encode, solo_env, vector_env
from regicide.envs._numbers import Decision
from regicide.variants import Castle, Mulligan, Stronger, Trait, Variant
from tests.envs.lockstep import both_speeds, play_both
from tests.helpers import need_pettingzoo, random_game, states_of

pytestmark = pytest.mark.slow


class Picky(Variant):
    """A payment has an odd number of cards, and no play has just one Heart."""

    name = "picky"

    def forbids(self, view, action):
        if isinstance(action, rg.Discard):
            return len(action.cards) % 2 == 0
        return [card.suit for card in action.cards] == [rg.Suit.HEARTS]


class Giants(Variant):
    name = "giants"

    def enemy(self, card, health, attack):
        return 9999, 9999


class NoTavern(Variant):
    name = "no_tavern"

    def tavern(self, cards):
        return ""


SET_UP = [
    rg.Rules(enemy_attack=(1, 2, 3), variants=[Castle("JH QS"), Stronger("QS", health=-20)]),
    rg.Rules(variants=[Castle("JH QS"), Veterans(rg.CardSet("JC KS KD"))]),
    rg.Rules(hand_limits=(2,) * 4, enemy_attack=(1, 2, 3), variants=[Mulligan()]),
    rg.Rules(variants=[Giants()]),
    rg.Rules(solo_flips=0, free_yield=True, variants=[NoTavern()]),  # lost before the first move
]
IN_PLAY = [
    RULES,
    rg.Rules(variants=[Picky()]),
    rg.Rules(variants=[Castle("JS KH"), Trait(rage=999, discard=1, mill=9, no_combos=True)]),
]


@both_speeds
@pytest.mark.parametrize("rules", SET_UP)
def test_vector_env_follows_the_set_up(speed, rules):
    need_pettingzoo()
    assert play_both(3, 40, 0, rules=rules, reward="enemies").total() > 0
    if rules is not SET_UP[-1]:  # PettingZoo ends such a game without a step
        assert play_both(3, 40, 0, players=3, rules=rules).total() > 0


@pytest.mark.parametrize(
    ("rules", "name"), list(zip(IN_PLAY, ["half_shields", "picky", "trait"], strict=True))
)
def test_vector_env_names_a_variant_that_it_cannot_follow(rules, name):
    with pytest.raises(rg.InvalidSetup, match=f"^vector_env.*solo_env.*variant .{name}.$"):
        vector_env(2, rules=rules)


def actions_reached(decision, visited):
    """Every action that the masks lead to. It fails at a dead end."""
    numbers = np.flatnonzero(decision.mask()).tolist()
    assert numbers
    for number in numbers:
        branch = copy.copy(decision)
        if action := branch.take(number):
            yield action
        elif branch.chosen not in visited:
            visited.add(branch.chosen)
            yield from actions_reached(branch, visited)


@pytest.mark.parametrize("rules", IN_PLAY + SET_UP[1:4:2])
def test_the_masks_lead_to_just_the_legal_actions_and_the_space_holds(rules):
    space = solo_env(rules=rules).observation_space
    assert space == solo_env().observation_space
    for seed in range(8):
        for state in states_of(random_game(seed % 4 + 1, seed, rules))[:25]:
            view = rg.observe(state, state.turn)
            assert encode(view)[0] in space
            if not state.is_over:
                assert set(actions_reached(Decision(view), set())) == set(rg.legal_actions(view))


@pytest.mark.parametrize("rules", IN_PLAY)
def test_an_episode_is_the_game_that_the_core_plays(rules):
    need_pettingzoo()
    check_env(solo_env(rules=rules), skip_render_check=True)
    env, rng = aec_env(2, rules=rules), random.Random(0)
    env.reset(seed=5)
    state = rg.new_game(2, seed=5, rules=rules)
    while not state.is_over:
        decision, action = Decision(env.view), None
        while action is None:
            number = rng.choice(np.flatnonzero(env.last()[0]["action_mask"]).tolist())
            env.step(number)
            action = decision.take(number)
        state = rg.apply(state, action)
        assert env.view == rg.observe(state, state.turn)
    assert (env.last()[2], env.last()[4]["illegal_action"]) == (True, False)


def test_a_short_castle_keeps_the_scales():
    rules = rg.Rules(variants=[Castle("JH JS"), Stronger(health=-999)])
    env = solo_env(rules=rules, reward="enemies")
    env.reset(seed=0)
    for defeated in (1, 2):
        observation, reward, terminated, _, info = env.step(env.action_masks().argmax())
        assert observation[OBSERVATION_SLICES["defeated"]] == pytest.approx(defeated / 12)
        assert (reward, terminated, info["won"]) == (1 / 12, defeated == 2, defeated == 2)


def test_a_spec_keeps_its_variants_through_json():
    again = gymnasium.make(EnvSpec.from_json(solo_env(rules=IN_PLAY[2]).spec.to_json()))
    again.reset(seed=0)
    assert again.unwrapped.view.rules == IN_PLAY[2]
