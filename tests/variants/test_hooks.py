"""When each hook is called, what it sees, and what a `Turn` can do."""

import random
from collections import Counter

import pytest

import regicide as rg
from regicide.variants import Castle, Trait
from tests.statistics import assert_uniform
from tests.variants.making import events_of, rules_with, variant

C, D, H, S = rg.Suit


def spy():
    """Rules whose hooks change nothing, and the list of their calls."""
    calls = []

    def number(hook):
        return lambda view, *facts: calls.append((hook, view.seat, *facts)) or facts[-1]

    def moment(hook):
        return lambda turn, *facts: calls.append((hook, turn.view.seat, *facts))

    hooks = {hook: number(hook) for hook in ("power", "damage", "owed")}
    hooks |= {f"on_{at}": moment(at) for at in ("reveal", "play", "jester", "attack", "defeat")}
    return rules_with(**hooks), calls


def test_the_hooks_of_a_turn_come_in_order_and_see_no_hand():
    rules, calls = spy()
    state = rg.position(hands=["2C 2D 2H 2S KC"], enemy="JD", rules=rules)
    assert calls == []
    cards = rg.CardSet("2C 2D 2H 2S")
    state = rg.apply(state, rg.Play(cards))
    assert calls == [
        *[("power", None, suit, 8) for suit in (H, S, C)],  # immunity stops the Diamonds
        ("play", None, cards),
        ("damage", None, cards, 16),
        ("attack", None),
        ("owed", None, 2),
    ]
    calls.clear()
    rg.apply(state, rg.FlipJester())
    assert calls == []


def test_spades_are_asked_about_even_while_they_are_held_back():
    rules = rules_with(power=lambda view, suit, amount: amount - 3)
    state = rg.position(hands=["8S KC", "X1"], enemy="JS", rules=rules)
    state = rg.apply(rg.apply(state, rg.Play("8S")), rg.Discard("KC"))
    assert rg.preview(state, rg.PlayJester("X1", 1)).shield == 5


def test_a_new_game_a_jester_and_a_kill_each_have_their_moment():
    rules, calls = spy()
    rg.new_game(rules=rules)
    state = rg.position(hands=["X1 KH KC"], enemy="JH", castle="QS", rules=rules)
    state = rg.apply(rg.apply(state, rg.PlayJester("X1", 0)), rg.Play("KH"))
    rg.apply(state, rg.Play("KC"))  # it wins the game, which is no `on_defeat`
    moments = [call for call in calls if call[0] not in ("power", "damage", "play")]
    jack = rg.Card.parse("JH")
    assert moments == [
        ("reveal", None),
        ("jester", None),
        ("defeat", None, jack, True),
        ("reveal", None),
    ]


def test_on_defeat_sees_a_fallen_enemy_and_cannot_change_it():
    seen = []

    def on_defeat(turn, card, exact):
        turn.shield(5)
        turn.change_enemy(health=5, attack=5)
        seen.append(turn.view)
        assert "defeated=9" in repr(turn)

    state = rg.position(hands=["10C"], enemy="KH", damage=21, rules=rules_with(on_defeat=on_defeat))
    events = events_of(state, rg.Play("10C"))
    [view] = seen
    assert (view.enemy.health, view.enemy.shield, view.table) == (0, 0, ())
    assert (view.defeated, view.discard) == (state.defeated + 1, rg.CardSet("10C KH"))
    assert rg.Triggered not in map(type, events)


def test_variants_act_in_their_order_and_a_number_below_0_counts_as_0():
    less = variant(damage=lambda view, cards, amount: amount - 9)
    more = variant(damage=lambda view, cards, amount: amount + 2)

    def damage(*variants):
        state = rg.position(hands=["5D"], enemy="JH", rules=rg.Rules(variants=variants))
        return rg.preview(state, rg.Play("5D")).damage

    assert (damage(less, more), damage(more, less)) == (2, 0)


