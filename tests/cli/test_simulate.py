import json
import os

import pytest

import regicide as rg
from regicide.bots import random_bot, simulate
from tests.cli.terminal import OnTerminal
from tests.helpers import run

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
def _beside_own_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("workers", [1, 2])
def test_json_is_the_librarys_report(workers):
    options = (
        f"--games 300 --players 3 --bot random --seed 4 --rules simplified --workers {workers}"
    )
    data = json.loads(run("regicide", "simulate", *options.split(), "--json").stdout)
    report = simulate(random_bot, games=300, players=3, seed=4, rules=rg.SIMPLIFIED)
    assert data == json.loads(json.dumps({name: getattr(report, name) for name in data}))
    assert len(data) == 7


def test_a_terminal_gets_a_progress_bar_and_a_histogram():
    options = ["--games", 40, "--bot", "mine:first", "--workers", 2]
    with OnTerminal("regicide", "simulate", *options, env={"LC_ALL": "C"}) as tty:
        assert "40/40" in tty.expect("Won 0 of 40: 0.0% (95% interval 0.0% to 8.8%)")
        assert "#" * 36 in tty.expect(" 12 ")
        assert tty.finish() == 0
        assert tty.output.isascii()


@pytest.mark.parametrize(
    ("bot", "cause"), [("cheat", "move 1 of the game with seed '0/"), ("dies", "process died")]
)
def test_a_failing_bot_gets_one_line(bot, cause):
    done = run("regicide", "simulate", "--bot", f"mine:{bot}", "--workers", 2)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr


def test_ctrl_c_leaves_no_worker_behind(tmp_path):
    with OnTerminal("regicide", "simulate", "--bot", "mine:slow", "--workers", 2) as tty:
        while len(workers := [int(path.stem) for path in tmp_path.glob("*.worker")]) < 2:
            assert tty.read(), tty.output
        tty.interrupt()
        assert tty.finish() == 130  # long before the bots would have woken
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)
