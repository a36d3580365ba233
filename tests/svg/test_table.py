import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import regicide as rg
from regicide import svg
from regicide._core.drafts import replace
from regicide.svg import _art as art
from regicide.svg._table import notebook_picture as picture
from tests.helpers import expert_game, seats_of, states_of
from tests.svg import scenes
from tests.svg.pictures import parsed, pixels, size_of, texts_of, title_of

JESTER, OTHER_JESTER = rg.DECK[-2:]


def faces_in(picture):
    """The cards that are drawn, whole or small. The Jesters look alike, so they count together."""
    return rg.CardSet(c for c in rg.DECK if art.face(c) in picture or art.index(c) in picture)


def table(state, seat=0, **options):
    return svg.table(rg.observe(state, seat), **options)


def test_a_table_tells_the_enemy_the_piles_and_the_seats():
    assert texts_of(table(scenes.FIGHT, names=["Ana", "Luis"])) == [
        *["Ana (you)", "6, yielded", "Luis", "3", "P3", "5"],
        *["Queen of Spades", "Health 16 / 30", "15", "attack", "0", "shield", "6 held back"],
        *["Immune to Spades", "19", "Tavern", "6", "Castle"],
        *["Played against this enemy", "Enemy 6 of 12", "Discard pile: 7", "Luis is to play."],
    ]
    assert texts_of(table(scenes.PAYING, lang="es-MX")) == [
        *["P1", "8", "Bromistas por voltear: 2"],
        *["Reina de corazones", "Vida 9 / 30", "10", "ataque", "antes 15", "5", "escudo"],
        *["Ya no tiene inmunidad", "8", "Taberna", "7", "Castillo"],
        *["Jugado contra este enemigo", "Enemigo 5 de 12", "Pila de descarte: 23"],
        *["P1 debe descartar 10 o más."],
    ]


@pytest.mark.parametrize("lang", rg.languages())
def test_a_finished_game_shows_how_it_ended(lang):
    for state in (scenes.WON, scenes.LOST):
        ending = rg.describe(state.outcome, lang=lang)
        assert ending in " ".join(texts_of(table(state, lang=lang)))
        assert title_of(table(state, lang=lang)).endswith(ending)
    assert "Silver medal" in texts_of(table(scenes.WON))


@pytest.mark.slow
def test_a_table_shows_the_cards_that_its_seat_can_see_and_no_other():
    games = [expert_game(players, seed=3) for players in (2, 4)]
    states = [state for game in games for state in states_of(game)[::-7]]
    for state in [*states, scenes.TEN_CARDS, scenes.FULL_TABLE, scenes.FULL_DISCARD]:
        for seat in seats_of(state):
            view = rg.observe(state, seat)
            seen = view.hand | view.discard | view.castle | [c for p in view.table for c in p]
            seen |= [view.enemy.card] if view.enemy else []
            if seen & [JESTER, OTHER_JESTER] or view.flips_left:
                seen |= [JESTER, OTHER_JESTER]
            assert faces_in(svg.table(view)) == seen
            assert size_of(svg.table(view)) == (640, 504 if seat is None else 618)


def test_hidden_cards_do_not_change_the_picture():
    view = rg.observe(scenes.FIGHT, 0)
    guess = rg.determinize(view, random.Random(0))
    assert guess.hands != scenes.FIGHT.hands
    assert table(guess) == svg.table(view)


def test_screen_readers_are_told_the_whole_view():
    view, options = rg.observe(scenes.FIGHT, 2), {"lang": "es", "names": ["Ana", "Luis", "Inés"]}
    root = parsed(svg.table(view, **options))
    assert root.get("lang") == "es"
    assert root[0].text == "Mesa de Regicide. Le toca jugar a Luis."
    assert root[1].text == rg.describe(view, **options)


