import json
import pickle
import pickletools
import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regicide as rg
from regicide import CardSet, testing
from tests.helpers import any_action, seats_of, states_of, steps
from tests.statistics import assert_uniform

rngs = st.randoms(use_true_random=True)


def answer(function, *arguments, **options):
    """What a call gives, or all that its refusal holds."""
    try:
        return function(*arguments, **options)
    except rg.IllegalAction as error:
        return pickle.dumps(error), str(error)


def swap_unseen(state, seat, rng):
    """Another state that differs in hidden cards and seed, made without `determinize`."""
    data = rg.to_dict(state)
    swap = {}
    for pool in state.pools:
        unseen = [str(card) for card in pool.cards - (() if seat is None else state.hands[seat])]
        swap |= zip(unseen, rng.sample(unseen, len(unseen)), strict=True)
    for key in ("hands", "tavern"):
        data[key] = [[swap.get(card, card) for card in cards] for cards in data[key]]
    try:
        return rg.from_dict(data | {"seed": "another", "heals": 77}, rg.State)
    except rg.FormatError:  # the swap changed whether the acting seat can pay, which all can see
        return rg.from_dict(rg.to_dict(state) | {"seed": "another"}, rg.State)


@pytest.mark.slow
@given(testing.states(), rngs, st.data())
def test_what_a_seat_cannot_see_changes_nothing_that_it_is_told(state, rng, data):
    for seat in seats_of(state):
        other = swap_unseen(state, seat, rng)
        view, other_view = rg.observe(state, seat), rg.observe(other, seat)
        assert (view, hash(view), repr(view)) == (other_view, hash(other_view), repr(other_view))
        assert json.dumps(rg.to_dict(view)) == json.dumps(rg.to_dict(other_view))
        assert pickle.loads(pickle.dumps(view)) == other_view
        assert b"another" not in pickle.dumps(other_view)
        probes = data.draw(st.lists(any_action(state.hands[state.turn]), min_size=3, max_size=3))
        for action in (*rg.legal_actions(view)[:12], *probes):
            told = answer(rg.preview, view, action)
            assert told == answer(rg.preview, other_view, action)
            if seat == state.turn:
                assert (
                    told == answer(rg.preview, state, action) == answer(rg.preview, other, action)
                )
            else:
                ours, theirs = (answer(rg.Game(s).play, action, seat=seat) for s in (state, other))
                assert ours == theirs


@given(testing.states(), rngs)
def test_redacted_events_show_no_other_hand(state, rng):
    for action in rg.legal_actions(state)[:12]:
        _, events = rg.apply_with_events(state, action)
        for seat in seats_of(state):
            others = [e for e in events if isinstance(e, rg.Drew) and e.seat != seat]
            changed = [rg.Drew(e.seat, rng.choice(rg.DECK)) if e in others else e for e in events]
            shown = rg.redact(events, seat)
            assert shown == rg.redact(changed, seat) == rg.redact(shown, seat)
            assert [a for a, b in zip(events, shown, strict=True) if a != b] == others


def test_a_pickled_view_holds_neither_the_seed_nor_other_hands():
    state = rg.new_game(3, seed="top-secret")
    masks = [
        sum(1 << rg.DECK.index(card) for card in cards) for cards in state.hands + state.tavern
    ]

    def found(value):
        contents = [argument for _, argument, _ in pickletools.genops(pickle.dumps(value))]
        return [secret in contents for secret in ("top-secret", *masks)]

    assert found(state) == [True] * 5
    assert found(rg.observe(state, 1)) == [False, False, True, False, False]
    assert found(rg.observe(state, None)) == [False] * 5
    assert not any(hasattr(rg.observe(state, 1), name) for name in ("seed", "hands", "tavern"))


