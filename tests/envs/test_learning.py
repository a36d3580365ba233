"""What a learner needs: `encode`, the expert's actions, and episodes from a given state."""

import copy
import random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import regicide as rg
from regicide.bots import expert_bot, play_out
from regicide.envs import BatchEnv, action_numbers, aec_env, encode, solo_env, vector_env
from regicide.variants import Castle, Mulligan
from tests.envs.lockstep import bits, both_speeds, random_actions
from tests.helpers import need_pettingzoo, random_game, states_of

pytestmark = pytest.mark.slow

SHORT = rg.Rules(overpay=True, variants=[Castle("JC JS QH KD"), Mulligan()])
PUZZLE = {"hands": ["2D 10C KD"], "enemy": "KS", "damage": 20, "castle": ""}


@pytest.mark.parametrize("players", [1, 3])
def test_encode_gives_what_an_environment_gives_for_each_seat(players):
    need_pettingzoo()
    game, env = random_game(players, 1), aec_env(players)
    env.reset(seed=1)
    for state, move in zip(states_of(game), [*game.moves, None], strict=True):
        for seat, agent in enumerate(env.possible_agents):
            np.testing.assert_equal(
                encode(rg.observe(state, seat)), (*env.observe(agent).values(),)
            )
        for number in action_numbers(move.action) if move else ():
            env.step(number)


def test_encode_refuses_what_is_not_the_view_of_a_seat():
    with pytest.raises(rg.InvalidSetup, match="spectator"):
        encode(rg.observe(rg.new_game(), None))
    with pytest.raises(TypeError, match="view must be a View"):
        encode(rg.new_game())


@both_speeds
@pytest.mark.parametrize(("players", "rules"), [(1, rg.RULEBOOK), (2, SHORT), (4, rg.RULEBOOK)])
def test_the_expert_actions_are_the_moves_of_the_expert(speed, players, rules):
    envs = vector_env(2, players=players, rules=rules)
    assert type(envs) is BatchEnv
    with pytest.raises(ResetNeeded):
        envs.expert_actions()
    starts = [rg.new_game(players, seed=seed, rules=rules) for seed in (5, 6)]
    games = [play_out(start, expert_bot, random.Random()) for start in starts]
    expected = [[n for move in game.moves for n in action_numbers(move.action)] for game in games]
    envs.reset(seed=5)
    taken = []
    for _ in range(max(map(len, expected))):
        taken.append(actions := envs.expert_actions())
        envs.step(actions)
    assert [
        row[: len(steps)] for row, steps in zip(np.transpose(taken).tolist(), expected, strict=True)
    ] == expected


@both_speeds
@pytest.mark.parametrize("rules", [rg.RULEBOOK, SHORT])
def test_the_expert_can_go_on_from_any_step_of_another_policy(speed, rules):
    envs, rng = vector_env(6, players=2, rules=rules), random.Random(0)
    info = envs.reset(seed=0)[1]
    for _ in range(60):
        actions = envs.expert_actions()
        assert info["action_mask"][range(6), actions].all()
        is_ours = [rng.random() < 0.5 for _ in actions]
        info = envs.step(np.where(is_ours, random_actions(info, rng), actions))[4]


@pytest.mark.parametrize("speed", ["compiled"], indirect=True)
def test_the_games_go_on_if_the_expert_cannot_be_compiled(speed, monkeypatch):
    envs, twin = vector_env(2), vector_env(2)
    for each in (envs, twin):
        each.reset(seed=0)
        each.step(each.expert_actions())
    expected = bits(twin.step(twin.expert_actions()))
    monkeypatch.setenv("REGICIDE_COMPILE", "0")
    assert bits(envs.step(envs.expert_actions())) == expected
    assert not envs._batch._backend.compiled


def test_an_episode_starts_from_a_state_and_the_next_reset_deals_again():
    env, state = solo_env(reward="enemies"), rg.position(**PUZZLE, rules=rg.SIMPLIFIED, seed=3)
    observation, info = env.reset(options={"state": state})
    np.testing.assert_equal((observation, info["action_mask"]), encode(rg.observe(state, 0)))
    twin = copy.deepcopy(env)
    twin.step(*action_numbers(rg.Play("2D")))
    assert twin.view == rg.observe(rg.apply(state, rg.Play("2D")), 0)
    assert env.step(*action_numbers(rg.Play("10C")))[1:3] == (1 / 12, True)
    env.reset(seed=1)
    assert env.view == rg.observe(rg.new_game(seed=1), 0)


def test_a_table_starts_with_the_seat_that_is_to_act():
    need_pettingzoo()
    env, state = aec_env(3), rg.apply(rg.new_game(3, seed=1, first=2), rg.Yield())
    env.reset(options={"state": state})
    assert (env.agent_selection, env.view) == ("player_2", rg.observe(state, 2))


def test_a_state_without_a_seed_draws_by_the_seed_of_the_episode():
    def hand_after_a_flip(seed):
        env.reset(seed=seed, options={"state": rg.new_game(dealer=lambda asked: min(asked.cards))})
        env.step(*action_numbers(rg.FlipJester()))
        return env.view.hand

    env = solo_env()
    assert hand_after_a_flip(1) == hand_after_a_flip(1) != hand_after_a_flip(2)


@pytest.mark.parametrize(
    ("state", "error", "message"),
    [
        (rg.new_game(2), rg.InvalidSetup, "as many players as the environment: 1, not 2"),
        (random_game(1, 0).state, rg.InvalidSetup, "its game is over"),
        (rg.observe(rg.new_game(), 0), TypeError, "must be a State, not View"),
    ],
    ids=["players", "over", "view"],
)
def test_a_refused_state_changes_nothing(state, error, message):
    env = solo_env()
    env.reset(seed=0)
    view = env.view
    with pytest.raises(error, match=message):
        env.reset(options={"state": state})
    assert env.view == view


@both_speeds
def test_vector_env_never_ignores_a_state(speed):
    with pytest.raises(rg.InvalidSetup, match="cannot start from a state"):
        vector_env(1).reset(options={"state": rg.new_game()})
