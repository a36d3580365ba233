import contextlib
import pickle
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._languages import find
from regicide._parsing import grammar
from regicide._text import Voice
from regicide.variants import Trait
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
langs = st.sampled_from(["en", "es", "fr", "zh"])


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


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("lang", "combo"),
    [("en", "combo"), ("es", "combinación"), ("fr", "combinaison"), ("zh", "连招")],
)
def test_each_term_that_is_printed_for_a_card_or_a_move_is_read(lang, combo):
    voice = Voice(lang)

    def read(text, **position):
        state = rg.position(**{"hands": ["AD 5C 5H QS X1", "2D"], "enemy": "JS", **position})
        return rg.parse_action(text, rg.observe(state, 0), lang=lang)

    for card in (card for card in rg.DECK if card.suit):
        assert rg.parse_cards(rg.describe(card, lang=lang), lang=lang) == (card,)
    companion = re.search("[(（](.+)[)）]", voice.say("rules.companion_value", value=1))[1]
    assert read(companion) == rg.Play("AD")
    assert combo in voice.say("reason.combo_too_high")
    assert read(f"{combo} 5♣ 5♥") == rg.Play("5C 5H")
    for action, position in [
        (rg.Play("AD QS"), {}),
        (rg.PlayJester("X1", 1), {}),
        (rg.Yield(), {}),
        (rg.Discard("5C 5H"), {"phase": "discard"}),
        (rg.FlipJester(), {"hands": ["5C"]}),
    ]:
        facts = {"cards": action.cards, "card": rg.Card.parse("X1"), "next_seat": "P2"}
        for table in ("action", "explain.do"):
            assert (
                read(voice.say(f"{table}.{type(action).__name__}", **facts), **position) == action
            )


PIECES = [
    word
    for code in ("en", "es", "fr", "zh")
    for _, spellings in sorted(grammar.grammar_of(find(code)).spellings.items())
    for word in spellings
]
PIECES += [" "] * 150 + ["jester ", "x1", "x2", "p2", "a ", "0", ",", "-", "'", "\x1b", "Ana"] * 8


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 5)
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
    with pytest.raises(rg.InvalidSetup, match=r"one of en, es, .*not 'xx'"):
        rg.parse_action("yield", lang="xx")
    for call in (
        lambda: rg.parse_action(None),
        lambda: rg.parse_action("yield", rg.new_game()),
        lambda: rg.parse_action("yield", names="Ana"),
        lambda: rg.describe(rg.new_game()),
    ):
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize("text", ["7", "both fives", "jester me"])
def test_out_of_turn_the_question_says_whose_turn_it_is(text):
    view = rg.observe(rg.position(hands=["2D", "5C 5H 7S"], enemy="JS"), 1)
    with pytest.raises(rg.ParseError, match="It is Ana's turn") as error:
        rg.parse_action(text, view, names=["Ana", "Ben"])
    assert "turno de Ana" in rg.describe(error.value, lang="es", names=["Ana", "Ben"])


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize(
    ("enemy", "variants", "right", "wrong"),
    [("KS", [], 14, 12), ("KC", [], 7, 14), ("KS", [Trait(armor=2)], 12, 14)],
)
def test_an_amount_is_checked_by_the_rules_of_this_game(seat, enemy, variants, right, wrong):
    state = rg.position(hands=["7C 10H 10D", "2D"], enemy=enemy, rules=rg.Rules(variants=variants))
    view = rg.observe(state, seat)
    assert rg.parse_action(f"7c for {right} damage", view) == rg.Play("7C")
    with pytest.raises(rg.ParseError, match="the number") as error:
        rg.parse_action(f"7c for {wrong} damage", view)
    assert error.value.choices == ("play 7C",)


@pytest.mark.parametrize("text", ["5c 5h", "both fives", "my 5s", "two fives for 20"])
def test_a_move_that_a_variant_forbids_is_left_for_the_rules_to_refuse(text):
    rules = rg.Rules(variants=[Trait(no_combos=True)])
    state = rg.position(hands=["5C 5H 10D", "2D"], enemy="JS", rules=rules)
    action = rg.parse_action(text, rg.observe(state, 0))
    assert action == rg.Play("5C 5H")
    assert rg.why_illegal(state, action) is rg.Reason.FORBIDDEN


@pytest.mark.parametrize("lang", ["en", "es", "fr", "zh"])
def test_a_whole_deck_can_be_listed(lang):
    cards = tuple(card for card in rg.DECK if card.suit)[::-1]
    text = " ".join(str(card)[:-1] + card.suit.symbol for card in cards)
    assert rg.parse_cards(text, lang=lang) == cards


@pytest.mark.slow
@pytest.mark.parametrize("piece", ["2 ", "a 5, ", "twos ", "2 2s ", "c 7 ", "1. ", "ok ", "7h"])
def test_the_work_is_in_proportion_to_the_length(piece, monkeypatch):
    """Phrases are counted, because a time would depend on the machine."""
    phrases, real = [], grammar._spanning
    monkeypatch.setattr(grammar, "_spanning", lambda *args: phrases.append(1) or real(*args))

    def work(length):
        phrases.clear()
        with contextlib.suppress(rg.ParseError):
            rg.parse_action(piece * (length // len(piece)), VIEWS["play"])
        return len(phrases)

    assert 0 < work(480) <= 5 * work(120)


@pytest.mark.slow
def test_the_parser_is_imported_on_first_use():
    code = "import sys, regicide; print([m for m in sys.modules if '._parsing.' in m])"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"
