"""`Preview.loses`, held to a search through every hidden hand and every draw."""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from tests.helpers import steps


def outcomes(state, action, dealt=()):
    """The outcome for every way in which the cards can fall."""
    try:
        yield rg.apply(state, action, dealer=rg.ScriptedDealer(dealt)).outcome
    except rg.NeedCard as need:
        for card in need.request.cards:
            yield from outcomes(state, action, (*dealt, card))


def small_position(rules, rng, **changes):
    """A position with a few unseen cards, and all the states that look the same to seat 0."""
    players = rng.randint(1, 3)
    limit = rules.hand_limits[players - 1]
    loose = rng.sample([*rg.DECK[:40], *rg.DECK[52:]], 42)
    red = [card for card in loose if card.suit in (rg.Suit.DIAMONDS, rg.Suit.HEARTS)]
    hand = {rng.choice(rg.DECK[1:3]), red[0], loose[0]}
    hand = rng.sample(sorted(hand), min(rng.randint(1, 3), limit, len(hand)))
    loose = [card for card in loose if card not in hand]
    if rng.random() < 0.3:
        loose.sort(key=lambda card: card.suit is not None)
    unseen = loose[: rng.randint(0, 4)]
    discard = rng.sample(loose[4:], rng.randint(0, 3))
    held = rng.randint(0, min(len(unseen), limit, 2)) if players > 1 else 0
    enemy = rg.Card.parse(rng.choice(["KC", "KS", "KD"]))
    attack = rules.enemy_attack[2]
    options = {
        "enemy": enemy,
        "castle": rng.choice(["", "KH"]),
        "spades": max(attack - rng.randint(0, 14), 0),
        "immune": False,
        "discard": discard,
        "flips_left": min(rng.randint(0, 1), rules.solo_flips) if players == 1 else 0,
        "yielded": [rng.random() < 0.5 for _ in range(players)],
        "rules": rules,
        **changes,
    }
    if options["spades"] < attack and rng.random() < 0.3:
        options["phase"] = "discard"
    states = []
    for partner in combinations(unseen, held):
        hands = [hand, partner, ()][:players]
        data = rg.to_dict(rg.position(hands=hands, tavern=[set(unseen) - {*partner}], **options))
        # The partner's hand and the Tavern share one pool, so seat 0 cannot tell them apart.
        pools = [(unseen, [0, held, 0], len(unseen) - held), (hand, [len(hand), 0, 0], 0)]
        if len(unseen) == held:
            pools.sort(key=lambda pool: sorted(pool[0]))
        data["pools"] = [
            {"cards": [str(c) for c in cards], "in_hands": counts[:players], "in_tavern": left}
            for cards, counts, left in pools
            if cards
        ]
        states.append(rg.from_dict(data, rg.State))
    return states


@pytest.mark.slow
def test_a_move_loses_just_when_it_loses_in_every_state_of_the_view():
    found = Counter()

    @settings(max_examples=settings().max_examples * 7)
    @given(testing.rules(), st.integers(0, 2**32))
    def check(rules, seed):
        states = small_position(rules, random.Random(seed))
        [view] = {rg.observe(state, 0) for state in states}
        for action in rg.legal_actions(view):
            lost = {
                outcome not in (None, rg.Outcome.WON)
                for state in states
                for outcome in outcomes(state, action)
            }
            seen = rg.preview(view, action)
            assert seen.loses == (lost == {True})
            assert {rg.preview(state, action) for state in states} == {seen}
            found[frozenset(lost), bool(seen.drawn[0])] += 1

    check()
    sure, unsure = frozenset({True}), frozenset({True, False})
    assert min(found[sure, False], found[sure, True], found[unsure, True]) >= 3


def test_a_heal_can_save_the_player_who_draws_from_it():
    def loses(discard):
        state = rg.position(hands=["AD AH"], enemy="JS", tavern="", discard=discard, flips_left=0)
        return rg.preview(state, rg.Play("AD AH")).loses

    assert (loses("2C 3C 4C 6C X1"), loses("2C 3C 4C 5C X1")) == (False, True)


@given(testing.games())
def test_the_new_facts_of_a_preview_agree_with_what_happens(game):
    for before, move, after in steps(game):
        seen = rg.preview(before, move.action)
        paying, jester = isinstance(move.action, rg.Discard), isinstance(move.action, rg.PlayJester)
        assert seen.paid == paying * sum(map(before.rules.value, move.action.cards))
        assert seen.ends_immunity == (jester and before.enemy.immune)
        if seen.loses or not seen.drawn[move.seat]:
            assert seen.loses == (after.is_over and not after.won)
        if jester:
            assert (seen.shield, after.enemy.held_back) == (before.enemy.held_back, 0)
