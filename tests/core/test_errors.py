import pickle
import random
from typing import get_type_hints

import pytest

import regicide as rg

PLAY = rg.position(hands=["AC 2C 6C 6D JD JH X1", "3H"], enemy="JS", yielded=[False, True])
PAY = rg.position(hands=["3H 7S 9C", "2D"], enemy="JS", phase="discard")
SOLO = rg.position(hands=["2C"], enemy="JS", flips_left=0)
OVER = rg.apply(SOLO, rg.Play("2C"))
WON = rg.apply(rg.position(hands=["KC"], enemy="KS", castle=""), rg.Play("KC"))

STRICT = rg.Rules(no_yield=True, companion_limit=10)
HOUSE = rg.position(hands=["AC AD JD", "3H"], enemy="JS", rules=STRICT)
NO_PAIRS = rg.position(hands=["AC AD"], enemy="JS", rules=rg.Rules(companion_limit=0))

REFUSALS = [
    (HOUSE, rg.Yield(), "yield_barred", "nobody may yield"),
    (HOUSE, rg.Play("AC JD"), "companion_too_high", "as high as JD"),
    (HOUSE, rg.Play("AC AD JD"), "companion_pairs_only", "exactly one other"),
    (NO_PAIRS, rg.Play("AC AD"), "companion_too_high", "cannot join another card"),
    (OVER, rg.Yield(), "game_over", "game is over"),
    (WON, rg.Play("2C"), "game_over", "game is over"),
    (rg.observe(PLAY, 1), rg.Discard(""), "not_your_turn", "P1's turn"),
    (PLAY, rg.Discard(""), "wrong_phase", "nothing to pay"),
    (PAY, rg.Play("9S"), "wrong_phase", "worth 10 or more"),
    (PAY, rg.PlayJester("X1", 0), "wrong_phase", "worth 10 or more"),
    (PLAY, rg.Play(""), "no_cards", "at least one"),
    (PAY, rg.Discard(""), "no_cards", "at least one"),
    (PLAY, rg.Play("X1 2C 3H 9S"), "not_in_hand", "not hold 3H 9S."),
    (rg.position(hands=["", "2C"], enemy="JS"), rg.Play("AC"), "not_in_hand", "not hold AC."),
    (PLAY, rg.PlayJester("X2", 9), "not_in_hand", "not hold X2"),
    (PLAY, rg.PlayJester("2C", 9), "not_a_jester", "2C is not one"),
    (PLAY, rg.PlayJester("X1", -1), "no_such_seat", "last one is P2"),
    (PLAY, rg.PlayJester("X1", 2), "no_such_seat", "last one is P2"),
    (PLAY, rg.Play("X1"), "jester_alone", "alone"),
    (PLAY, rg.Play("AC 2C X1"), "jester_alone", "alone"),
    (PLAY, rg.Play("AC 2C 6C"), "companion_pairs_only", "exactly one other"),
    (PLAY, rg.Play("6C JD"), "mixed_ranks", "one number"),
    (PLAY, rg.Play("6C 6D"), "combo_too_high", "worth 12, and the limit is 10"),
    (PLAY, rg.Play("JD JH"), "combo_too_high", "form no combos"),
    (PLAY, rg.Yield(), "yield_barred", "every other player"),
    (SOLO, rg.Yield(), "yield_barred", "solo player"),
    (PLAY, rg.FlipJester(), "no_flips_left", "Only a solo"),
    (SOLO, rg.FlipJester(), "no_flips_left", "no Jester left"),
    (PAY, rg.Discard("7S"), "pays_too_little", "worth 7, and 10 is owed"),
    (PAY, rg.Discard("3H 7S 9C"), "pays_too_much", "worth 19, and covers the 10"),
]


@pytest.mark.parametrize(("state", "action", "reason", "words"), REFUSALS)
def test_a_refusal_gives_the_first_reason_and_the_numbers(state, action, reason, words):
    with pytest.raises(rg.IllegalAction, match=words) as refused:
        (rg.apply if isinstance(state, rg.State) else rg.preview)(state, action)
    for error in (refused.value, pickle.loads(pickle.dumps(refused.value))):
        assert (error.reason, error.action) == (rg.Reason(reason), action)
        assert str(error) == str(refused.value)


