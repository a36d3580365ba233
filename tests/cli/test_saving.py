import os
import re
import threading
from pathlib import Path

import pytest

import regicide as rg
from regicide._cli import save_file
from regicide._cli.terminal import Terminal
from tests.cli.running import PAIR, SOLO, actions, copied_command, play, regicide
from tests.cli.terminal import OnTerminal
from tests.helpers import random_game

MOVES = actions(SOLO)
# The same deal as SOLO, with another first move.
OTHER = SOLO.at(0).play(next(a for a in rg.legal_actions(SOLO.start) if a != MOVES[0]))


def saved_games():
    return {path.name: rg.load(path) for path in Path().iterdir()}


def test_quit_offers_to_save_and_asks_before_overwriting():
    rg.save(PAIR, "taken.json")
    typed = [MOVES[0], "quit", "y", "taken.json", "n", "yes", "saves/", "y", ""]
    done = regicide("play", "--seed", 12, typed=typed, keyboard=True)
    assert (done.status, done.err.count("\n")) == (0, 2)
    assert "Overwrite it?" in done.out
    assert saved_games() == {"taken.json": PAIR, "regicide-1.json": SOLO.at(1)}
    play("--seed", 12, "--save", "taken.json", typed=["y"], keyboard=True)
    assert rg.load("taken.json") == SOLO.at(0)


def test_ctrl_c_leaves_no_traceback_and_every_move_saved():
    with OnTerminal("play", "--seed", 12, "--save", "g.json") as tty:
        for action in MOVES[:3]:
            tty.expect("P1> ")
            tty.type(action)
        tty.expect("P1> ")
        tty.interrupt()
        assert tty.finish() == 130
        assert re.search(rb"\x1b\[[\d;]*31m", tty.output)  # Hearts are red
    assert rg.load("g.json") == SOLO.at(3)


def test_a_failed_save_is_told_and_the_game_goes_on():
    os.mkdir("usb")
    unplug, plug = lambda: os.rename("usb", "gone"), lambda: os.rename("gone", "usb")
    typed = [unplug, MOVES[0], plug, MOVES[1]]
    done = regicide("play", "--seed", 12, "--save", "usb/g.json", typed=typed)
    assert (done.status, done.err.count("cannot save to usb/g.json")) == (0, 1)
    assert rg.load("usb/g.json") == SOLO.at(2)


def test_leaving_after_a_failed_save_keeps_the_seed_secret():
    os.mkdir("usb")
    game = random_game(1, "hidden")
    typed = [game.moves[0].action, lambda: os.rename("usb", "gone"), game.moves[1].action]
    done = regicide("play", "--seed", "hidden", "--save", "usb/g.json", typed=typed)
    assert done.status == 1
    assert not re.search("hidden|Seed|Code", done.out + done.err)
    assert "Moves made: 2. Moves in the file: 1." in done.out
    assert copied_command(done.out) == ["play", "--resume", "usb/g.json"]


def test_two_commands_on_one_file_keep_both_games():
    rg.save(SOLO.at(0), "g.json")
    rg.save(PAIR, "g-2.json")
    typed = [lambda: play("--resume", "g.json", typed=actions(OTHER)), *MOVES[:2]]
    done = regicide("play", "--resume", "g.json", typed=typed)
    assert (done.status, done.err.count("\n")) == (0, 1)
    assert "changed g.json, so this game is now saved in g-3.json" in done.err
    assert saved_games() == {"g.json": OTHER, "g-2.json": PAIR, "g-3.json": SOLO.at(2)}
    assert copied_command(done.out) == ["play", "--resume", "g-3.json"]


