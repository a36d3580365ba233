import errno
import json
import os
import signal
import subprocess
import sys
import time

import pytest

import regicide as rg
from tests.storage.helpers import FORMAT_1, GAME

TEXT = (FORMAT_1 / "game.json").read_text("utf-8")
posix_only = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX limits and signals")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def endless(moves):
    """A legal game of any length: nobody is hurt, and yielding is free."""
    rules = rg.Rules(free_yield=True, enemy_attack=(0, 0, 0))
    data = rg.to_dict(rg.Game(rg.new_game(rules=rules, seed=0)))
    return data | {"moves": [{"action": {"type": "yield"}, "dealt": None}] * moves}


def test_a_saved_game_has_a_move_a_line(path):
    for game in (GAME.at(0), GAME):
        rg.save(game, str(path))
        assert rg.load(path) == game
    lines = [line for line in path.read_text().splitlines() if '"action"' in line]
    assert [json.loads(line.rstrip(",")) for line in lines] == rg.to_dict(GAME)["moves"]
    assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("layout", [{}, {"indent": "\t", "sort_keys": True, "ensure_ascii": False}])
def test_a_file_opens_as_editors_save_it(path, encoding, layout):
    text = "\n" + json.dumps(json.loads(TEXT), **layout) + "\n\n"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert rg.load(path) == GAME


def test_a_seed_with_a_decomposed_accent_is_the_same_seed(path):
    assert "a\\u00f1o" in TEXT
    path.write_text(TEXT.replace("a\\u00f1o", "an\u0303o"), "utf-8")
    assert rg.load(path) == GAME


def test_a_file_cut_anywhere_is_refused(path):
    for end in range(1, len(TEXT) - 2, 97):
        path.write_text(TEXT[:end], "utf-8")
        with pytest.raises(rg.FormatError, match=r"^line \d+, column \d+: the file is cut short"):
            rg.load(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"play 7S", "line 1, column 1: this is not JSON"),
        (b"\x89PNG\r\n", "byte 0: this is not UTF-8"),
        (b"[" * 100_000, "nested at most 16"),
        (b"[" * 17 + b"0" + b"]" * 17, "nested at most 16"),
        (b"1" * 5000, "number in the file is too large"),
        (b" " * 5_000_001, "at most 5,000,000 bytes"),
        (b'{"format": 1, "format": 1}', "'format' is given twice"),
        (b'{"format": 99, "anything": {}}', "newer format"),
        (json.dumps(endless(10_001)).encode(), "at most 10,000 moves, not 10,001"),
        ((FORMAT_1 / "state.json").read_bytes(), "a saved state, not a game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(path, content, message):
    path.write_bytes(content)
    with pytest.raises(rg.FormatError, match=message):
        rg.load(path)


@pytest.mark.slow
def test_save_never_writes_what_load_would_refuse(path):
    longest = rg.from_dict(endless(10_000), rg.Game)
    rg.save(longest, path)
    with pytest.raises(rg.FormatError, match="10,000 moves"):
        rg.save(longest.play(rg.Yield()), path)
    assert rg.load(path) == longest


@posix_only
@pytest.mark.parametrize("handler", ["SIG_IGN", "SIG_DFL"])
def test_a_full_disk_or_a_kill_half_way_leaves_the_earlier_file(path, handler):
    """Past a limit on file size, the kernel fails the write, or kills the writer."""
    rg.save(GAME.at(1), path)
    code = f"""
import resource, signal, regicide as rg
game = rg.load({str(FORMAT_1 / "game.json")!r})
signal.signal(signal.SIGXFSZ, signal.{handler})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
rg.save(game, {str(path)!r})
"""
    done = subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, text=True)
    assert done.returncode == (1 if handler == "SIG_IGN" else -signal.SIGXFSZ)
    assert rg.load(path) == GAME.at(1)
    if handler == "SIG_IGN":
        assert f"File too large: '{path}'" in done.stderr
        assert os.listdir(path.parent) == [path.name]


