"""`determinize` under variants that choose the deal, or that keep a seat in the game."""

import random
from collections import Counter

import attrs

import regicide as rg
from regicide.variants import Mulligan
from tests.variants.making import rules_with

MULLIGAN = rg.Rules(variants=[Mulligan()], hand_limits=(3,) * 4, enemy_attack=(0, 0, 0))
DIAMONDS = rg.CardSet(card for card in rg.DECK if card.suit is rg.Suit.DIAMONDS)


def dealt(cards):
    return rg.new_game(2, rules=MULLIGAN, dealer=rg.ScriptedDealer(f"JS {cards}"))


def guesses(state, seat, count=200):
    view, rng = rg.observe(state, seat), random.Random(1)
    found = [rg.determinize(view, rng) for _ in range(count)]
    assert {rg.observe(guess, seat) for guess in found} == {view}
    return found


def lacking_a_diamond(state, seat):
    return sum(not (g.hands[0] | g.hands[1]) & DIAMONDS for g in guesses(state, seat))


def test_guesses_fit_the_deal_until_a_card_is_drawn():
    start = dealt("2C 5D 3C 6H 4C 7H")
    later = rg.apply(start, rg.Play("2C"))
    for seat in (0, None):
        assert lacking_a_diamond(start, seat) == lacking_a_diamond(later, seat) == 0
    spent = rg.apply(later, rg.Play("5D"), dealer=rg.ScriptedDealer("8S 9S"))
    assert lacking_a_diamond(spent, 0) > 50


def test_a_diamond_that_was_played_explains_the_deal():
    start = rg.new_game(2, rules=MULLIGAN, dealer=rg.ScriptedDealer("JD 2D 5H 3C 6H 4C 7H"))
    assert lacking_a_diamond(rg.apply(start, rg.Play("2D")), 0) > 50


def test_the_guesses_that_fit_are_equally_likely():
    found = guesses(dealt("2C 5D 3C 6H 4C 7H"), 0, 1000)
    counts = Counter(len(guess.hands[1] & DIAMONDS) for guess in found)
    ways = {1: 10 * 351, 2: 45 * 27, 3: 120}  # of 10 Diamonds and 27 other cards
    for diamonds, count in ways.items():
        assert abs(counts[diamonds] / 1000 - count / sum(ways.values())) < 0.04


def test_a_described_position_that_no_deal_fits_is_still_guessed():
    rules = rules_with(accepts_deal=lambda hands: False)
    hands = [rg.DECK[:7], rg.DECK[7:14]]
    assert guesses(rg.position(hands=hands, enemy="JS", rules=rules), 0, 1)[0].hand_sizes == (7, 7)


def test_an_offer_keeps_a_hand_that_cannot_pay_in_the_game():
    rules = rules_with(offers=lambda view: [rg.Use("dodge")])
    for hand in ("", "2C"):
        state = rg.position(hands=[hand, "3C"], enemy="KS", phase="discard", rules=rules)
        assert {rg.legal_actions(guess) for guess in guesses(state, 1, 5)} == {(rg.Use("dodge"),)}


def test_the_one_hand_that_an_offer_saves_is_found():
    pair = rg.CardSet("2C 2D")
    rules = rules_with(offers=lambda view: [rg.Use("dodge")] * (view.hand == pair))
    rules = attrs.evolve(rules, enemy_attack=(99,) * 3)
    state = rg.position(hands=[pair, "3C"], enemy="KS", phase="discard", rules=rules)
    assert {guess.hands[0] for guess in guesses(state, 1, 3)} == {pair}
