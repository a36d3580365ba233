import multiprocessing
import pickle
import random
import re
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from dask.distributed import Client, LocalCluster

import regicide as rg
from regicide.bots import Report, expert_bot, play_out, random_bot, simulate
from tests.helpers import EASY

ARGUMENTS = {"games": 600, "players": 2, "rules": EASY, "seed": 3}


def process_pool(workers):
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))


class Unpicklable(Exception):
    def __init__(self):
        super().__init__("the bot's own words")
        self.lock = threading.Lock()


def raises_at_a_queen(view, rng):
    if view.enemy.card.rank is rg.Rank.QUEEN:
        raise Unpicklable
    return random_bot(view, rng)


def cheats_at_a_queen(view, rng):
    return rg.Play("") if view.enemy.card.rank is rg.Rank.QUEEN else random_bot(view, rng)


def test_the_report_counts_the_games_that_the_seeds_give():
    done = []
    report = simulate(random_bot, **ARGUMENTS, progress=done.append)
    ends = [
        play_out(
            rg.new_game(2, seed=f"3/{n}", rules=EASY), random_bot, random.Random(f"3/{n}")
        ).state
        for n in range(600)
    ]
    assert report.defeated == tuple(sum(end.defeated == n for end in ends) for n in range(13))
    assert (report.games, report.wins, report.unfinished) == (600, sum(end.won for end in ends), 0)
    assert 0 < report.win_rate == report.wins / 600 < 1
    assert report.mean_defeated == sum(end.defeated for end in ends) / 600
    assert (done, done[-1]) == (sorted(set(done)), 600)
    assert {pickle.loads(pickle.dumps(report))} == {report}


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    report = Report((games - wins, *[0] * 11, wins), 0)
    assert report.interval == pytest.approx(interval, abs=1e-4)
    assert report.interval[0] <= report.win_rate <= report.interval[1]


@pytest.mark.parametrize(
    ("pool", "workers"), [(ThreadPoolExecutor, 3), (process_pool, 1), (process_pool, 2)]
)
def test_any_executor_gives_the_same_report(pool, workers):
    with pool(workers) as executor:
        assert simulate(random_bot, **ARGUMENTS, executor=executor) == simulate(
            random_bot, **ARGUMENTS
        )


def test_so_does_a_dask_cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        for bot, games in ((random_bot, 600), (expert_bot, 4)):
            arguments = ARGUMENTS | {"games": games}
            assert simulate(bot, **arguments, executor=client.get_executor()) == simulate(
                bot, **arguments
            )
        with pytest.raises(rg.RegicideError, match="The bot failed at move"):
            simulate(raises_at_a_queen, **ARGUMENTS, executor=client.get_executor())


def test_two_bots_are_dealt_the_same_games():
    def first_views(choose):
        seen = []
        simulate(
            lambda view, rng: seen.append(view) or choose(view, rng),
            games=5,
            players=1,
            max_moves=1,
        )
        return seen

    assert first_views(random_bot) == first_views(expert_bot)
    assert len(set(first_views(random_bot))) == 5


def test_a_game_that_will_not_end_is_counted_as_unfinished():
    rules = rg.Rules(free_yield=True, enemy_attack=(0, 0, 0))
    report = simulate(lambda *_: rg.Yield(), games=3, players=2, rules=rules, max_moves=20)
    assert (report.games, report.unfinished, report.defeated[0]) == (3, 3, 3)


@pytest.mark.parametrize(
    ("bot", "kind"), [(raises_at_a_queen, Unpicklable), (cheats_at_a_queen, rg.IllegalAction)]
)
def test_a_failure_names_the_seed_and_move_that_reproduce_it(bot, kind):
    with process_pool(2) as executor, pytest.raises(rg.RegicideError, match=kind.__name__) as error:
        simulate(bot, **ARGUMENTS, executor=executor)
    move, seed = re.search(r"move (\d+) of the game with seed '(.*?)'", str(error.value)).groups()
    start = rg.new_game(2, seed=seed, rules=EASY)
    assert (
        len(play_out(start, bot, random.Random(seed), max_moves=int(move) - 1).moves)
        == int(move) - 1
    )
    with pytest.raises(kind):
        play_out(start, bot, random.Random(seed), max_moves=int(move))


def test_ctrl_c_cancels_the_work_that_is_queued():
    def interrupt(done):
        raise KeyboardInterrupt

    futures = []
    with process_pool(2) as executor:
        submit = executor.submit
        executor.submit = lambda *job: futures.append(submit(*job)) or futures[-1]
        with pytest.raises(KeyboardInterrupt):
            simulate(expert_bot, games=10**9, players=1, executor=executor, progress=interrupt)
    assert sum(future.cancelled() for future in futures) > 0.9 * len(futures)
    assert multiprocessing.active_children() == []


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        simulate(random_bot, games=games, players=1, max_moves=0)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(6000) < 1.2 * peak(600)


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"games": 0}, rg.InvalidSetup),
        ({"players": 5}, rg.InvalidSetup),
        ({"max_moves": -1}, rg.InvalidSetup),
        ({"games": 1e3}, TypeError),
        ({"seed": None}, TypeError),
        ({"bot": "expert"}, TypeError),
    ],
)
def test_bad_arguments_are_named(change, kind):
    with pytest.raises(kind, match=next(iter(change))):
        simulate(**{"bot": random_bot, **ARGUMENTS, **change})
