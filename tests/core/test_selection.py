import pickle
from itertools import combinations

import pytest
from hypothesis import given

import regicide as rg
from regicide import testing
from tests.helpers import seats_of

R = rg.Reason


def is_true(reason, state, cards):
    """Whether a reason holds of some picked cards, judged without the library's own check."""
    rules, hand, ranks = state.rules, state.hands[state.turn], [card.rank for card in cards]
    owed, paying = state.enemy.attack, state.phase is rg.Phase.DISCARD
    values = [rules.value(card) for card in cards]
    has_ace, one_rank = rg.Rank.ACE in ranks, len(set(ranks)) == 1
    if paying:
        return {
            R.NOT_IN_HAND: not cards <= hand,
            R.PAYS_TOO_LITTLE: rules.value(hand) < owed,
            R.PAYS_TOO_MUCH: not rules.overpay and sum(values) - max(values) >= owed,
        }[reason]
    return {
        R.NOT_IN_HAND: not cards <= hand,
        R.JESTER_ALONE: rg.Rank.JESTER in ranks and len(ranks) > 1,
        R.COMPANION_PAIRS_ONLY: has_ace and len(ranks) > 2,
        R.COMPANION_TOO_HIGH: has_ace and len(ranks) == 2 and max(ranks) > rules.companion_limit,
        R.MIXED_RANKS: not has_ace and not one_rank,
        R.COMBO_TOO_HIGH: one_rank and (ranks[0] > 10 or sum(values) > rules.combo_limit),
    }[reason]


@pytest.mark.slow
@given(testing.states().filter(lambda state: not state.is_over))
def test_picking_in_any_order_reaches_just_the_legal_actions_with_no_dead_end(state):
    legal, hand = rg.legal_actions(state), state.hands[state.turn]
    outside = next(card for card in rg.DECK if card not in hand)
    reached, waiting, seen = set(), [rg.CardSet()], {rg.CardSet()}
    while waiting:
        cards = waiting.pop()
        picked = rg.select(state, cards)
        assert (picked.cards, picked.value) == (cards, sum(map(state.rules.value, cards)))
        assert picked.actions == tuple(action for action in legal if action.cards == cards)
        assert picked.actions or picked.addable
        reached.update(picked.actions)
        for card in [*hand, outside][:: 1 if len(seen) < 150 else 4]:
            error = picked.refusal(card)
            assert (error is None) == (card in cards | picked.addable)
            assert error is None or is_true(error.reason, state, cards | card)
        bigger = {cards | card for card in picked.addable} - seen
        seen |= bigger
        waiting += bigger
    assert reached == set(legal)
    # Any order: every part of a legal action was reached on the way.
    for action in legal[:20]:
        assert all(action.cards - card in seen for card in action.cards)
    assert all(cards - card in seen for cards in seen for card in cards)


@given(testing.states())
def test_select_raises_just_when_no_legal_action_holds_the_cards(state):
    legal = rg.legal_actions(state)
    for size in (1, 2, 3):
        for cards in list(combinations(state.hands[state.turn], size))[:20]:
            if any(action.cards >= cards for action in legal):
                assert rg.select(state, cards).cards == rg.CardSet(cards)
            else:
                with pytest.raises(rg.IllegalAction):
                    rg.select(state, cards)


@given(testing.states())
def test_a_selection_keeps_only_the_view_and_is_empty_off_turn(state):
    view = rg.observe(state, state.turn)
    assert pickle.dumps(rg.select(state)) == pickle.dumps(rg.select(view))
    for seat in seats_of(state):
        if seat != state.turn or state.is_over:
            picked = rg.select(rg.observe(state, seat))
            assert (picked.addable, picked.actions) == (rg.CardSet(), ())
            reason = R.GAME_OVER if state.is_over else R.NOT_YOUR_TURN
            assert {picked.refusal(card).reason for card in rg.DECK[::9]} == {reason}


def test_a_jester_can_be_picked_and_has_an_action_for_each_seat():
    state = rg.position(hands=["X1 2C", "3C", "4C"], enemy="JS")
    assert "X1" in rg.select(state).addable
    assert rg.select(state).actions == (rg.Yield(),)
    assert rg.select(state, "X1").actions == tuple(rg.PlayJester("X1", seat) for seat in range(3))
    assert repr(rg.select(state, "X1")) == "<Selection cards='X1' addable=''>"


def test_a_hand_that_cannot_pay_is_told_so():
    picked = rg.select(rg.position(hands=["2C 3C"], enemy="JS", phase="discard"))
    assert picked.actions == (rg.FlipJester(),)
    assert str(picked.refusal("2C")) == "Your whole hand is worth less than the 10 owed."
    with pytest.raises(TypeError, match="State or a View"):
        rg.select("2C")
