import multiprocessing
import os
import pickle
import random
import re
import threading
import tracemalloc
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)

import pytest

import regicide as rg
from examples.variants.roguelike import RULES as ROGUELIKE
from regicide._kernel.ai.games import play_match
from regicide.bots import Report, casual_bot, expert_bot, master_bot, play_out, random_bot, simulate
from regicide.variants import Variant
from tests.helpers import EASY
from tests.kernel.helpers import backend_at, both_speeds

ARGUMENTS = {"games": 600, "players": 2, "rules": EASY, "seed": 3}


def process_pool(workers):
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))


def played_out(bot, *, games, players, rules, seed, max_moves=2000):
    starts = [rg.new_game(players, seed=f"{seed}/{n}", rules=rules) for n in range(games)]
    ends = [play_out(s, bot, random.Random(s.seed), max_moves=max_moves).state for s in starts]
    defeated = tuple(sum(end.defeated == n for end in ends) for n in range(ends[0].enemy_count + 1))
    return Report(defeated, sum(not end.is_over for end in ends))


class Unpicklable(Exception):
    def __init__(self):
        super().__init__("the bot's own words")
        self.lock = threading.Lock()


def own_expert(view, rng):
    return expert_bot(view, rng)


def raises_at_a_queen(view, rng):
    if view.enemy.card.rank is rg.Rank.QUEEN:
        raise Unpicklable
    return random_bot(view, rng)


def cheats_at_a_queen(view, rng):
    return rg.Play("") if view.enemy.card.rank is rg.Rank.QUEEN else random_bot(view, rng)


@pytest.mark.slow
def test_the_report_counts_the_games_that_the_seeds_give():
    done = []
    report = simulate(random_bot, **ARGUMENTS, progress=done.append)
    assert report == played_out(random_bot, **ARGUMENTS)
    assert (report.games, report.wins, report.unfinished) == (600, report.defeated[12], 0)
    assert 0 < report.win_rate == report.wins / 600 < 1
    assert (done, done[-1]) == (sorted(set(done)), 600)
    assert {pickle.loads(pickle.dumps(report))} == {report}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pool", "workers"), [(ThreadPoolExecutor, 3), (process_pool, 1), (process_pool, 2)]
)
def test_any_executor_gives_the_same_report(pool, workers):
    with pool(workers) as executor:
        assert simulate(random_bot, **ARGUMENTS, executor=executor) == simulate(
            random_bot, **ARGUMENTS
        )


@pytest.mark.slow
@both_speeds
@pytest.mark.parametrize(
    ("bots", "rules"),
    [
        ([expert_bot], rg.SIMPLIFIED),
        ([casual_bot, expert_bot, casual_bot], rg.RULEBOOK),
        ([random_bot, expert_bot], EASY),
    ],
)
def test_the_kernel_plays_the_games_of_play_out(speed, bots, rules, monkeypatch):
    backend_at(speed, play_match)
    if speed == "interpreted":
        monkeypatch.setenv("REGICIDE_COMPILE", "0")
    seed = "an\u0303o" * 40
    for max_moves in (2000, 30):
        arguments = {"players": len(bots), "rules": rules, "seed": seed, "max_moves": max_moves}
        assert simulate(bots, games=3, **arguments) == played_out(bots, games=3, **arguments)


@pytest.mark.long
def test_so_it_does_for_the_master():
    backend_at("compiled", play_match)
    arguments = {
        "games": 3,
        "players": 2,
        "rules": rg.Rules(enemy_attack=(11, 17, 24)),
        "seed": "m",
    }
    assert simulate(master_bot, **arguments) == played_out(master_bot, **arguments)


@pytest.mark.long
def test_workers_that_run_compiled_give_the_same_report():
    backend_at("compiled", play_match)
    arguments = {"games": 500, "players": 3}
    for pool in (process_pool, ThreadPoolExecutor):
        with pool(2) as executor:
            report = simulate(casual_bot, **arguments, executor=executor)
        assert report == simulate(casual_bot, **arguments)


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


class Prayers(Variant):
    """A player may pray as often as they like. It does nothing."""

    name = "simulate_prayers"

    def offers(self, view):
        return [rg.Use("pray")] if view.hand and view.phase is rg.Phase.PLAY else []


