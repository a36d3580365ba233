import contextlib
import pickle
import random
from collections import Counter
from itertools import combinations

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from tests.helpers import seats_of, steps
from tests.tracking import real_table
from tests.tracking.real_table import played

EXACT = "enemy castle table turn phase outcome yielded flips_left hand hand_sizes tavern_size medal"
NO_JESTERS = rg.Rules(enemy_health=(12, 20, 25), jesters=(0, 0, 0, 0))
GENTLE = st.builds(
    rg.Rules,
    hand_limits=st.tuples(*[st.integers(3, 10)] * 4),
    enemy_health=st.just((12, 20, 25)),
    enemy_attack=st.tuples(*[st.integers(1, 6)] * 3),
    overpay=st.booleans(),
)


def long_game(players, rules, seed):
    """Random play that likes red cards and avoids sure losses, so heals come round again."""
    rng = random.Random(seed)
    game = rg.Game(rg.new_game(players, seed=seed, rules=rules, first=seed % players))

    def liking(action):
        red = any(card.suit in (rg.Suit.DIAMONDS, rg.Suit.HEARTS) for card in action.cards)
        playing = isinstance(action, rg.Play)
        return rng.random() + (0.4 * red if playing else -0.2 * len(action.cards) - 0.3 * red)

    while not game.state.is_over and len(game.moves) < 120:
        liked = sorted(rg.legal_actions(game.state), key=liking, reverse=True)
        safe = (action for action in liked[:5] if not rg.preview(game.state, action).loses)
        game = game.play(next(safe, liked[0]))
    return game


GAMES = st.builds(long_game, st.integers(1, 4), testing.rules() | GENTLE, st.integers(0, 2**32))


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(GAMES)
def test_a_tracker_agrees_with_the_true_view_after_every_move(game):
    rng = random.Random(0)
    for seat in seats_of(game.start) if game.start.players > 1 else [0]:
        tracker = real_table.start(game.start, seat)
        for before, move, after in steps(game):
            seen, true = tracker.preview(move.action), rg.preview(before, move.action)
            assert attrs.evolve(seen, loses=true.loses, doomed=true.doomed) == true
            assert (seen.loses <= true.loses, seen.doomed <= true.doomed) == (True, True)
            if move.seat == seat and not tracker.view.guessed:
                assert seen == true

            tracker = tracker.play(move.action)
            cards = real_table.news(move.events, seat)
            assert len(tracker.needs) == len(cards)
            for card in rng.sample(cards, len(cards)):
                assert any(card in request.cards for request in tracker.needs)
                tracker = tracker.tell(card)
            view, truth = tracker.view, rg.observe(after, seat)
            assert truth.is_over or not view.is_over
            if rng.random() < 0.1 or truth.is_over:
                assert rg.from_dict(rg.to_dict(view), rg.View) == view
                assert rg.observe(rg.determinize(view, rng), seat) == view
            if truth.is_over and not view.is_over:
                tracker = tracker.cannot_pay()
                view = tracker.view
                assert rg.from_dict(rg.to_dict(view), rg.View) == view
            for name in EXACT.split():
                assert getattr(view, name) == getattr(truth, name), name
            assert len(view.discard) == len(truth.discard)
            assert view.guessed or view == truth
            assert rg.legal_actions(view) == rg.legal_actions(truth)
        for twin in (
            rg.from_dict(rg.to_dict(tracker), rg.Tracker),
            pickle.loads(pickle.dumps(tracker)),
        ):
            assert (twin, hash(twin), twin.view) == (tracker, hash(tracker), tracker.view)


def accepts(tracker, cards):
    """Whether a tracker believes that the seat to act holds these cards."""
    kind = rg.Discard if tracker.view.phase is rg.Phase.DISCARD else rg.Play
    try:
        tracker.play(kind(cards))
    except rg.IllegalAction as error:
        return error.reason is not rg.Reason.NOT_IN_HAND
    return True