def test_what_is_owed_shows_until_it_is_paid():
    rules = rules_with(owed=lambda view, amount: amount + 5)
    state = rg.apply(rg.position(hands=["2S KC QC"], enemy="JH", rules=rules), rg.Play("2S"))
    assert state.enemy.attack == 13
    assert rg.apply(state, rg.FlipJester()).enemy.attack == 13
    assert rg.preview(state, rg.FlipJester()).to_discard == 13
    assert rg.apply(state, rg.Discard("QC")).enemy.attack == 8
    assert rg.position(hands=["QC"], enemy="JH", phase="discard", rules=rules).enemy.attack == 15


def test_owing_nothing_passes_the_turn():
    state = rg.position(hands=["2D", "3D"], enemy="JD", rules=rules_with(owed=lambda view, _: -1))
    state = rg.apply(state, rg.Yield())
    assert (state.turn, state.phase, state.enemy.attack) == (1, rg.Phase.PLAY, 10)


@pytest.mark.parametrize(
    ("act", "expected"),
    [
        (lambda turn: turn.draw(1, 9), [rg.Drew(1, rg.Card.parse(card)) for card in ("7H", "8H")]),
        (lambda turn: turn.heal(9), [rg.Healed(rg.CardSet("6S"))]),
        (lambda turn: turn.shield(4), [rg.Shielded(4, 6)]),
        (lambda turn: turn.mill(2), [rg.CardsLost(None, rg.CardSet("7H 8H"))]),
        (lambda turn: turn.mill(9), [rg.CardsLost(None, rg.CardSet("7H 8H 9H"))]),
        (lambda turn: turn.discard_random(0, 9), [rg.CardsLost(0, rg.CardSet("KC"))]),
        (lambda turn: turn.change_enemy(health=99, attack=2), [rg.EnemyChanged(20, 12)]),
        (lambda turn: turn.change_enemy(health=-99, attack=-99), [rg.EnemyChanged(1, 0)]),
        (lambda turn: turn.remember("charges", 2), []),
        (lambda turn: turn.change_enemy(), []),
        (lambda turn: turn.shield(-4), []),
        (lambda turn: turn.draw(1, -1), []),
        (lambda turn: turn.mill(0), []),
    ],
)
def test_events_tell_what_a_hook_did(act, expected):
    rules = rules_with(on_jester=act)
    hands, tavern = ["X1 KC", "2C 3C 4C 5C 6C"], ["7H", "8H", "9H"]
    state = rg.position(hands=hands, enemy="JH", damage=5, tavern=tavern, discard="6S", rules=rules)
    _, *events, _ = events_of(state, rg.PlayJester("X1", 1))
    assert events == ([rg.Triggered(rules.variants[0].name), *expected] if expected else [])
    assert rg.redact(events, 0) == tuple(
        rg.Drew(1, None) if isinstance(e, rg.Drew) else e for e in events
    )


def test_memory_is_public_shared_and_cannot_be_changed_from_outside():
    def count(turn):
        turn.remember("n", turn.view.memory["n"] + 1)

    rules = rg.Rules(variants=[variant(on_attack=count), variant(on_attack=count)])
    state = rg.position(hands=["KC", "KD"], enemy="JH", rules=rules, memory={"n": 5})
    after = rg.apply(state, rg.Yield())
    assert (state.memory, after.memory, rg.observe(after, 1).memory) == (
        {"n": 5},
        {"n": 7},
        {"n": 7},
    )
    with pytest.raises(TypeError):
        after.memory["n"] = 0


def test_a_dealer_is_asked_for_a_random_discard_and_is_not_blamed_on_the_variant():
    rules = rules_with(on_jester=lambda turn: turn.discard_random(1, 1))
    state = rg.position(hands=["X1", "2C 3C"], enemy="JH", rules=rules)
    jester = rg.PlayJester("X1", 1)
    with pytest.raises(rg.NeedCard) as need:
        rg.apply(state, jester, dealer=rg.ScriptedDealer(""))
    assert need.value.request == rg.CardRequest(rg.Pile.HAND, rg.CardSet("2C 3C"), None)
    with pytest.raises(rg.DealError):
        rg.apply(state, jester, dealer=rg.ScriptedDealer("9S"))
    assert rg.apply(state, jester, dealer=rg.ScriptedDealer("3C")).hands[1] == rg.CardSet("2C")


