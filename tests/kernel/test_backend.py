"""When Numba is used, and what happens when it or its cache cannot be.

The tests that compile use a copy of the package, with an entry point that is quick to compile.
"""

import ctypes
import logging
import os
import shutil
import subprocess
import sys
import time

import attrs
import pytest

import regicide as rg
from regicide._kernel.ai.games import Match, play_match
from regicide._kernel.bridge import load_state
from regicide._kernel.jit import backend, cache
from regicide.bots import expert_bot, simulate
from tests.helpers import ROOT, environment, run
from tests.kernel.helpers import backend_at, both_speeds, need_numba

ENTRY = """
from regicide._kernel.callee import answer

def entry(number: int) -> int:
    return number + answer()
"""
SCRIPT = """
import logging
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.caller import entry

logging.basicConfig(format="%(event)s")
logging.getLogger("regicide.kernel").setLevel(logging.INFO)
backend = choose_backend(entry)
print(backend.compiled, backend.call(entry, 1))
"""


@attrs.define
class Copy:
    folder: object

    def set_answer(self, number):
        path = self.folder / "regicide" / "_kernel" / "callee.py"
        path.write_text(f"def answer():\n    return {number}\n")

    def settings(self):
        paths = {"PYTHONPATH": str(self.folder), "NUMBA_CACHE_DIR": str(self.folder / "cache")}
        return paths | {"REGICIDE_COMPILE": "", "PYTHONDONTWRITEBYTECODE": "1"}

    def run(self, before="", **env):
        done = run(sys.executable, "-c", before + SCRIPT, env=self.settings() | env)
        return done.stdout.strip(), done.stderr.split()


@pytest.fixture
def package(tmp_path):
    shutil.copytree(ROOT / "src" / "regicide", tmp_path / "regicide")
    (tmp_path / "regicide" / "_kernel" / "caller.py").write_text(ENTRY)
    copy = Copy(tmp_path)
    copy.set_answer(1)
    return copy


def test_the_cache_is_used_until_any_file_changes_and_may_be_damaged(package):
    need_numba()
    assert package.run() == ("True 2", ["compiling", "compiled"])
    [index] = package.folder.glob("cache/**/*.nbi")
    written = index.stat().st_mtime_ns
    assert package.run() == ("True 2", [])
    assert index.stat().st_mtime_ns == written

    index.write_bytes(index.read_bytes()[:40])
    assert package.run() == ("True 2", ["compiling", "compiled"])
    assert index.stat().st_size > 40

    [old] = package.folder.glob("cache/regicide/*")
    os.utime(old, (0, 0))
    package.set_answer(2)
    assert package.run() == ("True 3", ["compiling", "compiled"])
    assert not old.exists()


def test_a_new_process_loads_the_real_kernel_and_compiles_nothing():
    backend_at("compiled", play_match)
    script = "from regicide.bots import *; print(simulate(expert_bot, games=500, players=2))"
    said = run(sys.executable, "-c", script, env={"NUMBA_DEBUG_CACHE": "1"}).stdout
    assert ("data loaded" in said, "data saved" in said) == (True, False)
    assert str(simulate(expert_bot, games=500, players=2)) in said


def test_a_cache_that_cannot_be_written_only_costs_time(package):
    need_numba()
    (package.folder / "cache").write_text("a file is in the way")
    assert package.run() == ("True 2", ["compiling", "compiled"])


def test_so_does_a_full_disk(package):
    need_numba()
    pytest.importorskip("resource")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert package.run(limit) == ("True 2", ["compiling", "compiled"])


def test_of_two_processes_only_one_compiles(package):
    need_numba()
    command = [sys.executable, "-c", SCRIPT]
    env = environment(package.settings() | {"NUMBA_DEBUG_CACHE": "1"})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    workers = [subprocess.Popen(command, env=env, **pipes) for _ in range(2)]
    said = "".join(worker.communicate(timeout=120)[0] for worker in workers)
    assert [said.count(words) for words in ("data saved", "data loaded", "True 2")] == [1, 1, 2]


def test_a_broken_or_missing_numba_gives_the_interpreted_kernel(package):
    (package.folder / "numba.py").write_text("raise OSError('no LLVM here')")
    assert package.run() == ("False 2", ["broken", "interpreted"])
    assert package.run(REGICIDE_COMPILE="0") == ("False 2", ["interpreted"])
    assert package.run("import sys; sys.modules['numba'] = None") == ("False 2", ["interpreted"])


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