@pytest.mark.slow
def test_a_tracker_believes_just_what_some_history_fits():
    found = Counter()
    for seed in range(12):
        rng, seat = random.Random(seed), [0, None][seed % 2]
        attack = [rng.randint(1, 6) for _ in range(3)]
        # The judge tells the Jesters apart, so these games have none.
        rules = attrs.evolve(NO_JESTERS, enemy_attack=attack, overpay=seed % 5 == 0)
        game = long_game(2 + seed % 3, rules, seed)
        tracker, judge = real_table.start(game.start, seat), real_table.Judge(game.start, seat)
        for before, move, after in steps(game):
            if before.turn != seat and rng.random() < 0.4:
                guess = rg.determinize(tracker.view, rng).hands[before.turn]
                assert judge.could_hold(before.turn, list(guess))
                for size in (1, 2, 3):
                    cards = rng.sample([*judge.open, *guess, *rg.DECK[:3]], size)
                    cards = sorted(set(cards))
                    possible = judge.could_hold(before.turn, cards)
                    assert accepts(tracker, cards) == possible
                    found[possible, bool(judge.discarded & set(cards))] += 1
            tracker = real_table.follow(tracker, move, after)
            judge.follow(before, move)
    assert len(found) == 4
    assert min(found.values()) >= 5


@pytest.mark.slow
def test_late_in_whole_games_a_tracker_accepts_just_the_cards_that_the_judge_does():
    """Once a layer is nearly used up, a card is often impossible only because of the counts."""
    refused = 0
    for seed in range(6):
        game = long_game(2 + seed % 2, attrs.evolve(NO_JESTERS, enemy_attack=(2, 3, 4)), seed)
        tracker, judge = real_table.start(game.start, None), real_table.Judge(game.start, None)
        for number, (before, move, after) in enumerate(steps(game)):
            if number > 40 and number % 4 == 0:
                held = [card for card in sorted(judge.open) if accepts(tracker, [card])]
                assert held == [c for c in sorted(judge.open) if judge.could_hold(move.seat, [c])]
                pairs = list(combinations(held, 2))
                for pair in random.Random(number).sample(pairs, min(len(pairs), 12)):
                    possible = judge.could_hold(before.turn, pair)
                    assert accepts(tracker, pair) == possible
                    refused += not possible
            tracker = real_table.follow(tracker, move, after)
            judge.follow(before, move)
    assert refused >= 5


def test_a_partners_move_is_previewed_without_the_own_hand():
    """Without the four 10s, no hand of four cards can pay 37. But only our seat knows that."""
    rules = rg.Rules(hand_limits=(4,) * 4, enemy_attack=(37,) * 3)
    tracker = rg.Tracker(2, 0, first=1, rules=rules).tell("JC 10C 10D 10H 10S")
    seen = tracker.preview(rg.Yield())
    assert (seen.loses, seen.doomed) == (False, False)
    assert tracker.play(rg.Yield()).view.is_over


def test_a_partners_move_that_strands_an_empty_hand_is_doomed():
    rules = rg.Rules(hand_limits=(2,) * 4, enemy_attack=(3,) * 3)
    tracker = played(rg.Tracker(2, None, rules=rules), "JC", rg.Play("2H"), rg.Discard("3C"))
    seen = tracker.preview(rg.Play("2S"))
    assert (seen.loses, seen.doomed, tracker.preview(rg.Play("2D")).doomed) == (False, True, False)


def test_a_view_is_a_guess_only_after_part_of_the_pile_is_healed():
    tracker = played(rg.Tracker(2, None), "JC", rg.Play("2S"), rg.Discard("3C 4C 4D"))
    views = [t.view for t in (tracker, tracker.play(rg.Play("3H")), tracker.play(rg.Play("2H")))]
    assert [view.guessed for view in views] == [False, False, True]
    assert rg.observe(views[2], None).guessed


def any_name(cards, rng):
    """The cards, but with a lone Jester called by either name."""
    cards = rg.CardSet(cards)
    return cards - "X1 X2" | rng.choice(["X1", "X2"]) if len(cards & "X1 X2") == 1 else cards


# In this game, taking each Jester by the first name that fits leads to a false refusal later.
TWO_JESTERS = "R13ukoJLsK7Q7UctfJqgTO1j5KmKyvNzv9m8WStSwiXNnMZYdJG4YBCX1ofVspUUDKaFv4IelUHON3cZoRP"


