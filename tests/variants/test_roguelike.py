"""The roguelike: its shop, its wares and its words."""

import pytest

import regicide as rg
from examples.variants import roguelike
from examples.variants.roguelike import PRICES, RULES
from regicide import testing
from tests.variants.making import after, offers_in


def fight(hand="4D 5S KC", phase="play", **memory):
    facts = {
        "discard": [*rg.DECK[:12], *rg.DECK[36:40], rg.DECK[32]],
        "flips_left": 0,
        "damage": 12,
        "seed": 1,
    }
    return rg.position(hands=[hand], enemy="JH", phase=phase, memory=memory, rules=RULES, **facts)


def test_the_players_start_with_three_spells_and_get_them_only_once():
    start = rg.new_game(2, rules=RULES)
    assert start.memory == {"own_barrier": 1, "own_fireball": 1, "own_insight": 1}
    assert not [key for key in after(fight(), "KC").memory if key.startswith("own_")]


@pytest.mark.parametrize(
    ("spell", "effect", "wanted"),
    [
        ("fireball", lambda state: state.enemy.health, 10),
        ("insight", lambda state: state.hand_sizes, (4,)),
        ("barrier", lambda state: state.enemy.attack, 8),
        ("mending", lambda state: len(state.discard), 2),
        ("phoenix", lambda state: (state.phase, state.hand_sizes), ("play", (1,))),
    ],
)
def test_a_spell_does_what_its_label_says_once(spell, effect, wanted):
    state = fight("9S", "discard", **{f"own_{spell}": 1})
    cast = after(state, f"do {spell}")
    assert effect(state) != effect(cast) == wanted
    assert offers_in(cast) == []


def test_a_spell_is_not_offered_where_it_would_do_nothing():
    state = fight(rg.DECK[20:28], **{f"own_{ware}": 1 for ware in PRICES})
    assert offers_in(state) == ["do fireball", "do mending"]


def test_each_blade_adds_to_every_play():
    assert rg.preview(fight(own_blade=2), rg.Play("5S")).shield == 7


def test_the_shop_sells_what_the_gems_pay_for_until_the_player_leaves():
    shops = [shop for shop, _ in rg.successors(fight(gems=9, own_fireball=1), rg.Play("KC"))]
    sold = {offer for shop in shops for offer in offers_in(shop)}
    assert sold == {"do leave", *(f"do buy_{ware}" for ware in PRICES)}
    shop = next(shop for shop in shops if "do buy_blade" in offers_in(shop))
    assert list(map(str, rg.legal_actions(shop))) == offers_in(shop)
    bought = after(shop, "do buy_blade")
    assert (bought.memory["gems"], bought.memory["own_blade"]) == (9 + 2 - PRICES["blade"], 1)
    assert offers_in(after(bought, "do leave")) == ["do fireball"]


def test_the_shop_closes_by_itself_when_the_gems_run_out():
    shop = fight(gems=PRICES["fireball"], _shelf=1)
    assert rg.Play("KC") in rg.legal_actions(after(shop, "do buy_fireball"))


@pytest.mark.parametrize("lang", roguelike.LANGUAGES)
def test_each_offer_has_a_label_whose_start_can_be_typed(lang):
    shops = [fight(gems=9, _shelf=shelf + 1) for shelf in range(len(roguelike.SHELVES))]
    armed = fight("4S", "discard", **{f"own_{ware}": 1 for ware in PRICES})
    for view in (rg.observe(state, 0) for state in (*shops, armed)):
        assert "_" not in rg.describe(view, lang=lang)
        for use in rg.legal_actions(view):
            [label] = filter(None, (v.label_for(use.name, lang) for v in RULES.variants))
            assert (
                rg.parse_action(label.replace("（", "(").partition("(")[0], view, lang=lang) == use
            )


def test_a_language_without_words_gets_the_nearest():
    assert [roguelike.Shop().label_for("gems", lang) for lang in ("es-MX", "de")] == [
        "Gemas",
        "Gems",
    ]


@pytest.mark.long
def test_it_passes_the_authors_check():
    testing.check_variant(roguelike.Shop(), rules=RULES)