@pytest.mark.parametrize(
    ("meanwhile", "in_the_end"),
    [
        (lambda: rg.save(OTHER, "g.json"), {"g.json": OTHER, "g-2.json": SOLO.at(1)}),
        (lambda: rg.save(SOLO.at(5), "g.json"), {"g.json": SOLO.at(5)}),
        (lambda: os.remove("g.json"), {"g.json": SOLO.at(1)}),
    ],
    ids=["overwritten", "played on", "deleted"],
)
def test_a_change_after_the_last_move_loses_nothing_either(meanwhile, in_the_end):
    done = regicide("play", "--seed", 12, "--save", "g.json", typed=[MOVES[0], meanwhile])
    assert (done.status, saved_games()) == (0, in_the_end)


def test_a_file_that_became_something_else_is_left_alone():
    typed = [lambda: Path("g.json").write_text("my notes"), MOVES[0]]
    regicide("play", "--seed", 12, "--save", "g.json", typed=typed)
    assert (Path("g.json").read_text(), rg.load("g-2.json")) == ("my notes", SOLO.at(1))


def test_nobody_can_save_between_a_look_at_the_file_and_the_save(monkeypatch):
    monkeypatch.setattr(save_file, "_LOCK_SECONDS", 600)
    rg.save(SOLO.at(0), "g.json")
    first, second = (save_file.SaveFile(Terminal(), "g.json", SOLO.at(0)) for _ in range(2))
    rival, save = threading.Thread(target=second.keep, args=[OTHER]), rg.save

    def slow_save(game, path):
        if threading.current_thread() is not rival:
            rival.start()
            rival.join(0.3)
        save(game, path)

    monkeypatch.setattr(rg, "save", slow_save)
    first.keep(SOLO.at(1))
    rival.join()
    assert saved_games() == {"g.json": SOLO.at(1), "g-2.json": OTHER}


def test_a_lock_that_is_never_given_up_does_not_stop_a_save(monkeypatch):
    monkeypatch.setattr(save_file, "_LOCK_SECONDS", 0.02)
    with save_file._locked("g.json"):
        play("--seed", 12, "--save", "g.json", typed=MOVES[:1])
    assert saved_games() == {"g.json": SOLO.at(1)}


def test_a_game_from_a_code_is_saved_only_with_save():
    code = rg.to_code(SOLO.at(2))
    assert "Seed" not in play("--resume", code, typed=MOVES[2:4])  # the code can still be resumed
    assert saved_games() == {}
    play("--resume", code, "--save", "g.json", typed=MOVES[2:4])
    assert saved_games() == {"g.json": SOLO.at(4)}


def test_at_starts_before_a_move_and_never_overwrites_the_file():
    rg.save(SOLO, "g.json")
    again = ["--resume", "g.json", "--at", 1]
    typed = [*actions(OTHER), "quit", "y", "./g.json", "y", "other.json"]
    assert "never overwrites" in regicide("play", *again, typed=typed, keyboard=True).err
    assert "never overwrites" in regicide("play", *again, "--save", "g.json").err
    play("--resume", "g.json", "--at", 4, "--save", "three.json")
    assert saved_games() == {"g.json": SOLO, "other.json": OTHER, "three.json": SOLO.at(3)}


def test_an_existing_file_wins_over_a_code():
    name = rg.to_code(PAIR.at(0))
    rg.save(SOLO.at(0), name)
    play("--resume", name, typed=MOVES[:1])
    assert saved_games() == {name: SOLO.at(1)}


def test_a_code_that_is_too_long_for_a_file_name_opens():
    start = rg.new_game(seed="a long seed " * 80)
    code = rg.to_code(start)
    assert len(code) > 300
    play("--resume", code, "--save", "g.json")
    assert rg.load("g.json").start == start


def test_a_tilde_is_the_home_folder(tmp_path):
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path / "home"))
    os.mkdir("home")
    Path("home/house.toml").write_text("solo_flips = 1")
    play("--seed", 12, "--save=~/g.json", "--rules", "~/house.toml", **home)
    play("--resume", "~/g.json", "--save", "home/g.json", typed=MOVES[:1], **home)
    assert actions(rg.load("home/g.json")) == MOVES[:1]
