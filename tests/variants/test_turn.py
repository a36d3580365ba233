"""The hooks and the methods of `Turn` that change how a turn goes."""

import hashlib
from collections import Counter
from fractions import Fraction

import pytest

import regicide as rg
from regicide.variants import Castle, Trait
from tests.statistics import assert_uniform
from tests.variants.making import ZAP, after, events_of, rules_with, variant, zap

C, D, H, S = rg.Suit
JH, QS = rg.Card.parse("JH"), rg.Card.parse("QS")


def told(state, action):
    """The events of a move, without those that only name a variant or an offer."""
    return [e for e in events_of(state, action) if not isinstance(e, rg.Triggered | rg.Used)]


def fight(rules, hands=("2D KC", "3D KD", "4D KH"), enemy="JH", **facts):
    return rg.position(hands=hands, enemy=enemy, castle="QS KS", rules=rules, **facts)


def test_on_turn_comes_before_each_step_1_and_not_after_a_flip_or_an_offer():
    seen = []
    rules = zap(lambda turn: None, on_turn=lambda turn: seen.append(turn.view.turn))
    rg.new_game(3, first=2, rules=rules)
    after(fight(rules, ["X1 KC", "KD", "2D KH"]), "play X1 P3", ZAP, "2D", "KH", "play KC")
    after(fight(rules, ["2D"]), "flip")
    assert seen == [2, 2, 0, 0]  # the first turn, a Jester, a payment and a kill


def test_a_card_drawn_in_on_turn_saves_an_empty_hand():
    state = fight(rules_with(on_turn=lambda turn: turn.draw(0, 1)), ["KC"], flips_left=0)
    assert after(state, "play KC").hand_sizes == (1,)
    assert not after(state, "play KC").is_over


def test_play_value_comes_before_the_powers_and_is_not_asked_about_payments():
    state = fight(rules_with(play_value=lambda view, cards, n: n + 2), ["2C 2S 3H 4H"])
    seen = rg.preview(state, rg.Play("2C 2S"))
    assert (seen.value, seen.shield, seen.damage, seen.to_discard) == (6, 6, 12, 4)
    assert rg.why_illegal(after(state, "2C 2S"), rg.Discard("3H")) is rg.Reason.PAYS_TOO_LITTLE


def test_active_suits_gets_the_suits_that_immunity_leaves_and_may_change_them():
    seen = []
    rules = rules_with(active_suits=lambda view, cards, suits: seen.append(suits) or {H, C})
    state = fight(rules, ["2D 2H 2S KC"], discard="9S")
    preview = rg.preview(state, rg.Play("2D 2H 2S"))
    assert {(type(suits), suits) for suits in seen} == {(frozenset, frozenset({D, S}))}
    assert (preview.healed, preview.drawn, preview.shield, preview.damage) == (1, (0,), 0, 12)
    assert (preview.stopped, preview.blocked) == ({D, S}, None)


def test_spades_that_are_let_through_lower_the_attack_at_once_and_only_once():
    rules = rules_with(active_suits=lambda view, cards, suits: {S})
    state = fight(rules, ["4S KC", "X1"], "JS")
    assert rg.Shielded(4, 6) in told(state, rg.Play("4S"))
    assert after(state, "4S", "KC", "play X1 P1").enemy.attack == 6


@pytest.mark.parametrize(("enemy", "attack"), [("JH", 10), ("JS", 6)])
def test_a_jester_frees_only_spades_that_immunity_held_back(enemy, attack):
    rules = rules_with(active_suits=lambda view, cards, suits: set())
    state = after(fight(rules, ["4S KC", "X1"], enemy), "4S", "KC")
    assert (state.enemy.attack, after(state, "play X1 P1").enemy.attack) == (10, attack)


