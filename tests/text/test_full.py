"""`full=True`: the whole rules, and all of a view."""

import pytest
from hypothesis import given

import regicide as rg
from regicide import testing


@pytest.mark.parametrize(
    ("change", "gone", "new"),
    [
        ({"hand_limits": (9, 8, 7, 6)}, "8, 7, 6 and 5", "9, 8, 7 and 6"),
        ({"jesters": (0, 0, 0, 0)}, "A Jester is worth 0", ""),
        ({"solo_flips": 0}, "flip", ""),
        ({"solo_flips": 1}, "flip 2 Jesters", "flip 1 Jester for"),
        ({"enemy_health": (1, 2, 3)}, "20, 30 and 40", "1, 2 and 3 health"),
        ({"enemy_attack": (1, 2, 3)}, "10, 15 and 20", "attack for 1, 2 and 3"),
        ({"combo_limit": 12}, "10 or less", "12 or less"),
        ({"combo_limit": 3}, "Two, three or four", "may not be played together"),
        ({"companion_value": 0}, "is worth 1.", "(Animal Companion) is worth 0"),
        ({"companion_limit": 0}, "An Ace may be played together", "may not join"),
        ({"draw_one_each": True}, "draw that many", "one card to each player"),
        ({"free_yield": True}, "cannot yield", "always yield"),
        ({"no_yield": True}, "To yield", "Nobody may yield"),
        ({"overpay": True}, "Discarding stops", "any cards that cover"),
    ],
    ids=str,
)
def test_the_whole_rules_follow_each_house_rule(change, gone, new):
    usual, changed = (rg.describe(rules, full=True) for rules in (rg.RULEBOOK, rg.Rules(**change)))
    assert gone in usual
    assert gone not in changed
    assert new in changed
    for lang in rg.languages():
        texts = {rg.describe(r, lang=lang, full=True) for r in (rg.RULEBOOK, rg.Rules(**change))}
        assert len(texts) == 2


def test_a_flip_draws_cards_too():
    assert "discard your whole hand, draw a full one" in rg.describe(rg.RULEBOOK, full=True)


@given(testing.states())
def test_a_full_view_names_each_card_that_can_be_seen_and_each_legal_move(state):
    view = rg.observe(state, state.turn)
    told = rg.describe(view, full=True)
    for cards in (view.hand, view.discard, view.castle, *view.table):
        assert not cards or rg.describe(cards) in told
    if not view.is_over:
        moves = told.splitlines()[-1].partition(": ")[2].split("; ")
        assert [rg.parse_action(move, view) for move in moves[:9]] == [*rg.legal_actions(view)][:9]
        assert len(moves) == len(rg.legal_actions(view))


def test_a_full_view_counts_the_hidden_cards_and_gives_the_label_of_each_name():
    state = rg.position(hands=["X1", "3D 4D"], enemy="JS", tavern=["5C"])
    told = rg.describe(rg.observe(state, 0), names=["Ana", "Ben"], full=True).splitlines()
    assert "- 5C: 1 in the Tavern." in told
    assert "- 3D 4D: 2 in Ben's hand." in told
    assert told[-2] == "In the notation, the players are P1 (Ana) and P2 (Ben)."
    assert "legal" not in rg.describe(rg.observe(state, 1), full=True)
