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
from examples.variants.roguelike import RULES as ROGUELIKE
from regicide._core.variant import IN_PLAY as HOOKS_IN_PLAY
from regicide.envs import (
    OBSERVATION_SLICES,
    action_numbers,
    aec_env,
    as_bot,
    encode,
    solo_env,
    vector_env,
)
from regicide.envs._decision import Decision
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


class Restless(Variant):
    """It uses each hook and each method of `Turn` that needs no offer."""

    name = "restless"

    def draw_limit(self, view, seat, limit):
        return 10

    def play_value(self, view, cards, amount):
        return amount + 1

    def active_suits(self, view, cards, suits):
        return suits | {rg.Suit.DIAMONDS}

    def on_turn(self, turn):
        turn.hurt(turn.roll(6))
        if shown := turn.show(2):
            turn.set_aside(shown[0], "shrine")
            turn.move(shown[1:], turn.view.turn)
        turn.pass_to(turn.roll(turn.view.players) - 1)


class Doom(Variant):
    name = "envs_doom"

    def on_turn(self, turn):
        turn.hurt(turn.view.enemy.health)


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
    rg.Rules(variants=[Restless()]),
]


@both_speeds
@pytest.mark.parametrize("rules", SET_UP)
def test_vector_env_follows_the_set_up(speed, rules):
    need_pettingzoo()
    assert play_both(3, 40, 0, rules=rules, reward="enemies").total() > 0
    if rules is not SET_UP[-1]:  # PettingZoo ends such a game without a step
        assert play_both(3, 40, 0, players=3, rules=rules).total() > 0


@pytest.mark.parametrize("rules", IN_PLAY)
def test_vector_env_names_a_variant_that_it_cannot_follow(rules):
    name = next(variant.name for variant in rules.variants if not isinstance(variant, Castle))
    with pytest.raises(rg.InvalidSetup, match=f"^vector_env.*solo_env.*variant .{name}.$"):
        vector_env(2, rules=rules)


@pytest.mark.parametrize("hook", sorted(set(HOOKS_IN_PLAY) - {"offers"}))
def test_vector_env_ignores_no_hook(hook):
    kind = type("OneHook", (Variant,), {"name": "one_hook", hook: lambda *_: None})
    with pytest.raises(rg.InvalidSetup, match=r"variant .one_hook.$"):
        vector_env(1, rules=rg.Rules(variants=[kind()]))


def test_every_way_in_refuses_offers_and_names_the_variant():
    need_pettingzoo()
    state = rg.new_game(seed=0, rules=ROGUELIKE)
    view = rg.observe(state, 0)
    for call in (
        lambda: solo_env(rules=ROGUELIKE),
        lambda: gymnasium.make("regicide/Solo-v0", rules=ROGUELIKE),
        lambda: aec_env(rules=ROGUELIKE),
        lambda: vector_env(1, rules=ROGUELIKE),
        lambda: solo_env().reset(options={"state": state}),
        lambda: aec_env(1).reset(options={"state": state}),
        lambda: encode(view),
        lambda: as_bot(lambda observation, mask: mask.argmax())(view, random.Random()),
    ):
        with pytest.raises(rg.InvalidSetup, match="variant 'rogue_magic', because its offers"):
            call()
    with pytest.raises(rg.InvalidSetup, match="'do fireball' has no number"):
        action_numbers(rg.Use("fireball"))


def test_a_hand_above_the_usual_limit_is_shown_and_can_be_played():
    env = solo_env(rules=rg.Rules(variants=[Restless()]))
    observation, info = env.reset(seed=0)
    assert (len(env.view.hand), info["action_mask"][:52].sum()) == (10, 10)
    assert observation[OBSERVATION_SLICES["hand_sizes"]].tolist() == [1, 0, 0, 0]


def test_a_game_that_is_won_at_the_deal_ends_with_the_first_step():
    env = solo_env(rules=rg.Rules(variants=[Doom()]))
    assert not env.reset(seed=0)[1]["action_mask"].any()
    *_, terminated, _, info = env.step(0)
    assert (terminated, info["won"], info["illegal_action"]) == (True, True, False)


def actions_reached(decision, visited):
    """Every action that the masks lead to. It fails at a dead end."""
    numbers = np.flatnonzero(decision.arrays()[1]).tolist()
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