def test_draw_limit_holds_for_the_deal_diamonds_a_flip_and_a_hook():
    rules = zap(lambda turn: turn.draw(1, 9), draw_limit=lambda view, seat, n: [3, n + 9][seat])
    assert rg.new_game(2, rules=rules).hand_sizes == (3, 10)
    assert after(fight(rules, ["10D KC", ""]), "10D").hand_sizes == (3, 8)
    assert after(fight(rules, ["", "2C 3C"]), ZAP).hand_sizes == (0, 10)
    assert after(fight(rules, ["2C"]), "flip").hand_sizes == (3,)


def test_a_hand_above_its_draw_limit_keeps_its_cards():
    rules = rules_with(draw_limit=lambda view, seat, limit: -1)
    assert after(fight(rules, ["2D 3C KC"]), "2D").hands == (rg.CardSet("3C KC"),)


@pytest.mark.parametrize(("amount", "exact"), [(20, True), (21, False)])
@pytest.mark.parametrize("phase", ["play", "discard"])
def test_hurt_kills_exactly_or_not_and_no_damage_hook_is_asked(amount, exact, phase):
    rules = zap(lambda turn: turn.hurt(amount), damage=lambda view, cards, amount: 0)
    state = fight(rules, phase=phase, turn=1)
    fall = [rg.Damaged(amount, 0), rg.EnemyDefeated(JH, exact), rg.EnemyRevealed(QS)]
    assert told(state, ZAP) == [*fall, rg.TurnStarted(1)]
    assert (rg.preview(state, ZAP).damage, rg.preview(state, ZAP).exact) == (amount, exact)
    assert after(state, ZAP).hands == state.hands


@pytest.mark.parametrize(
    ("hook", "action", "seat"),
    [("on_play", "2D", 0), ("on_attack", "yield", 0), ("on_jester", "play X1 P3", 2)],
)
def test_a_kill_by_hurt_waits_for_the_other_hooks_cannot_be_healed_and_ends_the_turn(
    hook, action, seat
):
    def too_late(turn, *_):
        turn.change_enemy(health=9)
        turn.hurt(5)
        turn.remember("health", turn.view.enemy.health)

    killer = variant(**{hook: lambda turn, *_: turn.hurt(20)})
    state = fight(rg.Rules(variants=[killer, variant(**{hook: too_late})]), ["2D X1", "3D", "4D"])
    action = rg.parse_action(action, rg.observe(state, 0))
    fall = [rg.Damaged(20, 0), rg.EnemyDefeated(JH, True), rg.EnemyRevealed(QS)]
    assert told(state, action)[-4:] == [*fall, rg.TurnStarted(seat)]
    assert after(state, action).memory == {"health": 0}


@pytest.mark.parametrize("hook", ["on_reveal", "on_turn"])
def test_a_new_game_can_be_won_already(hook):
    rules = rg.Rules(variants=[Castle("JH QS"), variant(**{hook: lambda turn: turn.hurt(30)})])
    game = rg.Game(rg.new_game(2, rules=rules))
    assert (game.state.won, game.state.defeated, rg.legal_actions(game.state)) == (True, 2, ())
    assert rg.from_code(rg.to_code(game)) == game == rg.from_dict(rg.to_dict(game), rg.Game)


def test_expose_ends_the_immunity_and_frees_spades():
    state = fight(zap(lambda turn: turn.change_enemy(expose=True)), enemy="JS", spades=4)
    assert told(state, ZAP) == [rg.Shielded(4, 6), rg.EnemyChanged(20, 6)]
    assert rg.preview(state, ZAP).ends_immunity
    assert not after(state, ZAP).enemy.immune


def test_expose_ends_the_second_immunity_of_a_trait():
    expose = zap(lambda turn: turn.change_enemy(expose=True)).variants
    state = fight(rg.Rules(variants=[Trait(immune=C), *expose]), ["4C"])
    assert [rg.preview(s, rg.Play("4C")).damage for s in (state, after(state, ZAP))] == [4, 8]


