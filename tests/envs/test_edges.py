"""Odd arguments, calls in the wrong order, and what other libraries ask of an environment."""

import copy
import json
import pickle
import random
import re
import sys
import typing

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded

import regicide as rg
from regicide import envs
from regicide.envs import aec_env, as_bot, solo_env
from tests.helpers import ROOT, need_pettingzoo, run

pytestmark = pytest.mark.slow

ID = "regicide/Solo-v0"
HOUSE = rg.Rules(no_yield=True, companion_limit=5, hand_limits=(9, 8, 7, 6))


@pytest.fixture(params=[solo_env, aec_env])
def make(request):
    if request.param is aec_env:
        need_pettingzoo()
    return request.param


@pytest.mark.parametrize("mode", ["rgb_array", "rgb_array_list", "depth_array"])
def test_gymnasium_make_only_warns_of_a_missing_render_mode(mode):
    with pytest.warns(UserWarning, match="render_mode") as caught:
        env = gymnasium.make(ID, render_mode=mode)
    env.reset(seed=0)
    assert (len(caught), env.render_mode, env.render()) == (1, None, None)


def test_the_functions_only_warn_of_a_missing_render_mode(make):
    with pytest.warns(UserWarning, match="'rgb_array' is ignored") as caught:
        env = make(render_mode="rgb_array")
    env.reset(seed=0)
    assert (caught[0].filename, env.render_mode, env.render()) == (__file__, None, None)


def test_rendering_shows_the_cards_chosen_for_a_payment(capsys):
    texts = []
    for mode in ("ansi", "human"):
        env = solo_env(render_mode=mode)
        env.reset(seed=0)
        env.step(env.action_masks().argmax())
        card = min(env.view.hand)
        env.step(359 + rg.DECK.index(card))
        texts.append(env.render())
    assert f"Chosen so far: {rg.describe(rg.CardSet(card))}." in texts[0]
    assert texts[1] is None
    assert capsys.readouterr().out.endswith(texts[0] + "\n\n")


@pytest.mark.parametrize(
    "options", [{}, {"rules": HOUSE, "reward": "enemies"}, {"max_moves": np.int32(1)}]
)
@pytest.mark.parametrize("wrapped", [False, True])
def test_a_spec_makes_the_same_environment_after_a_trip_through_json(options, wrapped):
    env = gymnasium.make(ID, **options) if wrapped else solo_env(**options)
    assert options.items() <= env.spec.kwargs.items()
    text = env.spec.to_json()
    again = gymnasium.make(EnvSpec.from_json(text))
    assert again.unwrapped._options == env.unwrapped._options
    assert json.loads(again.spec.to_json())["kwargs"] == json.loads(text)["kwargs"]
    assert pickle.loads(pickle.dumps(env.spec)).to_json() == text


@pytest.mark.parametrize("keys", [("observation", "action_mask"), ("obs", "mask")])
def test_the_wrapper_in_the_docs_puts_the_mask_inside_the_observation(keys):
    blocks = re.findall(
        "```python\n(.*?)```", (ROOT / "docs/environments.md").read_text("utf-8"), re.S
    )
    [code], names = [block for block in blocks if "class MaskInObservation" in block], {}
    exec(code, names)
    env, plain = names["MaskInObservation"](gymnasium.make(ID), *keys), solo_env()
    (seen, info), (expected, _), done = env.reset(seed=0), plain.reset(seed=0), False
    while True:
        assert seen in env.observation_space
        np.testing.assert_equal(seen, {keys[0]: expected, keys[1]: info["action_mask"]})
        if done:
            break
        action = seen[keys[1]].argmax()
        (seen, _, done, _, info), expected = env.step(action), plain.step(action)[0]
    assert not info["illegal_action"]


def test_the_id_has_no_vector_entry_point():
    assert isinstance(gymnasium.make_vec(ID, 2), gymnasium.vector.SyncVectorEnv)


def test_pettingzoo_is_told_to_reset_first():
    need_pettingzoo()
    env = aec_env()
    calls = [env.last, env.render, lambda: next(iter(env.agent_iter())), lambda: env.step(0)]
    calls += [lambda: env.observe("player_0"), lambda: env.num_agents, lambda: env.rewards]
    for call in calls:
        with pytest.raises(ResetNeeded, match=r"call reset\(\)"):
            call()
    assert not hasattr(env, "agents")
    with pytest.raises(AttributeError, match="no attribute 'agnets'"):
        env.agnets  # noqa: B018
    env.reset(seed=0)
    with pytest.raises(rg.InvalidSetup, match="not 'player_2'"):
        env.observe("player_2")
    for action in (413, None, None):
        env.step(action)
    for call in (env.last, lambda: env.step(None)):
        with pytest.raises(ResetNeeded, match="every agent has left"):
            call()


