"""`Preview.doomed`, held to a search through every hidden hand, every draw and every choice."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide.variants import Stronger, Trait
from tests.core.test_loses import small_position


def can_play_on(state, earlier=()):
    """Whether some choices and some luck lead to a win, one more card played, or endless yields."""
    if state in earlier:
        return True
    legal = rg.legal_actions(state)
    if state.won or any(isinstance(action, rg.Play | rg.PlayJester) for action in legal):
        return True
    afters = (after for action in legal for after, _ in rg.successors(state, action))
    return any(can_play_on(after, (*earlier, state)) for after in afters)


def verdicts(rules, seed):
    """For each action of a small position, its preview and whether it is really doomed."""
    states = small_position(rules, random.Random(seed))
    view = rg.observe(states[0], 0)
    for action in rg.legal_actions(view):
        afters = (after for state in states for after, _ in rg.successors(state, action))
        yield rg.preview(view, action), not any(map(can_play_on, afters))


@pytest.mark.slow
def test_a_move_is_doomed_just_when_no_card_can_follow():
    found = Counter()

    @settings(max_examples=settings().max_examples * 7)
    @given(testing.rules(), st.integers(0, 2**32))
    def check(rules, seed):
        for seen, is_doomed in verdicts(rules, seed):
            assert seen.doomed == is_doomed
            found[seen.loses, seen.doomed] += 1

    check()
    assert min(found[False, False], found[False, True], found[True, True]) >= 10


@pytest.mark.parametrize(
    ("hands", "enemy", "action", "safe"),
    [
        (
            ["X1 9S 8S 7C", "", "4C 8D 7D 10D", "2H"],
            "KH",
            rg.PlayJester("X1", 1),
            rg.PlayJester("X1", 2),
        ),
        (["10C 9H 8S 7H", "", "4H 8D 7D 10D", "5C 6H 3H 9C"], "JH", rg.Play("8S"), rg.Play("10C")),
    ],
)
def test_leaving_the_turn_to_an_empty_hand_is_doomed(hands, enemy, action, safe):
    state = rg.position(hands=hands, enemy=enemy)
    assert (rg.preview(state, action).loses, rg.preview(state, action).doomed) == (False, True)
    assert not rg.preview(state, safe).doomed


def test_cards_that_are_not_drawn_now_can_be_flipped_to_later():
    state = rg.position(hands=["AD"], enemy="JS", tavern="2C 3C 10C", flips_left=1)
    assert not rg.preview(state, rg.Play("AD")).doomed
    assert any(can_play_on(after) for after, _ in rg.successors(state, rg.Play("AD")))


def test_a_player_who_can_yield_for_ever_is_not_doomed():
    rules = rg.Rules(free_yield=True)
    state = rg.position(hands=["2C"], enemy="JH", spades=10, tavern="", flips_left=1, rules=rules)
    assert not rg.preview(state, rg.Play("2C")).doomed
    assert can_play_on(rg.apply(state, rg.Play("2C")))


def test_a_weaker_next_enemy_may_save_the_game():
    def doomed(*variants):
        rules = rg.Rules(variants=variants)
        state = rg.position(hands=["KC", "2C"], enemy="JH", castle="JC JS", rules=rules)
        return rg.preview(state, rg.Play("KC")).doomed

    assert doomed()
    assert doomed(Trait(armor=1))
    assert not doomed(Stronger("JS", attack=-10))


def test_a_flip_tells_how_many_cards_it_throws_away():
    assert rg.preview(rg.position(hands=["2C 3C 4C"], enemy="JS"), rg.FlipJester()).discarded == 3