@given(testing.states(), st.data())
def test_a_view_agrees_with_its_state(state, data):
    action = data.draw(any_action(state.hands[state.turn]))
    shared = "rules players turn phase enemy castle defeated table discard hand_sizes tavern_size"
    for seat in seats_of(state):
        view = rg.observe(state, seat)
        for name in f"{shared} yielded flips_left pools is_over outcome won medal".split():
            assert getattr(view, name) == getattr(state, name)
        assert (view.seat, view.hand) == (seat, CardSet() if seat is None else state.hands[seat])
        if seat == state.turn or state.is_over:
            assert rg.legal_actions(view) == rg.legal_actions(state)
            assert rg.why_illegal(view, action) is rg.why_illegal(state, action)
        else:
            assert rg.legal_actions(view) == ()
            assert rg.why_illegal(view, action) is rg.Reason.NOT_YOUR_TURN


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_must_exist(seat):
    with pytest.raises(rg.InvalidSetup, match="seat must be from 0 to 1"):
        rg.observe(rg.new_game(2), seat)
    with pytest.raises(rg.InvalidSetup, match="seat must be from 0 to 3"):
        rg.redact([], seat if seat < 0 else 4)


@given(testing.games())
def test_a_preview_is_what_then_happens(game):
    for before, move, after in steps(game):
        action, old, new = move.action, before.enemy, after.enemy
        played = action.cards if isinstance(action, rg.Play) else CardSet()
        value = sum(map(before.rules.value, played))
        suits = {card.suit for card in played}
        blocked = old.card.suit if old.immune and old.card.suit in suits else None
        damage = value * (2 if rg.Suit.CLUBS in suits - {blocked} else 1)
        defeats = after.defeated > before.defeated
        shield = (
            value * (rg.Suit.SPADES in suits - {blocked}) if defeats else new.shield - old.shield
        )
        owes = after.phase is rg.Phase.DISCARD or after.outcome is rg.Outcome.OVERWHELMED
        seen = rg.preview(rg.observe(before, before.turn), action)
        assert seen == rg.preview(before, action)
        assert (seen.value, seen.damage, seen.blocked, seen.shield) == (
            value,
            damage,
            blocked,
            shield,
        )
        assert (seen.defeats, seen.exact) == (defeats, defeats and damage == old.health)
        assert seen.healed == len(before.discard - after.discard)
        assert seen.drawn == tuple(
            len(b - a) for a, b in zip(before.hands, after.hands, strict=True)
        )
        assert seen.to_discard == (new.attack if owes else 0)


@pytest.mark.slow
@given(testing.games(), rngs)
def test_determinize_gives_the_view_back_as_a_sound_state(game, rng):
    for state in states_of(game)[::-4]:
        for seat in seats_of(state):
            view = rg.observe(state, seat)
            guess = rg.determinize(view, rng)
            assert rg.observe(guess, seat) == view
            assert rg.from_dict(rg.to_dict(guess), rg.State) == guess


@given(testing.states(), st.randoms())
def test_determinize_ends_even_with_a_generator_that_is_far_from_random(state, rng):
    view = rg.observe(state, None)
    assert rg.observe(rg.determinize(view, rng), None) == view


def test_determinize_keeps_what_card_counting_knows():
    state = rg.position(
        hands=["10H 2D 5S", "3C"], enemy="JS", damage=10, discard="4C 4D", castle="JH"
    )
    state = rg.apply(state, rg.Play("10H"))
    rng = random.Random(0)
    guesses = [rg.determinize(rg.observe(state, 1), rng) for _ in range(50)]
    assert {(g.tavern[0], g.tavern[-1]) for g in guesses} == {(CardSet("JS"), CardSet("4C 4D"))}
    assert len({guess.seed for guess in guesses}) == 50
    assert {len(guess.seed) for guess in guesses} == {32}
    view = rg.observe(rg.apply(state, rg.Play("2D")), 1)
    assert all("JS" in rg.determinize(view, rng).hands[0] for _ in range(50))
    assert rg.determinize(view, random.Random(1)) == rg.determinize(view, random.Random(1))


