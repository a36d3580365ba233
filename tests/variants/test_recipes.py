"""Each example that uses choices, piles or a campaign does what its docstring says."""

import ast
import itertools
import sys

import pytest

import regicide as rg
from examples.variants import campaign, house_rules, partners, piles, spells
from examples.variants.house_rules import Momentum, TwoSuits
from regicide import testing
from regicide.variants import Castle
from tests.helpers import ROOT, run
from tests.variants import stacks
from tests.variants.making import after, offers_in

FOLDER = ROOT / "examples/variants"


def fight(*variants, hands=("4D 5S KC",), enemy="JH", **facts):
    facts = {"castle": "QS KS", "flips_left": 0, "seed": 1, **facts}
    return rg.position(hands=hands, enemy=enemy, rules=rg.Rules(variants=variants), **facts)


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.py")), ids=lambda file: file.name)
def test_an_example_uses_only_public_names(file):
    nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
    used = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    used += [node.name for node in nodes if isinstance(node, ast.alias)]
    used += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert [name for name in used if name.startswith("_") or "._" in name] == []


@pytest.mark.long
@pytest.mark.parametrize("module", [spells, partners, piles, house_rules], ids=lambda m: m.__name__)
def test_the_recipes_of_a_file_pass_the_authors_check_together(module):
    *others, last = [made for made in stacks.RECIPES if made.__module__ == module.__name__]
    testing.check_variant(last, rules=rg.Rules(variants=others))


@pytest.mark.long
def test_the_campaigns_variant_passes_the_authors_check():
    rules = rg.Rules(variants=[Castle("JS QH KC")])
    testing.check_variant(campaign.Veterans(rg.CardSet("JC")), rules=rules)


@pytest.mark.parametrize(
    ("spell", "effect", "wanted"),
    [
        (spells.Fireball, lambda state: state.enemy.health, 10),
        (spells.Insight, lambda state: state.hand_sizes, (6,)),
        (spells.Barrier, lambda state: state.enemy.attack, 5),
        (spells.Mending, lambda state: len(state.discard), 2),
        (spells.Dispel, lambda state: state.enemy.immune, False),
        (spells.Fury, lambda state: rg.preview(state, rg.Play("4D")).damage, 8),
    ],
)
def test_a_spell_has_its_effect_and_costs_a_charge(spell, effect, wanted):
    state = fight(spell(1), discard=rg.DECK[:8])
    cast = after(state, f"do {spell.name}")
    assert effect(state) != effect(cast) == wanted
    assert (offers_in(cast), cast.memory[spell.name]) == ([], 0)


def test_charges_are_shown_from_the_start_and_last_through_the_game():
    assert rg.new_game(rules=rg.Rules(variants=[spells.Fireball(3)])).memory == {"fireball": 3}
    state = after(fight(spells.Fireball(3)), "do fireball", "do fireball")
    assert (str(state.enemy.card), state.memory["fireball"]) == ("QS", 1)


def test_fury_lasts_for_one_turn_and_cannot_be_wasted():
    state = after(fight(spells.Fury(2)), "do fury")
    assert offers_in(state) == offers_in(after(state, "5S")) == []
    state = after(state, "5S", "KC")
    assert (state.enemy.health, rg.preview(state, rg.Play("4D")).damage) == (10, 4)
    assert offers_in(state) == ["do fury"]


def test_a_last_stand_survives_one_attack_that_cannot_be_paid():
    assert offers_in(fight(spells.LastStand(), phase="discard")) == []
    state = fight(spells.LastStand(), hands=["2C 3C", "2H 3H"], phase="discard")
    assert rg.legal_actions(state) == (rg.Use("last_stand"),)
    state = after(state, "do last_stand")
    assert (state.turn, state.hand_sizes, state.discard) == (1, (0, 2), rg.CardSet("2C 3C"))
    assert after(state, "2H").outcome is rg.Outcome.OVERWHELMED


def test_a_shop_opens_after_a_kill_and_sells_a_random_spell_for_gems():
    state = fight(spells.Fireball(0), spells.Shop(), hands=["10C KC 2D"])
    shops = [shop for shop, _ in rg.successors(state, rg.Play("10C"))]
    assert [list(map(str, rg.legal_actions(shop))) for shop in shops] == [
        [f"do buy_{ware}", "do leave_shop"] for ware in ("fireball", "insight", "barrier")
    ]
    bought, left = after(shops[0], "do buy_fireball"), after(shops[0], "do leave_shop")
    assert (bought.memory["gems"], offers_in(bought)) == (0, ["do fireball"])
    assert (left.memory["gems"], offers_in(left)) == (2, [])
    poor = after(state, "KC")
    assert (poor.memory["gems"], offers_in(poor)) == (1, [])


