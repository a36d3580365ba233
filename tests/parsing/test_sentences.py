"""Whole sentences as players type them. The files of cases say how they are laid out."""

import tomllib
from pathlib import Path

import pytest

import regicide as rg

NAMES = ["Ana", "Ben", "Jack"]


def cases_in(name):
    by_language = tomllib.loads((Path(__file__).parent / name).read_text("utf-8"))
    return [(lang, case) for lang, cases in by_language.items() for case in cases]


def view_of(case):
    if case.get("viewer") == "none":
        return None
    partners = [card for card in ("9D", "9H", "9S") if card not in case["hand"]]
    hands = [case["hand"]] if case.get("solo") else [case["hand"], *partners[:2]]
    phase = "discard" if case.get("pay") else "play"
    state = rg.position(hands=hands, enemy=case.get("enemy", "JS"), phase=phase)
    return rg.observe(state, case.get("viewer", 0))


def outcome(parse, text):
    """What a text means; or else what each of the error's choices means, as a list."""
    try:
        return parse(text)
    except rg.ParseError as error:
        return [parse(choice) for choice in error.choices]


MISREAD = cases_in("misread.toml") + cases_in("not_commands.toml") + cases_in("requests.toml")


@pytest.mark.parametrize(("lang", "case"), MISREAD, ids=[ascii(c["text"]) for _, c in MISREAD])
def test_no_kind_of_sentence_is_misread(lang, case):
    def parse(text):
        if "hand" in case:
            return str(rg.parse_action(text, view_of(case), lang=lang, names=["Ana", "Ben", "Eva"]))
        return " ".join(map(str, rg.parse_cards(text, lang=lang)))

    found = outcome(parse, case["text"])
    if isinstance(found, list):
        assert "means" not in case
    else:
        assert found == case.get("means", case.get("means_or_asks"))


TABLES = cases_in("sentences.toml")


@pytest.mark.parametrize(
    ("lang", "table"), TABLES, ids=[f"{x}-{t.get('hand', 'no view')}" for x, t in TABLES]
)
def test_a_sentence_gives_its_move_or_a_question(lang, table):
    view = view_of(table)

    def parse(text):
        return str(rg.parse_action(text, view, lang=lang, names=NAMES))

    wrong = []
    for expected, texts in table["says"].items():
        for text in texts:
            found = outcome(parse, text)
            if expected == "no move":
                right = found == []
            elif expected.endswith("!?"):
                right = isinstance(found, list) and found[:1] == [expected[:-2]]
            elif expected.endswith("?"):
                right = isinstance(found, list) and expected[:-1] in ["", *found]
            else:
                right = found == expected
            if not right:
                wrong.append(f"{text!r} gives {found}, not {expected}")
    assert not wrong, "\n".join(wrong)