@pytest.mark.parametrize(
    ("phase", "event", "move"),
    [("play", rg.TurnStarted(2), ["yield", "KH"]), ("discard", rg.Attacked(2, 10), ["KH"])],
)
def test_pass_to_keeps_the_step_and_play_goes_on_from_that_seat(phase, event, move):
    def count(turn):
        turn.remember("turns", turn.view.memory.get("turns", 0) + 1)

    state = fight(zap(lambda turn: turn.pass_to(2), on_turn=count), phase=phase, turn=1)
    assert told(state, ZAP) == [event]
    passed, later = after(state, ZAP), after(state, ZAP, *move)
    assert (passed.turn, passed.phase, "turns" in passed.memory) == (2, phase, False)
    assert (later.turn, later.memory["turns"]) == (0, 1)


@pytest.mark.parametrize("hook", ["on_defeat", "on_reveal", "on_turn"])
def test_pass_to_chooses_who_begins_after_a_kill(hook):
    state = fight(rules_with(**{hook: lambda turn, *_: turn.pass_to(2)}))
    starts = [event for event in told(state, rg.Play("KC")) if isinstance(event, rg.TurnStarted)]
    assert (starts, after(state, "KC").turn) == ([rg.TurnStarted(2)], 2)


def test_play_plays_what_the_rules_would_refuse_once_the_hook_has_returned():
    seen = []

    def act(turn):
        turn.play("3S 4C")
        seen.append((turn.view.table, turn.view.enemy.health, turn.played))

    use, cards = rg.Use("zap", "3S"), rg.CardSet("3S 4C")
    rules = zap(act, use, forbids=lambda view, action: isinstance(action, rg.Play))
    state = fight(rules, ["3S KC", ""], discard="4C", yielded=[True, False])
    played, events = rg.apply_with_events(state, use)
    assert seen == [((cards,), 20, cards)]
    assert events[1:] == (
        rg.Played(0, cards, 7),
        rg.Shielded(7, 3),
        rg.Damaged(14, 6),
        rg.Attacked(0, 3),
    )
    assert (played.table, played.discard, played.yielded[0]) == ((cards,), rg.CardSet(), False)


def test_a_play_after_a_kill_by_hurt_uses_its_powers_but_leaves_the_enemy_alone():
    rules = zap(lambda turn: turn.play("5H") or turn.hurt(20), active_suits=lambda *_: {H, S})
    assert told(fight(rules, enemy="JS", discard="5H 6H"), ZAP)[:4] == [
        rg.Damaged(20, 0),
        rg.Played(0, rg.CardSet("5H"), 5),
        rg.Healed(rg.CardSet("6H")),
        rg.EnemyDefeated(rg.Card.parse("JS"), True),
    ]


def test_a_jester_that_a_hook_plays_is_a_card_worth_nothing():
    state = fight(zap(lambda turn: turn.play("X1")), discard="X1")
    assert told(state, ZAP) == [
        rg.Played(0, rg.CardSet("X1"), 0),
        rg.Damaged(0, 20),
        rg.Attacked(0, 10),
    ]


def test_owe_sets_this_payment_alone():
    state = after(fight(zap(lambda turn: turn.owe(2)), phase="discard"), ZAP)
    assert (state.enemy.attack, state.enemy.base_attack) == (2, 10)
    assert after(state, "2D").enemy.attack == 10


@pytest.mark.parametrize("act", [lambda turn: turn.owe(0), lambda turn: turn.shield(10)])
def test_the_turn_passes_when_nothing_is_owed_any_more(act):
    state = fight(zap(act), phase="discard")
    assert told(state, ZAP)[-2:] == [rg.Attacked(0, 0), rg.TurnStarted(1)]


@pytest.mark.parametrize(
    ("act", "owed"),
    [
        (lambda turn: turn.shield(3), 12),
        (lambda turn: turn.change_enemy(attack=2), 17),
        (lambda turn: turn.hurt(3), 15),
    ],
)
def test_an_unusual_debt_moves_with_the_attack_and_owed_is_not_asked_again(act, owed):
    rules = zap(act, owed=lambda view, amount: 15)
    assert after(fight(rules), "yield", ZAP).enemy.attack == owed


