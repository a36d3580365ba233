"""`attrs.evolve` gives a sound value, or refuses at once."""

import attrs
import pytest
from hypothesis import given, settings

import regicide as rg
from regicide import testing
from tests.helpers import seats_of
from tests.variants.making import rules_with

STATE = rg.position(hands=["2C 3C 9H", "KD"], enemy="JS", discard="5D", seed=1)
VIEW = rg.observe(STATE, 0)
WON = rg.apply(rg.position(hands=["KC"], enemy="KH", castle=""), rg.Play("KC"))
COSTLY = rules_with(owed=lambda view, amount: amount + 1)
OWING = rg.position(hands=["KC"], enemy="JS", phase="discard", rules=COSTLY)
KING = rg.position(hands=["2C"], enemy="KS").enemy
GAME = rg.Game(STATE).play(rg.Play("2C"))
PAID = [rg.CardSet("JH"), rg.Play("2C"), rg.Discard("3C 9C 10C")]
TRACKER = rg.Tracker(2, None, rules=rg.Rules(overpay=True), reports=PAID)


@settings(max_examples=settings().max_examples // 2)
@given(testing.games() | testing.games(variants=True))
def test_whatever_play_reaches_is_sound(game):
    state = game.state
    for value in (state, *[rg.observe(state, seat) for seat in seats_of(state)]):
        assert attrs.evolve(value) == value


@pytest.mark.parametrize(
    ("value", "changes"),
    [
        (STATE, {"seed": "another"}),
        (STATE, {"seed": None}),
        (STATE, {"turn": 1, "phase": rg.Phase.DISCARD}),
        (STATE, {"rules": rg.Rules(overpay=True)}),
        (STATE, {"enemy": rg.enemy_after("JS", ["4D"])}),
        (WON, {"flips_left": 1}),
        (VIEW, {"turn": 1}),
        (STATE.enemy, {"damage": 5, "health": 15}),
        (rg.Play("7S"), {"cards": rg.CardSet("8S")}),
        (rg.Discard("7S"), {"cards": rg.CardSet("8S")}),
        (rg.Use("give", "7S", 1), {"seat": 0}),
        (GAME, {"moves": ()}),
        (GAME, {"start": attrs.evolve(STATE, seed="another")}),
        (TRACKER, {"players": 3}),
    ],
)
def test_a_change_that_fits_is_made(value, changes):
    changed = attrs.evolve(value, **changes)
    assert {name: getattr(changed, name) for name in changes} == changes
    if not isinstance(value, rg.Enemy):
        assert rg.from_dict(rg.to_dict(changed), type(value)) == changed


@pytest.mark.parametrize(
    ("value", "changes", "words"),
    [
        (STATE.enemy, {"damage": 5}, "must follow from its other numbers"),
        (STATE.enemy, {"attack": 5}, "use position or enemy_after"),
        (STATE.enemy, {"card": "KS"}, "use position or enemy_after"),
        (STATE, {"hands": STATE.hands}, "use position: hands cannot be given"),
        (STATE, {"tavern": STATE.tavern[0]}, "tavern cannot be given"),
        (STATE, {"discard": "2C"}, "discard cannot be given"),
        (STATE, {"memory": {"charges": 1}}, "memory cannot be given"),
        (STATE, {"seed": 7}, "seed cannot be given"),
        (STATE, {"seed": "an\u0303o"}, "NFC"),
        (STATE, {"hands": (0, 0)}, "pools: they must hold the hands"),
        (STATE, {"discard": int(STATE.hands[0])}, "each card must be in one place"),
        (STATE, {"discard": 1 << 60}, "each card must be in one place"),
        (STATE, {"aside": (("bag", 0),)}, "each pile must have cards"),
        (STATE, {"gaps": (1,)}, "numbers of the Tavern's layers"),
        (STATE, {"heals": -1}, "at least 0"),
        (STATE, {"turn": 2}, "turn must be from 0 to 1"),
        (STATE, {"flips_left": 1}, "flips_left must be 0"),
        (STATE, {"rules": rg.Rules(hand_limits=(2,) * 4)}, "P1 holds 3 cards"),
        (STATE, {"rules": rg.Rules(enemy_health=(9,) * 3)}, "not those of the rules"),
        (STATE, {"enemy": None}, "do not fit the rest"),
        (STATE, {"outcome": rg.Outcome.STUCK}, "do not fit the rest"),
        (attrs.evolve(STATE, castle=0), {"enemy": KING, "phase": rg.Phase.DISCARD}, "do not fit"),
        (OWING, {"phase": rg.Phase.PLAY}, "only while it is owed"),
        (VIEW, {"hand": int(rg.CardSet("5D"))}, "must be in a pool"),
        (VIEW, {"seat": 1}, "its counts do not fit"),
        (VIEW, {"seat": None}, "its counts do not fit"),
        (VIEW, {"hand": rg.CardSet("2C")}, "hand cannot be given"),
        (VIEW, {"hand_sizes": (3, 7)}, "hand sizes do not fit"),
        (VIEW, {"turn": 1, "phase": rg.Phase.OVER}, "do not fit the rest"),
        (rg.DECK[0], {"suit": rg.Suit.HEARTS}, "Card.parse"),
        (rg.select(STATE, "2C"), {"actions": ()}, "call select"),
        (GAME, {"moves": [rg.Yield()]}, "each move must be a Move"),
        (GAME, {"moves": GAME.moves * 2}, "attack comes first"),
        (TRACKER, {"players": 1}, "seat=0"),
        (TRACKER, {"rules": rg.RULEBOOK}, "leave a card out"),
    ],
)
def test_a_change_that_does_not_fit_is_refused(value, changes, words):
    with pytest.raises((TypeError, rg.RegicideError), match=words):
        attrs.evolve(value, **changes)


def test_a_preview_that_loses_is_doomed():
    assert attrs.evolve(rg.preview(STATE, rg.Play("2C")), loses=True).doomed


def test_a_game_and_a_tracker_keep_their_history():
    state = rg.position(hands=["AD 10C"], enemy="JS")
    dealt = rg.Game(state).play(rg.Play("AD"), dealer=rg.ScriptedDealer("5H"))
    assert attrs.evolve(dealt).state.hands == (rg.CardSet("5H 10C"),)
    by_hand = rg.Tracker(2, None, rules=TRACKER.rules).tell(PAID[0]).play(PAID[1]).play(PAID[2])
    assert attrs.evolve(by_hand) == by_hand == TRACKER
    assert attrs.evolve(TRACKER, players=3).view.hand_sizes == (2, 6, 6)
    hard = rg.Tracker(2, None, rules=rg.Rules(enemy_attack=(30,) * 3))
    lost = hard.tell("JH").play(rg.Yield()).cannot_pay()
    assert attrs.evolve(lost).view.outcome is rg.Outcome.OVERWHELMED


def test_a_card_can_be_made_from_its_text():
    assert rg.Card("7s") is rg.Card.parse("7S")
