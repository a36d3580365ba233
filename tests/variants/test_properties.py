"""What holds under any stack of variants."""

import json
import pickle
from collections import Counter
from itertools import combinations

import attrs
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide.variants import Mulligan, Trait
from tests.core import lockstep
from tests.core.test_hidden import answer
from tests.helpers import EASY, random_game, seats_of, states_of, steps
from tests.variants import stacks
from tests.variants.model import check_against_model

rngs = st.randoms(use_true_random=True)
games = st.one_of(stacks.choice_games(), stacks.games())


def times(factor):
    """So many times the usual examples. To shrink a game under variants would take minutes."""
    return settings(max_examples=int(settings().max_examples * factor), phases=[Phase.generate])


def cards_in(action):
    return rg.CardSet(getattr(action, "cards", getattr(action, "card", "")))


def every_card(state):
    piles = [*state.hands, *state.tavern, *state.table, *state.aside.values()]
    piles += [state.castle, state.discard, [state.enemy.card] if state.enemy else []]
    return Counter(card for pile in piles for card in pile)


@pytest.mark.slow
def test_games_agree_with_the_plain_model_and_keep_every_card():
    seen = Counter()

    def check(game):
        check_against_model(game)
        for state in states_of(game):
            lockstep.check_cards(state, game.start)
            assert bool(rg.legal_actions(state)) != state.is_over
            assert 0 <= state.defeated <= state.enemy_count
        for event in (event for move in game.moves for event in move.events):
            seen[event.name if isinstance(event, rg.Triggered) else type(event)] += 1
        seen["dealt again"] += game.start._redeals
        seen[game.state.outcome] += 1

    times(1)(given(stacks.games())(check))()
    stack = [*stacks.EXAMPLES, Mulligan(), Trait("JS QH KD", mill=1, discard=1)]
    for seed in range(24):  # these are sure to reach each corner
        check(
            random_game(
                seed % 4 + 1, seed, attrs.evolve(EASY, hand_limits=(4,) * 4, variants=stack)
            )
        )
    wanted = [rg.CardsLost, rg.EnemyChanged, "trait", "recruit", "spoils", "charming_hearts"]
    assert [corner for corner in (*wanted, "dealt again", *rg.Outcome) if not seen[corner]] == []


@pytest.mark.slow
def test_games_with_choices_agree_with_the_plain_model_and_keep_every_card():
    seen = Counter()

    for game in map(stacks.random_game, range(settings().max_examples * 3)):
        check_against_model(game)
        for before, move, after in steps(game):
            named = [e.cards for e in move.events if isinstance(e, rg.CardsMoved | rg.Played)]
            brought = {card for cards in named for card in cards} - set(every_card(before))
            assert every_card(after) == every_card(before) + Counter(brought)
            assert bool(rg.legal_actions(after)) != after.is_over
            assert max(after.hand_sizes) <= 10
            assert all([*after.tavern, *after.table, *after.aside.values()])
            seen.update(getattr(event, "to", type(event)) for event in move.events)
            seen["brought in"] += len(brought)
            seen["taken from under a layer"] += len(after._gaps)
            if isinstance(move.action, rg.Use):
                seen[before.phase, after.phase, after.turn == before.turn] += 1
        seen[game.state.outcome] += 1

    wanted = [rg.CardShown, rg.DieRolled, "hand", "discard", "top", "bottom", "bag", *rg.Outcome]
    wanted += ["brought in", "taken from under a layer", ("play", "discard", True)]
    wanted += [("play", "play", False), ("discard", "discard", False), ("discard", "play", True)]
    assert [corner for corner in wanted if not seen[corner]] == []


@times(1)
@given(games, rngs)
def test_just_the_listed_actions_are_accepted_and_can_be_selected(game, rng):
    states = states_of(game)
    state = rng.choice(states)
    hand, legal = list(state.hands[state.turn]), rg.legal_actions(state)
    sets = [cards for size in range(len(hand) + 1) for cards in combinations(hand, size)]
    actions = [kind(cards) for kind in (rg.Play, rg.Discard) for cards in sets]
    actions += [rg.PlayJester(card, seat) for card in hand for seat in range(4)]
    actions += [rg.Yield(), rg.FlipJester()]
    offers = {a for other in states for a in rg.legal_actions(other) if isinstance(a, rg.Use)}
    offers = sorted(offers, key=str)
    assert {a for a in (*actions, *offers) if not rg.why_illegal(state, a)} == set(legal)
    assert len(set(legal)) == len(legal)
    for action in rng.sample(actions, min(len(actions), 20)) + offers:
        assert isinstance(answer(rg.apply, state, action), rg.State) == (action in legal)
    for action in (*legal[:5], *legal[-10:]):
        cards = cards_in(action)
        assert action in rg.select(state, cards if cards <= set(hand) else "").actions