def test_a_card_may_be_given_once_for_each_enemy():
    state = fight(partners.Gift(), hands=["2C KC", "", "3C"], memory={"gifts": 1})
    assert offers_in(state) == [f"do give {c} {s}" for c in ("2C", "KC") for s in ("P2", "P3")]
    given = after(state, "do give 2C P2")
    assert (given.hands[1], given.turn, offers_in(given)) == (rg.CardSet("2C"), 0, [])
    assert after(given, "KC").memory["gifts"] == 1


@pytest.mark.parametrize("then", ["do hand_over P3", "yield", "play X1 P2", "2D"])
def test_the_turn_may_be_handed_over_only_straight_after_a_kill(then):
    state = fight(partners.HandOver(), hands=["2D KC KD X1", "3C", "4C"])
    killed = after(state, "KC")
    assert (offers_in(state), offers_in(killed)) == ([], ["do hand_over P2", "do hand_over P3"])
    assert after(killed, "do hand_over P3").turn == 2
    assert offers_in(after(killed, then)) == []


def test_one_seat_holds_a_card_more():
    assert rg.new_game(3, rules=rg.Rules(variants=[partners.BigHand(1)])).hand_sizes == (6, 7, 6)


def test_a_scout_puts_the_top_three_cards_back_in_any_order():
    state = after(fight(piles.Scout(), memory={"scouts": 1}), "do scout")
    cards = list(state.aside["scouted"])
    assert rg.legal_actions(state) == tuple(rg.Use("put_on_top", card) for card in cards)
    assert len(cards) == 3
    for order in itertools.permutations(cards):
        done = after(state, *(rg.Use("put_on_top", card) for card in reversed(order)))
        assert (done.tavern[:3], offers_in(done)) == (tuple(map(rg.CardSet, order)), [])


def test_a_card_in_reserve_is_played_with_another_of_its_rank():
    state = after(fight(piles.Reserve(), hands=["9D 9S 8C X1"], enemy="QH"), "do put_aside 9S")
    assert offers_in(state) == ["do play_pair 9D 9S"]
    played = after(state, "do play_pair 9D 9S")
    assert (played.enemy.health, played.enemy.attack, played.aside) == (12, 0, {})
    assert played.hand_sizes == (8,)


def test_wards_stop_their_suits_until_the_enemy_falls():
    tavern = ["2C", "3S", "4H", "6H"]
    state = fight(piles.Wards(), hands=["2H 5S 6C KC KD KH"], tavern=tavern)
    state = after(state, "2H", "KD")
    assert (state.aside["wards"], rg.preview(state, rg.Play("6C")).damage) == (rg.CardSet("2C"), 6)
    state = after(state, "6C", "KH")
    assert rg.preview(state, rg.Play("5S")).stopped == {rg.Suit.SPADES}
    state = after(state, "KC")
    assert state.aside["wards"] == rg.CardSet("4H")
    assert state.discard >= rg.CardSet("2C 3S")


@pytest.mark.parametrize(
    ("enemy", "damage", "shield"), [("JH", 10, 5), ("JC", 5, 5), ("JS", 10, 0)]
)
def test_a_card_has_two_suits_and_immunity_stops_either(enemy, damage, shield):
    state = fight(TwoSuits(rg.Card.parse("5C"), rg.Suit.SPADES), hands=["5C 6C"], enemy=enemy)
    seen = rg.preview(state, rg.Play("5C"))
    assert (seen.damage, seen.shield, rg.preview(state, rg.Play("6C")).shield) == (
        damage,
        shield,
        0,
    )


@pytest.mark.parametrize(
    ("wound", "card", "enemy", "health"),
    [(5, "10C", "QS", 25), (5, "KC", "QS", 30), (31, "10C", "KS", 40), (30, "10C", "KS", 10)],
)
def test_an_exact_kill_wounds_the_next_enemy_and_can_kill_it(wound, card, enemy, health):
    state = after(fight(Momentum(wound), hands=["10C KC"]), card)
    assert (str(state.enemy.card), state.enemy.health) == (enemy, health)


@pytest.mark.slow
def test_the_fights_of_the_campaign_share_their_hands_and_piles():
    fights = next(found for seed in range(9) if len(found := campaign.campaign(3, seed)) == 3)
    for before, later in itertools.pairwise(fights):
        kept = [(state.hands, state.tavern, state.discard) for state in (before.state, later.start)]
        assert kept[0] == kept[1]
    start = fights[2].start
    in_play = rg.CardSet(c for cards in (*start.hands, *start.tavern, start.discard) for c in cards)
    assert in_play & rg.DECK[40:52] == rg.CardSet("JC JD JH JS QH KC QC QD KD")
    assert [fight.start.enemy.health for fight in fights] == [20, 35, 40]
    assert "Fight 1: " in run(sys.executable, FOLDER / "campaign.py").stdout
