"""`Use`, and the hooks that offer it and carry it out."""

import itertools
import pickle
import random

import attrs
import pytest

import regicide as rg
from tests.variants.making import ZAP, after, events_of, offers_in, rules_with, variant, zap


def nothing(turn):
    pass


def test_a_use_is_a_value_with_a_notation():
    use = rg.Use("give", "7S", 1)
    assert (use.name, use.cards, use.seat) == ("give", rg.CardSet("7S"), 1)
    assert (ZAP.cards, ZAP.seat) == (rg.CardSet(), None)
    assert (str(use), str(ZAP)) == ("do give 7S P2", "do zap")
    assert (
        rg.parse_action(str(use)) == eval(f"rg.{use!r}") == pickle.loads(pickle.dumps(use)) == use
    )
    assert len({use, rg.Use("give", rg.Card.parse("7S"), seat=1), rg.Use("give", "7S")}) == 2
    assert rg.to_dict(use)["type"] == "use"
    assert isinstance(use, rg.Action)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        use.seat = 0


@pytest.mark.parametrize("name", ["", "Zap", "2zap", "_zap", "za p", "zäp", "zap\n", "z" * 41])
def test_a_name_has_1_to_40_small_letters_digits_or_underscores(name):
    assert rg.Use("z_2" + "z" * 37).name.startswith("z_2")
    with pytest.raises(rg.InvalidSetup, match="1 to 40 small letters"):
        rg.Use(name)


@pytest.mark.parametrize("phase", ["play", "discard"])
def test_it_is_legal_only_while_it_is_offered_and_the_same_step_goes_on(phase):
    state = rg.position(hands=["KC", "KD"], enemy="JH", phase=phase, rules=zap(nothing))
    for other in (rg.Use("zip"), rg.Use("zap", "KC"), rg.Use("zap", seat=0)):
        assert rg.why_illegal(state, other) is rg.Reason.NOT_OFFERED
    assert rg.why_illegal(rg.observe(state, 1), ZAP) is rg.Reason.NOT_YOUR_TURN
    assert rg.legal_actions(rg.observe(state, 1)) == rg.legal_actions(rg.observe(state, None)) == ()
    used, events = rg.apply_with_events(state, ZAP)
    assert events == rg.redact(events, None) == (rg.Used(0, ZAP),)
    assert (used.turn, used.phase) == (0, phase)
    assert rg.legal_actions(state) == (*rg.legal_actions(used), ZAP)
    assert rg.why_illegal(used, ZAP) is rg.why_illegal(rg.new_game(), ZAP) is rg.Reason.NOT_OFFERED


def test_offers_come_last_once_each_by_name_cards_and_seat():
    wanted = ["do a", "do a P1", "do a P2", "do a 2C", "do a 3C", "do a 2C 3C P1", "do a_b", "do b"]
    uses = list(map(rg.parse_action, wanted))
    variants = [variant(offers=lambda view: uses[::-1] * 2), variant(offers=lambda view: uses[:3])]
    state = rg.position(hands=["2C 3C", ""], enemy="JH", rules=rg.Rules(variants=variants))
    assert list(map(str, rg.legal_actions(state))) == ["play 2C", "play 3C", "yield", *wanted]


def test_only_the_first_variant_that_makes_an_offer_gets_on_use():
    def maker(key, *uses):
        return variant(offers=lambda view: uses, on_use=lambda turn, use: turn.remember(key, 1))

    variants = [maker("a", rg.Use("zip")), maker("b", ZAP), maker("c", ZAP)]
    assert after(rg.new_game(rules=rg.Rules(variants=variants)), ZAP).memory == {"b": 1}


def test_offers_sees_the_acting_hand_and_on_use_sees_none():
    seen = []
    rules = rules_with(
        offers=lambda view: seen.append(("offers", view.seat, str(view.hand))) or [ZAP],
        on_use=lambda turn, use: seen.append((use, turn.view.seat, str(turn.view.hand))),
    )
    after(rg.position(hands=["2C", "3C"], enemy="JH", turn=1, rules=rules), ZAP)
    assert set(seen) == {("offers", 1, "3C"), (ZAP, None, "")}


@pytest.mark.parametrize(("phase", "outcome"), [("play", "stuck"), ("discard", "overwhelmed")])
def test_a_seat_has_not_lost_while_it_has_a_legal_offer(phase, outcome):
    def cornered(rules):
        return rg.position(hands=[""], enemy="JH", phase=phase, flips_left=0, rules=rules)

    state = cornered(zap(nothing))
    assert rg.legal_actions(state) == (ZAP,)
    assert events_of(state, ZAP) == (rg.Used(0, ZAP), rg.GameEnded(rg.Outcome(outcome)))
    assert cornered(zap(nothing, forbids=lambda view, action: action == ZAP)).outcome == outcome


def test_a_game_that_is_over_has_no_offers():
    rules = rules_with(offers=lambda view: [rg.Use(view.enemy.card.suit.value)])
    won = after(rg.position(hands=["KC"], enemy="KH", castle="", rules=rules), "play KC")
    assert rg.legal_actions(won) == rg.select(won).actions == ()
    assert rg.why_illegal(won, rg.Use("hearts")) is rg.Reason.GAME_OVER