def test_random_discards_of_one_hand_do_not_follow_one_order():
    def on_jester(turn):
        turn.discard_random(1, 1)
        turn.discard_random(1, 1)

    rules = rules_with(on_jester=on_jester)
    states = (
        rg.position(hands=["X1", "2C 3C 4C"], enemy="JH", rules=rules, seed=n) for n in range(600)
    )
    assert_uniform(Counter(events_of(state, rg.PlayJester("X1", 1))[2:4] for state in states), 6)


def test_a_refusal_quotes_the_rule_and_forbids_sees_the_hand():
    rules = rules_with(
        forbids=lambda view, action: action == rg.Play(min(view.hand)),
        describe=lambda lang: "Keep your lowest card.",
    )
    state = rg.position(hands=["AD 2C 3C"], enemy="JH", rules=rules, flips_left=0)
    assert rg.why_illegal(state, rg.Play("AD")) is rg.Reason.FORBIDDEN
    assert rg.why_illegal(state, rg.Play("2C 3C")) is rg.Reason.MIXED_RANKS
    with pytest.raises(rg.IllegalAction, match="Keep your lowest card"):
        rg.apply(state, rg.Play("AD"))
    assert rg.select(state, "AD").actions == ()
    assert rg.select(state, "AD").addable == rg.CardSet("2C 3C")


def test_a_card_that_only_a_variant_bars_is_refused_for_that_reason():
    state = rg.position(
        hands=["AD 2C"], enemy="JH", rules=rg.Rules(variants=[Trait(no_combos=True)])
    )
    assert rg.select(state, "AD").refusal("2C").reason is rg.Reason.FORBIDDEN


@pytest.mark.parametrize(("phase", "outcome"), [("play", "stuck"), ("discard", "overwhelmed")])
def test_a_seat_with_no_legal_action_has_lost(phase, outcome):
    def forbids(view, action):
        return (view.turn, view.phase) == (1, phase)

    state = rg.position(hands=["X1", "KC"], enemy="JH", rules=rules_with(forbids=forbids))
    state = rg.apply(state, rg.PlayJester("X1", 1))
    if phase == "discard":
        assert rg.preview(state, rg.Yield()).loses
        state = rg.apply(state, rg.Yield())
    assert (state.outcome, state.turn, rg.legal_actions(state)) == (outcome, 1, ())


def only_hearts(view, action):
    return not isinstance(action, rg.Play) or any(card.suit is not H for card in action.cards)


@pytest.mark.parametrize("hand", ["2C 3C 4H", "2C 3C 4C"])
def test_a_guess_has_a_legal_action_just_when_the_game_goes_on(hand):
    state = rg.position(
        hands=["9S", hand], enemy="JS", turn=1, rules=rules_with(forbids=only_hearts)
    )
    view, rng = rg.observe(state, 0), random.Random(1)
    for _ in range(30):
        guess = rg.determinize(view, rng)
        assert rg.observe(guess, 0) == view
        assert any(card.suit is H for card in guess.hands[1]) != state.is_over


def test_a_lost_game_is_guessed_even_if_only_one_hand_in_millions_is_barred():
    hand = rg.CardSet("2C 3C 4C 5C 6C 7C 8C")
    rules = rules_with(forbids=lambda view, action: view.turn == 1 and view.hand <= hand)
    view = rg.observe(rg.position(hands=["9S", hand], enemy="JS", turn=1, rules=rules), 0)
    assert view.is_over
    assert rg.determinize(view, random.Random(1)).hands[1] == hand


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_view_that_no_hand_fits_is_refused(is_lost, monkeypatch):
    monkeypatch.setattr("regicide._core.hidden._MOST_TRIES", 50)
    barred = [is_lost]
    rules = rules_with(forbids=lambda view, action: barred[0])
    view = rg.observe(rg.position(hands=["9S", "2C"], enemy="JS", turn=1, rules=rules), 0)
    barred[0] = not is_lost
    with pytest.raises(rg.InvalidSetup, match="no hand of the seat to act fits"):
        rg.determinize(view, random.Random(1))


