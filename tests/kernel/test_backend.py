"""When Numba is used, and what happens when it or its cache cannot be.

The tests that compile use `tiny`, an entry point that is quick to compile.
"""

import ctypes
import logging
import os
import shutil
import sys
import time

import pytest

import regicide as rg
from regicide._kernel.ai.games import Match, play_match
from regicide._kernel.jit import backend, cache
from regicide._search.bridge import load_state
from regicide.bots import expert_bot, simulate
from tests.helpers import ROOT, run
from tests.kernel.helpers import backend_at, both_speeds, need_numba

COMPILES, LOADS = (True, 2, ["compiling", "compiled"]), (True, 2, [])


def tiny(number: int) -> int:
    return number + 1


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    if cache.numba_path() is None:  # the cache itself can be tested without it
        monkeypatch.setattr(cache, "_numba_file", tmp_path.joinpath)
    return tmp_path / "cache"


@pytest.fixture
def start(folder, monkeypatch, caplog):
    """Run `tiny` as a new process would. Return whether it ran compiled, 2, and the log."""

    def start():
        monkeypatch.setattr(backend, "_loader", backend._Loader())
        caplog.clear()
        with caplog.at_level(logging.INFO, "regicide.kernel"):
            chosen = backend.choose_backend(tiny)
        return chosen.compiled, chosen.call(tiny, 1), [record.event for record in caplog.records]

    return start


@pytest.mark.slow
def test_the_cache_is_used_unless_a_block_of_it_is_damaged(start, folder):
    need_numba()
    assert [start(), start()] == [COMPILES, LOADS]
    [file] = folder.glob("regicide/*/*")
    code = file.read_bytes()
    file.write_bytes(code[:1024] + bytes(4096) + code[1024 + 4096 :])
    assert [start(), start()] == [COMPILES, LOADS]


@pytest.mark.slow
def test_a_job_that_may_only_load_does_not_compile_over_another_processors_code(
    folder, monkeypatch
):
    need_numba()
    monkeypatch.setattr(backend, "_loader", backend._Loader())
    cache.write(tiny, "another processor", b"code")
    assert not backend.choose_backend(tiny, seconds=backend.LOAD_SECONDS).compiled
    assert backend.choose_backend(tiny).compiled


def test_another_build_of_the_same_python_finds_the_cache(folder, monkeypatch):
    key = cache._key(tiny)
    monkeypatch.setattr(sys, "version", sys.version + " (built on another day)")
    assert cache._key.__wrapped__(tiny) == key


def test_any_damage_is_noticed_and_each_target_has_its_own_code(folder):
    assert not cache.holds(tiny)
    cache.write(tiny, "one", b"some\ncode")
    [file] = folder.glob("regicide/*/*")
    assert (cache.holds(tiny), cache.read(tiny, "two")) == (True, None)
    cache.write(tiny, "two", b"other code")
    assert (cache.read(tiny, "one"), cache.read(tiny, "two")) == (b"some\ncode", b"other code")
    whole = file.read_bytes()
    for place in range(len(whole)):
        for damaged in (whole[:place], whole[:place] + b"\0" + whole[place + 1 :]):
            file.write_bytes(damaged)
            assert cache.read(tiny, "one") is None


def test_code_that_was_not_read_for_30_days_is_deleted(folder):
    for entry in (tiny, play_match):
        cache.write(entry, "", b"code")
    for kept in folder.glob("regicide/*"):
        os.utime(kept, (0, 0))
    cache.read(tiny, "")
    cache.write(load_state, "", b"code")
    assert (cache.holds(tiny), cache.holds(play_match)) == (True, False)