@pytest.mark.slow
@times(1)
@given(games, rngs)
def test_a_certain_preview_is_what_then_happens(game, rng):
    for before, move, after in rng.sample(list(steps(game)), min(len(game.moves), 5)):
        seen = rg.preview(before, move.action)
        assert not seen.loses or (after.is_over and not after.won)
        if not seen.certain or before.rules._hooks.users["on_turn"]:
            continue  # the numbers stop before `on_turn`, and no event tells where that is
        kinds = list(map(type, move.events))
        events = move.events[: kinds.index(rg.EnemyRevealed) if rg.EnemyRevealed in kinds else None]

        def all_of(kind, events=events):
            return [event for event in events if isinstance(event, kind)]

        assert seen.damage == sum(event.amount for event in all_of(rg.Damaged))
        assert seen.shield == sum(event.amount for event in all_of(rg.Shielded))
        assert seen.healed == sum(len(event.cards) for event in all_of(rg.Healed))
        assert Counter(dict(enumerate(seen.drawn))) == Counter(e.seat for e in all_of(rg.Drew))
        assert seen.stopped == {event.suit for event in all_of(rg.PowerBlocked)}
        falls = [(True, event.exact) for event in all_of(rg.EnemyDefeated)]
        assert [(seen.defeats, seen.exact)] == (falls or [(False, False)])
        if after.phase is rg.Phase.DISCARD:
            assert seen.to_discard == after.enemy.attack


@pytest.mark.slow
@times(1)
@given(games, rngs)
def test_a_guess_gives_the_view_back_and_tells_the_same(game, rng):
    """A guess differs in every hidden card, so nothing that a seat is told can depend on those."""
    for state in (rng.choice(states_of(game)), game.state):
        for seat in seats_of(state):
            view = rg.observe(state, seat)
            guess = rg.determinize(view, rng)
            assert rg.observe(guess, seat) == view
            assert bool(rg.legal_actions(guess)) != state.is_over
            if seat == state.turn:
                legal = rg.legal_actions(view)
                assert rg.legal_actions(guess) == rg.legal_actions(state) == legal
                tried = [*legal[:1], *legal[-1:], rg.Use("zap", rng.choice(rg.DECK))]
                for action in tried:
                    assert answer(rg.preview, guess, action) == answer(rg.preview, state, action)


@times(1)
@given(stacks.choice_games(), rngs)
def test_a_spectator_learns_only_what_the_events_tell(game, rng):
    """Replayed from a guess that allows the same public events, a move gives the same view."""
    for before, move, after in steps(game):
        guess = rg.determinize(rg.observe(before, before.turn), rng)
        other, events = rg.apply_with_events(guess, move.action)
        if rg.redact(events, None) == rg.redact(move.events, None):
            assert rg.observe(other, None) == rg.observe(after, None)


@times(1)
@given(games)
def test_every_state_can_be_described(game):
    for state in (state for state in states_of(game) if not state.won):
        enemy = state.enemy
        owes = state.phase is rg.Phase.DISCARD or state.outcome is rg.Outcome.OVERWHELMED
        same = ["hands", "table", "tavern", "discard", "castle", "aside", "memory", "rules"]
        same += ["turn", "yielded", "flips_left"]
        described = rg.position(
            **{name: getattr(state, name) for name in same},
            **{
                name: getattr(enemy, name) for name in ("damage", "spades", "immune", "base_attack")
            },
            enemy=enemy.card,
            phase="discard" if owes else "play",
            owed=enemy.attack if owes else None,
        )
        for name in (*same, "enemy", "phase", "outcome"):
            assert getattr(described, name) == getattr(state, name)
        assert rg.legal_actions(described) == rg.legal_actions(state)


@pytest.mark.slow
@times(0.7)
@given(games, rngs)
def test_every_game_state_and_view_survives_saving(game, rng):
    state = rng.choice(states_of(game))
    views = [rg.observe(state, seat) for seat in seats_of(state)]
    for value in (game, state, game.state, *views, rg.observe(game.state, None)):
        assert rg.from_dict(json.loads(json.dumps(rg.to_dict(value))), type(value)) == value
        assert hash(pickle.loads(pickle.dumps(value))) == hash(value)
    for saved in (game, rg.Game(state)):
        assert rg.from_code(rg.to_code(saved)) == saved


@times(0.5)
@given(games, rngs)
def test_a_dealers_game_survives_saving(game, rng):
    dealt = rg.Game(game.start)
    while not dealt.state.is_over and len(dealt.moves) < 20:
        dealt = dealt.play(rng.choice(rg.legal_actions(dealt.state)), dealer=rg.RandomDealer(rng))
    assert rg.from_dict(rg.to_dict(dealt), rg.Game) == rg.from_code(rg.to_code(dealt)) == dealt


@times(1)
@given(stacks.choice_games().filter(lambda game: game.state.is_over), stacks.choice_rules())
def test_a_campaign_keeps_every_card_under_any_new_rules(game, rules):
    start = rg.new_game(game.state.players, seed=1, rules=rules, carry=game.state)
    assert every_card(game.state) <= every_card(start) <= Counter(rg.DECK)
    assert rg.from_code(rg.to_code(rg.Game(start))).state == start


@given(testing.rules(), testing.rules(variants=True))
def test_the_strategy_has_variants_only_when_asked(plain, varied):
    assert len(plain.variants) == 0 < len(varied.variants)
