"""`vector_env`, compiled and interpreted. Run it with NUMBA_BOUNDSCHECK=1 after a kernel change."""

import copy
import pickle
import random
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.error import ResetNeeded
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._kernel.rl.episodes import key_of
from regicide._search.batch import Batch
from regicide._search.bridge import to_move
from regicide.envs import OBSERVATION_SLICES, vector_env
from regicide.envs._decision import WHOLE_ACTIONS
from tests.envs.lockstep import EXTREME_RULES, bits, both_speeds, play_both, random_actions, singles
from tests.helpers import EASY, need_pettingzoo

pytestmark = [pytest.mark.slow, both_speeds, pytest.mark.usefixtures("speed")]

HUGE = 10**5000


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_it_equals_the_single_environments_under_extreme_rules(players):
    if players > 1:
        need_pettingzoo()
    ends = Counter()
    for number, rules in enumerate(EXTREME_RULES):
        options = {"players": players, "rules": rules, "reward": ["enemies", "win"][number % 2]}
        ends += play_both(3, 130, 10 * number, max_moves=70, **options)
    ends += play_both(3, 60, 0, 0.1, players=players, rules=EASY, reward="enemies", max_moves=9)
    ends += play_both(3, 40, 0, players=players, rules=EXTREME_RULES[5], max_moves=12)
    assert ends.keys() == {"won", "lost", "cut", "illegal"}


@pytest.mark.long
@settings(
    max_examples=settings().max_examples // 2,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
@given(
    testing.rules(),
    st.integers(1, 4),
    st.sampled_from(["win", "enemies"]),
    st.just(2000) | st.integers(1, 30),
    st.integers(0, 2**70),
)
def test_it_equals_the_single_environments_under_any_rules(rules, players, reward, limit, seed):
    need_pettingzoo()
    play_both(2, 50, seed, 0.01, players=players, rules=rules, reward=reward, max_moves=limit)


def test_each_action_has_a_key_of_its_own():
    assert len({key_of(to_move(action)) for action in WHOLE_ACTIONS}) == len(WHOLE_ACTIONS)


@pytest.mark.parametrize(
    "seed", [0, 2**63 - 2, 2**64 - 2, 10**124, 10**1000 - 3, [9, 10**999, 9]], ids=range(6)
)
def test_seeds_of_any_size_deal_the_same_games(seed):
    assert play_both(3, 40, seed).total() > 0


@pytest.mark.parametrize("seed", [7, np.int8(127), np.uint64(2**64 - 1), np.array(7)], ids=repr)
def test_game_i_is_the_new_game_of_the_seed_plus_i(seed):
    envs = vector_env(np.int16(3), players=np.int8(2), max_moves=2**64 - 1)
    observations, _ = envs.reset(seed=seed)
    for number, hand in enumerate(observations[:, OBSERVATION_SLICES["hand"]]):
        state = rg.new_game(2, seed=int(seed) + number)
        assert [rg.DECK[index] for index in hand.nonzero()[0]] == list(state.hands[0])
    assert (type(envs.num_envs), envs.np_random_seed) == (int, seed)
    for seeds in (range(5, 8), (5, 6, 7), np.arange(5, 8)):
        assert bits(envs.reset(seed=seeds)) == bits(envs.reset(seed=5))


def test_games_without_a_seed_all_differ():
    hands = [vector_env(4).reset(seed=seed)[0] for seed in (None, None, [0, None, None, None])]
    hands.append(vector_env(4).reset(seed=[0, None, None, None])[0][1:])
    assert len(np.unique(np.concatenate(hands), axis=0)) == 15


def test_some_games_can_be_reset_while_the_others_go_on():
    ours, theirs, rng = vector_env(3), singles(3), random.Random(0)
    flags = np.array([True, False, True])
    with pytest.raises(ResetNeeded):
        ours.reset(options={"reset_mask": flags})
    theirs.reset(seed=0)
    info = ours.reset(seed=0)[1]
    for seed in (None, 5, [None, 1, 2]):
        for _ in range(4):
            actions = random_actions(info, rng)
            *_, info = result = ours.step(actions)
            assert bits(result) == bits(theirs.step(actions))
        observations, info = ours.reset(seed=seed, options={"reset_mask": flags})
        assert bits(observations) == bits(theirs.reset(seed=seed, options={"reset_mask": flags})[0])
    with pytest.raises(TypeError, match="one bool for each game"):
        ours.reset(options={"reset_mask": [0, 1, 2]})


def arrays_in(value):
    if isinstance(value, np.ndarray) and value.dtype != object:
        yield value
    elif value is not None:
        for item in value.values() if isinstance(value, dict) else value:
            yield from arrays_in(item)


def test_returned_arrays_are_never_written_or_read_again():
    envs, twin, rng = vector_env(4), vector_env(4), random.Random(0)
    results, spoiled = [envs.reset(seed=0)], twin.reset(seed=0)
    recorded = [bits(results[0])]
    for _ in range(60):
        for number, array in enumerate(arrays_in(spoiled)):
            array[...] = number % 2
        actions = random_actions(results[-1][-1], rng, 0.05)
        results.append(envs.step(actions))
        recorded.append(bits(results[-1]))
        spoiled = twin.step(actions)
        assert bits(spoiled) == recorded[-1]
    envs.reset()
    assert list(map(bits, results)) == recorded


def test_every_number_of_an_observation_is_written(monkeypatch):
    """The arrays are not cleared first, and fresh memory often holds zeros by luck."""
    envs, rng = vector_env(3, rules=EXTREME_RULES[5]), random.Random(0)
    monkeypatch.setattr(np, "empty", lambda shape, kind: np.full(shape, np.nan, kind))
    info, finals = envs.reset(seed=0)[1], []
    for _ in range(30):
        observations, *_, info = envs.step(random_actions(info, rng))
        finals += [info["final_obs"][index] for index in np.flatnonzero(info.get("_final_obs", 0))]
        assert not np.isnan([*observations, *finals]).any()
    assert finals


def test_it_has_the_spaces_and_the_metadata_of_the_contract():
    envs, theirs = vector_env(3), singles(3)
    assert isinstance(envs, gymnasium.vector.VectorEnv)
    assert envs.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.SAME_STEP
    assert envs.autoreset_mode is theirs.autoreset_mode
    for name in ("action_space", "observation_space"):
        assert getattr(envs, name) == getattr(theirs, name)
        assert getattr(envs, f"single_{name}") == getattr(theirs, f"single_{name}")
    with pytest.raises(ResetNeeded):
        envs.step([0, 0, 0])
    observations, info = envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(60):
        assert observations in envs.observation_space
        assert info["action_mask"].any(axis=1).all()
        observations, *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
    envs.close()
    assert envs.closed


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.vector.DictInfoToList,
        wrappers.vector.NormalizeReward,
        lambda envs: wrappers.vector.ClipReward(envs, 0, 0.05),
        lambda envs: wrappers.vector.TransformReward(envs, np.sqrt),
        lambda envs: wrappers.vector.TransformAction(envs, np.abs),
    ],
)
def test_gymnasiums_wrappers_work_as_on_its_own_vector_environment(wrap):
    plain, rng = vector_env(3, reward="enemies"), random.Random(0)
    ours, theirs = wrap(vector_env(3, reward="enemies")), wrap(singles(3, reward="enemies"))
    assert bits(ours.reset(seed=0)) == bits(theirs.reset(seed=0))
    info = plain.reset(seed=0)[1]
    for _ in range(40):
        actions = random_actions(info, rng)
        info = plain.step(actions)[4]
        assert bits(ours.step(actions)) == bits(theirs.step(actions))


