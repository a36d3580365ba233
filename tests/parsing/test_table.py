"""The `[typed]` table of a language that a user adds, and the shapes that use its words."""

import re

import pytest

import regicide as rg
from regicide._languages import catalog
from regicide._parsing import grammar, shapes, table

VIEW = rg.observe(rg.position(hands=["AD 7S QH X1", "2D"], enemy="JS"), 0)


@pytest.fixture
def add(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "_added", {})

    def add(typed):
        (tmp_path / "pt.toml").write_text("[typed]\n" + typed, encoding="utf-8")
        return rg.add_language(tmp_path / "pt.toml")

    return add


def read(text):
    return str(rg.parse_action(text, VIEW, lang="pt"))


def test_the_notation_needs_no_words(add):
    add("")
    assert [read(text) for text in ("7♠ + ad", "Discard qh", "YIELD", "x1 p2")] == [
        "play AD 7S",
        "discard QH",
        "yield",
        "play X1 P2",
    ]


def test_no_word_can_take_over_the_notation(add):
    add('discard = "play"\nyield = "flip"\nflip = "yield"\nsuits = ["s", "h", "d", "c"]')
    for action in [*rg.legal_actions(VIEW), rg.FlipJester(), rg.Discard("7S")]:
        assert read(str(action)) == str(action)


def test_a_few_words_are_enough(add):
    add(
        'suits = ["paus", "ouros", "copas", "espadas"]\nof = "de"\nthe = "o | a"\nand = "e"\n'
        'play = "[eu] (jogo | ataco {enemy} com)"\nyield = "passo [a vez]"'
    )
    assert read("Eu jogo o 7 de espadas e Q de copas") == "play 7S QH"
    assert read("ataco o J com o 7") == "play 7S"
    assert read("passo a vez") == "yield"
    with pytest.raises(rg.ParseError) as error:
        read("tenho o 7")
    assert error.value.choices == ("play 7S",)
    add('yield = "pulo"')
    assert read("pulo") == "yield"


@pytest.mark.parametrize(
    ("word", "same", "other"),
    [
        ("ลง", ["ลง"], ["ลิง", "ลุง"]),
        ("เล่น", ["เล่น"], ["เลน"]),
        ("खेलो", ["खेलो"], ["खोलो", "खलो"]),
        ("だす", ["だす", "た\u3099す"], ["たす"]),
        ("бей", ["БЕЙ"], ["беи"]),
        ("пойдёт", ["пойдет", "ПОЙДЁТ"], []),
        ("ألعب", ["العب", "أَلْعَب"], []),
        ("שחק", ["שַׂחֵק"], []),
        ("kız", ["KIZ", "kiz"], []),
        ("çık", ["ÇIK", "cik"], []),
        ("indir", ["İNDİR"], ["ındır"]),
        ("wyłóż", ["wyloz", "wyłoz", "WYŁÓŻ"], ["wyłóź"]),
        ("đánh", ["danh", "ĐÁNH", "đanh"], ["dành"]),
        ("παίξε", ["ΠΑΙΞΕ", "παιξε"], []),
        ("stoße", ["STOSSE", "stoße"], []),
    ],
    ids=ascii,
)
def test_only_what_typists_leave_out_may_be_left_out(add, word, same, other):
    add(f'play = "{word}"')
    assert {read(f"{text} 7") for text in same} == {"play 7S"}
    for text in other:
        with pytest.raises(rg.ParseError):
            read(f"{text} 7")


@pytest.mark.parametrize(
    ("word", "typed"), [("wyłóż", "wylozz"), ("stoße", "stose"), ("खेलो", "खेलोो")]
)
def test_a_suggestion_is_spelled_as_in_the_file(add, word, typed):
    add(f'play = "{word}"')
    with pytest.raises(rg.ParseError, match=f"Did you mean '{word}'"):
        read(f"{typed} 7")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ('plya = "jogo"', "typed.plya: there is no such key (did you mean typed.play?)"),
        ('play.now = "jogo"', "typed.play.now: there is no such key"),
        ('play = ["jogo"]', "typed.play: must be text"),
        ('play = "(jogo | joga"', "typed.play: lacks a closing ')'"),
        ('play = "jogo]"', "typed.play: has a ']'"),
        ('play = "jogo {"', "typed.play: has a '{'"),
        ('play = "jogo {}"', "typed.play: cannot use '{}'"),
        ('play = "jogo {cards}"', "typed.play: cannot use '{cards}'"),
        ('the = "{the} o"', "typed.the: cannot use '{the}': it takes only words"),
        ('play = "jogo |"', "typed.play: has an alternative with no word"),
        ('use = "[uso] <mostly_play>"', "typed.use: has an alternative with no word"),
        ('play = "\\u200b"', "typed.play: has an alternative with no word"),
        ('play = "jogo, joga, jogar"', "typed.play: has a comma"),
        (f'play = "{"(a|b) " * 19}"', "typed.play: stands for more than 2,000 phrases"),
        (f'play = "{"jogo " * 30}"', "typed.play: has a phrase of over 20 words"),
        (f'play = "{"(" * 5000}"', "typed.play: has too many brackets"),
        ('suits = "paus"', "typed.suits: must be a list"),
        ('suits = ["paus", "ouros", "copas"]', "typed.suits: must have 4 entries, not 3"),
        ('suits = ["paus", 2, "", ""]', "typed.suits: entry 2 must be text"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_mistake_is_refused_with_its_key_and_its_cause(add, typed, message):
    with pytest.raises(rg.FormatError, match=re.escape(message)):
        add(typed)
    assert "pt" not in rg.languages()


def test_english_has_every_key_and_every_placeholder_stands_for_something():
    english = catalog.shipped("en")
    assert english.table("typed").keys() == {*table.LISTS, *table.PATTERNS}
    words = grammar.grammar_of(english)
    example = words.split("7 7s 2 jack 2x x2 p2 hearts red sevens a two", ())
    found = {kind.strip("{}") for here in words.chart(example, []) for kind in here}
    used = re.findall(r"\{[!&]?(\w+)}", f"{shapes.SHAPES} {table.PATTERNS}")
    assert set(used) <= {*found, "name", "offer", *shapes.SHAPES, *table.PATTERNS}