@posix_only
def test_saving_keeps_a_link_and_a_private_mode(path):
    rg.save(GAME.at(1), path)
    path.chmod(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    rg.save(GAME, link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777, rg.load(path)) == (True, 0o600, GAME)


def test_a_read_only_file_is_not_replaced(path, monkeypatch):
    rg.save(GAME.at(1), path)
    monkeypatch.setattr(os, "access", lambda *_: False)  # the mode alone would not stop root
    with pytest.raises(PermissionError):
        rg.save(GAME, path)
    assert rg.load(path) == GAME.at(1)


def test_a_path_that_cannot_be_written_is_named(path):
    with pytest.raises(FileNotFoundError, match=r"game\.json"):
        rg.save(GAME, path.parent / "missing" / "game.json")
    with pytest.raises(OSError, match="not a regular file"):
        rg.save(GAME, path.parent)


@pytest.mark.parametrize("ending", ["/", os.sep, "/.", "/inner/..", "//"])
def test_a_path_that_names_a_folder_makes_no_file(path, ending):
    with pytest.raises(IsADirectoryError, match="names a folder"):
        rg.save(GAME, f"{path}{ending}")
    assert os.listdir(path.parent) == []
    rg.save(GAME.at(1), path)
    with pytest.raises(IsADirectoryError):
        rg.save(GAME, f"{path}{ending}")
    assert rg.load(path) == GAME.at(1)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give files away")
def test_root_does_not_take_over_a_file(path):
    rg.save(GAME.at(1), path)
    os.chown(path, 1234, 5678)
    path.chmod(0o664)
    rg.save(GAME, path)
    found = path.stat()
    assert (found.st_uid, found.st_gid, found.st_mode & 0o777) == (1234, 5678, 0o664)


def refuse(*_):
    raise PermissionError(errno.EPERM, "refused")


@posix_only
def test_a_refused_chmod_or_chown_neither_fails_the_save_nor_exposes_the_file(path, monkeypatch):
    rg.save(GAME.at(1), path)
    path.chmod(0o600)
    monkeypatch.setattr(os, "chmod", refuse)
    monkeypatch.setattr(os, "chown", refuse)
    rg.save(GAME, path)
    assert (path.stat().st_mode & 0o777, rg.load(path)) == (0o600, GAME)


def test_the_rename_is_tried_again_for_about_a_second(path, monkeypatch):
    rg.save(GAME.at(1), path)
    pauses, replace = [], os.replace
    monkeypatch.setattr(time, "sleep", pauses.append)
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(PermissionError, match=r"game\.json"):
        rg.save(GAME, path)
    assert 0.5 < sum(pauses) < 2
    assert (os.listdir(path.parent), rg.load(path)) == ([path.name], GAME.at(1))

    monkeypatch.setattr(time, "sleep", lambda _: monkeypatch.setattr(os, "replace", replace))
    rg.save(GAME, path)
    assert rg.load(path) == GAME


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_save_waits_for_a_scanner_to_close_the_file(path, monkeypatch):
    rg.save(GAME.at(1), path)
    with path.open("rb") as scanner:
        monkeypatch.setattr(time, "sleep", lambda _: scanner.close())
        rg.save(GAME, path)
        assert scanner.closed
    assert rg.load(path) == GAME


@posix_only
@pytest.mark.parametrize("supported", [True, False])
def test_macos_gets_a_full_sync_or_else_a_plain_one(path, monkeypatch, supported):
    calls = []

    def fcntl(_, command):
        calls.append(command)
        if not supported:
            raise OSError(errno.ENOTSUP, "not supported")

    monkeypatch.setattr("fcntl.F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr("fcntl.fcntl", fcntl)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))
    rg.save(GAME, path)
    assert calls == (["full"] if supported else ["full", "plain"]) * 2  # the file, then its folder