def test_another_variant_can_forbid_an_offer():
    ban = variant(forbids=lambda view, action: action == ZAP)
    state = rg.new_game(rules=rg.Rules(variants=[ban, *zap(nothing).variants]))
    assert (offers_in(state), rg.why_illegal(state, ZAP)) == ([], rg.Reason.FORBIDDEN)


def test_a_variant_makes_at_most_a_thousand_offers():
    def numbered(count):
        uses = (rg.Use(f"n{number}") for number in itertools.count())
        offers = list(itertools.islice(uses, count)) if count else uses
        return rg.legal_actions(rg.new_game(rules=rules_with(offers=lambda view: offers)))

    assert numbered(1000)[-1] == rg.Use("n999")
    for count in (1001, None):
        with pytest.raises(rg.InvalidSetup, match=r"offers hook.*at most 1,000 offers"):
            numbered(count)


def test_an_offer_shows_its_cards_of_the_hand_before_on_use():
    seen = []
    use = rg.Use("zap", "2C 9D")
    rules = zap(lambda turn: seen.extend(turn.view.pools), use)
    state = rg.position(hands=["2C 3C", "4C"], enemy="JH", discard="9D", rules=rules)
    view = rg.observe(after(state, use), 1)
    assert rg.Pool(rg.CardSet("2C"), (1, 0), 0) in seen
    assert view.pools == tuple(seen)
    guesses = [rg.determinize(view, random.Random(seed)).hands[0] for seed in range(9)]
    assert set.intersection(*map(set, guesses)) == {rg.Card.parse("2C")}


@pytest.mark.parametrize("card", ["4C", "5C", "JH", "KS"])
def test_an_offer_cannot_name_a_hidden_card_or_an_enemy(card):
    rules = rules_with(offers=lambda view: [rg.Use("zap", card)])
    with pytest.raises(rg.InvalidSetup, match=f"offers hook.*cannot take {card}"):
        rg.legal_actions(rg.position(hands=["2C", "4C"], enemy="JH", rules=rules))


def question(key):
    def is_open(view):
        return key not in view.memory

    return variant(
        offers=lambda view: [rg.Use(f"{key}_no"), rg.Use(f"{key}_yes")] if is_open(view) else [],
        forbids=lambda view, action: is_open(view) and not isinstance(action, rg.Use),
        on_use=lambda turn, use: turn.remember(key, int(use.name.endswith("yes"))),
    )


def test_two_questions_are_answered_in_any_order_and_other_offers_may_come_first():
    rules = rg.Rules(variants=[question("a"), question("b"), *zap(nothing).variants])
    state = rg.position(hands=["2C"], enemy="JH", rules=rules)
    for moves in itertools.permutations(["do a_yes", "do b_no"]):
        half = after(state, ZAP, moves[0])
        assert rg.why_illegal(half, rg.Play("2C")) is rg.Reason.FORBIDDEN
        assert rg.legal_actions(after(half, moves[1])) == (rg.Play("2C"), rg.FlipJester())


def test_a_selection_has_the_offers_of_exactly_its_cards():
    both, outside, mixed = rg.Use("a", "2C 9H"), rg.Use("b", "5D"), rg.Use("c", "2C 5D")
    rules = rules_with(offers=lambda view: [ZAP, rg.Use("a", "2C"), both, outside, mixed])
    state = rg.position(hands=["2C 4S 9H"], enemy="JH", discard="5D", rules=rules)
    assert rg.select(state).actions == (rg.FlipJester(), outside, mixed, ZAP)
    assert rg.select(state, "2C").actions == (rg.Play("2C"), rg.Use("a", "2C"))
    assert rg.select(state, "2C").addable == rg.CardSet("9H")
    assert rg.select(state, "2C 9H").actions == (both,)
    assert rg.select(state, "5D").actions == (outside,)
    assert rg.select(state, "2C").refusal("4S").reason is rg.Reason.MIXED_RANKS


@pytest.mark.parametrize("hand", ["", "2C 3C"])
def test_a_guess_may_hold_too_little_to_pay(hand):
    state = rg.position(hands=[hand, "4C"], enemy="KH", phase="discard", rules=zap(nothing))
    guess = rg.determinize(rg.observe(state, 1), random.Random(1))
    assert rg.legal_actions(guess) == (ZAP,)


def test_a_guess_has_the_card_without_which_the_game_would_be_over():
    key = rg.Card.parse("AC")
    rules = rules_with(offers=lambda view: [ZAP] if key in view.hand else [])
    for hand in ("AC 2C", "3C 2C"):
        state = rg.position(hands=[hand, "4C"], enemy="KH", phase="discard", rules=rules)
        for seed in range(10):
            guess = rg.determinize(rg.observe(state, 1), random.Random(seed))
            assert (key in guess.hands[0]) != state.is_over or guess.rules.value(
                guess.hands[0]
            ) == 20