@pytest.mark.parametrize("rules", [ROGUELIKE, rg.Rules(variants=[Prayers()])], ids=["shop", "free"])
def test_random_games_use_offers_and_end(rules):
    arguments = {"games": 10, "players": 2, "rules": rules, "seed": 0}
    report = simulate(random_bot, **arguments)
    assert (report, report.unfinished) == (played_out(random_bot, **arguments), 0)
    games = [
        play_out(rg.new_game(seed=n, rules=rules), random_bot, random.Random(n)) for n in range(10)
    ]
    assert any(isinstance(move.action, rg.Use) for game in games for move in game.moves)


def test_a_game_that_will_not_end_is_counted_as_unfinished():
    rules = rg.Rules(free_yield=True, enemy_attack=(0, 0, 0))
    report = simulate(lambda *_: rg.Yield(), games=3, players=2, rules=rules, max_moves=20)
    assert (report.games, report.unfinished, report.defeated[0]) == (3, 3, 3)


@pytest.mark.slow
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


@pytest.mark.slow
def test_ctrl_c_cancels_the_work_that_is_queued():
    def interrupt(done):
        raise KeyboardInterrupt

    futures = []
    with process_pool(2) as executor:
        submit = executor.submit
        executor.submit = lambda *job: futures.append(submit(*job)) or futures[-1]
        with pytest.raises(KeyboardInterrupt):
            simulate(own_expert, games=10**9, players=1, executor=executor, progress=interrupt)
    assert sum(future.cancelled() for future in futures) >= len(futures) / 3
    assert multiprocessing.active_children() == []


class Queueing(Executor):
    """It plays each chunk at once, and says that the next of its workers did."""

    def __init__(self, workers):
        self.workers, self.sent = workers, 0

    def submit(self, function, *arguments):
        self.sent += 1
        future = Future()
        future.set_result(function(*arguments)._replace(worker=self.sent % self.workers))
        return future


@pytest.mark.parametrize("workers", [1, 40])
def test_only_enough_chunks_are_sent_ahead_to_keep_the_workers_busy(workers):
    """Each chunk that waits holds a copy of the bot."""
    executor, waiting = Queueing(workers), []

    def count(done):
        waiting.append(executor.sent - len(waiting))

    simulate(own_expert, games=3000, players=1, max_moves=0, executor=executor, progress=count)
    assert max(waiting) == max(16, os.cpu_count(), 3 * workers)


def test_an_executor_that_was_shut_down_is_named():
    with ThreadPoolExecutor(1) as executor:
        pass
    with pytest.raises(BrokenExecutor, match=r"The executor \(ThreadPoolExecutor\).*shut down"):
        simulate(random_bot, **ARGUMENTS, executor=executor)


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games(monkeypatch):
    def peak(games):
        tracemalloc.start()
        simulate(random_bot, games=games, players=1, max_moves=0)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    monkeypatch.setenv("REGICIDE_COMPILE", "0")  # benchmarks/kernel.py measures it compiled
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
        ({"bot": range(10**10)}, TypeError),
        ({"games": True}, TypeError),
        ({"games": 2**64}, rg.InvalidSetup),
        ({"seed": "x" * 998}, rg.InvalidSetup),
        ({"seed": 10**5000}, rg.InvalidSetup),
        ({"executor": 4}, TypeError),
        ({"progress": "bar"}, TypeError),
    ],
)
def test_bad_arguments_are_named_before_any_game_is_played(change, kind):
    def bot(view, rng):
        pytest.fail("a game was begun")

    with pytest.raises(kind, match=next(iter(change))):
        simulate(**{"bot": bot, **ARGUMENTS, **change})


def test_the_longest_seed_and_huge_limits_work():
    assert simulate(casual_bot, games=10, players=1, seed="🂡" * 998, max_moves=1).games == 10
    assert simulate(expert_bot, games=1, players=1, max_moves=2**64 - 1).unfinished == 0
    assert play_out(rg.new_game(), random_bot, random.Random(), max_moves=2**64 - 1).state.is_over


def test_numpy_integers_are_taken_as_ints():
    np = pytest.importorskip("numpy")
    plain = {"games": 200, "players": 2, "seed": 3, "max_moves": 255}
    from_numpy = {name: np.uint8(number) for name, number in plain.items()}
    report = simulate(random_bot, **from_numpy)
    assert report == simulate(random_bot, **plain)
    assert {type(count) for count in (*report.defeated, report.unfinished)} == {int}