@pytest.mark.slow
@given(st.text(st.characters(exclude_categories=())))
@example("\x00\x1b\ud800\ufffe\uffff]]>")
@example("e" + "\u0301" * 100_000)
def test_any_name_leaves_the_picture_well_formed(name):
    assert len(texts_of(table(scenes.FIGHT, names=[name] * 5))) == len(
        texts_of(table(scenes.FIGHT))
    )


def test_a_table_shows_this_enemys_traits_and_this_games_enemies_and_keeps_its_size():
    rules = scenes.TRAITS.rules
    queen, jack, king = (
        table(rg.position(hands=["2C", "3C"], enemy=enemy, rules=rules))
        for enemy in ("QS", "JS", "KS")
    )
    abilities = {*rules.variants[1].abilities(), "Single cards only"}
    assert abilities | {"Enemy 3 of 5"} <= set(texts_of(queen))
    assert abilities & set(texts_of(jack)) == {"Single cards only"}
    assert not abilities & set(texts_of(king))
    assert faces_in(queen) == rg.CardSet("2C QS QD KS")
    assert king.count('width="35"') == 4  # a gap for each defeated enemy
    assert size_of(queen) == size_of(jack) == size_of(king) > (640, 618)


def test_the_own_text_of_a_variant_stays_text():
    key = "</desc><script>\x00\uffff"
    state = rg.position(hands=["2C"], enemy="JS", memory={key: 1}, rules=scenes.TRAITS.rules)
    assert "</desc><script> = 1" in parsed(table(state))[1].text


def test_a_table_shows_labels_counters_and_piles_but_no_hidden_key():
    drawn = table(scenes.WORDY)
    texts = texts_of(drawn)
    assert {"shop", "pile 2", "fire ball: 2", f"{scenes.LONG_NAMES[2]}: 3"} <= set(texts)
    assert any(text.endswith("…: -999999") for text in texts)
    assert sum("Burns every card" in text for text in texts) == 3
    assert "secret" not in drawn
    assert (
        faces_in(drawn) & rg.DECK[10:40] == rg.CardSet(rg.DECK[10:28]) | rg.DECK[31:34] | "9S 10S"
    )


def test_a_guessed_discard_pile_lies_face_down():
    view = rg.observe(scenes.FIGHT, 0)
    guess = svg.table(replace(view, guessed=True))
    assert faces_in(svg.table(view)) - faces_in(guess) == view.discard
    assert "Discard pile: 7" in texts_of(guess)


@pytest.mark.parametrize("name", ["<script>", "&amp;", "{owed}{0}", "\"'", "Zoë 李", "👩\u200d🚀"])
def test_a_name_stays_text(name):
    texts = texts_of(table(scenes.PAYING, names=[name]))
    assert (texts[0], texts[-1]) == (name, f"{name} must discard 10 or more.")


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match=r"observe.*not State"):
        svg.table(scenes.FIGHT)
    with pytest.raises(TypeError, match="names"):
        table(scenes.FIGHT, names="Ana")
    with pytest.raises(rg.InvalidSetup, match="lang"):
        table(scenes.FIGHT, lang="xx")


@pytest.mark.slow
def test_resvg_draws_the_words_too():
    named, unnamed = (pixels(table(scenes.FIGHT, names=names)) for names in (["Ana"], None))
    assert named.size == (640, 618)
    assert named.tobytes() != unnamed.tobytes()


def test_a_notebook_opens_every_hand_of_a_state_or_a_game():
    state, card = scenes.FIGHT, rg.Card.parse("7S")
    hidden = faces_in(picture(state)) - faces_in(table(state, None))
    assert hidden == state.hands[0] | state.hands[1] | state.hands[2]
    assert picture(rg.Game(state)) == picture(state)
    assert picture(rg.observe(state, 1)) == table(state, 1)
    assert picture(scenes.PAYING) == table(scenes.PAYING)
    assert faces_in(picture(card)) == faces_in(picture(rg.CardSet(card))) == rg.CardSet(card)