def test_gymnasium_records_the_returns_and_the_lengths_of_the_episodes():
    """Before its release 1.4, every length but the first was one too low."""
    envs = wrappers.vector.RecordEpisodeStatistics(vector_env(3, reward="enemies"))
    info, rng = envs.reset(seed=0)[1], random.Random(0)
    defeated, lengths, steps = [], [], np.zeros(3, int)
    for _ in range(100):
        info = envs.step(random_actions(info, rng))[4]
        steps += 1
        if (ended := info.get("_final_info")) is not None:
            defeated += info["final_info"]["defeated"][ended].tolist()
            lengths += steps[ended].tolist()
            steps[ended] = 0
    assert min(sum(defeated), len(lengths) - 3) > 0
    assert [12 * total for total in envs.return_queue] == pytest.approx(defeated)
    assert list(envs.length_queue) == lengths


def test_actions_may_come_in_any_form_of_integers():
    class Tensor:
        def __init__(self, array):
            self.__array__ = lambda *args, **kwargs: array

    envs = vector_env(3)
    actions = envs.reset(seed=0)[1]["action_mask"].argmax(axis=1)
    expected = bits(envs.step(actions))
    forms = [actions.astype(kind) for kind in ("u1", "i2", ">i4", "u8", object)]
    forms += [actions.tolist(), tuple(actions), actions.repeat(2)[::2], Tensor(actions)]
    for form in [*forms, np.frombuffer(actions.tobytes(), actions.dtype)]:
        envs.reset(seed=0)
        assert bits(envs.step(form)) == expected


