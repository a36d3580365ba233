import threading
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

import regicide as rg
from regicide.bots import expert_bot, random_bot, simulate
from tests.bots.test_program import RANDOM, Programs, soon
from tests.bots.test_simulate import ARGUMENTS, raises_at_a_queen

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
