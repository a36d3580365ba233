import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import regicide as rg
from regicide import bots
from regicide._cli.options import find_bot
from regicide._cli.simulate import worker_count
from regicide._cli.terminal import Terminal
from tests.cli.running import PROGRAM, output, posix_only, regicide
from tests.cli.terminal import OnTerminal
from tests.helpers import environment, need_process_pools, run

BOTS = """
import os, time
import regicide as rg

first = lambda view, rng: rg.legal_actions(view)[0]

def cheat(view, rng):
    return rg.Play("KS")

def dies(view, rng):
    os._exit(1)

def slow(view, rng):
    open(f"{os.getpid()}.worker", "w").close()
    time.sleep(600)
"""


@pytest.fixture(autouse=True)
def _beside_own_bots(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)


def as_json(report, names):
    return json.loads(json.dumps({name: getattr(report, name) for name in names}))


@pytest.mark.parametrize("workers", [1, 2])
def test_json_is_the_librarys_report(workers):
    if workers > 1:
        need_process_pools()
    options = (
        f"--games 300 --players 3 --bot random --seed 4 --rules simplified --workers {workers}"
    )
    data = json.loads(run(*PROGRAM, "simulate", *options.split(), "--json").stdout)
    report = bots.simulate(bots.random_bot, games=300, players=3, seed=4, rules=rg.SIMPLIFIED)
    assert data == as_json(report, data)
    assert len(data) == 7


@pytest.mark.parametrize("name", ["expert", "master", "casual", "random"])
def test_simulate_gets_the_built_in_bot_itself_so_that_it_can_compile_it(name):
    for given in (name.title(), f"regicide.bots:{name}_bot"):
        assert find_bot(given, Terminal()) is getattr(bots, f"{name}_bot")


def test_against_gives_the_difference_with_its_interval():
    Path("gentle.toml").write_text("enemy_health = [1, 1, 1]\nenemy_attack = [0, 0, 0]")
    Path("brutal.toml").write_text("enemy_attack = [99, 99, 99]")
    options = ["simulate", "--bot", "casual", "--games", 10, "--players", 2, "--workers", 1]
    both = [*options, "--rules", "gentle.toml", "--against", "brutal.toml"]
    gentle, brutal = (
        bots.simulate(bots.casual_bot, games=10, players=2, rules=rg.Rules(**fields))
        for fields in (
            {"enemy_health": (1, 1, 1), "enemy_attack": (0, 0, 0)},
            {"enemy_attack": (99, 99, 99)},
        )
    )
    data = json.loads(output(*both, "--json"))
    low, high = gentle.difference_interval(brutal)
    assert data.pop("difference_interval") == [low, high]
    assert data.pop("difference") == gentle.win_rate - brutal.win_rate
    against = data.pop("against")
    assert (data, against) == (as_json(gentle, data), as_json(brutal, data))
    shown = output(*both)
    assert f"(95% interval {100 * low:+.1f} to {100 * high:+.1f})" in shown
    assert "wins more often with gentle.toml than with brutal.toml" in shown
    shown = output(*options, "--rules", "brutal.toml", "--against", "gentle.toml", "--lang", "es")
    assert "gana menos a menudo con brutal.toml" in shown
    assert "may be chance" in output(*options, "--rules", "brutal.toml", "--against", "brutal.toml")


def test_a_terminal_gets_a_progress_bar_and_a_histogram():
    options = ["--games", 40, "--bot", "mine:first", "--workers", 2]
    with OnTerminal("simulate", *options) as tty:
        assert "40/40" in tty.expect("Won 0 of 40: 0.0% (95% interval 0.0% to 8.8%)")
        assert "█" * 36 in tty.expect(" 12 ")
        assert tty.finish() == 0


@pytest.mark.parametrize(
    "place",
    [r".\one.py", "./two.py", r"sub\three.py", "sub.four", "../random.py", "~/six.py", "{}/a.b.py"],
)
def test_a_bot_is_found_by_any_kind_of_path(place, tmp_path, monkeypatch):
    os.makedirs("here/sub")
    for name in ("here/one", "here/two", "here/sub/three", "here/sub/four", "random", "six", "a.b"):
        Path(f"{name}.py").write_text(BOTS)
    monkeypatch.chdir("here")
    monkeypatch.delitem(sys.modules, "sub", raising=False)
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))
    bot = f"{place.format(tmp_path)}:first"
    assert "Won 0 of 1" in output("simulate", "--games", 1, "--bot", bot, **home)


def test_a_failing_bot_is_told_with_a_line_that_works_when_copied():
    options = ["--bot", "mine:cheat", "--workers", 1, "--seed", "año  1"]
    done = regicide("simulate", *options)
    assert (done.status, done.err.count("\n")) == (1, 1)
    assert "play_out(new_game(1, seed='año  1/0')" in done.err


@pytest.mark.parametrize(
    ("bot", "cause"), [("cheat", "move 1 of the game with seed '0/"), ("dies", "process died")]
)
def test_a_bot_that_fails_in_a_worker_gets_one_line(bot, cause):
    need_process_pools()
    done = run(*PROGRAM, "simulate", "--bot", f"mine:{bot}", "--workers", 2)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert [worker_count(asked, 200) for asked in (None, 100, 8)] == [61, 61, 8]
        patch.setattr(sys, "platform", "linux")
        assert [worker_count(None, games) for games in (200, 3)] == [128, 3]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.long
def test_no_worker_outlives_the_command(name):
    process = subprocess.Popen(
        [*PROGRAM, "simulate", "--bot", "mine:slow", "--workers", "2"], env=environment(),
        stderr=subprocess.PIPE, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # even under nohup
    )  # fmt: skip
    try:
        while len(list(Path().glob("*.worker"))) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        send = os.killpg if name == "SIGINT" else os.kill  # Ctrl-C goes to the workers too
        send(process.pid, getattr(signal, name))
        # The workers share this pipe, so it closes only when all of them have ended.
        assert process.communicate(timeout=60)[1] == b""
    except BaseException:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    assert process.returncode == (-signal.SIGKILL if name == "SIGKILL" else 130)
