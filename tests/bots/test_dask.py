import sys
import threading
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

import regicide as rg
from regicide.bots import expert_bot, random_bot, simulate
from tests.bots.test_program import RANDOM, Programs, soon
from tests.bots.test_simulate import ARGUMENTS, raises_at_a_queen
from tests.helpers import run

pytestmark = pytest.mark.long
distributed = pytest.importorskip("distributed")

OPTIONS = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
_go_on = threading.Event()


def waits(view, rng):
    _go_on.wait(60)
    return random_bot(view, rng)


@pytest.fixture
def threads_client():
    """A cluster inside this process, which is quick to start."""
    cluster = distributed.LocalCluster(n_workers=1, processes=False, protocol="tcp://", **OPTIONS)
    with cluster, distributed.Client(cluster) as client:
        yield client


def test_a_cluster_gives_the_same_report_and_keeps_no_program(tmp_path):
    with (
        distributed.LocalCluster(n_workers=2, **OPTIONS) as cluster,
        distributed.Client(cluster) as client,
    ):
        for bot, games in ((random_bot, 600), (expert_bot, 4)):
            arguments = ARGUMENTS | {"games": games}
            report = simulate(bot, **arguments, executor=client.get_executor())
            assert report == simulate(bot, **arguments)
        with pytest.raises(rg.RegicideError, match="The bot failed at move"):
            simulate(raises_at_a_queen, **ARGUMENTS, executor=client.get_executor())
        programs, arguments = Programs(tmp_path), ARGUMENTS | {"games": 4}
        report = simulate(programs(RANDOM), **arguments, executor=client.get_executor())
        assert report == simulate(random_bot, **arguments)
        assert soon(lambda: programs.started() and not programs.running())


STUDY = """
from __future__ import annotations
import random, attrs, distributed, regicide as rg
from regicide.bots import play_out, random_bot, simulate
from regicide.variants import Variant

def define(bonus):
    @attrs.frozen
    class Lucky(Variant):
        name = "lucky"
        card: rg.Card

        def damage(self, view, cards, amount):
            return amount + bonus * (1 + (self.card in cards))

    return rg.Rules(variants=[Lucky(rg.Card.parse("7S"))])

def on_worker(rules, code):
    game = play_out(rg.new_game(2, seed=1, rules=rules), random_bot, random.Random(0))
    assert rg.from_code(rg.to_code(game)) == rg.from_code(code) == game
    return game, rg.to_dict(game)

with distributed.LocalCluster(n_workers=1, **{options}) as cluster, cluster.get_client() as client:
    for bonus in (1, 5):  # the cell that defines the variant is edited, and run again
        rules = define(bonus)
        game = play_out(rg.new_game(2, seed=1, rules=rules), random_bot, random.Random(0))
        sent_back = client.submit(on_worker, rules, rg.to_code(game)).result()
        assert sent_back == (game, rg.to_dict(game))
        study = dict(bot=random_bot, games=6, players=2, rules=rules)
        assert simulate(**study, executor=client.get_executor()) == simulate(**study)
        print(bonus)
"""


def test_a_variant_that_a_notebook_defines_is_saved_and_opened_on_a_worker():
    """As in a notebook, the code has no file that a worker could import."""
    done = run(sys.executable, "-c", STUDY.format(options=OPTIONS))
    assert (done.returncode, done.stdout) == (0, "1\n5\n"), done.stderr


def test_interrupting_a_simulation_leaves_an_equal_one_alone(threads_client):
    arguments = {"bot": waits, "games": 8, "players": 1}
    first, second = threads_client.get_executor(), threads_client.get_executor()
    all_sent, sent = threading.Event(), []

    def counted(submit, last_step):
        def send(*job):
            sent.append(submit(*job))
            if len(sent) % 8 == 0:
                last_step()
            return sent[-1]

        return send

    def interrupt():
        raise KeyboardInterrupt

    first.submit = counted(first.submit, all_sent.set)
    second.submit = counted(second.submit, interrupt)
    with ThreadPoolExecutor(1) as thread:
        report = thread.submit(simulate, **arguments, executor=first)
        assert all_sent.wait(60)
        with pytest.raises(KeyboardInterrupt):
            simulate(**arguments, executor=second)
        _go_on.set()
        assert report.result(60) == simulate(**arguments)


def test_losing_the_cluster_is_blamed_on_the_executor(threads_client):
    def close_cluster(done):
        threads_client.cluster.close()

    executor = threads_client.get_executor()
    with pytest.raises(BrokenExecutor, match=r"The executor \(ClientExecutor\).*its cluster"):
        simulate(own_random, games=10**7, players=2, executor=executor, progress=close_cluster)


def own_random(view, rng):
    """The library's own bots could compile for so many games."""
    return random_bot(view, rng)