def test_the_classes_are_the_types_in_the_signatures(make):
    kind = typing.get_type_hints(make)["return"]
    assert kind is (envs.SoloEnv if make is solo_env else envs.TableEnv)
    assert type(make()) is kind
    assert kind.__name__ in dir(envs)
    assert not hasattr(envs, "OtherEnv")


def test_only_making_a_table_needs_pettingzoo():
    program = """
import sys
import regicide.envs
assert "pettingzoo" not in sys.modules and "numba" not in sys.modules
sys.modules["pettingzoo"] = None
from regicide.envs import *
print(TableEnv.__name__, solo_env().reset(seed=0)[0].shape)
aec_env()
"""
    done = run(sys.executable, "-c", program)
    assert done.stdout == "TableEnv (623,)\n"
    assert "aec_env needs PettingZoo. Use one of:\n  pip install pettingzoo\n" in done.stderr
    assert re.search(r'uvx --from "regicide\[cli,rl\] @ (git\+|file:)', done.stderr)


def views_after(env, seed):
    """The first view of the seeded game, and of the game that follows it."""
    env.reset(seed=seed)
    first = env.view
    env.reset()
    return first, env.view


@pytest.mark.parametrize(
    "seed", [np.int8(7), np.uint64(2**64 - 1), np.array(7), 10**1000 - 1], ids=type
)
def test_a_seed_may_be_any_integer_that_new_game_takes(make, seed):
    first, second = views_after(make(), seed)
    assert first == rg.observe(rg.new_game(first.players, seed=int(seed)), 0)
    assert (first, second) == views_after(make(), int(seed))


def test_the_deal_after_a_seeded_one_never_changes(make):
    second = views_after(make(), 7)[1]
    assert second == rg.observe(rg.new_game(second.players, seed=11530976094092348043), 0)


@pytest.mark.parametrize(
    ("seed", "error", "message"),
    [
        (-1, gymnasium.error.Error, "at least 0, not -1"),
        (10**1000, rg.InvalidSetup, "at most 1000 characters"),
        (True, TypeError, "seed must be an int, not bool"),
        ("7", TypeError, "seed must be an int, not str"),
        (7.0, TypeError, "seed must be an int, not float"),
    ],
    ids=range(5),
)
def test_a_refused_seed_changes_nothing(make, seed, error, message):
    env = make()
    env.reset(seed=3)
    with pytest.raises(error, match=message):
        env.reset(seed=seed)
    first = env.view
    env.reset()
    assert (first, env.view) == views_after(make(), 3)


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (np.array(414), rg.InvalidSetup, "from 0 to 413, not 414"),
        (np.uint64(2**64 - 1), rg.InvalidSetup, "from 0 to 413, not 18446744073709551615"),
        (True, TypeError, "action must be an int, not bool"),
        (np.True_, TypeError, "action must be an int, not bool"),
        (1.0, TypeError, "action must be an int, not float"),
        (rg.Yield(), TypeError, "action must be an int, not Yield"),
    ],
    ids=range(6),
)
def test_a_refused_action_changes_nothing(make, action, error, message):
    env = make()
    env.reset(seed=0)
    view = env.view
    with pytest.raises(error, match=message):
        env.step(action)
    assert env.view == view
    env.step(np.int16(envs.action_numbers(rg.legal_actions(view)[0])[0]))
    assert env.view != view
    with pytest.raises((rg.RegicideError, TypeError), match="the policy"):
        as_bot(lambda observation, mask: action)(view, random.Random())


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("max_moves", 0, rg.InvalidSetup),
        ("max_moves", True, TypeError),
        ("max_moves", 1e6, TypeError),
        ("reward", 1, rg.InvalidSetup),
        ("reward", "x" * 10**6, rg.InvalidSetup),
        ("render_mode", 1, rg.InvalidSetup),
        ("rules", "simplified", TypeError),
    ],
    ids=range(7),
)
def test_a_refused_option_is_named_briefly(make, name, value, error):
    with pytest.raises(error, match=f"^{name} must be .{{,90}}$"):
        make(**{name: value})


def test_numpy_and_huge_integers_are_options():
    need_pettingzoo()
    for limit, truncated in [(np.uint8(1), True), (2**64 - 1, False)]:
        env = aec_env(np.int64(3), max_moves=limit)
        env.reset(seed=0)
        env.step(357)
        assert (env.num_agents, env.last()[3]) == (3, truncated)
        assert type(env.last()[3]) is bool


def test_a_copy_goes_on_as_the_original_does(make):
    env = make()
    env.reset(seed=0)
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert twin.view == env.view
        twin.reset()
        assert twin.view == views_after(make(), 0)[1]
