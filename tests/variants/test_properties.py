"""What holds under any stack of variants."""

import json
import pickle
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from tests.core import lockstep
from tests.core.test_hidden import answer
from tests.helpers import seats_of, states_of, steps
from tests.variants import stacks
from tests.variants.model import VariantModel

rngs = st.randoms(use_true_random=True)
fewer = settings(max_examples=settings().max_examples // 2)


def cards_in(action):
    return getattr(action, "cards", getattr(action, "card", ""))


@pytest.mark.slow
def test_games_agree_with_the_plain_model_and_keep_every_card():
    seen = Counter()

    @settings(max_examples=settings().max_examples * 5)
    @given(stacks.games())
    def check(game):
        lockstep.check_against_model(game, VariantModel)
        for state in states_of(game):
            lockstep.check_cards(state, game.start)
            assert bool(rg.legal_actions(state)) != state.is_over
            assert 0 <= state.defeated <= state.enemy_count
        for event in (event for move in game.moves for event in move.events):
            seen[event.name if isinstance(event, rg.Triggered) else type(event)] += 1
        seen["dealt again"] += game.start._redeals
        seen[game.state.outcome] += 1

    check()
    wanted = [rg.CardsLost, rg.EnemyChanged, "trait", "recruit", "spoils", "charming_hearts"]
    assert [corner for corner in (*wanted, "dealt again", *rg.Outcome) if not seen[corner]] == []


@fewer
@given(stacks.games(), rngs)
def test_just_the_listed_actions_are_accepted_and_can_be_selected(game, rng):
    state = rng.choice(states_of(game))
    hand, legal = list(state.hands[state.turn]), rg.legal_actions(state)
    sets = [cards for size in range(len(hand) + 1) for cards in combinations(hand, size)]
    actions = [kind(cards) for kind in (rg.Play, rg.Discard) for cards in sets]
    actions += [rg.PlayJester(card, seat) for card in hand for seat in range(4)]
    actions += [rg.Yield(), rg.FlipJester()]
    assert {action for action in actions if not rg.why_illegal(state, action)} == set(legal)
    for action in rng.sample(actions, min(len(actions), 20)):
        assert isinstance(answer(rg.apply, state, action), rg.State) == (action in legal)
    for action in legal[:10]:
        assert action in rg.select(state, cards_in(action)).actions


@pytest.mark.slow
@given(stacks.games())
def test_a_preview_is_what_then_happens(game):
    for before, move, after in steps(game):
        seen = rg.preview(before, move.action)
        kinds = list(map(type, move.events))
        events = move.events[: kinds.index(rg.EnemyRevealed) if rg.EnemyRevealed in kinds else None]

        def all_of(kind, events=events):
            return [event for event in events if isinstance(event, kind)]

        assert seen.damage == sum(event.amount for event in all_of(rg.Damaged))
        assert seen.shield == sum(event.amount for event in all_of(rg.Shielded))
        assert seen.healed == sum(len(event.cards) for event in all_of(rg.Healed))
        assert Counter(dict(enumerate(seen.drawn))) == Counter(e.seat for e in all_of(rg.Drew))
        assert (seen.defeats, seen.exact) in [
            (True, e.exact) for e in all_of(rg.EnemyDefeated)
        ] or (not seen.defeats and not all_of(rg.EnemyDefeated))
        if after.phase is rg.Phase.DISCARD:
            assert seen.to_discard == after.enemy.attack
        assert not seen.loses or (after.is_over and not after.won)


@fewer
@given(stacks.games(), rngs)
def test_a_guess_gives_the_view_back_and_tells_the_same(game, rng):
    """A guess differs in every hidden card, so nothing that a seat is told can depend on those."""
    for state in (rng.choice(states_of(game)), game.state):
        for seat in seats_of(state):
            view = rg.observe(state, seat)
            guess = rg.determinize(view, rng)
            assert rg.observe(guess, seat) == view
            assert bool(rg.legal_actions(guess)) != state.is_over
            for action in rg.legal_actions(view)[:8]:
                assert rg.preview(guess, action) == rg.preview(state, action)


@pytest.mark.slow
@fewer
@given(stacks.games())
def test_every_game_state_and_view_survives_saving(game):
    views = [rg.observe(game.state, seat) for seat in seats_of(game.state)]
    for value in (game, game.at(len(game.moves) // 2).state, game.state, *views):
        assert rg.from_dict(json.loads(json.dumps(rg.to_dict(value))), type(value)) == value
        assert hash(pickle.loads(pickle.dumps(value))) == hash(value)
    assert rg.from_code(rg.to_code(game)) == game


@fewer
@given(stacks.games(), rngs)
def test_a_dealers_game_survives_saving(game, rng):
    dealt = rg.Game(game.start)
    while not dealt.state.is_over and len(dealt.moves) < 20:
        dealt = dealt.play(rng.choice(rg.legal_actions(dealt.state)), dealer=rg.RandomDealer(rng))
    assert rg.from_dict(rg.to_dict(dealt), rg.Game) == rg.from_code(rg.to_code(dealt)) == dealt


@given(testing.rules(), testing.rules(variants=True))
def test_the_strategy_has_variants_only_when_asked(plain, varied):
    assert len(plain.variants) == 0 < len(varied.variants)