@pytest.mark.slow
def test_the_name_of_the_cache_depends_on_content_alone(tmp_path):
    script = """
from regicide._kernel.bits import mix
from regicide._kernel.jit import cache
print(cache._folder(mix).name, cache.numba_path(), cache.__file__)
"""

    env = {"NUMBA_CACHE_DIR": "cache"}

    def name_in(place):
        name, *paths = run(sys.executable, "-c", script, cwd=place, env=env).stdout.split()
        assert [place.name in path for path in paths] == [True, True]
        return name

    first, second = tmp_path / "first", tmp_path / "second"
    shutil.copytree(ROOT / "src" / "regicide", first / "regicide")
    (first / "numba").mkdir()
    for file in ("__init__.py", "_version.py"):
        (first / "numba" / file).touch()
    names = [name_in(first)]
    first.rename(second)
    for file in [*second.glob("numba/*"), *second.glob("regicide/_kernel/*.py")]:
        os.utime(file, (10**9, 10**9))
    assert name_in(second) == names[0]
    for changed in ("regicide/_kernel/rules/turn.py", "numba/_version.py"):
        with (second / changed).open("a") as file:
            file.write("changed = True\n")
        names.append(name_in(second))
    assert len(set(names)) == 3


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_only_costs_time(start, folder):
    need_numba()
    folder.write_text("a file is in the way")
    assert [start(), start()] == [COMPILES, COMPILES]


