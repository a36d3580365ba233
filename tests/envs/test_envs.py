import copy
import hashlib
import pickle
import random
from functools import partial
from itertools import zip_longest

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide.bots import expert_bot, play_out, simulate
from regicide.envs import OBSERVATION_SLICES, action_numbers, aec_env, as_bot, encode, solo_env
from regicide.envs._decision import WHOLE_ACTIONS, Decision
from regicide.envs._observation import observation_space
from tests.helpers import EASY, need_pettingzoo

pytestmark = pytest.mark.slow

ENDLESS = rg.Rules(free_yield=True, enemy_attack=(0, 0, 0))
[YIELD] = action_numbers(rg.Yield())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [rg.RULEBOOK, rg.SIMPLIFIED])
def test_gymnasium_finds_no_fault(rules):
    check_env(solo_env(rules=rules, render_mode="ansi"))
    check_env(gymnasium.make("regicide/Solo-v0", rules=rules, reward="enemies").unwrapped)


# These are for dict observations with a mask, from which PettingZoo excuses only its own games.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_pettingzoo_finds_no_fault(players, capsys):
    need_pettingzoo()
    from pettingzoo.test import api_test, render_test, seed_test

    api_test(aec_env(players, rules=EASY, reward="enemies"), num_cycles=300)
    api_test(aec_env(players, max_moves=3), num_cycles=50)
    assert "Passed API test" in capsys.readouterr().out
    seed_test(partial(aec_env, players=players), num_cycles=100)
    render_test(partial(aec_env, players=players))


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments(mode):
    envs = gymnasium.make_vec("regicide/Solo-v0", 2, vectorization_mode=mode, reward="enemies")
    _, info = envs.reset(seed=0)
    rng, rewards, ends = random.Random(0), 0, 0
    for _ in range(300):
        actions = [rng.choice([*np.flatnonzero(m)] or [0]) for m in info["action_mask"]]
        observations, reward, terminated, _, info = envs.step(np.array(actions))
        assert observations in envs.observation_space
        assert not info["illegal_action"].any()
        rewards, ends = rewards + reward.sum(), ends + terminated.sum()
    envs.close()
    assert min(rewards, ends) > 0


@given(testing.states())
def test_the_masks_allow_exactly_the_legal_actions(state):
    view = rg.observe(state, state.turn)
    reached, visited = [], set()

    def explore(decision):
        numbers = np.flatnonzero(decision.arrays()[1]).tolist()
        assert numbers or state.is_over  # no dead end
        for number in numbers:
            branch = copy.copy(decision)
            if action := branch.take(number):
                reached.append(action)
            elif branch.chosen not in visited:
                visited.add(branch.chosen)
                explore(branch)

    explore(Decision(view))
    assert sorted(map(str, reached)) == sorted(map(str, rg.legal_actions(view)))
    for action in rg.legal_actions(view)[:30]:
        steps = iter(action_numbers(action))
        assert as_bot(lambda _, mask, steps=steps: next(steps))(view, random.Random()) == action


def test_the_numbers_never_change():
    listing = "\n".join(map(str, WHOLE_ACTIONS))
    assert hashlib.sha256(listing.encode()).hexdigest()[:16] == "06b100df65fec3de"
    examples = ["play AC", "play KS", "play AC AD", "play 10C 10D 10H 10S", "play X1 P1", "flip"]
    numbers = [action_numbers(rg.parse_action(text)) for text in examples]
    assert numbers == [(0,), (51,), (52,), (348,), (349,), (358,)]
    assert action_numbers(rg.Discard("AC X2")) == (359, 412, 413)
    assert solo_env().action_space == gymnasium.spaces.Discrete(414)
    assert solo_env().observation_space.shape == (623,)
    for action in (rg.Play("2C 3C"), rg.Discard(""), rg.PlayJester("X1", 4)):
        with pytest.raises(rg.InvalidSetup, match="has no number"):
            action_numbers(action)


@given(testing.states(), st.data())
def test_an_observation_is_in_its_space_and_rules_out_no_true_card(state, data):
    view = rg.observe(state, data.draw(st.integers(0, state.players - 1)))
    observation = encode(view)[0]
    assert observation in observation_space()
    parts = {name: observation[where] for name, where in OBSERVATION_SLICES.items()}
    marked = [parts["next_draw"], parts["in_tavern"], *parts["in_partners"].reshape(3, 54)]
    partners = [*state.hands[view.seat + 1 :], *state.hands[: view.seat]]
    truth = [[*state.tavern, ()][0], [card for layer in state.tavern for card in layer], *partners]
    for plane, cards in zip_longest(marked, truth, fillvalue=()):
        assert all(plane[rg.DECK.index(card)] for card in cards)
        assert plane.any() == bool(cards)


def test_the_slices_of_an_observation():
    state = rg.position(
        hands=["2C", "3C 4C 9H", "5C 6C"], enemy="QS", damage=10, spades=4, castle="KS", turn=1,
        table=["4S"], discard="AC", tavern=["JD", "7C 8C"], phase="discard",
        yielded=[True, False, False], rules=rg.Rules(enemy_attack=(10, 10, 20)),
    )  # fmt: skip
    decision = Decision(rg.observe(state, 1))
    decision.take(action_numbers(rg.Discard("4C"))[0])
    observation, _ = decision.arrays()
    parts = {name: observation[where].tolist() for name, where in OBSERVATION_SLICES.items()}

    def plane(cards):
        return [int(card in rg.CardSet(cards)) for card in rg.DECK]

    expected = {
        "hand": plane("3C 4C 9H"),
        "chosen": plane("4C"),
        "enemy": plane("QS"),
        "castle": plane("KS"),
        "table": plane("4S"),
        "discard": plane("AC"),
        "next_draw": plane("JD"),
        "in_tavern": plane("JD 7C 8C"),
        "in_partners": plane("2C 5C 6C") * 2 + plane(""),
        "health": [20 / 40],
        "attack": [10 / 20],
        "held_back": [4 / 20],
        "immune": [1],
        "paying": [1],
        "unpaid": [6 / 20],
        "defeated": [10 / 12],
        "tavern_size": [3 / 54],
        "flips_left": [0],
        "seat": [0, 1, 0, 0],
        "turn": [1, 0, 0, 0],
        "seated": [1, 1, 1, 0],
        "hand_sizes": [0.3, 0.2, 0.1, 0],
        "yielded": [0, 0, 1, 0],
    }
    assert sum(map(len, parts.values())) == len(observation)
    assert parts == {name: pytest.approx(values) for name, values in expected.items()}


