import copy
import pickle
import random
from collections import Counter
from itertools import combinations

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import regicide as rg
from regicide import testing
from tests.core import lockstep
from tests.helpers import any_action, expert_game, steps


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 3)
@given(testing.games())
def test_games_agree_with_the_plain_model_and_with_their_events(game):
    lockstep.check_whole_game(game)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(st.integers(1, 4), st.integers())
def test_so_do_the_experts_whole_games_under_the_rulebook(players, seed):
    game = expert_game(players, seed)
    assert game.state.is_over
    lockstep.check_whole_game(game)


@pytest.mark.slow
def test_the_strategies_reach_the_corners_of_the_game():
    reached = Counter()

    @settings(max_examples=400)
    @given(testing.games())
    def visit(game):
        reached[f"{game.state.players} players"] += 1
        reached[game.state.outcome] += 1
        for before, move, after in steps(game):
            kinds = set(map(type, move.events))
            reached["King"] += before.enemy.card.rank is rg.Rank.KING
            reached["Jester frees Spades"] += {rg.JesterPlayed, rg.Shielded} <= kinds
            reached["empty Tavern"] += before.tavern_size > after.tavern_size == 0
            reached["three layers"] += len(after.tavern) >= 3
            reached["no_yield"] += before.rules.no_yield and before.players > 1
            reached["companion_limit"] += before.rules.companion_limit < 13
            reached["flip"] += rg.JesterFlipped in kinds

    visit()
    wanted = [*rg.Outcome, "King", "Jester frees Spades", "empty Tavern", "three layers", "flip"]
    wanted += ["no_yield", "companion_limit"]
    wanted += [f"{players} players" for players in (1, 2, 3, 4)]
    assert [corner for corner in wanted if reached[corner] < 3] == []


@given(testing.states())
def test_of_all_sets_in_the_hand_just_the_listed_ones_are_accepted(state):
    hand = list(state.hands[state.turn])
    sets = [cards for size in range(len(hand) + 1) for cards in combinations(hand, size)]
    actions = [kind(cards) for kind in (rg.Play, rg.Discard) for cards in sets]
    actions += [rg.PlayJester(card, seat) for card in hand for seat in range(-1, 5)]
    actions += [rg.Yield(), rg.FlipJester()]
    legal = rg.legal_actions(state)
    assert len(set(legal)) == len(legal)
    assert {action for action in actions if rg.why_illegal(state, action) is None} == set(legal)


@given(testing.states(), st.randoms(use_true_random=True))
def test_without_free_yield_games_end_even_for_players_who_stall(state, rng):
    if state.rules.free_yield:
        rules = attrs.evolve(state.rules, free_yield=False)
        state = rg.new_game(state.players, rules=rules, seed=state.seed)
    # At most 54 plays an enemy, three yields between two plays, a payment each, and the flips.
    for _ in range(12 * 54 * 4 * 2 + 9):
        if state.is_over:
            break
        legal = rg.legal_actions(state)
        state = rg.apply(state, rg.Yield() if rg.Yield() in legal else rng.choice(legal))
    assert state.is_over


@pytest.mark.slow
@given(testing.games())
def test_every_value_is_frozen_and_hashes_and_pickles(game):
    state = game.state
    values = [game, state, rg.observe(state, 0), state.rules, state.discard, *state.castle]
    values += [*state.pools, *filter(None, [state.enemy])]
    values += [rg.select(state), rg.Tracker(state.players, 0, rules=state.rules)]
    values += rg.Tracker(2, None).needs
    for before, move, _ in steps(game):
        values += [move, move.action, *move.events, rg.preview(before, move.action)]
    for value in values:
        twin = pickle.loads(pickle.dumps(value))
        assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
        assert " at 0x" not in repr(value)
        assert not hasattr(value, "__dict__")
    for value in {type(value): value for value in values}.values():
        for name in attrs.fields_dict(type(value)) or ["cards"]:
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(value, name, getattr(value, name))
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                delattr(value, name)
    assert copy.deepcopy(game).state == state


def test_every_public_class_of_values_is_frozen():
    kinds = [kind for kind in map(vars(rg).get, rg.__all__) if isinstance(kind, type)]
    for kind in filter(attrs.has, kinds):
        for name in attrs.fields_dict(kind):
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(object.__new__(kind), name, None)


class Table(RuleBasedStateMachine):
    """Legal and arbitrary actions in any order, with the plain model in lockstep."""

    @initialize(game=testing.games())
    def sit_down(self, game):
        self.start = self.state = game.start
        self.model = lockstep.model_of(game.start)

    @precondition(lambda self: not self.state.is_over)
    @rule(data=st.data())
    def act(self, data):
        self.attempt(data.draw(st.sampled_from(rg.legal_actions(self.state))))

    @rule(data=st.data())
    def try_anything(self, data):
        self.attempt(data.draw(any_action(self.state.hands[self.state.turn])))

    def attempt(self, action):
        state, frozen, global_chance = self.state, pickle.dumps(self.state), random.getstate()
        if action in rg.legal_actions(state):
            self.state, events = rg.apply_with_events(state, action)
            assert rg.apply(state, action) == rg.apply(state, action) == self.state
            self.model.move(str(action))
            assert lockstep.told(events) == self.model.events
        else:
            with pytest.raises(rg.IllegalAction) as refused:
                rg.apply(state, action, dealer=lambda _: pytest.fail("the dealer was asked"))
            assert refused.value.reason is rg.why_illegal(state, action)
            assert refused.value.action == action
        assert pickle.loads(frozen) == state
        assert random.getstate() == global_chance

    @invariant()
    def all_is_in_place(self):
        lockstep.check_cards(self.state, self.start)
        assert lockstep.facts(self.state) == self.model.facts()


TestTable = pytest.mark.slow(Table.TestCase)
TestTable.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=40)
