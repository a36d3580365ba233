"""`play` and `simulate` take the same bots: ours, a Python function, or a program."""

import json
import random
import re
import shlex
import sys
from pathlib import Path

import pytest

import regicide as rg
from regicide import bots
from tests.cli.running import PROGRAM, actions, code_in, copied_command, output, play, regicide
from tests.helpers import need_process_pools, run

FUNCTIONS = """
import regicide as rg

first = lambda view, rng: rg.legal_actions(view)[0]
cheat = lambda view, rng: rg.Play("KS")
fails = lambda view, rng: 1 / 0
"""
LAST_MOVE = """
import json, sys

for line in sys.stdin:
    print(json.dumps(json.loads(line)["view"]["legal"][-1]), flush=True)
"""
LAST = shlex.join([Path(sys.executable).as_posix(), "last move.py"])


def first(view, rng):
    return rg.legal_actions(view)[0]


def last(view, rng):
    rng.random()  # as a program is given a random number
    return rg.legal_actions(view)[-1]


@pytest.fixture(autouse=True)
def _beside_own_bots():
    Path("functions.py").write_text(FUNCTIONS)
    Path("last move.py").write_text(LAST_MOVE)


@pytest.mark.parametrize("name", ["expert", "master", "casual", "random"])
def test_bot_chooses_the_partners(name, monkeypatch):
    real, seats = getattr(bots, f"{name}_bot"), []

    def watched(view, rng):
        seats.append(view.seat)
        return real(view, rng)

    monkeypatch.setattr(bots, f"{name}_bot", watched)
    monkeypatch.setattr("regicide._cli.session.master_bot", bots.master_bot)
    state = rg.position(hands=["2C 9C", "10D 10H KH"], enemy="JS", castle="QS", tavern="", turn=1)
    done = regicide("play", "--resume", rg.to_code(state), "--bots", 1, "--bot", name.upper())
    assert (done.status, set(seats)) == (0, {1})
    assert done.err.count("The master bot needs a moment") == (name == "master")


def test_a_bot_with_no_seat_is_pointed_out():
    assert "add --bots N" in play("--bot", "casual")


@pytest.mark.parametrize(
    ("options", "team"),
    [
        (["--program", LAST, "--bot", "functions.py:first"], [last, first]),
        (["--bot=functions.py:first", f"--program={LAST}"], [first, last]),
    ],
    ids=["program first", "program last"],
)
def test_each_seat_gets_its_bot_in_the_order_typed(options, team):
    game = code_in(play("--players", 2, "--bots", 2, "--seed", 1, *options))
    assert game == bots.play_out(rg.new_game(2, seed=1), team, random.Random())
    data = json.loads(output("simulate", "--games", 9, "--workers", 1, "--json", *options))
    assert tuple(data["defeated"]) == bots.simulate(team, games=9, players=2).defeated


@pytest.mark.long
def test_each_worker_starts_its_own_program():
    need_process_pools()
    options = ["--program", LAST, "--bot", "functions.py:first", "--bot", "random"]
    done = run(*PROGRAM, "simulate", "--games", 20, "--workers", 2, "--json", *options)
    report = bots.simulate([last, first, bots.random_bot], games=20, players=3)
    assert (tuple(json.loads(done.stdout)["defeated"]), done.stderr) == (report.defeated, "")


def test_what_a_failing_program_wrote_keeps_its_lines():
    Path("last move.py").write_text("def broken(): 1 / 0\nbroken()")
    done = regicide("simulate", "--workers", 1, "--program", LAST)
    assert done.status == 1
    assert re.search(r"in broken\n.*\n +ZeroDivisionError", done.err, re.S)


def test_the_command_to_go_on_keeps_the_bots():
    options = ["--bots", "2", "--program", LAST, "--bot", "casual", "--timeout", "30"]
    shown = play("--players", 3, "--save", "g.json", *options)
    assert copied_command(shown) == ["play", "--resume", "g.json", *options]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--bot=functions.py:cheat", "do not hold"),
        ("--bot=functions.py:fails", "ZeroDivisionError"),
        ("--program=./none", "none"),
    ],
)
def test_a_partner_that_fails_does_not_lose_the_game_so_far(option, cause):
    code = rg.to_code(rg.position(hands=["10D 2C", "3C"], enemy="JH"))
    done = regicide("play", "--resume", code, "--bots", 1, option, typed=["yield", "10d"])
    assert (done.status, done.err.count("\n")) == (1, 1)
    assert "the bot in seat 2 failed" in done.err
    assert cause in done.err
    assert actions(code_in(done.out))[0] == rg.Yield()


@pytest.mark.parametrize("command", [["play", "--bots", 1], ["simulate", "--games", 1]], ids=str)
def test_timeout_sets_how_long_a_program_may_take(command):
    Path("last move.py").write_text("import time; time.sleep(60)")
    done = regicide(*command, "--program", LAST, "--timeout", 0.25)
    assert (done.status, "timeout of 0.25 s" in done.err) == (1, True)