def test_no_array_is_shared_and_other_agents_see_no_payment_in_the_making():
    need_pettingzoo()
    env = aec_env(2)
    env.reset(seed=0)
    env.step(YIELD)
    before = [env.observe(agent) for agent in env.agents]
    kept = copy.deepcopy(before)
    for array in env.observe("player_0").values():
        array[:] = 1
    env.step(np.flatnonzero(before[0]["action_mask"])[0])
    np.testing.assert_equal(before, kept)
    np.testing.assert_equal(env.observe("player_1"), kept[1])
    assert env.observe("player_0")["observation"][OBSERVATION_SLICES["chosen"]].sum() == 1
    assert not kept[1]["action_mask"].any()


def test_a_masked_action_loses_and_one_outside_the_space_is_refused():
    env = solo_env()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    _, info = env.reset(seed=0)
    assert (info["action_mask"].dtype, env.action_masks().dtype) == (np.int8, bool)
    assert (info["action_mask"] == env.action_masks()).all()
    for number in (-1, 414):
        with pytest.raises(rg.InvalidSetup, match="from 0 to 413"):
            env.step(number)
    _, reward, terminated, truncated, info = env.step(YIELD)
    assert (reward, terminated, truncated) == (0, True, False)
    assert (info["illegal_action"], info["won"]) == (True, False)
    with pytest.raises(rg.RegicideError, match="mask does not allow"):
        as_bot(lambda observation, mask: YIELD)(env.view, random.Random())


def test_the_move_limit_truncates():
    env = solo_env(rules=ENDLESS, max_moves=3)
    env.reset()
    assert [env.step(YIELD)[2:4] for _ in range(3)] == [(False, False)] * 2 + [(False, True)]


@pytest.mark.parametrize("option", ["reward", "render_mode", "max_moves", "players"])
def test_a_bad_option_is_named(option):
    need_pettingzoo()
    with pytest.raises(rg.InvalidSetup, match=option):
        aec_env(**{option: 0})


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_expert_plays_the_same_games_inside_as_outside(players):
    need_pettingzoo()
    wins = 0
    for seed, reward in enumerate(["win", "enemies"] * 3):
        outside = play_out(rg.new_game(players, seed=seed), expert_bot, random.Random()).state
        env, steps = aec_env(players, reward=reward), []
        env.reset(seed=seed)
        totals = dict.fromkeys(env.agents, 0)
        for agent in env.agent_iter():
            _, earned, terminated, _, info = env.last()
            totals[agent] += earned
            if not (terminated or steps):
                steps = list(action_numbers(expert_bot(env.view, random.Random())))
            env.step(None if terminated else steps.pop(0))
        assert (env.view, info["won"]) == (rg.observe(outside, outside.turn), outside.won)
        share = float(outside.won) if reward == "win" else outside.defeated / 12
        assert list(totals.values()) == pytest.approx([share] * players)
        wins += outside.won
    assert wins >= 2


def test_the_expert_wins_the_solo_environment_when_it_wins_outside():
    env = solo_env()
    for seed in range(4):
        env.reset(seed=seed)
        while not env.view.is_over:
            for number in action_numbers(expert_bot(env.view, random.Random())):
                reward = env.step(number)[1]
        assert reward == play_out(rg.new_game(seed=seed), expert_bot, random.Random()).state.won


def first_allowed(observation, mask):
    return mask.argmax()


def test_a_policy_can_be_sent_to_other_processes():
    bot = pickle.loads(pickle.dumps(as_bot(first_allowed)))
    assert simulate(bot, games=8, players=3).games == 8


def first_mask(rules, players=2, seed=0):
    need_pettingzoo()
    env = aec_env(players, rules=rules)
    env.reset(seed=seed)
    return env, env.last()[0]["action_mask"]


def test_no_yield_takes_only_the_yield_out_of_the_mask():
    (_, usual), (env, mask) = first_mask(rg.RULEBOOK), first_mask(rg.Rules(no_yield=True))
    assert np.flatnonzero(usual != mask).tolist() == [YIELD]
    env.step(YIELD)
    assert env.last()[4]["illegal_action"]


@pytest.mark.parametrize("limit", [0, 1, 5, 10])
def test_companion_limit_takes_only_the_higher_pairs_out_of_the_mask(limit):
    dropped = 0
    for seed in range(12):
        _, usual = first_mask(rg.RULEBOOK, 1, seed)
        _, mask = first_mask(rg.Rules(companion_limit=limit), 1, seed)
        for number in np.flatnonzero(usual | mask):
            ranks = [card.rank for card in WHOLE_ACTIONS[number].cards]
            too_high = len(ranks) == 2 and ranks[0] == rg.Rank.ACE and ranks[1] > limit
            assert (usual[number], mask[number]) == (1, not too_high)
            dropped += too_high
    assert bool(dropped) == (limit < 10)  # no royal is in a first hand
