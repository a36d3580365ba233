import re

import pytest
from hypothesis import given

import regicide as rg
from regicide import testing
from regicide._languages import codes
from tests.core.test_errors import REFUSALS
from tests.helpers import seats_of, steps

C = rg.Card.parse


@pytest.mark.slow
@given(testing.games())
def test_all_that_happens_in_a_game_has_a_sentence_in_each_language(game):
    values = {game.state.rules, *(rg.observe(game.state, seat) for seat in seats_of(game.state))}
    for before, move, _ in steps(game):
        values |= {move.action, *move.events, *rg.redact(move.events, None)}
        values |= {rg.preview(before, move.action), before.enemy, rg.redact(move.events, 0)}
    for value in values:
        texts = [rg.describe(value, lang=lang) for lang in codes()]
        assert texts[0] not in texts[1:]
        assert not any(flaw in text for text in texts for flaw in ("{", "None", "  ", "<"))


@pytest.mark.parametrize(("state", "action"), [refusal[:2] for refusal in REFUSALS])
@pytest.mark.parametrize("lang", sorted(set(codes()) - {"en"}))
def test_a_refusal_has_its_numbers_in_each_language(state, action, lang):
    with pytest.raises(rg.IllegalAction) as refused:
        rg.preview(state, action)
    english, other = rg.describe(refused.value), rg.describe(refused.value, lang=lang)
    assert english == str(refused.value) != other
    numbers = r"(?<!X)\d+"
    assert re.findall(numbers, english) == re.findall(numbers, other)


def seen(hand, action, **position):
    return rg.preview(rg.position(hands=hand, enemy="JS", **position), action)


@pytest.mark.parametrize(
    ("value", "english", "spanish"),
    [
        (C("QH"), "Queen of Hearts", "Reina de corazones"),
        (rg.Suit.CLUBS, "Clubs", "tréboles"),
        (rg.Rank.QUEEN, "Queen", "Reina"),
        (rg.Rank.SEVEN, "7", "7"),
        ((), "", ""),
        (
            [
                rg.Drew(0, C("2C")),
                rg.Drew(1, None),
                rg.Drew(0, C("JD")),
                rg.Drew(1, None),
                rg.Drew(2, None),
                rg.Yielded(2),
                rg.Drew(2, None),
            ],
            "P1 draws the 2 of Clubs and the Jack of Diamonds. P2 draws 2 cards."
            " P3 draws a card. P3 yields. P3 draws a card.",
            "P1 roba el 2 de tréboles y la Jota de diamantes. P2 roba 2 cartas."
            " P3 roba una carta. P3 pasa. P3 roba una carta.",
        ),
        (
            rg.enemy_after("JS", "4S"),
            "The enemy is the Jack of Spades, with 16 of 20 health and an attack of 10."
            " It is immune to Spades. A Jester would free a shield of 4.",
            "El enemigo es la Jota de picas, con 16 de vida (de 20) y 10 de ataque."
            " Es inmune a picas. Un bromista liberaría un escudo de 4.",
        ),
        (
            rg.enemy_after("JS", "AC 10H"),
            "The Jack of Spades is defeated.",
            "La Jota de picas cae derrotada.",
        ),
        (
            seen(["X1", "2C"], rg.PlayJester("X1", 1)),
            "Ends the enemy's immunity.",
            "Quita la inmunidad al enemigo.",
        ),
        (seen(["QC", "2C"], rg.Discard("QC"), phase="discard"), "Pays 15.", "Paga 15."),
        (
            seen(["2C"], rg.FlipJester(), tavern="", flips_left=1),
            "Discards your whole hand. Draws 0 cards. Loses the game.",
            "Descarta toda tu mano. Roba 0 cartas. Pierde la partida.",
        ),
        (
            seen(["QC 2C"], rg.Yield(), rules=rg.SIMPLIFIED),
            "Leaves 10 to pay.",
            "Quedan 10 por pagar.",
        ),
        (
            seen(["2C 10C"], rg.Play("2C"), flips_left=0),
            "Deals 4 damage. Leaves 10 to pay. The game is then certain to be lost.",
            "Hace 4 de daño. Quedan 10 por pagar. Después, la derrota es segura.",
        ),
        (rg.FormatError("no {good}"), "no {good}", "no {good}"),
        (rg.ParseError("no {good}"), "no {good}", "no {good}"),
        (rg.CardSet(""), "no cards", "ninguna carta"),
        (
            rg.Play("JC AD"),
            "Play the Ace of Diamonds and the Jack of Clubs",
            "Jugar el As de diamantes y la Jota de tréboles",
        ),
        (
            rg.EnemyDefeated(C("QS"), False),
            "The Queen of Spades is defeated.",
            "La Reina de picas cae derrotada.",
        ),
        (
            rg.EnemyDefeated(C("KS"), False),
            "The King of Spades is defeated.",
            "El Rey de picas cae derrotado.",
        ),
        (rg.Drew(1, None), "P2 draws a card.", "P2 roba una carta."),
        (
            seen(["AD"], rg.Play("AD")),
            "Deals 1 damage. Draws 1 card. Leaves 10 to pay.",
            "Hace 1 de daño. Roba 1 carta. Quedan 10 por pagar.",
        ),
        (
            seen(["2D 2H", ""], rg.Play("2D 2H"), damage=16, discard="5C 6C"),
            "Deals 4 damage. Heals 2 cards. P1 draws 2 and P2 draws 2. Defeats the enemy exactly.",
            "Hace 4 de daño. Cura 2 cartas. P1 roba 2 y P2 roba 2."
            " Derrota al enemigo con el daño exacto.",
        ),
    ],
)
def test_plurals_and_genders(value, english, spanish):
    assert (rg.describe(value), rg.describe(value, lang="es")) == (english, spanish)


