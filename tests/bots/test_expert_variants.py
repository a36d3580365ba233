"""The expert sees the rules of variants, and no bot throws a game away in one move."""

import random

import attrs
import pytest

import regicide as rg
from regicide.bots import casual_bot, expert_bot, master_bot, play_out, rate_actions
from regicide.variants import Castle, Trait, Variant
from tests.kernel.helpers import endangered_states, varied_states


class Idle(Variant):
    name = "expert_test_idle"

    def damage(self, view, cards, amount):
        return amount


class Toll(Variant):
    name = "expert_test_toll"

    def owed(self, view, amount):
        return amount + 3


class PayInPairs(Variant):
    name = "expert_test_pay_in_pairs"

    def forbids(self, view, action):
        return isinstance(action, rg.Discard) and len(action.cards) < 2


class Whirlwind(Variant):
    """It moves more cards than any play can, at every moment."""

    name = "expert_test_whirlwind"

    def on_play(self, turn, cards):
        turn.mill(3)
        turn.heal(54)
        turn.discard_random(turn.view.turn, 1)
        turn.draw(0, 9)

    def on_defeat(self, turn, card, exact):
        self.on_play(turn, card)
        turn.mill(54)
        turn.heal(54)

    def damage(self, view, cards, amount):
        return 10**9 if len(cards) > 1 else amount


class Fumble(Variant):
    name = "expert_test_fumble"

    def on_play(self, turn, cards):
        turn.discard_random(turn.view.turn, 10)


def view_of(*variants, **position):
    return rg.observe(rg.position(rules=rg.Rules(variants=variants), **position), 0)


def is_endless(view, action):
    """A free yield after which everything is as it was, so that nobody would ever lose."""
    return action == rg.Yield() and all(view.yielded) and not rg.preview(view, action).to_discard


@pytest.mark.slow
@pytest.mark.parametrize(
    "variants",
    [[], [Trait(armor=3, rage=2)], [Trait(no_combos=True, discard=1)], [Toll()], [PayInPairs()]],
    ids=str,
)
def test_no_move_loses_at_once_while_another_does_not(variants):
    chances = 0
    for number, state in enumerate(endangered_states(200 if variants else 700, variants)):
        view = rg.observe(state, state.turn)
        losing = [action for action in rg.legal_actions(view) if rg.preview(view, action).loses]
        safe = [a for a in rg.legal_actions(view) if a not in losing and not is_endless(view, a)]
        if losing and safe:
            chances += 1
            bots = [expert_bot, casual_bot, *[master_bot] * (chances <= 4)]
            rated = rate_actions(view)
            chosen = [rated[0][0], *(bot(view, random.Random(number)) for bot in bots)]
            assert not set(chosen) & set(losing), rg.to_code(state)
            assert {rating for action, rating in rated if action in losing} == {0}
    assert chances >= 20


def test_it_does_not_kill_with_its_last_card_when_that_leaves_it_stuck():
    view = view_of(hands=["AC 9S"], enemy="JH", damage=10, spades=10, flips_left=0)
    assert rg.preview(view, rg.Play("AC 9S")).loses
    assert rate_actions(view)[-1] == (rg.Play("AC 9S"), 0)


@pytest.mark.slow
def test_a_variant_that_changes_nothing_changes_no_rating():
    for state in varied_states(400)[:100]:
        rules = attrs.evolve(state.rules, variants=[*state.rules.variants, Idle()])
        view = rg.observe(state, state.turn)
        if 1 < len(rg.legal_actions(view)) < 40:
            usual, real = (dict(rate_actions(v)) for v in (view, attrs.evolve(view, rules=rules)))
            assert real == pytest.approx(usual, abs=1e-8), rg.to_code(state)


def test_it_yields_for_free_only_to_put_off_a_loss_and_only_once():
    rules = rg.Rules(free_yield=True, solo_flips=0, variants=[Fumble()])
    start = rg.position(hands=["2C 3C"], enemy="JH", spades=10, rules=rules, seed=0)
    game = play_out(start, expert_bot, random.Random(0))
    assert [type(move.action) for move in game.moves] == [rg.Yield, rg.Play]
    assert game.state.outcome is rg.Outcome.STUCK


def test_it_counts_the_armor():
    position = {"hands": ["5C 7C 10D"], "enemy": "KS", "damage": 30, "castle": ""}
    assert [action for action, n in rate_actions(view_of(**position)) if n == 1] == [
        rg.Play(cards) for cards in ("5C", "7C", "10D")
    ]
    rated = rate_actions(view_of(Trait(armor=3), **position))
    assert [action for action, n in rated if n == 1] == [rg.Play("7C")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "variants",
    [
        [Castle("JC QD KH"), Trait(rage=1)],
        [Trait(armor=999, mill=9, discard=2, immune="diamonds")],
        [Whirlwind(), Toll()],
        [PayInPairs()],
    ],
    ids=str,
)
def test_it_plays_legally_and_finishes(variants):
    for players in (1, 3):
        rules = rg.Rules(variants=variants, free_yield=players == 3)
        start = rg.new_game(players, seed=3, rules=rules)
        assert play_out(start, expert_bot, random.Random(0)).state.is_over
