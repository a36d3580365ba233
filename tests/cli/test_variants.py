"""Games with variants: from a rules file, and from the user's own Python file."""

import json
import re
from pathlib import Path

import pytest

import regicide as rg
from regicide.variants import Castle, Mulligan, Trait
from tests.cli.running import PROGRAM, code_in, copied_command, output, play, regicide, resume
from tests.helpers import ROOT, need_process_pools, run

TABLES = """
solo_flips = 1

[[variants]]
name = "mulligan"

[[variants]]
name = "castle"
cards = "JS KH"

[[variants]]
name = "trait"
enemies = "KH"
armor = 2
"""
OWN = """
import regicide as rg
from regicide.variants import Castle, Variant

class Loud(Variant):
    name = "loud"

    def on_play(self, turn, cards):
        turn.remember("[red]\\x1b[2J\\nplays", 7)
        turn.mill(1)

    def describe(self, lang="en"):
        return "[/bold] Each play \\x1b]0;x\\x07 costs a card."

RULES = rg.Rules(variants=[Loud(), Castle("JS")])
"""


def command(*arguments, **options):
    """A process of its own, which knows no variant of the user's until it is given one."""
    return run(*PROGRAM, *arguments, env={"COLUMNS": "200", "REGICIDE_COMPILE": "0"}, **options)


def test_a_rules_file_takes_tables_of_variants():
    Path("house.toml").write_text(TABLES)
    shown = play("--rules", "house.toml", "--seed", 1)
    variants = [Mulligan(), Castle("JS KH"), Trait("KH", armor=2)]
    assert code_in(shown).start.rules == rg.Rules(solo_flips=1, variants=variants)
    assert [variant for variant in variants if variant.describe() not in shown] == []
    assert re.search("Enemy 1 of 2 .*Castle K♥\n.*defeated: 0 of 2", shown, re.S)
    assert "Traits" not in shown


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("armor", "armour", "armour"),
        ('"trait"', '"trate"', "trate"),
        ('"trait"', '"Trait"', "write 'trait'"),
        ("armor = 2", "armor = -2", "armor"),
        ('"KH"', '"7H"', "7H|7 of Hearts"),
        ('name = "mulligan"', "", "name"),
    ],
)
def test_a_mistake_in_a_table_is_named(old, new, cause):
    Path("house.toml").write_text(TABLES.replace(old, new))
    done = regicide("play", "--rules", "house.toml")
    assert (done.status, done.err.count("\n")) == (1, 1)
    assert re.search(f"house.toml: .*({cause})", done.err)


def test_the_screen_shows_the_traits_of_this_enemy():
    traits = [Trait("KH", armor=2), Trait("KS", mill=5), Trait(no_combos=True)]
    shown = resume(rg.position(hands=["2C"], enemy="KH", rules=rg.Rules(variants=traits)))
    abilities = [trait.ability_of(min(rg.CardSet("KH")), "en") for trait in traits[::2]]
    assert f"Traits {', '.join(abilities)}\n" in shown


def test_the_manual_shows_the_rules_file_that_is_shipped():
    shipped = (ROOT / "examples/variants/harder.toml").read_text("utf-8")
    assert f'title="harder.toml"\n{shipped}```' in (ROOT / "docs/command.md").read_text("utf-8")


def test_the_histogram_has_a_row_for_each_number_of_enemies():
    options = ["--games", 3, "--bot", "random", "--workers", 1]
    shown = output("simulate", "--rules", ROOT / "examples/variants/easier.toml", *options)
    assert re.findall(r"^ +(\d+) ", shown, re.M) == list("0123456")


@pytest.mark.long
def test_a_game_with_ones_own_variant_is_resumed_and_reviewed_by_the_commands_shown():
    Path("my_rules.py").write_text(OWN)
    options = ["--rules", "my_rules.py", "--seed", 12, "--save", "g.json"]
    begun = command("play", *options, input="rules\n10d\nlog\n").stdout
    assert "[/bold] Each play" in begun
    assert re.search(r"Jesters 2\n\[red\].*plays 7\n", begun)
    assert begun.replace("\n", "").isprintable()

    refused = command("replay", "g.json")
    assert refused.returncode == 1
    assert re.search("loud.*add --variants", refused.stderr)

    ended = command(*copied_command(begun), "--bots", 1, "--bot", "random").stdout
    reviewed = command(*copied_command(ended), "--games", 2)
    assert (reviewed.stderr, "The chance of winning" in reviewed.stdout) == ("", True)


@pytest.mark.parametrize("place", ["my_rules.py", "../my rules.py"])
@pytest.mark.long
def test_each_worker_knows_ones_own_variant(place):
    need_process_pools()
    Path("here").mkdir()
    Path("here", place).write_text(OWN)
    options = ["--rules", f"{place}:RULES", "--games", 8, "--bot", "random", "--json"]
    done = command("simulate", *options, "--workers", 2, cwd="here")
    assert (done.stderr, sum(json.loads(done.stdout)["defeated"])) == ("", 8)