def test_the_family_of_errors():
    for kind in (rg.IllegalAction, rg.InvalidSetup, rg.ParseError, rg.FormatError, rg.DealError):
        assert issubclass(kind, rg.RegicideError)
    assert issubclass(rg.RegicideError, ValueError)
    assert not issubclass(rg.NeedCard, ValueError)
    for kind in (rg.RegicideError, rg.InvalidSetup, rg.ParseError, rg.FormatError, rg.DealError):
        twin = pickle.loads(pickle.dumps(kind("words")))
        assert (type(twin), str(twin)) == (kind, "words")


def test_the_type_hints_of_the_errors_can_be_read():
    assert get_type_hints(rg.IllegalAction)["action"] == rg.Action
    assert get_type_hints(rg.NeedCard)["request"] is rg.CardRequest
    assert get_type_hints(rg.ParseError)["choices"] == tuple[str, ...]


GAME = rg.Game(PLAY)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rg.Card.parse(7), "must be a str, not int"),
        (lambda: rg.CardSet(7), "cards must be text"),
        (lambda: rg.CardSet([7]), "a card must be"),
        (lambda: rg.PlayJester("X1", "P2"), "next_seat must be an int"),
        (lambda: rg.Rules(hand_limits="8765"), "hand_limits must be 4 numbers"),
        (lambda: rg.Rules(jesters=2), "jesters must be 4 numbers"),
        *[
            (lambda flag=flag: rg.Rules(**{flag: 1}), f"{flag} must be a bool")
            for flag in ("draw_one_each", "free_yield", "overpay", "no_yield")
        ],
        (lambda: rg.new_game("2"), "players must be an int"),
        (lambda: rg.new_game(seed=1.5), "seed must be an int, a str or None, not float"),
        (lambda: rg.new_game(seed=True), "seed must be"),
        (lambda: rg.new_game(rules="simplified"), "rules must be a Rules"),
        (lambda: rg.new_game(dealer=random.Random()), "from a CardRequest to a Card, not Random"),
        (lambda: rg.RandomDealer(7), "rng must be a Random"),
        (lambda: rg.position(hands="2C 3C", enemy="JS"), "hands must be a list"),
        (lambda: rg.position(hands=2, enemy="JS"), "hands must be a list.*not int"),
        (lambda: rg.position(hands=[""], enemy="JS", rules=None), "rules must be"),
        (lambda: rg.position(hands=[""], enemy="JS", table=3), "table must be"),
        (
            lambda: rg.position(hands=[""], enemy="JS", tavern=3),
            "^tavern must be a list of.*not int",
        ),
        (lambda: rg.position(hands=[""], enemy="JS", spades="1"), "^spades must be an int"),
        (lambda: rg.position(hands=[""], enemy="JS", phase=1), "^phase must be a str"),
        (lambda: rg.position(hands=[""], enemy="JS", immune=0), "immune must be"),
        (lambda: rg.position(hands=[""], enemy="JS", yielded=[0]), "yielded must be"),
        (lambda: rg.legal_actions(GAME), "State or a View, not Game"),
        (lambda: rg.why_illegal(7, rg.Yield()), "^state must be a State or a View, not int"),
        (lambda: rg.apply(rg.observe(PLAY, 0), rg.Yield()), "^state must be a State, not View"),
        (lambda: rg.apply(PLAY, "play 2C"), r"^action .*Use \(parse_action reads text\), not"),
        (lambda: rg.apply(OVER, rg.Yield), "Use, not type"),
        (lambda: rg.observe(GAME, 0), "state must be a State"),
        (lambda: rg.observe(PLAY, True), "seat must be an int"),
        (lambda: rg.determinize(PLAY, random.Random()), "view must be a View"),
        (lambda: rg.determinize(rg.observe(PLAY, 0), 7), "rng must be a Random"),
        (lambda: rg.redact([PLAY], 0), "must be an Event"),
        (lambda: rg.Game(GAME), "start must be a State"),
        (lambda: GAME.play(rg.Play("2C"), seat=False), "seat must be an int"),
        (lambda: GAME.play(rg.Play("2C"), expect="0"), "expect must be an int"),
        (lambda: GAME.play(rg.Play("2C"), dealer="2C"), "dealer must be"),
    ],
)
def test_a_wrong_type_is_a_type_error(call, words):
    with pytest.raises(TypeError, match=words):
        call()
