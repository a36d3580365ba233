"""Rules files as people save them, and one clear line for each bad option or file."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

import regicide as rg
from tests.cli.running import SOLO, output, play, regicide
from tests.helpers import run


@pytest.mark.parametrize(
    "content",
    [
        "solo_flips = 1\nfree_yield = true".encode("utf-16"),
        "# año\r\nsolo_flips = 1\r\nfree_yield = true".encode("cp1252"),
        "[rules]\rsolo_flips\xa0=\xa01\rfree_yield = true".encode("utf-8-sig"),
        b"# " + b"a." * 5000 + b"\nrules.solo_flips = 1 # it's \"one\nrules.free_yield = true",
    ],
    ids=["utf-16", "cp1252", "mark and table", "comments and dotted keys"],
)
def test_a_rules_file_as_people_save_it(content):
    Path("house.toml").write_bytes(content)
    play("--rules", "house.toml", "--save", "g.json")
    assert rg.load("g.json").start.rules == rg.Rules(solo_flips=1, free_yield=True)


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ('# déjà\n[[variants]]\ntitle = "Le Roi déchu"', "cp1252", "line 3 .* as UTF-8"),
        ('[[variants]]\ntitle = "Roi #2 déchu"', "cp1252", "line 2 .* as UTF-8"),
        ("[[variants]]\nname = “trait”", "cp1252", "line 2 .* as UTF-8"),
        ("# “a”\n[[variants]]\nname = “trait”", "utf-8", "line 3 has curly quotes"),
        ('[variants]\nname = "trait"', "utf-8", "in double brackets"),
        ('[[variants]]\nname = "trait"\nsolo_flips = 1', "utf-8", "solo_flips.* above"),
    ],
)
def test_a_slip_in_a_rules_file_gets_the_right_advice(text, encoding, cause):
    Path("house.toml").write_text(text, encoding)
    done = regicide("play", "--rules", "house.toml")
    assert (done.status, bool(re.search(cause, done.err))) == (1, True)


@pytest.mark.parametrize("form", ["{}a=1", "[{}a]", "[[{}a]]", "x={{{}a=1}}", '"#".{}a=1'])
def test_a_key_of_many_parts_never_reaches_the_parser(form, monkeypatch):
    loads = tomllib.loads

    def careful_loads(text):
        assert "a." * 101 not in text
        return loads(text)

    monkeypatch.setattr(tomllib, "loads", careful_loads)
    Path("deep.toml").write_text(form.format("a." * 49_000))
    done = regicide("play", "--rules", "deep.toml")
    assert done.status == 1
    assert re.search("deep.toml: .*(at most 100 dots|Unterminated string)", done.err)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --players 5", "--players.*4"),
        ("play --playrs 2", "--playrs"),
        ("play --bots 2", "--bots 2 needs"),
        ("play --players 2 --bot 1", "not '1' .--bots gives the number"),
        ("play --players 2 --first 3", "from 1 to 2, not '3'"),
        ("play --daily --seed 1", "cannot go with --seed"),
        ("play --seed " + "a" * 1001, "at most 1,?000 characters"),
        ("play --lang de", "en, es, fr, zh, or a .toml file, not 'de'"),
        ("play --lang de.toml", "de.toml: No such file"),
        ("play --at 2", "--at needs a saved game"),
        ("solve --at 2", "--at needs a saved game"),
        ("play --resume g.json --at 999", f"from 1 to {len(SOLO.moves)} in this game"),
        ("play --rules empty.py", "cannot load 'empty.py': .*no attribute 'RULES'"),
        ("play --rules none.py:RULES", "cannot load 'none.py:RULES': .*No such file"),
        ("play --rules math:pi", "must be a regicide.Rules, and its type is float"),
        ("replay g.json --variants none.py", "cannot load 'none.py'"),
        ("play --players 3 --bots 1 --bot casual --bot expert", "2 bots were given for 1 seat:"),
        ("simulate --players 3 --bot casual --bot expert", "2 bots were given for 3 seats"),
        ("simulate" + " --bot random" * 5, "from 1 to 4, not 5"),
        ("simulate --program '", "quotes closed"),
        ("simulate --workers 1 --program ./none", "none"),
        ("play --rules simple", "there is no 'simple'"),
        ("play --rules typo.toml", "typo.toml: unknown key 'solo_flip'.*'solo_flips'"),
        ("play --rules range.toml", "solo_flips must be from 0 to 9, not 10"),
        ("play --rules g.json", "g.json: .*line 1"),
        ("play --rules empty.toml", "the file is empty"),
        ("play --rules huge.toml", "at most 100000 bytes"),
        ("play --rules nested.toml", "cannot read nested.toml"),
        ("play --resume g.json --players 2", "--players cannot go with --resume"),
        ("play --resume g.json --daily", "--daily cannot go with --resume"),
        ("play --resume none.json", "none.json: No such file"),
        ("play --resume evening", "no file 'evening', and it cannot be read as a code"),
        (f"replay {rg.to_code(SOLO)[:-1]}", "cannot be read as a code: .*(damaged|cut)"),
        (f"replay {rg.to_code(SOLO)[:-1]} --lang es", "como código: .*código"),
        ("play --save g.json", "g.json already exists"),
        ("play --save saves/", "cannot save to saves/: .*folder"),
        ("play --resume g.json --save typo.toml", "typo.toml already exists"),
        ("play --save no/g.json --lang es", "no se puede guardar en no/g.json"),
        ("replay typo.toml", "line 1, column 1: this is not JSON"),
        ("simulate --bot clever", "not 'clever'"),
        ("simulate --bot math:pi", "pi is not a function"),
        ("simulate --bot nowhere:bot", "No module named 'nowhere'"),
        ("simulate --bot ../nowhere.py:bot", "No such file"),
        ("simulate --against range.toml", "solo_flips must be"),
        ("solve g.json --seed 1", "--seed cannot go with a file or a code"),
        ("solve --effort 0", "--effort"),
        ("review g.json --games 1000001", "--games"),
        ("review", "FILE|CODE|file"),
        ("dance", "dance"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_option_or_file_gets_one_line(arguments, cause):
    rg.save(SOLO, "g.json")
    files = {
        "empty": "",
        "typo": "solo_flip = 1",
        "range": "solo_flips = 10",
        "huge": "#" * 100_001,
        "nested": "jesters = " + "[" * 50_000,
    }
    for name, content in files.items():
        Path(f"{name}.toml").write_text(content)
    Path("empty.py").touch()
    done = regicide(*arguments.split())
    assert (done.status != 0, done.out, done.err.count("\n")) == (True, "", 1)
    assert re.search(cause, done.err)
    assert rg.load("g.json") == SOLO


def test_version_and_help():
    assert output("--version") == f"regicide {rg.__version__}\n"
    assert re.search(r"Usage: regicide \[OPTIONS\] \[?COMMAND", output())
    for command in ("play", "replay", "review", "solve", "simulate"):
        assert "\\" not in output(command, "--help")


@pytest.mark.parametrize(
    ("missing", "code", "advice"),
    [
        ("typer", "from regicide._cli import main; main()", 'uvx --from "regicide[cli] @ '),
        ("gymnasium", "import regicide.envs", "pip install gymnasium"),
        (
            "pettingzoo",
            "from regicide import envs; envs.solo_env().reset(); envs.aec_env()",
            "pip install pettingzoo",
        ),
        ("hypothesis", "import regicide.testing", "pip install hypothesis"),
    ],
)
def test_a_missing_extra_says_how_to_get_it(missing, code, advice):
    done = run(sys.executable, "-c", f"import sys; sys.modules[{missing!r}] = None; {code}")
    assert done.returncode == 1
    assert advice in done.stderr
