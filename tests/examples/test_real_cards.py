"""examples/real_cards.py when people mistype, stop, or give odd options."""

import json
import re
import string
import sys
from pathlib import Path

import pytest

from tests.examples.real_table import converse, program
from tests.helpers import ROOT, run

SOLO = ["jc", "2c 3c 4c 5c 6c 7c 8c 9s"]
TABLE = ["--names", "Ana", "Ben", "Eva"]
FILE = Path("regicide-data", "real-cards-1.json")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def saved(path=FILE):
    return json.loads(path.read_text("utf-8"))["entries"]


def check(options, *exchanges):
    """Type each line, and find its piece of text in the answer."""
    screens = converse(options, [line for line, _ in exchanges])
    for (line, piece), screen in zip(exchanges, screens[1:], strict=True):
        assert piece in screen, line


@pytest.mark.slow
@pytest.mark.parametrize(("options", "advice"), [([], "Advice: "), (["--lang", "es"], "Consejo: ")])
def test_the_command_line_of_1_0_still_advises_a_solo_player(options, advice):
    script = ROOT / "examples" / "real_cards.py"
    done = run(sys.executable, script, *options, input="j♣\n2♣ 3d 4h 5s\n6♣ 7d 8h 9s\n\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert advice in done.stdout
    assert len(saved()) == 4


def test_a_mistyped_card_is_refused_or_corrected():
    check(
        [],
        ("undo", "nothing to undo"),
        ("qs", "QS is still in the Castle"),
        ("jx", "'jx'"),
        ("jh", "(8 to go)"),
        ("undo", "Taken back: Jack of Hearts"),
        ("jc", "(8 to go)"),
        ("2c 2c", "2C is named twice"),
        ("2c 3c 4c 5c 6c 7c 8c 9s 10c", "more cards than came up"),
        ("2c joker", "the Tavern has no Jester"),
        ("2c 3c 4c 5c 6c 7c 8c 9s", "Advice: "),
        ("9s", "11 of 20 health and an attack of 1. It is immune to Clubs. Shield: 9."),
        ("fix 2c 2d", "Your hand: 2 of Diamonds, 3 of Clubs"),
        ("fix 3c 4c", "Nothing was changed"),
        ("fix kd kh", "Name a card that you have typed"),
        ("fix 9s", "Name a card that you have typed"),
        ("fix 9s 9d", "> Draw 1 card."),
        ("fix jc js", "(1 to go)"),
        ("help", "'fix 7s 7h'"),
    )
    assert saved() == ["shown JS", "shown 2D 3C 4C 5C 6C 7C 8C 9D", "play 9D"]


def test_a_partners_earlier_card_is_corrected_when_the_real_one_turns_up():
    check(
        TABLE,
        ("jh", "What does Ana play?"),
        ("7s", "What does Ana discard?"),
        ("10c 9c 2c", "Pays 21."),
        ("7s", "7S is on the table"),
        ("10c", "10C is in the discard pile"),
        (
            "fix 7s 8s",
            "Corrected to: Play the 8 of Spades.\n\nThe enemy is the Jack of Hearts, with 12",
        ),
        ("7s", "Ben: Play the 7 of Spades."),
    )


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize(
    "text", ["7", "seven", "siete", "jester", "bromista", "Ana plays jester", "Ana: joker", "🃏"]
)
def test_a_partners_move_is_never_completed_from_our_hand_or_by_a_guess(text, lang):
    options = [*TABLE, "--seat", "Ben", "--lang", lang]
    screens = converse(options, ["js", "7h 2d 3d 4d 5d 6d", text])
    assert saved() == ["shown JS", "shown 2D 3D 4D 5D 6D 7H"]
    assert screens[-1].endswith(program.WORDS[lang]["ask_partner_play"].format(name="Ana"))
    assert "Ben" not in screens[-1]


def test_a_move_may_say_who_made_it():
    check(
        TABLE,
        ("jh", "Ana"),
        ("Ben plays 10s", "It is Ana's turn."),
        ("Ana plays the joker", "Say who goes next"),
        ("ana: jester Eva", "Ana: Play the Jester, and Eva goes next."),
        ("jester Ben", "X1 is on the table"),
        ("Eva plays 10s", "Eva: Play the 10 of Spades."),
    )


def test_a_partial_heal_asks_nothing_and_lists_no_discard():
    typed = ["jc", "2s", "5c 6c 7c", "2h"]
    screen = converse(TABLE, typed)[-1]
    assert "put 2 cards from it under the Tavern" in screen
    assert "the discard pile 1." in screen
    assert not re.search("[567] of Clubs", screen)


def test_the_end_can_be_taken_back():
    check(
        TABLE,
        ("jh", "Ana"),
        ("lost", "nothing to pay"),
        ("yield", "What does Ana discard?"),
        ("10c 10d 10h 10s 9c", "Ben"),
        ("yield", "Ben"),
        ("9d 9h", "Eva"),
        ("2c", "Eva"),
        ("8c 8d", "Ana"),
        ("yield", "Ana"),
    )
    check(
        ["--resume"],
        ("7c", "The game is over."),
        ("undo", "What does Ana play?"),
    )


def test_the_score_keeper_takes_only_plays():
    check(
        ["--use", "score"],
        ("5", "How many people play"),
        ("3", "Which is it?"),
        ("qs", "one of these: Jack of Clubs"),
        ("js", "20 of 20 health"),
        ("discard 7s", "Type only the cards that are played"),
        ("yield", "Type only the cards that are played"),
        ("7", "What is played?"),
        ("kh", "Still in the Castle: King of Hearts"),
        ("7s 8s", "must be of one number"),
        ("6s", "A Jester would free a shield of 6."),
        ("6s", "6S is on the table"),
        ("jester", "Shield: 6."),
        ("jester", "there cannot be a Jester there"),
        ("fix 6s 10s", "an attack of 0"),
        ("10h", "Exact damage"),
        ("js", "one of these: Jack of Clubs, Jack of Diamonds and Jack of Hearts."),
    )
    assert saved() == ["shown JS", "play 10S", "play X1", "play 10H"]


def test_a_solo_jester_is_a_flip_and_leaves_the_immunity():
    converse(["--use", "score", "--players", 1], ["js", "jester"])
    assert saved() == ["shown JS"]
    assert "> Draw 8 cards." in converse([], [*SOLO, "jester"])[-1]


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        (["--lang", "es"], ["jt", "2t 3t 4t 5t 6t 7t 8t 9d", "9d", "2p", "voltear"]),
        ([*TABLE, "--use", "score", "--rules", "simplified"], ["js", "ad 6s", "jester", "lost"]),
        ([*TABLE, "--seat", "2"], ["js", "2c 3c 4c", "5c 6c jester", "yield", "10c", "jester eva"]),
    ],
)
def test_a_stopped_game_goes_on_from_any_entry(options, typed):
    whole = converse([*options, "--save", "whole.json"], typed)
    converse(options, typed[:1])
    for line, screen in zip(typed[1:], whole[2:], strict=True):
        assert converse(["--resume"], [line])[1] == screen
    assert len(saved()) == len(typed)
    assert FILE.read_bytes() == Path("whole.json").read_bytes()


