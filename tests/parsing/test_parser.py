import pickle
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._languages import find
from regicide._parsing.grammar import grammar_of
from tests.helpers import any_action

FILES = [
    tomllib.loads((Path(__file__).parent / name).read_text("utf-8"))
    for name in ("typed.toml", "typed_more.toml")
]
VIEWS = {
    name: rg.observe(rg.position(**arguments), 0)
    for file in FILES
    for name, arguments in file["positions"].items()
}
CASES = [(lang, case) for file in FILES for lang, cases in file["cases"].items() for case in cases]
langs = st.sampled_from(["en", "es"])


@pytest.mark.parametrize(("lang", "case"), CASES, ids=[f"{x}-{c['text']!a}" for x, c in CASES])
def test_what_people_type(lang, case):
    def parse():
        view = VIEWS[case["at"]] if "at" in case else None
        return rg.parse_action(case["text"], view, lang=lang, names=case.get("names"))

    if "means" in case:
        assert str(parse()) == case["means"]
    else:
        with pytest.raises(rg.ParseError) as error:
            parse()
        assert [piece for piece in case["error"] if piece not in str(error.value)] == []


@given(testing.states(), langs, st.data())
def test_the_notation_and_the_description_of_an_action_are_read_back(state, lang, data):
    view = rg.observe(state, state.turn)
    arbitrary = data.draw(any_action(view.hand))
    if str(arbitrary) not in ("play", "discard", "play X1", "play X2"):
        assert rg.parse_action(str(arbitrary), lang=lang) == arbitrary
        assert rg.parse_action(str(arbitrary), view, lang=lang) == arbitrary
    names = ["Ana María", "Jack", "O'Neil", "Rey"]
    for action in rg.legal_actions(view)[-20:]:
        assert rg.parse_action(str(action), view, lang=lang) == action
        words = rg.describe(action, lang=lang, names=names)
        read = rg.parse_action(words, view, lang=lang, names=names)
        assert read == action or rg.CardSet("X1 X2") <= view.hand
        assert rg.describe(read, lang=lang, names=names) == words


PIECES = [word for code in rg.languages() for word in sorted(grammar_of(find(code)).spellings)]
PIECES += [" "] * 150 + ["jester ", "x1", "x2", "p2", "a ", "0", ",", "-", "'", "\x1b", "Ana"] * 8


@settings(max_examples=settings().max_examples * 8)
@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=9).map("".join)
    | st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join),
    st.sampled_from([None, *VIEWS.values(), rg.observe(rg.new_game(2, seed=0), None)]),
    langs,
    st.none() | st.lists(st.text(max_size=5) | st.sampled_from(PIECES), max_size=4),
)  # fmt: skip
def test_any_text_gives_an_action_or_a_parse_error(text, view, lang, names):
    for parse, kind in [
        (lambda text: rg.parse_action(text, view, lang=lang, names=names), rg.Action),
        (lambda text: rg.parse_cards(text, lang=lang), tuple),
    ]:
        try:
            result = parse(text)
        except rg.ParseError as error:
            result = pickle.loads(pickle.dumps(error))
        if isinstance(result, rg.ParseError):
            assert rg.describe(result, lang=lang) == str(result)
            assert rg.describe(result, lang="en") != rg.describe(result, lang="es")
            assert str(result).replace("\u200c", "").replace("\u200d", "").isprintable()
            assert len({parse(choice) for choice in result.choices}) == len(result.choices)
        else:
            assert isinstance(result, kind)


def test_text_over_the_limit_is_refused():
    assert rg.parse_action("yield".ljust(500)) == rg.Yield()
    for parse in (rg.parse_action, rg.parse_cards):
        with pytest.raises(rg.ParseError, match="500 characters"):
            parse("7s " * 10**6)


def test_cards_come_in_the_order_typed():
    def read(text, **options):
        return " ".join(map(str, rg.parse_cards(text, **options)))

    assert read("ks, 2♥ and the ace of clubs x2 ks") == "KS 2H AC X2 KS"
    assert read("rey de picas, 2co y 3t", lang="es-MX") == "KS 2H 3C"
    assert read(" ") == ""
    assert read("🂡🂺🃋🃝🃞") == "AS 10H JD QC KC"
    assert read("1. AH 2. 2S") == read("next card: ah - 2s, thanks") == "AH 2S"
    assert read("adqs") == "AD QS"
    assert read("2 d oros", lang="es") == "2D"


GAPS = ["?", "_", "*", "...", "--", "x", "xx", "[]", "(?)", ".", "!", "#", ", ,", ", -,", "🂠"]


@pytest.mark.parametrize(
    "text",
    [
        *("7", "jester", "play 7s", "7s p2", "2 aces", "a heart", "1 AH", "twos " * 100),
        *("has", "ha", "haha", "cash", "sad", "acts", "dace", "AH 2S ?", "* AH", "AH 2S ..."),
        *(f"AH {gap} 2S" for gap in GAPS),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_list_with_anything_but_clear_cards_is_refused(text):
    with pytest.raises(rg.ParseError):
        rg.parse_cards(text)


@pytest.mark.parametrize(
    ("text", "lang", "choices"),
    [
        ("7", "en", ("play 7C", "play 7H")),
        ("7c", "es", ("jugar el 7 de tréboles", "jugar el 7 de corazones")),
        ("7 of harts", "en", ("play 7H",)),
        ("¿paso?", "es", ("pasar",)),
        ("7h or 7c", "en", ()),
    ],
)
def test_the_choices_are_whole_moves_in_the_language_typed(text, lang, choices):
    with pytest.raises(rg.ParseError) as error:
        rg.parse_action(text, VIEWS["play"], lang=lang)
    assert error.value.choices == choices


def test_a_choice_is_clear_whatever_the_players_are_called():
    view, names = VIEWS["jester"], ["P2", "P1", "jugar", "X2"]
    with pytest.raises(rg.ParseError) as error:
        rg.parse_action("bromista", view, lang="es", names=names)
    moves = [rg.parse_action(text, view, lang="es", names=names) for text in error.value.choices]
    assert moves == [rg.PlayJester("X2", seat) for seat in range(4)]


def test_bad_arguments():
    with pytest.raises(rg.InvalidSetup, match="one of en, es, not 'fr'"):
        rg.parse_action("yield", lang="fr")
    for call in (
        lambda: rg.parse_action(None),
        lambda: rg.parse_action("yield", rg.new_game()),
        lambda: rg.parse_action("yield", names="Ana"),
        lambda: rg.describe(rg.new_game()),
    ):
        with pytest.raises(TypeError):
            call()
