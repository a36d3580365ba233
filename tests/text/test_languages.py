import html
import inspect
import re
from functools import partial
from pathlib import Path
from typing import get_args

import pytest

import regicide as rg
from regicide import svg
from regicide._language_files import _styles
from regicide._languages import catalog
from regicide._languages.speaker import PLACEHOLDER, Speaker
from tests.core.test_errors import REFUSALS

FOLDER = Path(catalog.__file__).parent
SHIPPED = rg.languages()
SEVEN = rg.Card.parse("7S")


@pytest.fixture
def add(tmp_path, monkeypatch):
    """Adds a language for this test alone."""
    monkeypatch.setattr(catalog, "_added", {})

    def add(content, name="pt.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return rg.add_language(path)

    return add


@pytest.mark.parametrize("code", SHIPPED)
def test_each_shipped_language_is_complete_and_has_no_mistake(code, add):
    assert add((FOLDER / f"{code}.toml").read_bytes(), "xx.toml") == "xx"
    missing = catalog.shipped("en").sentences.keys() - catalog.find("xx").sentences.keys()
    assert not missing, sorted(missing)
    assert catalog.find("xx").table("typed")
    told = [rg.describe(value, lang=code) for value in (*rg.Reason, *rg.Outcome, *rg.Medal)]
    assert len(set(told)) == len(told)


def test_a_file_that_was_written_for_release_1_2_still_opens(add):
    """It has every key, so this fails if a key is dropped or a sentence's placeholders change."""
    add((Path(__file__).parent / "format1/fr-kept.toml").read_bytes())
    assert rg.describe(rg.Play("7S"), lang="pt") == "Jouer le 7 de pique"
    assert rg.parse_action("je joue le 7 de pique", lang="pt") == rg.Play("7S")


def test_each_kind_of_action_and_event_has_a_sentence():
    keys = {f"action.{kind.__name__}" for kind in get_args(rg.Action)}
    keys |= {f"event.{kind.__name__}" for kind in get_args(rg.Event)}
    told = {".".join(key.split(".")[:2]) for key in catalog.shipped("en").sentences}
    assert keys - told == {"event.GameEnded"}  # see "outcome"


def test_a_missing_sentence_is_wholly_english(add):
    add(
        """
        grammar.plurals = []
        suit.spades = "espadas"
        card.name = "{rank} de {suit}"
        picture.tavern = "Taverna"
        """
    )
    state = rg.position(hands=["7S AD"], enemy="JH")
    assert rg.describe(SEVEN, lang="pt") == "7 de espadas"
    for value in (rg.Play("7S"), rg.preview(state, rg.Play("AD 7S")), rg.observe(state, 0)):
        assert rg.describe(value, lang="pt") == rg.describe(value)
    picture = svg.table(rg.observe(state, 0), lang="pt")
    assert all(part in picture for part in (">Taverna<", ">Castle<", 'lang="pt"'))
    assert rg.parse_action("play AD 7S", lang="pt") == rg.Play("AD 7S")


def test_the_grammar_chooses_the_forms(add):
    add(
        """
        [grammar]
        plurals = [[1, 21], [2, 3, 4]]
        genders = { queen = 2 }
        and_before = { "d" = " & " }
        [rank]
        queen = "dama"
        [card]
        name = "{rank} {suit}"
        [event]
        "Drew.several_hidden" = "{seat} {count} {count:kartę|karty|kart}"
        Drew = "{seat} {card:name} {card:m|f}"
        Discarded = "{seat} {cards:name}"
        """,
        "pl.toml",
    )
    told = [rg.describe([rg.Drew(0, None)] * count, lang="pl") for count in (21, 3, 5)]
    assert told == ["P1 21 kartę", "P1 3 karty", "P1 5 kart"]
    draws = [rg.Drew(0, SEVEN), rg.Drew(1, rg.Card.parse("QS"))]
    assert rg.describe(draws, lang="pl") == "P1 7 Spades m P2 dama Spades f"
    assert (
        rg.describe(rg.Discarded(0, rg.CardSet("7S QS")), lang="pl") == "P1 7 Spades & dama Spades"
    )


POLISH = "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"


@pytest.mark.parametrize("rule", [POLISH, f"Plural-Forms: nplurals=3;\n plural=({POLISH});"])
def test_plurals_take_the_expression_of_gettext(rule, add):
    add(f'grammar.plurals = """{rule}"""\npreview.paid = "{{amount:jedną|# karty|# kart}}"')
    speaker = Speaker(catalog.find("pt"))
    told = [speaker.say("preview.paid", amount=n) for n in (1, 1.0, 2, 5, 12, 32, 112, 2.5, "3")]
    assert "/".join(told) == "jedną/jedną/2 karty/5 kart/12 kart/32 karty/112 kart/2.5 kart/3 kart"


def test_the_manual_gives_the_polish_plurals_that_are_tested():
    page = (Path(__file__).parents[2] / "docs/languages.md").read_text("utf-8")
    assert POLISH in html.unescape(page)


def test_a_card_may_have_further_forms(add):
    add(
        """
        grammar.genders = { queen = 2 }
        rank = { queen = "dama", "queen.object" = "damę", jester = "błazen" }
        suit.spades = "pik"
        card = { name = "{rank} {suit}", object = "{card:ten|tę} {name}", short = "{suit}-{rank}" }
        action = { Play = "{cards:object}", Discard = "{cards:short}" }
        """
    )
    add('event.Drew = "{seat} {card:object}"', "pt-BR.toml")
    told = [rg.Play("7S QS"), rg.Discard("QS X1"), rg.Drew(0, SEVEN), rg.CardSet("QS")]
    assert [rg.describe(value, lang="pt-BR") for value in told] == [
        "ten 7 pik and tę damę pik",
        "pik-dama and błazen",
        "P1 ten 7 pik",
        "dama pik",
    ]
    add("")
    assert rg.describe(rg.Drew(0, SEVEN), lang="pt-BR") == "P1 7 of Spades"


def test_a_regional_file_takes_what_it_lacks_from_its_language(add):
    add('action.Yield = "Me planto"\ntyped.yield = "me planto"', "es-MX.toml")
    assert rg.describe(rg.Yield(), lang="es_MX.UTF-8") == "Me planto"
    assert rg.describe(rg.Yield(), lang="es") == "Pasar"
    assert rg.describe(rg.Play("QH"), lang="es_MX") == "Jugar la Reina de corazones"
    assert rg.parse_action("juego el 7 de copas", lang="es_MX") == rg.Play("7H")
    assert rg.parse_action("me planto", lang="es_MX") == rg.Yield()


def test_a_regional_file_may_be_added_before_its_language(add):
    add('action.Yield = "Passar a vez"', "pt-BR.toml")
    assert rg.describe(rg.FlipJester(), lang="pt-BR") == "Flip a Jester"
    add('action.FlipJester = "Virar"\ngrammar.direction = "rtl"')
    told = [rg.describe(a, lang="pt-BR") for a in (rg.Yield(), rg.FlipJester(), rg.Play("AD"))]
    assert told == ["Passar a vez", "Virar", "Play the Ace of Diamonds"]
    assert Speaker(catalog.find("pt-BR")).is_right_to_left
    assert not Speaker().is_right_to_left


@pytest.mark.parametrize("name", ["zh_TW", "zh-Hant", "zh-HK", "zh-Hant-TW"])
def test_a_chinese_region_and_its_script_find_the_same_file(name, add):
    add('action.Yield = "跳過"', f"{name}.toml")
    for tag in ("zh_TW.UTF-8", "zh-Hant", "zh-Hant-HK", "zh-MO"):
        assert rg.languages(tag) == (name,)
        assert rg.describe(rg.Play("7S"), lang=tag) == "打出黑桃7"
    assert rg.languages("zh, zh_CN, zh-Hans, zh-Hans-TW") == ("zh",)


def test_french_says_vous():
    sentences = " ".join(catalog.shipped("fr").sentences.values())
    assert not re.findall(r"(?i)\b(?:tu|toi|ton|ta|tes|écris|voulais)\b", sentences)


def test_each_style_that_is_accepted_can_be_said(add):
    """Every fact of every sentence is written in its most demanding style, and given forms."""
    lines = []
    for key, english in catalog.shipped("en").sentences.items():
        found = PLACEHOLDER.findall(english)
        parts = [key]
        for fact in dict(found):
            [style, *_] = _styles(key, fact, {style for name, style in found if name == fact}, [])
            parts += [f"{{{fact}:{style}}}", f"{{{fact}:a|b}}"]
        lines.append(f'"{key}" = "{" ".join(parts)}"')
    add("\n".join(lines))
    state = rg.position(hands=["5C 5H X1", "2D"], enemy="JS", discard="3C", table=["2S"])
    view = rg.observe(state, 0)
    values = [view, state.rules, *rg.apply_with_events(state, rg.Play("5H"))[1]]
    attempts = [partial(rg.preview, state, action) for state, action, *_ in REFUSALS]
    attempts += [partial(rg.parse_action, t, view, lang="pt") for t in ("5", "5C 5C", "X1", "5C?")]
    attempts += [partial(rg.parse_cards, "5", lang="pt"), partial(rg.CardSet, "5C 5C")]
    for attempt in attempts:
        with pytest.raises(rg.RegicideError) as refused:
            attempt()
        values.append(refused.value)
    for value in values:
        assert rg.describe(value, lang="pt", full=True) != rg.describe(value, full=True)
    assert "picture.tavern" in svg.table(view, lang="pt")


def test_a_tag_finds_the_nearest_language(add):
    assert add('action.Yield = "Passar a vez"', "pt-BR.toml") == "pt-BR"
    assert rg.languages() == tuple(sorted([*SHIPPED, "pt-BR"]))
    assert rg.languages("pt_BR.UTF-8") == rg.languages("PT-br") == rg.languages("pt") == ("pt-BR",)
    add('action.Yield = "Passar"')
    told = [rg.describe(rg.Yield(), lang=tag) for tag in ("pt-BR-x", "pt", "pt-PT", "zh-Hans-CN")]
    assert told == ["Passar a vez", "Passar", "Passar", "跳过"]


def test_a_file_replaces_a_language_only_if_it_is_sound(add):
    add('action.Yield = "Me planto"', "es.toml")
    with pytest.raises(rg.FormatError):
        add('action.Yield = "Paso"\naction.Fold = "No"', "es.toml")
    assert rg.describe(rg.Yield(), lang="es") == "Me planto"
    assert rg.languages() == SHIPPED


def test_a_file_from_a_windows_editor_reads_the_same(add):
    text = '[action]\r\nYield = """\r\nNão \\\r\n  jogar"""\r\nFlipJester = """a\r\nb"""\r\n'
    assert add(text.encode("utf-8-sig"), "PT.TOML") == "PT"
    assert rg.describe(rg.Yield(), lang="pt") == "Não jogar"
    assert rg.describe(rg.FlipJester(), lang="pt") == "a\nb"


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ('action.Yeild = "x"', "action.Yeild: there is no such key (did you mean action.Yield?)"),
        ('Yield = "x"', "Yield: there is no such key"),
        ("action.Yield = 3", "action.Yield: must be text"),
        ('action.Yield = " "', "action.Yield: is empty"),
        ('action.Yield = "\\u001b[2J"', "action.Yield: has the control character"),
        ('action.Yield = "{cards}"', "action.Yield: {cards} is not known here"),
        ('action.Play = "Jogar {cartas}"', "this sentence takes {cards}"),
        ('action.Play = "Jogar"', "action.Play: the placeholder {cards} is missing"),
        ('preview.drawn = "{count:carta|cartas}"', "the placeholder {count} is missing"),
        ('action.Play = "{cards.__class__}"', "action.Play: '{cards.__class__}' is not a place"),
        ('action.Play = "{cards[0]}"', "'{cards[0]}' is not a placeholder"),
        ('action.Play = "{cards!r}"', "'{cards!r}' is not a placeholder"),
        ('action.Play = "{cards:{cards}}"', "is not a placeholder"),
        ('action.Play = "{cards"', "'{cards' is not a placeholder"),
        ('action.Play = "{cards:>999999999}"', "write {cards:name} or {cards:the} or {cards}"),
        ('preview.paid = "{amount:the}"', "preview.paid: '{amount:the}' cannot be used here"),
        ('card.the = "{card:the}"', "card.the: '{card:the}' cannot be used here"),
        (f'card.the = "{"{name}" * 4}"', "card.the: {name} may be used at most 3 times"),
        (f'rank.ace = "{"a" * 5001}"', "rank.ace: may have at most 5,000 characters"),
        ("grammar = 1", "grammar: must be a table"),
        ("grammar.plurals = [1]", "grammar.plurals: must be a list of lists"),
        ('grammar.plurals = "n ="', "grammar.plurals: is not an expression of gettext"),
        ('grammar.plurals = "exit()"', "grammar.plurals: is not an expression of gettext"),
        ('grammar.plurals = "1 / n"', "grammar.plurals: is not an expression of gettext"),
        ('grammar.plurals = "n - 1"', "grammar.plurals: gives a form below 0"),
        ('grammar.direction = "right"', 'grammar.direction: must be "ltr"'),
        ('card.nmae = "{rank}"', "card.nmae: there is no such key (did you mean card.name?)"),
        ('card.object = "{card:object}"', "card.object: '{card:object}' cannot be used here"),
        ('action.Play = "{cards:object}"', "action.Play: '{cards:object}' cannot be used here"),
        ('rank."ace.object" = "Asa"', "rank.ace.object: there is no such key"),
        ('preview.paid = "{amount:a|####}"', "{amount} may be used at most 3 times"),
        ("grammar.plural = []", "(did you mean grammar.plurals?)"),
        ("grammar.genders = 2", "grammar.genders: must be a table"),
        ("grammar.genders.dama = 2", "grammar.genders.dama: there is no such key"),
        ("grammar.genders.queen = 0", "grammar.genders.queen: must be the number of a form"),
        ("grammar.or_before.o = 1", "grammar.or_before.o: must be text"),
        ("[action]\nYield = “Passar”", "(at line 2, column 9): 'Yield = “Passar”'"),
        ("a = " + "[" * 5000, "pt.toml: "),
        ('action.Yield = "Não"'.encode("cp1252"), "not in UTF-8"),
        ('action.Yield = "Não"'.encode("utf-16"), "not in UTF-8"),
        ("#" * 500_001, "at most 500,000 bytes"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_mistake_is_refused_with_its_key_and_cause(content, told, add):
    with pytest.raises(rg.FormatError, match=re.escape(told)):
        add(content)
    assert rg.languages() == SHIPPED


@pytest.mark.parametrize("name", ["pt.toml.txt", "pt", "my language.toml", "pt (1).toml", ".toml"])
def test_the_file_is_named_by_its_code(name, add):
    with pytest.raises(rg.FormatError, match=r"like pt\.toml"):
        add("", name)


@pytest.mark.parametrize("code", ["portugues", "my_language", "x", "a-b-c-d-e-f-g-h-i-j-2"])
def test_the_code_need_not_be_a_standard_one(code, add):
    assert add('action.Yield = "Passar"', f"{code}.toml") == code
    assert rg.describe(rg.Yield(), lang=code) == "Passar"


def test_help_shows_a_short_signature():
    assert "value: 'Describable'" in str(inspect.signature(rg.describe))