def test_a_file_of_format_1_still_opens():
    path = ROOT / "tests" / "examples" / "real_cards_data1" / "advice.json"
    screen = converse(["--resume", path, "--save", "copy.json", "--lang", "en"], [])[0]
    assert "Jack of Spades, with 14 of 20 health and an attack of 4" in screen
    assert "must not be read out" in screen
    assert screen.endswith("What does Inés play? ")


def test_a_new_game_never_overwrites_a_stopped_one():
    converse([], ["jc"])
    converse([], ["jh"])
    assert saved() == ["shown JC"]
    assert "Jack of Hearts" in converse(["--resume"], [])[0]
    with pytest.raises(SystemExit, match="already exists"):
        converse(["--save", FILE], ["js"])


def test_the_game_goes_on_if_it_cannot_be_saved():
    Path("regicide-data").write_text("a file is in the way")
    screen = converse([], SOLO)[-1]
    assert "could not be saved" in screen
    assert "Advice: " in screen


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(encoding):
    screen = converse(["--names", "Inés 👩\u200d🚀", "Ben"], ["jc"])[-1]
    FILE.write_text(FILE.read_text("utf-8"), encoding, newline="\r\n")
    assert converse(["--resume"], [])[0].endswith(screen)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("]\n}", "", "not JSON at line"),
        ('"format": 1', '"format": 2', "'format' is missing or wrong"),
        ('"seat": 0', '"seat": true', "'seat' is missing or wrong"),
        ('"seat": 0', '"seat": 3', "which player"),
        ('"rulebook"', "[]", "'rules' is missing or wrong"),
        ('"P1"', '"\\u001b[2J"', "printable"),
        ("shown JC", "shown KC", "entry 1 does not fit. KC is still in the Castle"),
        ("shown JC", "play 2C", "entry 1 does not fit"),
        pytest.param("{", " " * 1_000_000 + "{", "more than 1000000 bytes", id="large"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(old, new, message):
    converse([], SOLO)
    damaged = FILE.read_text("utf-8").replace(old, new)
    FILE.write_text(damaged, "utf-8")
    with pytest.raises(SystemExit, match=message):
        converse(["--resume"], ["9s"])
    assert FILE.read_text("utf-8") == damaged


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--resume", "no saved game"),
        ("--resume nowhere.json", "Cannot open nowhere.json"),
        ("--resume --players 2", "keeps its players"),
        ("--names Ana ana", "different name"),
        ("--names a,b,c,d,e", "1 to 4 players"),
        ("--names Ana Ben --players 3", "--names has 2"),
        ("--players 2 --use advice", "which player to advise"),
        ("--players 2 --seat 3 --lang es", "Los jugadores son P1, P2"),
        ("--players 2 --seat 1 --use score", "only with --use advice"),
    ],
)
def test_options_that_do_not_fit_are_explained(options, message):
    with pytest.raises(SystemExit, match=message):
        converse(options.split(), [])


@pytest.mark.parametrize("lang", program.WORDS)
def test_each_language_has_all_the_words(lang):
    def blanks(words):
        parse = string.Formatter().parse
        return {key: {part[1] for part in parse(text)} - {None} for key, text in words.items()}

    assert blanks(program.WORDS[lang]) == blanks(program.WORDS["en"])
    shown = [text for key, text in program.WORDS[lang].items() if not key.endswith("_pattern")]
    assert not re.search("rendirse|comodín", " ".join(shown).lower())