@pytest.mark.slow
def test_a_true_report_is_never_refused_whatever_the_jesters_are_called():
    readings = Counter()
    rules = attrs.evolve(NO_JESTERS, jesters=(0, 2, 1, 2), enemy_attack=(1, 2, 3))
    games = [long_game(2 + seed, rules, seed) for seed in range(3)]
    for seed, game in enumerate(games + [rg.from_code(TWO_JESTERS)] * 8):
        rng, seat, start = random.Random(seed), [0, None][seed % 2], game.start
        tracker = rg.Tracker(start.players, seat, rules=start.rules, first=start.turn)
        tracker = tracker.tell(game.start.enemy.card)
        tracker = tracker.tell(any_name(game.start.hands[0] if seat == 0 else "", rng))
        for before, move, after in steps(game):
            action, cards = move.action, any_name(move.action.cards, rng)
            if isinstance(action, rg.PlayJester):
                action = rg.PlayJester(min(cards), action.next_seat)
            action = rg.Discard(cards) if isinstance(action, rg.Discard) else action
            assert tracker.preview(action).to_discard == rg.preview(before, move.action).to_discard
            tracker = tracker.play(action).tell(any_name(real_table.news(move.events, seat), rng))
            view, truth = tracker.view, rg.observe(after, seat)
            assert (view.enemy, view.hand_sizes) == (truth.enemy, truth.hand_sizes)
            assert view.hand - "X1 X2" == truth.hand - "X1 X2"
            readings[len(tracker._moments[-1].own)] += 1
        assert rg.from_dict(rg.to_dict(tracker), rg.Tracker).view == tracker.view
    assert readings[2] > 0
    assert max(readings) <= 16


def test_a_third_jester_is_refused():
    tracker = played(rg.Tracker(4, 0), "JC X1 2C 3C 4C 5C", rg.PlayJester("X2", 1))
    tracker = tracker.play(rg.PlayJester("X1", 2))
    assert set(tracker.view.table) == {rg.CardSet("X1"), rg.CardSet("X2")}
    with pytest.raises(rg.IllegalAction, match="P3 cannot have one more Jester"):
        tracker.play(rg.PlayJester("X1", 0))
    with pytest.raises(rg.IllegalAction, match="worth 2, and 10 is owed"):
        played(tracker.undo(), rg.Yield(), rg.Discard("X1 2D"))


@pytest.mark.slow
def test_a_loss_is_declared_just_when_no_possible_hand_could_pay():
    found = Counter()
    for seed in range(60):
        attack = (seed % 12, 11, 16)
        rules = rg.Rules(hand_limits=(3, 3, 3, 3), enemy_health=(9, 9, 9), enemy_attack=attack)
        game = long_game(2 + seed % 2, rules, seed)
        tracker, judge = real_table.start(game.start, 0), real_table.Judge(game.start, 0)
        for before, move, after in steps(game):
            told = tracker.play(move.action).tell(real_table.news(move.events, 0))
            tracker = real_table.follow(tracker, move, after)
            judge.follow(before, move)
            owing = after.phase is rg.Phase.DISCARD or after.outcome is rg.Outcome.OVERWHELMED
            size = after.hand_sizes[after.turn]
            if owing and after.turn != 0 and size <= 2:
                held = [card for card in judge.open if judge.could_hold(after.turn, [card])]
                can_pay = {
                    enough
                    for enough in (True, False)
                    if any(
                        judge.could_hold(after.turn, hand)
                        for hand in combinations(held, size)
                        if (rules.value(hand) >= after.enemy.attack) == enough
                    )
                }
                assert told.view.is_over == (can_pay == {False})
                may_fail = False
                with contextlib.suppress(rg.IllegalAction):
                    may_fail = told.cannot_pay().view.outcome is rg.Outcome.OVERWHELMED
                assert may_fail == (len(can_pay) == 2)
                found[frozenset(can_pay), size > 0] += 1
    assert {frozenset({True, False}), frozenset({False})} <= {key for key, held in found if held}