@pytest.mark.parametrize(
    ("acting", "phase", "fits"),
    [
        ("2C 9C", "play", lambda total: True),
        ("2C 9C", "discard", lambda total: total >= 10),
        ("2C 3C", "discard", lambda total: total < 10),
    ],
)
def test_determinize_is_uniform_over_the_states_that_fit(acting, phase, fits):
    six = CardSet("2C 3C 4C 6C 7C 9C")
    state = rg.position(
        hands=[acting, "AD", "4C"], enemy="JS", phase=phase,
        discard=CardSet(rg.DECK[:40]) - six - "AD" | "X1",
    )  # fmt: skip
    rng = random.Random(0)
    seen = Counter(rg.determinize(rg.observe(state, 1), rng).hands for _ in range(3000))
    pairs = [pair for pair in combinations(six, 2) if fits(sum(card.rank for card in pair))]
    assert {hands[0] for hands in seen} == set(map(CardSet, pairs))
    assert_uniform(seen, len(pairs) * 4)


@pytest.mark.slow
def test_determinize_is_uniform_where_hardly_any_hand_fits():
    rules = rg.Rules(enemy_attack=(48, 48, 48))
    state = rg.position(
        hands=["2D 10H 10S 10C 10D", "2C"], enemy="JS", damage=18, rules=rules, seed=1
    )
    state = rg.apply(state, rg.Play("2D"), dealer=rg.ScriptedDealer("9S 3C JH"))
    state = rg.apply(state, rg.Yield())  # four 10s and a 9 can just pay
    rng = random.Random(0)
    seen = Counter(rg.determinize(rg.observe(state, 1), rng).hands[0] for _ in range(250))
    # 48 or more from five cards: four 10s with an 8 or a 9, or three 10s with two 9s.
    assert_uniform(seen, 8 + 4 * 6)


# Seven cards worth 10: four Aces and three 2s. Worth 11: one of those 2s is a 3, or an Ace is a 2.
@pytest.mark.slow
@pytest.mark.parametrize(("attack", "hands"), [(11, 4), (12, 4 + 6 * 4 + 4)])
def test_determinize_is_uniform_where_only_the_lowest_hands_fit(attack, hands):
    rules = rg.Rules(enemy_attack=(attack,) * 3)
    state = rg.position(
        hands=["AC AD AH AS 2C 2D 2H", "9C"], enemy="JS", phase="discard", rules=rules
    )
    assert state.outcome is rg.Outcome.OVERWHELMED
    rng = random.Random(0)
    seen = Counter(rg.determinize(rg.observe(state, 1), rng).hands[0] for _ in range(8 * hands))
    assert_uniform(seen, hands)


def test_determinize_counts_across_pools():
    full = "2C 2H 3C 3H 4C 4H 5C"
    state = rg.position(
        hands=["3D", full], enemy="JS", rules=rg.Rules(enemy_attack=(50, 50, 50)),
        tavern=["QS", CardSet(rg.DECK[:40]) - full - "3D" | "KS KH QH"],
    )  # fmt: skip
    state = rg.apply(state, rg.Play("3D"), dealer=rg.ScriptedDealer("QS KS KH"))
    rng = random.Random(0)
    seen = Counter(rg.determinize(rg.observe(state, 1), rng).hands[0] for _ in range(150))
    assert set(seen) == {CardSet("QS KS KH"), CardSet("QS KS QH"), CardSet("QS KH QH")}
    assert_uniform(seen, 3)


def test_a_view_that_no_state_gives_is_refused():
    state = rg.position(hands=["2C 10C", "3C"], enemy="JS", phase="discard")
    data = rg.to_dict(rg.observe(state, 1))
    data["rules"]["enemy_attack"][0] = 99
    with pytest.raises(rg.FormatError, match="no hand of the seat to act fits"):
        rg.from_dict(data, rg.View)


def test_a_view_gives_a_spectators_view_and_no_other():
    state = rg.new_game(2, seed=7)
    assert rg.observe(rg.observe(state, 0), None) == rg.observe(state, None)
    with pytest.raises(TypeError, match="state must be a State"):
        rg.observe(rg.observe(state, 0), 1)