def test_a_hook_can_read_this_moves_play():
    seen = []

    def note(turn, *_):
        seen.append((str(turn.played), turn.suits, turn.damage))

    rules = rules_with(on_play=note, on_attack=note, on_turn=note, damage=lambda *_: 1)
    after(fight(rules, ["2C 2H 2S KC", "KD"]), "2C 2H 2S", "KC", "yield")
    assert seen == [("2C 2H 2S", {C, S}, 12)] * 2 + [("", set(), 0)] * 2


def die(sides, times=1):
    return zap(lambda turn: [turn.remember(f"n{n}", turn.roll(sides)) for n in range(times)])


def test_a_die_is_public_and_follows_a_hash_label_of_its_own():
    def by_the_docs(count):
        digest = hashlib.shake_256(f"regicide/die{count}/7".encode()).digest(8 * 54)
        return 1 + min(range(54), key=lambda index: digest[8 * index :][:8])

    events = events_of(fight(die(54, 3), seed=7), ZAP)
    assert rg.redact(events, None)[2:] == tuple(rg.DieRolled(by_the_docs(n), 54) for n in (1, 2, 3))


def test_two_dice_are_fair_and_independent():
    rules = die(3, 2)
    assert_uniform(Counter(after(fight(rules, seed=n), ZAP).memory for n in range(600)), 9)
    assert [chance for _, chance in rg.successors(fight(rules), ZAP)] == [Fraction(1, 9)] * 9


def test_a_roll_changes_no_card_to_come():
    state = fight(die(6), seed=1)
    assert after(state, ZAP, "2D").hands == after(state, "2D").hands


def test_a_dealer_rolls_with_the_first_cards_of_the_deck():
    state = fight(die(6))
    with pytest.raises(rg.NeedCard) as need:
        after(state, ZAP, dealer=rg.ScriptedDealer(""))
    assert need.value.request == rg.CardRequest(rg.Pile.DIE, rg.CardSet(rg.DECK[:6]), None)
    assert after(state, ZAP, dealer=rg.ScriptedDealer(rg.DECK[4])).memory["n0"] == 5
    with pytest.raises(rg.DealError):
        after(state, ZAP, dealer=rg.ScriptedDealer(rg.DECK[6]))


def at_step_4(act):
    return fight(zap(act), phase="discard"), ZAP


def at_step_1(act):
    return fight(zap(act), discard="5C 6C"), ZAP


def at(hook, action):
    return lambda act: (fight(rules_with(**{hook: lambda turn, *_: act(turn)}), ["2D X1"]), action)


@pytest.mark.parametrize(
    ("place", "act", "words"),
    [
        (at("on_play", "2D"), lambda turn: turn.pass_to(0), "pass_to works only in on_use"),
        (at("on_attack", "2D"), lambda turn: turn.pass_to(0), "pass_to works only"),
        (at("on_jester", "play X1 P1"), lambda turn: turn.pass_to(0), "pass_to works only"),
        (at_step_1, lambda turn: turn.pass_to(3), "seat must be from 0 to 2"),
        (at_step_1, lambda turn: turn.pass_to(None), "seat must be an int"),
        (at_step_1, lambda turn: turn.play(""), "at least one card"),
        (at_step_1, lambda turn: [turn.play("5C"), turn.play("6C")], "play works only once"),
        (at_step_4, lambda turn: turn.play("JS"), "in on_use at step 1"),
        (at("on_turn", "play X1 P1"), lambda turn: turn.play("X1"), "in on_use at step 1"),
        (at_step_1, lambda turn: turn.owe(1), "only in on_use at step 4"),
        (at("on_attack", "2D"), lambda turn: turn.owe(1), "only in on_use at step 4"),
        (at_step_1, lambda turn: turn.roll(0), "sides must be from 1 to 54"),
        (at_step_1, lambda turn: turn.roll(55), "sides must be from 1 to 54"),
        (at_step_1, lambda turn: turn.change_enemy(expose=1), "expose must be a bool"),
    ],
)
def test_a_method_in_the_wrong_place_says_where_it_works(place, act, words):
    with pytest.raises(rg.InvalidSetup, match=f"failed in its on_.*{words}"):
        after(*place(act))
