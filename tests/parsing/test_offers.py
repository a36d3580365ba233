"""Typing what a variant offers: in the notation, by its label, or by its name."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regicide as rg
from regicide.variants import Variant
from tests.variants.making import variant

LANGS = ["en", "es", "fr", "zh"]
NAMES = ["Ana", "Ben", "Jack"]
LABELS = {
    "k_fire": ["Fireball (10 damage)", "Bola de fuego (10 de daño)", "Boule de feu", "火球术"],
    "k_give": ["Give", "Dar", "Donner", "赠送"],
    "k_turn": ["Hand over", "Ceder el turno", "Céder la main", "交出回合"],
    "k_burn": ["Offering", "Ofrenda", "Offrande", "献祭"],
    "k_back": ["Recall", "Recuperar", "Rappeler", "取回"],
    "k_pass": ["Pass", "Pasar", "Passer", "跳过"],
    "k_ace": ["Ace", "As", "As", "A"],
    "k_draw": ["Draw 3", "Robar 3", "Piocher 3", "抽3张"],
}
AWKWARD = ["play", "discard", "yield", "flip", "do", "as", "a", "p2", "x1", "x", "ten", "a_", "no"]


class Spells(Variant):
    name = "typed_spells"

    def offers(self, view):
        yield from (rg.Use(name) for name in ("k_fire", "k_pass", "k_ace", "k_draw", "mana_well"))
        yield from (rg.Use("k_give", card, seat) for card in view.hand for seat in (1, 2))
        yield from (rg.Use("k_turn", seat=1), rg.Use("k_burn", "7S AD"), rg.Use("k_back", "3C"))

    def label_for(self, key, lang):
        return LABELS[key][LANGS.index(lang)] if key in LABELS else None


class Awkward(Variant):
    name = "typed_awkward"

    def offers(self, view):
        return [rg.Use(name, cards) for name in AWKWARD for cards in ("", "7S")]


def view_of(variant, seat=0, phase="play"):
    rules = rg.Rules(variants=[variant])
    hands = ["AD 7S 7H QC X1 X2", "2D", "2H"]
    state = rg.position(hands=hands, enemy="JS", discard="3C", phase=phase, rules=rules)
    return rg.observe(state, seat)


VIEW, AWKWARD_VIEW = view_of(Spells()), view_of(Awkward())


def read(text, lang="en", view=VIEW):
    return rg.parse_action(text, view, lang=lang, names=NAMES)


@pytest.mark.slow
@given(
    st.sampled_from(AWKWARD) | st.from_regex(r"[a-z][a-z0-9_]{0,39}", fullmatch=True),
    st.sets(st.sampled_from(list(rg.DECK))),
    st.none() | st.integers(-3, 99),
    st.sampled_from(LANGS),
)
def test_the_notation_of_any_use_is_read_back(name, cards, seat, lang):
    use = rg.Use(name, cards, seat)
    for view in (None, VIEW, AWKWARD_VIEW, view_of(Spells(), 1)):
        assert read(str(use), lang, view) == use


@pytest.mark.parametrize(
    ("lang", "text", "means"),
    [
        ("en", "fireball", "do k_fire"),
        ("en", "I'll cast the Fireball, thanks", "do k_fire"),
        ("en", "Fireball (10 damage)", "do k_fire"),
        ("en", "cast fireball on the jack", "do k_fire"),
        ("en", "k_fire", "do k_fire"),
        ("en", "use mana well", "do mana_well"),
        ("en", "draw 3", "do k_draw"),
        ("en", "give 7s to ben", "do k_give 7S P2"),
        ("en", "give Jack the queen", "do k_give QC P3"),
        ("en", "give the queen to jack", "do k_give QC P3"),
        ("en", "Do k_give 7h p3", "do k_give 7H P3"),
        ("en", "give q 2", "do k_give QC P2"),
        ("en", "hand over", "do k_turn P2"),
        ("en", "hand over to Ben", "do k_turn P2"),
        ("en", "offering with the 7 and the ace", "do k_burn AD 7S"),
        ("en", "recall the 3", "do k_back 3C"),
        ("en", "play 7s", "play 7S"),
        ("en", "yield", "yield"),
        ("es", "lanzo bola de fuego", "do k_fire"),
        ("es", "dar el 7 de picas a Ben", "do k_give 7S P2"),
        ("fr", "je lance la boule de feu", "do k_fire"),
        ("fr", "donner la dame à Ben", "do k_give QC P2"),
        ("fr", "ceder la main", "do k_turn P2"),
        ("zh", "使用火球术", "do k_fire"),
        ("zh", "赠送黑桃7给Ben", "do k_give 7S P2"),
    ],
    ids=ascii,
)
def test_an_offer_is_read_as_a_player_types_it(lang, text, means):
    assert str(read(text, lang)) == means


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("give 7s", ["do k_give 7S P2", "do k_give 7S P3"]),
        ("give ben the 7", ["do k_give 7H P2", "do k_give 7S P2"]),
        ("offering", ["do k_burn AD 7S"]),
        ("offering 7s", ["do k_burn AD 7S"]),
        ("recall 7s", ["do k_back 3C"]),
        ("hand over to jack", ["do k_turn P2"]),
        ("pass", ["do k_pass", "yield"]),
        ("ace", ["do k_ace", "play AD"]),
        ("firebal", ["do k_fire"]),
        ("fireball on the queen", ["do k_fire"]),
        ("recal 3c", ["do k_back 3C"]),
        ("should i fireball?", ["do k_fire"]),
        ("fireball for 7 damage", ["do k_fire"]),
        ("no fireball", []),
    ],
)
def test_an_unclear_offer_asks_without_showing_a_key(text, choices):
    with pytest.raises(rg.ParseError) as error:
        read(text)
    assert sorted(str(read(choice)) for choice in error.value.choices) == choices
    assert "k_" not in f"{error.value} {error.value.choices}"


def test_an_offer_is_meant_where_the_move_of_that_name_is_illegal():
    assert read("pass", view=view_of(Spells(), phase="discard")) == rg.Use("k_pass")


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("names", [NAMES, None])
def test_the_description_of_an_offer_is_read_back(lang, names):
    for use in Spells().offers(VIEW):
        if use.name not in ("k_pass", "k_ace") and "X2" not in str(use):  # these have namesakes
            text = rg.describe(use, lang=lang, names=names, rules=VIEW.rules)
            assert rg.parse_action(text, VIEW, lang=lang, names=names) == use


@pytest.mark.parametrize("lang", LANGS)
def test_an_offer_that_is_named_like_a_move_can_be_chosen(lang):
    view = AWKWARD_VIEW
    for use in Awkward().offers(view):
        try:
            meant = [read(f"activate {use.name} {'7♠' if use.cards else ''}", lang, view)]
        except rg.ParseError as error:
            meant = [read(choice, lang, view) for choice in error.choices]
        assert use in meant
    with pytest.raises(rg.ParseError) as error:
        read("play 7♠", lang, view)
    assert {read(c, lang, view) for c in error.value.choices} == {
        rg.Play("7S"),
        rg.Use("play", "7S"),
    }


class Shop(Variant):
    """Its offers are named by their places among the labels."""

    name = "typed_shop"
    labels = ()

    def offers(self, view):
        return [rg.Use(f"k{n}") for n in range(len(self.labels))]

    def label_for(self, key, lang):
        return self.labels[int(key[1:])]


SHOP = ("Buy Blade for 5 (plays are worth 1 more)", "Buy Fireball for 2 (10 damage)")
SHOP += ("Leave the shop", "Insight (draw 3)")


@pytest.mark.parametrize(
    ("lang", "labels", "text", "meant"),
    [
        ("en", SHOP, "buy blade", 0),
        ("en", SHOP, "buy a fireball, please", 1),
        ("en", SHOP, "leave", 2),
        ("en", SHOP, "leave shop", 2),
        ("en", SHOP, "10", "play 10H"),
        ("en", SHOP, "buy", [0, 1]),
        ("en", SHOP, "buy blade?", [0]),
        ("en", SHOP, "buy blade for 2", [0]),
        ("en", SHOP, "shop", [2]),
        ("en", SHOP, "more", [0]),
        ("en", SHOP, "draw 3", [3]),
        ("en", SHOP, "purchase fireball", [1]),
        ("en", ("Buy Fireball", "Fireball"), "fireball", 1),
        ("en", ("Buy Fireball", "Fireball"), "buy a fireball", 0),
        ("en", ("Fireball", "Fireball (big)", "Fireball storm"), "fireball", 0),
        ("en", ("Option A", "Option B"), "option a", 0),
        ("en", ("Option B",), "option a", []),
        ("en", ("Pay no toll",), "pay toll", [0]),
        ("en", ("Play twice",), "play", []),
        ("es", ("Comprar Filo por 5", "Comprar Bola de fuego por 2"), "comprar el filo", 0),
        ("es", ("Comprar Filo por 5", "Comprar Bola de fuego por 2"), "compro bola de fuego", [1]),
        ("fr", ("Acheter Lame pour 5", "Acheter Vision pour 2"), "acheter une vision", 1),
        ("zh", ("购买利刃（5颗宝石）", "购买火球（2颗宝石）"), "我要购买火球", 1),
        ("zh", ("购买利刃（5颗宝石）", "购买火球（2颗宝石）"), "买利刃", [0]),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_the_start_of_a_label_is_enough_and_another_part_asks(
    lang, labels, text, meant, monkeypatch
):
    monkeypatch.setattr(Shop, "labels", labels)
    state = rg.position(hands=["10H 3C"], enemy="JS", rules=rg.Rules(variants=[Shop()]))
    view = rg.observe(state, 0)
    try:
        found = str(read(text, lang, view))
    except rg.ParseError as error:
        found = [str(read(choice, lang, view)) for choice in error.choices]
    if isinstance(meant, list):
        assert found == [f"do k{n}" for n in meant]
    else:
        assert found == (meant if isinstance(meant, str) else f"do k{meant}")


def test_a_spell_that_is_not_on_offer_is_not_called_an_unknown_word():
    with pytest.raises(rg.ParseError, match=r"'barrier' .* nothing of that name is on offer now"):
        read("cast barrier")


def test_a_question_quotes_the_text_as_it_was_typed():
    with pytest.raises(rg.ParseError, match=r"^'1\. give 7s :\)' does not say which offer"):
        read("1. give 7s :)")


@pytest.mark.parametrize("name", ["burn", "strike"])
@pytest.mark.parametrize("fuel", [[], ["7H"]])
def test_an_offer_that_is_named_like_a_verb_never_plays_the_card(name, fuel):
    spell = variant(
        offers=lambda view: [rg.Use(name, card) for card in fuel],
        label_for=lambda key, lang: "Heart Fire" if key == "strike" else None,
    )
    with pytest.raises(rg.ParseError):
        read(f"{name} 7s", view=view_of(spell))
    for text in ("7s", "play 7s", "attack with the 7 of spades"):
        assert read(text, view=view_of(spell)) == rg.Play("7S")