def test_names_stay_text():
    names = ["{seat} [red]", "\x1b[2J\nBen", " "]
    told = [rg.describe(rg.Yielded(seat), names=names) for seat in range(4)]
    assert told == ["{seat} [red] yields.", "[2J Ben yields.", "P3 yields.", "P4 yields."]


def test_an_error_of_the_notation_is_translated_too():
    with pytest.raises(rg.ParseError) as error:
        rg.CardSet("7S 7S")
    assert rg.describe(error.value, lang="es") == "Has nombrado dos veces el 7 de picas."


def test_spanish_says_e_before_the_sound_of_i():
    view = rg.observe(rg.new_game(3, seed=0), 0)
    assert "6 cartas e Inés tiene" in rg.describe(view, lang="es", names=["Yo", "Ana", "Inés"])
    assert "6 cartas y Eva tiene" in rg.describe(view, lang="es", names=["Yo", "Ana", "Eva"])


def test_the_new_house_rules_are_told_only_when_they_are_used():
    assert len(rg.describe(rg.RULEBOOK).splitlines()) == 10
    lines = rg.describe(rg.Rules(no_yield=True, companion_limit=11)).splitlines()
    assert [line for line in lines if "yield" in line or "join" in line] == [
        "Nobody may yield.",
        "The highest card that an Ace may join: Jack.",
    ]
    assert "An Ace may not join" in rg.describe(rg.Rules(companion_limit=0))


def test_a_sequence_may_hold_only_events():
    for value in ("7S", [rg.Yield()], range(10**10)):
        with pytest.raises(TypeError):
            rg.describe(value)


@pytest.mark.parametrize("tag", ["es", "ES-mx", "es_ES.UTF-8", "es@euro", " es-419 "])
def test_one_reader_of_language_tags(tag):
    assert rg.languages(tag) == rg.languages(f"de:{tag}:C") == ("es",)
    assert rg.describe(rg.Yield(), lang=tag) == "Pasar"
    assert (rg.languages(), rg.languages("")) == (tuple(codes()), ())
