"""`successors`, held to a dealer that tries every card, and to the frequencies of seeded games."""

import random
from collections import Counter
from fractions import Fraction
from itertools import islice

import attrs
import pytest

import regicide as rg
from regicide.variants import Trait
from tests.variants.making import rules_with


def by_dealer(state, action, dealt=(), chance=Fraction(1)):
    try:
        return Counter({rg.apply(state, action, dealer=rg.ScriptedDealer(dealt)): chance})
    except rg.NeedCard as need:
        cards = need.request.cards
        ways = [by_dealer(state, action, (*dealt, card), chance / len(cards)) for card in cards]
        return sum(ways, Counter())


def churn(turn, cards):
    turn.mill(1)
    turn.draw(0, 1)
    turn.discard_random(0, 1)
    turn.heal(1)


@pytest.mark.parametrize(
    "rules",
    [rg.RULEBOOK, rg.Rules(variants=[Trait(mill=1, discard=1)]), rules_with(on_play=churn)],
    ids=["rulebook", "trait", "churn"],
)
def test_each_state_comes_once_with_the_chance_that_a_fair_dealer_gives(rules):
    rng, counts = random.Random(1), []
    for _ in range(8):
        loose = rng.sample(rg.DECK[8:40], 7)
        state = rg.position(
            hands=["AH AD 2D", [loose[6]]][: rng.randint(1, 2)],
            enemy="KC",
            damage=rng.choice([0, 38]),
            tavern=[loose[: rng.randint(0, 1)], loose[1 : rng.randint(1, 4)]],
            discard=loose[4 : rng.randint(4, 6)],
            castle="KH KS",
            rules=rules,
        )
        for action in (rg.Play("AH"), rg.Play("2D"), rg.Play("AH AD")):
            found = list(rg.successors(state, action))
            assert dict(found) == by_dealer(state, action)
            assert sum(chance for _, chance in found) == 1
            counts.append(len(found))
    assert max(counts) >= 6


def test_seeded_games_reach_each_state_as_often_as_its_chance_says():
    state = rg.position(
        hands=["AH 2D", "5S"], enemy="KC", tavern="7C", discard="2C 3C 4C 6C", seed=0
    )
    action, games = rg.Play("AH 2D"), 3000
    expected = dict(rg.successors(state, action))
    reached = Counter(
        attrs.evolve(rg.apply(attrs.evolve(state, seed=str(seed)), action), seed="0")
        for seed in range(games)
    )
    assert set(reached) == set(expected)
    assert len(expected) == 24
    spread = sum((reached[s] - games * p) ** 2 / (games * p) for s, p in expected.items())
    assert spread < 50  # chi-squared with 23 degrees of freedom passes this once in 1,000 times


def test_billions_of_states_are_made_one_at_a_time():
    state = rg.position(hands=["10D", "", "", ""], enemy="JS")
    [(_, chance), _] = islice(rg.successors(state, rg.Play("10D")), 2)
    assert chance < Fraction(1, 10**9)


def test_ways_that_must_be_merged_have_a_limit():
    rules = rules_with(on_play=lambda turn, _: turn.draw(0, 3))
    state = rg.position(hands=["3D"], enemy="JS", rules=rules)
    with pytest.raises(rg.RegicideError, match="more than 100,000 ways"):
        next(rg.successors(state, rg.Play("3D")))


def test_an_illegal_action_is_refused_at_once():
    with pytest.raises(rg.IllegalAction):
        rg.successors(rg.new_game(), rg.Yield())


def test_dice_that_lead_to_one_state_are_merged():
    rules = rules_with(on_play=lambda turn, _: turn.hurt(turn.roll(2) + turn.roll(2)))
    state = rg.position(hands=["2H KC"], enemy="JS", rules=rules)
    found = [(after.enemy.damage, chance) for after, chance in rg.successors(state, rg.Play("2H"))]
    assert sorted(found) == [(4, Fraction(1, 4)), (5, Fraction(1, 2)), (6, Fraction(1, 4))]
