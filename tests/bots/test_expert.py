import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide.bots import expert_bot, play_out, random_bot, rate_actions, simulate
from tests.helpers import expert_game


def view_of(**position):
    return rg.observe(rg.position(**position), 0)


@pytest.mark.parametrize(("players", "promised"), [(1, 0.88), (2, 0.65), (3, 0.75), (4, 0.60)])
def test_the_expert_is_as_strong_as_promised(players, promised):
    """A sample, to catch weights that no longer fit the features. The benchmark measures."""
    assert simulate(expert_bot, games=50, players=players, seed="tests").win_rate >= promised


@given(testing.states())
def test_under_any_rules_it_rates_each_legal_action_and_plays_the_best(state):
    view = rg.observe(state, state.turn)
    rated = rate_actions(view)
    ratings = [rating for _, rating in rated]
    assert sorted(str(action) for action, _ in rated) == sorted(map(str, rg.legal_actions(view)))
    assert ratings == sorted(ratings, reverse=True)
    assert all(0 <= rating <= 1 for rating in ratings)
    if rated:
        assert (
            expert_bot(view, random.Random(1)) == expert_bot(view, random.Random(2)) == rated[0][0]
        )


@settings(max_examples=settings().max_examples // 5)
@given(testing.rules(), st.integers(1, 4), st.booleans())
def test_it_never_yields_for_ever(rules, players, harmless):
    attack = (0, 0, 0) if harmless else rules.enemy_attack
    rules = attrs.evolve(rules, free_yield=True, no_yield=False, enemy_attack=attack)
    assert expert_game(players, 0, rules=rules).state.is_over


@pytest.mark.parametrize(
    "rules",
    [
        rg.SIMPLIFIED,
        rg.Rules(enemy_health=(30, 45, 60)),
        rg.Rules(hand_limits=(10,) * 4, overpay=True),
    ],
)
def test_it_plays_house_rules_far_better_than_chance(rules):
    expert, chance = (
        simulate(bot, games=12, players=2, rules=rules) for bot in (expert_bot, random_bot)
    )
    assert expert.mean_defeated > 2.5 * chance.mean_defeated


def test_it_gets_far_in_a_solo_game_without_flips():
    """Weights that learned only with flips beat under 5 enemies a game."""
    assert simulate(expert_bot, games=50, players=1, rules=rg.SIMPLIFIED).mean_defeated > 6.5


def test_a_sure_win_and_a_sure_loss():
    view = view_of(hands=["2H 10C KD", "3H"], enemy="KS", damage=10, castle="", tavern=[])
    assert dict(rate_actions(view))[rg.Play("KD")] == 0
    view = view_of(hands=["2H 10C KD", "3H"], enemy="KS", damage=20, castle="")
    assert rate_actions(view)[0] == (rg.Play("10C"), 1)


@pytest.mark.parametrize("bot", [expert_bot, random_bot])
def test_a_bot_takes_only_the_view_of_the_seat_to_act(bot):
    state = rg.new_game(2)
    assert rate_actions(rg.observe(state, 1)) == ()
    with pytest.raises(rg.InvalidSetup, match="it is P1's turn"):
        bot(rg.observe(state, 1), random.Random())
    with pytest.raises(TypeError, match="must be a View"):
        bot(state, random.Random())


def test_play_out_seats_each_bot_and_stops_at_the_limit():
    def first(view, rng):
        return rg.legal_actions(view)[0]

    game = play_out(rg.new_game(2, seed=1), [expert_bot, first], random.Random(), max_moves=6)
    assert len(game.moves) == 6
    for number, move in enumerate(game.moves):
        view = rg.observe(game.at(number).state, move.seat)
        assert move.action == [expert_bot, first][move.seat](view, None)
    with pytest.raises(rg.InvalidSetup, match="one a seat: 2, not 1"):
        play_out(game.start, [first], random.Random())