def test_so_does_a_full_disk(folder, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("regicide._storage.atomic._flush_to_disk", full)
    cache.write(tiny, "", b"code")
    assert (cache.holds(tiny), cache.read(tiny, "")) == (False, None)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other cache folders")
def test_the_cache_is_in_the_users_cache_folder_and_never_in_the_current_one(tmp_path, monkeypatch):
    need_numba()
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for place, expected in [("", "home/.cache"), ("here", "home/.cache"), (tmp_path / "x", "x")]:
        monkeypatch.setenv("XDG_CACHE_HOME", str(place))
        cache.write(tiny, "", b"code")
        [file] = tmp_path.rglob("*.bin")
        assert file.parents[1] == tmp_path / expected / "regicide"
        file.unlink()


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
def test_a_process_that_is_forked_while_a_thread_loads_or_compiles_does_not_hang(folder):
    need_numba()
    script = """
import os, signal, sys, threading, time
from regicide._kernel.bits import count
from regicide._kernel.jit.backend import choose_backend

def first(mask: int) -> int:
    return count(mask)

def second(mask: int) -> int:
    return count(mask) + 1

def fork_during(entry, has_begun):
    thread = threading.Thread(target=choose_backend, args=[entry])
    thread.start()
    while thread.is_alive() and not has_begun():
        time.sleep(0.001)
    if os.fork() == 0:
        signal.alarm(50)
        chosen = choose_backend(entry)
        print(chosen.compiled, chosen.call(entry, 7), flush=True)
        os._exit(0)
    os.wait()

def is_locked():
    from numba.core.compiler_lock import global_compiler_lock
    return "unlocked" not in repr(global_compiler_lock._lock)

fork_during(first, lambda: "numba.core" in sys.modules)
fork_during(second, is_locked)
"""
    done = run(sys.executable, "-W", "ignore::DeprecationWarning", "-c", script)
    assert (done.stdout, done.stderr) == ("True 3\nTrue 4\n", "")


@pytest.mark.parametrize(
    "setting",
    [pytest.param("0", marks=pytest.mark.slow), pytest.param("1", marks=pytest.mark.long)],
)
def test_a_job_imports_nothing_at_a_moment_when_a_fork_would_not_wait(setting):
    """In the child, such an import would never end."""
    script = """
import random, sys
import regicide as rg
from regicide import analysis, bots
from regicide._kernel.jit.backend import _lock

def watch(event, facts):
    if event == "import" and not _lock._is_owned():
        print(facts[0])

sys.addaudithook(watch)
bots.warm_up()
view = rg.observe(rg.position(hands=["9C 2H"], enemy="KS", damage=22, castle=""), 0)
bots.expert_bot(view, random.Random()), bots.master_bot(view, random.Random())
bots.simulate(bots.expert_bot, games=2, players=2), analysis.analyze(view, games=2)
"""
    done = run(sys.executable, "-c", script, env={"REGICIDE_COMPILE": setting})
    assert (done.stdout, done.stderr) == ("", "")


@pytest.mark.slow
def test_turning_numba_off_in_its_own_settings_is_no_fault(start, monkeypatch):
    need_numba()
    assert start() == COMPILES
    with monkeypatch.context() as patch:
        patch.setattr("numba.config.DISABLE_JIT", True)
        assert (start(), backend.why_not_compiled()) == ((False, 2, ["interpreted"]), "off")
    assert start() == LOADS


@pytest.mark.parametrize("text", ["no LLVM here\nand more", "\n\n  no LLVM here\nand more"])
def test_a_broken_numba_gives_one_warning_with_the_cause(start, monkeypatch, caplog, text):
    class BrokenModule:
        @property
        def COMPILED(self):
            raise OSError(text)

    monkeypatch.delenv("REGICIDE_COMPILE", raising=False)
    monkeypatch.setattr(cache, "numba_path", lambda: "numba.py")
    monkeypatch.setitem(sys.modules, "regicide._kernel.jit.compiled", BrokenModule())
    assert start() == (False, 2, ["broken", "interpreted"])
    assert caplog.messages[0].endswith("(OSError: no LLVM here)")
    assert backend.why_not_compiled() == "broken"


@pytest.mark.parametrize(("setting", "reason"), [("", "missing"), ("0", "off")])
def test_without_numba_the_kernel_is_interpreted(start, monkeypatch, setting, reason):
    monkeypatch.setenv("REGICIDE_COMPILE", setting)
    monkeypatch.setitem(sys.modules, "numba", None)
    assert (start(), backend.why_not_compiled()) == ((False, 2, ["interpreted"]), reason)


@pytest.mark.long
def test_a_new_process_loads_the_real_kernel_and_compiles_nothing():
    need_numba()
    report = simulate(expert_bot, games=5000, players=2)
    script = """
import logging, sys
from regicide.bots import *

logging.basicConfig(level=logging.INFO)
print(simulate(expert_bot, games=5000, players=2), "numba" in sys.modules)
"""
    done = run(sys.executable, "-c", script)
    assert (done.stdout, done.stderr) == (f"{report} True\n", "")


def test_a_ctrl_c_that_lands_in_a_callback_is_not_lost():
    @ctypes.CFUNCTYPE(None)
    def callback():
        raise KeyboardInterrupt

    def compile_for_long():
        with backend._hearing_ctrl_c():
            callback()
            for _ in range(3000):
                time.sleep(0.01)

    with pytest.raises(KeyboardInterrupt):
        compile_for_long()


@pytest.mark.slow
def test_small_jobs_never_import_numba():
    script = """
import random, sys
import regicide as rg
from regicide.bots import *

view = rg.observe(rg.new_game(), 0)
expert_bot(view, random.Random()), casual_bot(view, random.Random()), rate_actions(view)
simulate(expert_bot, games=3, players=2)
simulate(random_bot, games=200, players=2)
simulate(expert_bot, games=100, players=2, rules=rg.Rules(enemy_attack=(999, 999, 999)))
print({"numba", "numpy", "llvmlite"} & set(sys.modules))
"""
    assert run(sys.executable, "-c", script).stdout == "set()\n"


def test_a_long_job_says_that_it_runs_interpreted(monkeypatch, caplog):
    def stop(done):
        raise KeyboardInterrupt

    monkeypatch.setattr(backend, "_loader", backend._Loader())
    monkeypatch.setattr(cache, "numba_path", lambda: None)
    monkeypatch.delenv("REGICIDE_COMPILE", raising=False)
    with caplog.at_level(logging.INFO, "regicide.kernel"), pytest.raises(KeyboardInterrupt):
        simulate(expert_bot, games=10_000, players=2, progress=stop)
    [record] = caplog.records
    assert (record.event, record.reason) == ("interpreted", "missing")
    assert 100 < record.seconds < 1000


@both_speeds
def test_a_struct_comes_back_as_it_went_in(speed):
    chosen = backend_at(speed, play_match)
    match = Match(*load_state(rg.new_game(3, seed="año")), max_moves=7)
    assert chosen.read(Match, chosen.struct(match)) == match
