"""`ProgramBot`, with small programs that behave well and badly."""

import json
import multiprocessing
import os
import pickle
import random
import re
import shutil
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import pytest

import regicide as rg
from regicide.bots import ProgramBot, _process, play_out, random_bot, simulate
from tests.helpers import ROOT, lacking, need_process_pools, run
from tests.storage.helpers import SCHEMA
from tests.storage.kept_variants import Bazaar

pytestmark = pytest.mark.slow

VIEW = rg.observe(rg.position(hands=["2H 10C KD"], enemy="KS", damage=20, castle=""), 0)
# It plays as `random_bot` does.
RANDOM = """
for line in sys.stdin:
    asked = json.loads(line)
    legal = asked["view"]["legal"]
    print(json.dumps(legal[int(asked["random"] * len(legal))]), flush=True)
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs process groups")


class Programs:
    """Makes bots from Python code. Each program notes its process id in a folder."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, code, **options):
        note = "def note(pid): open(os.path.join(sys.argv[1], str(pid)), 'w').close()"
        source = f"import json, os, sys, time\n{note}\nnote(os.getpid())\n{code}"
        return ProgramBot([sys.executable, "-IS", "-c", source, self.folder], **options)

    def started(self):
        return [int(path.name) for path in self.folder.iterdir()]

    def running(self):
        psutil, found = pytest.importorskip("psutil"), []
        for pid in self.started():
            try:
                found += [pid] * (psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
            except psutil.NoSuchProcess:
                continue
        return found


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setattr(_process, "_GRACE_SECONDS", 0.5)
    programs = Programs(tmp_path)
    yield programs
    assert soon(lambda: not programs.running())


@pytest.mark.long
def test_the_node_example_plays_as_its_twin_in_python():
    def twin(view, rng):
        def score(action):
            if rg.preview(view, action).doomed:
                return -1000
            if isinstance(action, rg.FlipJester):
                return -100
            if isinstance(action, rg.Use) and not rg.preview(view, action).damage:
                return -500
            is_payment = isinstance(action, rg.Discard)
            return -len(action.cards) if is_payment else rg.preview(view, action).damage

        scores = {action: score(action) for action in rg.legal_actions(view)}
        best = [action for action in scores if scores[action] == max(scores.values())]
        return best[int(rng.random() * len(best))]

    if not shutil.which("node"):
        lacking("Node.js is not installed")
    with ProgramBot(["node", ROOT / "examples/bots/greedy.js"]) as bot:
        for players in (1, 4):
            report = simulate(bot, games=8, players=players)
            assert report == simulate(twin, games=8, players=players)
            assert report.mean_defeated > 2
        start = rg.new_game(2, seed=1, rules=rg.Rules(variants=[Bazaar(2)]))
        game = play_out(start, bot, random.Random(0))
        assert game == play_out(start, twin, random.Random(0))
        assert any(isinstance(move.action, rg.Use) for move in game.moves)


def test_a_program_may_take_an_offer_by_its_notation(program):
    rules, known = rg.Rules(variants=[Bazaar()]), {"memory": {"_charges": 1}, "discard": "7S"}
    view = rg.observe(rg.position(hands=["2H", "3H"], enemy="JS", rules=rules, **known), 0)
    answers = ["do fetch 7S P2", "do fetch 7S P1"]
    with program(f"for text in {answers}: input(); print(json.dumps(text), flush=True)") as bot:
        assert bot(view, random.Random()) == rg.Use("fetch", "7S", 1)
        with pytest.raises(rg.RegicideError, match="illegal move, do fetch 7S P1"):
            bot(view, random.Random())


def test_a_question_holds_every_key_of_the_view_and_its_previews(program, tmp_path_factory):
    file = tmp_path_factory.mktemp("asked") / "question.json"
    rng, twin = random.Random(1), random.Random(1)
    with pytest.raises(rg.RegicideError, match="exited"):
        program(f"with open({str(file)!r}, 'w') as file: file.write(input())")(VIEW, rng)
    asked = json.loads(file.read_bytes())
    assert (asked.pop("random"), rng.getstate()) == (twin.random(), twin.getstate())
    assert asked.keys() == {"view", "previews"}
    assert rg.from_dict(asked["view"], rg.View) == VIEW
    previews = [rg.preview(VIEW, action) for action in rg.legal_actions(VIEW)]
    assert [rg.from_dict(data, rg.Preview) for data in asked["previews"]] == previews

    keys = {name: kind.get("properties", {}).keys() for name, kind in SCHEMA["$defs"].items()}
    assert asked["view"].keys() == keys["view"] | keys["board"]
    assert asked["view"]["rules"].keys() == keys["rules"]
    assert all(data.keys() == keys["preview"] for data in asked["previews"])


def test_an_answer_may_be_an_action_or_its_notation_with_any_line_end(program):
    answers = [
        b'{"type": "play", "cards": ["10C"]}\n',
        b'"play 10C"\r\n',
        b'\xef\xbb\xbf"play 10c"\n',
        '\n "play 10♣" \n\n'.encode(),
    ]
    with program(f"for answer in {answers}: input(); os.write(1, answer)") as bot:
        assert [bot(VIEW, random.Random()) for _ in answers] == [rg.Play("10C")] * 4
    assert len(program.started()) == 1


FAULTS = {
    "exits": ("sys.exit(3)", "exited with status 3 before it answered"),
    "closes": ("os.close(1); time.sleep(99)", "closed its output"),
    "one endless line": ("while True: os.write(1, b'y' * 999)", "floods its output"),
    "endless lines": ("while True: os.write(1, b'y\\n' * 9)", "floods its output"),
    "two answers": ("os.write(1, b'\"play 2H\"\\n' * 2)", "answered with 2 lines"),
    "not JSON": ("print('play 10C')", r"nonsense: play 10C \(that is not JSON\)"),
    "not text": ("os.write(1, b'\\xff\\x1b[2J\\n')", r"nonsense: \ufffd\ufffd\[2J "),
    "deep": ("print('[' * 9000)", "nonsense"),
    "a number": ("print(0)", "nonsense: 0 "),
    "no move": ("print('\"resign\"')", 'nonsense: "resign"'),
    "no action": ('print(\'{"type": "play"}\')', "nonsense: .*cards"),
    "illegal": ("print('\"play 9C\"')", "chose an illegal move, play 9C: You do not hold 9C"),
}


@pytest.mark.parametrize(("code", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_the_end_of_standard_error(program, code, message):
    bot = program(f"input(); os.write(2, b'early' + b'.' * 999_999 + b'last words\\n')\n{code}")
    with pytest.raises(rg.RegicideError) as caught:
        bot(VIEW, random.Random())
    what, errors = str(caught.value).rsplit("` ", 1)[1].split("\n", 1)
    assert re.search(message, what)
    assert (len(what) < 400, len(errors) < 2100) == (True, True)
    assert errors.endswith("...last words")
    assert not program.running()


def test_a_program_that_never_reads_a_long_question_hangs_only_until_the_timeout(program):
    rules = rg.Rules(hand_limits=(10,) * 4, overpay=True, enemy_attack=(1, 1, 1))
    hand = "2C 3C 4C 5C 6C 7C 8C 9C 10C 2D"
    view = rg.observe(rg.position(hands=[hand], enemy="KS", phase="discard", rules=rules), 0)
    with pytest.raises(rg.RegicideError, match=r"hangs: .* timeout of 0\.2 s.* flush"):
        program("time.sleep(99)", timeout=0.2)(view, random.Random())
    with program(RANDOM) as bot:
        assert bot(view, random.Random(0)) == random_bot(view, random.Random(0))


def test_a_late_extra_line_is_never_taken_for_the_next_answer(program):
    answer = "print('\"play 2H\"', flush=True)"
    wait = "while '0' not in os.listdir(sys.argv[1]): time.sleep(0.01)"
    bot = program(f"input(); {answer}\n{wait}\n{answer}")
    assert bot(VIEW, random.Random()) == rg.Play("2H")
    (signal_file := program.folder / "0").touch()
    assert soon(lambda: bot._programs.idle[0]._output.data)
    signal_file.unlink()
    with pytest.raises(rg.RegicideError, match="wrote when it was not asked"):
        bot(VIEW, random.Random())
    assert bot(VIEW, random.Random()) == rg.Play("2H")  # from a new program
    bot.close()


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_program_that_cannot_start_is_named(tmp_path, name):
    with pytest.raises(rg.RegicideError, match=r"could not be started: \w") as caught:
        simulate(ProgramBot([tmp_path / name, "a; b"]), games=1, players=1)
    assert "'a; b'`" in str(caught.value)


@posix
def test_closing_ends_a_stubborn_program_and_its_children(program):
    code = "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
    code += "if not (child := os.fork()): time.sleep(99)\nnote(child)\n"
    with program(f"{code}{RANDOM}time.sleep(99)") as bot:
        bot(VIEW, random.Random())
        assert len(program.running()) == 2


def test_a_bot_that_is_dropped_lets_its_program_finish(program):
    program(f"{RANDOM}os.remove(os.path.join(sys.argv[1], str(os.getpid())))")(
        VIEW, random.Random()
    )
    assert program.started() == []


@posix
@pytest.mark.usefixtures("no_garbage_collection")
def test_ctrl_c_ends_the_program(program):
    bot = program(f"input(); os.kill(os.getppid(), {signal.SIGINT:d}); time.sleep(99)")
    with pytest.raises(KeyboardInterrupt):
        bot(VIEW, random.Random())
    assert not program.running()


@posix
def test_a_busy_program_ends_when_its_python_is_killed(program):
    bot = program(f"input(); os.kill(os.getppid(), {signal.SIGKILL:d}); time.sleep(99)")
    code = f"from regicide.bots import *; simulate({bot!r}, games=1, players=1)"
    assert run(sys.executable, "-c", code).returncode == -signal.SIGKILL
    assert len(program.started()) == 1


def ask_in_another_python(bot, before="", after=""):
    """The code of a script that asks this bot once, and prints its answer."""
    start = "import os, random, time, regicide as rg; from regicide.bots import ProgramBot"
    ask = "print(bot(rg.observe(rg.new_game(seed=1), 0), random.Random(0)), flush=True)"
    return [sys.executable, "-c", "\n".join([start, before, f"bot = {bot!r}", ask, after])]


@posix
def test_it_also_ends_when_a_fork_of_that_python_lives_on(program, tmp_path_factory):
    bot, forks = program(f"{RANDOM}time.sleep(99)"), Programs(tmp_path_factory.mktemp("forks"))
    fork = f"""
if not (child := os.fork()): os.closerange(0, 3); time.sleep(99); os._exit(0)
open(f"{forks.folder}/{{child}}", "w").close(); os.kill(os.getpid(), {signal.SIGKILL:d})"""
    assert run(*ask_in_another_python(bot, after=fork)).returncode == -signal.SIGKILL
    [child] = forks.started()
    try:
        assert soon(lambda: program.started() and not program.running())
        assert forks.running() == [child]
    finally:
        os.kill(child, signal.SIGKILL)


@posix
def test_the_time_in_which_python_is_stopped_does_not_count(program):
    code = f"""input(); os.kill(os.getppid(), {signal.SIGSTOP:d}); time.sleep(2.1)
os.kill(os.getppid(), {signal.SIGCONT:d}); time.sleep(0.3); print('"flip"')"""
    done = run(*ask_in_another_python(program(code, timeout=2)))
    assert (done.stdout, done.stderr) == ("flip\n", "")


@posix
@pytest.mark.parametrize("code", ["open('/dev/tty').read()", "import getpass; getpass.getpass()"])
def test_a_program_that_uses_the_terminal_is_told_so(program, code):
    ours, theirs = os.openpty()
    take_terminal = f"os.setsid(); terminal = open({os.ttyname(theirs)!r})"
    done = run(*ask_in_another_python(program(code, timeout=60), before=take_terminal))
    os.close(ours)
    os.close(theirs)
    assert "stopped by the system, because it tried to use the terminal" in done.stderr


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize("method", ["threads", "spawn", "fork"])
def test_each_worker_starts_its_own_program_and_none_is_left(program, method):
    if method == "threads":
        pool = ThreadPoolExecutor(2)
    elif method in multiprocessing.get_all_start_methods():
        need_process_pools()
        pool = ProcessPoolExecutor(2, multiprocessing.get_context(method))
    else:
        pytest.skip(f"this system cannot {method}")
    expected = simulate(lambda view, rng: random_bot(view, rng), games=30, players=2)
    with pool, program(RANDOM) as bot:
        bot(VIEW, random.Random())  # a forked worker must not share this program
        assert simulate(bot, games=30, players=2, executor=pool) == expected
        assert len(program.started()) < 10  # there are 30 chunks
        if method != "threads":
            assert soon(lambda: len(program.running()) == 1)
            with pytest.raises(rg.RegicideError, match=r"(?s)move \d.*status 1.*error:\noops"):
                simulate([bot, program("sys.exit('oops')")], games=2, players=2, executor=pool)
            assert soon(lambda: len(program.running()) == 1)
    assert not program.running()
    assert soon(lambda: not any(isinstance(t, _process._Reader) for t in threading.enumerate()))


def test_it_is_a_value():
    bot = ProgramBot(["node", ROOT / "bot.js"], timeout=2)
    assert {bot, pickle.loads(pickle.dumps(bot))} == {ProgramBot(bot.command, timeout=2.0)}
    assert eval(repr(bot)) == bot != ProgramBot(bot.command)
    assert attrs.evolve(bot, timeout=3) == ProgramBot(bot.command, timeout=3)
    assert attrs.evolve(bot, command=["other"])._programs is not bot._programs
    assert bot.command == ("node", os.fspath(ROOT / "bot.js"))


@pytest.mark.parametrize(
    ("command", "timeout", "error", "message"),
    [
        ("node bot.js", 1, TypeError, "a list of words"),
        (["node", 1], 1, TypeError, "each word of command"),
        ([], 1, rg.InvalidSetup, "must name a program"),
        (["node"], None, TypeError, "timeout must be a number"),
        (["node"], 0, rg.InvalidSetup, "more than 0"),
        (["node"], float("nan"), rg.InvalidSetup, "more than 0"),
    ],
)
def test_a_bad_argument_is_named(command, timeout, error, message):
    with pytest.raises(error, match=message):
        ProgramBot(command, timeout=timeout)
