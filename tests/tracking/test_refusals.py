"""Reports that a tracker cannot believe, and calls that it cannot answer."""

import pickle

import pytest

import regicide as rg
from tests.tracking.real_table import played

# P1 holds 3H 5C 6C 7C. 8S and 4C are on the table, 2C and 2H are discarded, and P2 is to play.
TABLE = played(
    rg.Tracker(3, 0, first=2),
    "JH 2H 3H 4C 5C 6C 7C",
    *[rg.Play("8S"), rg.Discard("2C"), rg.Play("4C"), rg.Discard("2H")],
)


@pytest.mark.parametrize(
    ("cards", "english", "spanish"),
    [
        ("8S", "8S is on the table", "El 8 de picas está en la mesa"),
        ("QH", "QH is still in the Castle", "La Reina de corazones sigue en el Castillo"),
        ("JH", "JH is the enemy", "es el enemigo"),
        ("5C", "5C is already in P1's hand", "ya está en la mano de P1"),
        ("2H", "2H is in the discard pile", "está en la pila de descarte"),
        ("X2", "X2 is not used in this game", "no se usa en esta partida"),
        ("AC AD AH AS 3C 3D 3S", r"more cards than P2's hand holds \(6\)", "tiene P2"),
    ],
)
def test_an_impossible_card_is_refused_with_the_cause(cards, english, spanish):
    for call in (TABLE.play, TABLE.preview):
        with pytest.raises(rg.IllegalAction, match=english) as refused:
            call(rg.Play(cards))
        assert refused.value.reason is rg.Reason.NOT_IN_HAND
        assert spanish in rg.describe(refused.value, lang="es")


def test_a_healed_card_cannot_be_played_before_it_is_drawn():
    tracker = played(rg.Tracker(2, None), "JC", rg.Play("8S"), rg.Discard("2C"), rg.Play("2H"))
    with pytest.raises(rg.IllegalAction, match="P2 cannot have drawn 2C"):
        tracker.play(rg.Discard("2C"))


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (rg.Discard("8S"), "wrong_phase"),
        (rg.Play("9C 9D"), "combo_too_high"),
        (rg.PlayJester("X1", 3), "no_such_seat"),
        (rg.FlipJester(), "no_flips_left"),
        (rg.Play(""), "no_cards"),
    ],
)
def test_a_partner_is_held_to_the_rules(action, reason):
    with pytest.raises(rg.IllegalAction) as refused:
        TABLE.play(action)
    assert refused.value.reason == reason


def test_a_payment_that_is_too_small_does_not_end_the_game():
    tracker = played(rg.Tracker(2, None, rules=rg.Rules(hand_limits=(2,) * 4)), "JC", rg.Play("2H"))
    with pytest.raises(rg.IllegalAction, match="worth 3, and 10 is owed"):
        tracker.play(rg.Discard("3C"))
    assert tracker.play(rg.Discard("10C")).view.turn == 1
    assert tracker.cannot_pay().view.outcome is rg.Outcome.OVERWHELMED
    assert tracker.cannot_pay().undo() == tracker
    with pytest.raises(rg.IllegalAction, match="game is over"):
        tracker.cannot_pay().cannot_pay()


def test_cannot_pay_needs_a_partner_who_might_be_unable():
    with pytest.raises(rg.IllegalAction, match="nothing to pay"):
        TABLE.cannot_pay()
    for tracker in (TABLE.play(rg.Yield()), TABLE.undo()):
        with pytest.raises(rg.IllegalAction, match="can go on"):
            tracker.cannot_pay()


def test_what_a_tracker_needs():
    new = rg.Tracker(2, 1)
    assert repr(new) == "<Tracker players=2 seat=1 reports=0 needs=8>"
    assert new.needs[0] == rg.CardRequest(rg.Pile.CASTLE, rg.CardSet("JC JD JH JS"), None)
    assert set(new.needs[1:]) == {rg.CardRequest(rg.Pile.TAVERN, rg.CardSet(rg.DECK[:40]), 1)}
    assert new.tell("") == new == new.tell("2C").undo() != new.tell("2C")
    for call in (lambda: new.view, new.cannot_pay, lambda: new.preview(rg.Yield())):
        with pytest.raises(rg.NeedCard, match="tell the tracker") as need:
            call()
        assert str(pickle.loads(pickle.dumps(need.value))) == str(need.value)
    for tracker, cards, words in [
        (new, "QH", "still in the Castle"),
        (new, "JC JD", "still in the Castle"),
        (new, rg.DECK[:8], "2S cannot be the next enemy"),
        (new.tell("2C"), "2C", "already in P2's hand"),
        (rg.Tracker(2, None), "QH", "QH cannot be the next enemy"),
        (TABLE, "9H", "9H is not needed"),
    ]:
        with pytest.raises(rg.DealError, match=words):
            tracker.tell(cards)


def test_no_move_is_taken_until_the_own_draws_are_told():
    tracker = played(rg.Tracker(2, 0), "JC 2C 3C 4C 5C 6C 7C 9D", rg.Play("9D"))
    assert [(need.pile, need.seat) for need in tracker.needs] == [(rg.Pile.TAVERN, 0)]
    with pytest.raises(rg.NeedCard):
        tracker.play(rg.Discard("4C 6C"))
    assert played(tracker, "10H", rg.Discard("10H")).view.hand == rg.CardSet("2C 3C 4C 5C 6C 7C")


def test_a_new_enemy_is_no_reason_to_refuse_a_card_wrongly():
    """The turn has to choose some enemy before the real one is told."""
    new = rg.Tracker(2, 1)
    for jack in ("JC", "JD", "JH", "JS"):
        assert str(new.tell(jack).tell(rg.DECK[:7]).view.enemy.card) == jack


def test_a_tracker_that_cannot_be():
    for call in (lambda: rg.Tracker(1, None), lambda: rg.Tracker(2, 2), rg.Tracker(2, 0).undo):
        with pytest.raises(rg.InvalidSetup):
            call()