BAD_ACTIONS = [
    (np.array([0, 0, 414]), rg.InvalidSetup, "from 0 to 413, not 414"),
    (np.array([0, -1, 0], np.int8), rg.InvalidSetup, "from 0 to 413, not -1"),
    (np.array([0, 0, -(2**63)]), rg.InvalidSetup, "not -9223372036854775808"),
    (np.array([0, 0, 2**64 - 1], np.uint64), rg.InvalidSetup, "not 18446744073709551615"),
    ([0, 0, 2**64], rg.InvalidSetup, "such a long number"),
    ([0, 0], rg.InvalidSetup, r"shape \(3,\), not \(2,\)"),
    (np.zeros(4, int), rg.InvalidSetup, r"shape \(3,\), not \(4,\)"),
    (np.zeros((3, 1), int), rg.InvalidSetup, r"shape \(3,\), not \(3, 1\)"),
    (np.zeros(3), TypeError, "must be an int, not float64"),
    (np.zeros(3, bool), TypeError, "must be an int, not bool"),
    ([0, 0, True], TypeError, "must be an int, not bool"),
    ([0, 0, None], TypeError, "must be an int, not NoneType"),
    ([[0], [0], [0]], TypeError, "must be an int, not list"),
    ("123", TypeError, "an array or a list, not str"),
    (0, TypeError, "an array or a list, not int"),
    (iter(int, 1), TypeError, "an array or a list"),
]
BAD_SEEDS = [
    (-1, rg.InvalidSetup, "at least 0"),
    ([1, 2, -3], rg.InvalidSetup, "at least 0"),
    (10**1000 - 2, rg.InvalidSetup, "at most 1000 characters"),  # only the last game's is too long
    ([1, 2, HUGE], rg.InvalidSetup, "at most 1000 characters"),
    ([1, 2], rg.InvalidSetup, r"shape \(3,\)"),
    (True, TypeError, "must be an int, not bool"),
    ("123", TypeError, "must be an int, not str"),
    ([1, 2, 3.0], TypeError, "must be an int, not float"),
]


def test_refused_actions_and_seeds_change_no_game():
    envs, twin = vector_env(3), vector_env(3)
    envs.reset(seed=0)
    for actions, error, message in BAD_ACTIONS:
        with pytest.raises(error, match=message):
            envs.step(actions)
    for seed, error, message in BAD_SEEDS:
        with pytest.raises(error, match=message):
            envs.reset(seed=seed)
    actions = twin.reset(seed=0)[1]["action_mask"].argmax(axis=1)
    assert bits([envs.step(actions), envs.reset()]) == bits([twin.step(actions), twin.reset()])


def test_the_kernel_takes_any_integer_as_a_masked_action():
    envs = vector_env(4)
    envs.reset(seed=0)
    envs._batch.step(np.array([-(2**63), -1, 414, 2**63 - 1]))
    assert envs._batch.show(envs._batch.everyone)[1]["illegal_action"].all()


def test_a_bad_option_is_named():
    for name, values in {"num_envs": [0, -1, 65_537], "players": [0, 5]}.items():
        for value in values:
            with pytest.raises(rg.InvalidSetup, match=f"{name} must be from 1 to"):
                vector_env(**{"num_envs": 1, name: value})
    for name in ("num_envs", "players", "max_moves", "rules"):
        with pytest.raises(TypeError, match=name):
            vector_env(**{"num_envs": 1, name: True})


def test_a_step_that_was_interrupted_asks_for_a_reset(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    envs = vector_env(2)
    first = bits(envs.reset(seed=0))
    with monkeypatch.context() as patch:
        patch.setattr(Batch, "deal", interrupt)
        with pytest.raises(KeyboardInterrupt):
            envs.step([413, 413])
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    assert bits(envs.reset(seed=0)) == first


def test_a_copy_goes_on_as_the_original_does_at_either_speed(speed, monkeypatch):
    envs, rng = vector_env(3, players=2, rules=EASY), random.Random(0)
    info = envs.reset(seed=0)[1]
    for _ in range(9):
        info = envs.step(random_actions(info, rng))[4]
    twins = [copy.deepcopy(envs)]
    monkeypatch.setenv("REGICIDE_COMPILE", "0" if speed == "compiled" else "1")
    twins.append(pickle.loads(pickle.dumps(envs)))
    for _ in range(50):
        actions = random_actions(info, rng)
        *_, info = result = envs.step(actions)
        assert [bits(twin.step(actions)) for twin in twins] == [bits(result)] * 2