def test_a_subclass_may_call_the_hooks_that_it_overrides():
    plain, cards, view = variant(), rg.CardSet("JS"), rg.observe(rg.new_game(), 0)
    assert plain.castle(cards) == plain.tavern(cards) == cards
    assert plain.enemy(min(cards), 20, 10) == (20, 10)
    assert plain.power(view, S, 7) == plain.damage(view, cards, 7) == plain.owed(view, 7) == 7
    assert (plain.accepts_deal((cards,)), plain.forbids(view, rg.Yield())) == (True, False)
    assert plain.play_value(view, cards, 7) == plain.draw_limit(view, 0, 7) == 7
    assert (plain.active_suits(view, cards, frozenset({S})), plain.offers(view)) == ({S}, ())
    assert plain.label_for("key") is plain.ability_of(min(cards)) is None


def test_a_search_is_told_which_hooks_can_act_against_a_royal():
    hooks = rg.Rules(variants=[Trait("KS", armor=1), variant(on_turn=lambda turn: None)])._hooks
    found = [hooks.acting_on(rg.Card.parse(card)) for card in ("KS", "KH", "KS")]
    assert found == [{"damage", "on_turn"}, {"on_turn"}, {"damage", "on_turn"}]


def test_a_previews_numbers_stop_before_the_next_enemy_acts_but_its_warning_does_not():
    rules = rules_with(on_reveal=lambda turn: turn.discard_random(0, 9) or turn.hurt(3))
    state = rg.position(hands=["10C 2C"], enemy="JH", rules=rules, flips_left=0)
    seen = rg.preview(state, rg.Play("10C"))
    assert (seen.damage, seen.loses) == (20, True)
    assert rg.apply(state, rg.Play("10C")).outcome is rg.Outcome.STUCK


def test_a_loss_that_depends_on_what_chance_shows_is_not_called_certain():
    def owed(view, amount):
        return 0 if rg.Card.parse("9H") in view.discard else amount

    rules = rules_with(on_attack=lambda turn: turn.mill(1), owed=owed)
    state = rg.position(hands=["2C 3C"], enemy="JH", tavern="4H 9H", rules=rules, flips_left=0)
    assert {after.is_over for after, _ in rg.successors(state, rg.Play("2C"))} == {True, False}
    assert not rg.preview(state, rg.Play("2C")).doomed


def test_the_set_up_hooks_give_a_position_its_defaults():
    veteran = variant(
        tavern=lambda cards: cards - "2C 3C" | "JS", enemy=lambda card, h, a: (-4, -4)
    )
    rules = rg.Rules(variants=[Castle("JH QH KH"), veteran])
    state = rg.position(hands=["4C"], enemy="QH", rules=rules)
    assert (state.castle, state.defeated, state.enemy_count) == (rg.CardSet("KH"), 1, 3)
    assert (state.enemy.health, state.enemy.attack) == (1, 0)
    assert state.tavern == (rg.CardSet(rg.DECK[:40]) - "2C 3C 4C" | "JS",)
    with pytest.raises(rg.InvalidSetup, match="leave QS out of the Castle"):
        rg.position(hands=["4C"], enemy="QS", rules=rules)


def test_a_game_with_no_tavern_is_lost_at_once():
    state = rg.new_game(
        2, rules=rg.Rules(no_yield=True, variants=[variant(tavern=lambda cards: "")])
    )
    assert (state.outcome, state.pools) == (rg.Outcome.STUCK, ())


def test_a_variant_that_changes_nothing_changes_no_card():
    plain, spied = rg.new_game(3, seed=5), rg.new_game(3, seed=5, rules=spy()[0])
    while not plain.is_over:
        assert (spied.hands, spied.enemy, spied.pools) == (plain.hands, plain.enemy, plain.pools)
        action = rg.legal_actions(plain)[0]
        plain, spied = rg.apply(plain, action), rg.apply(spied, action)
    assert spied.outcome is plain.outcome
