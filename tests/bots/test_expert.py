import random
import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._kernel.ai.games import CASUAL, EXPERT, RANDOM, Match, play_match
from regicide._search.bridge import load_state, network_for, to_action
from regicide.bots import (
    casual_bot,
    expert_bot,
    master_bot,
    play_out,
    random_bot,
    rate_actions,
    simulate,
)
from regicide.variants import Trait
from tests.helpers import ROOT, expert_game
from tests.kernel.helpers import backend_at, varied_states


def promised(name):
    """The win rates in the row of docs/bots.md that has this name."""
    page = (ROOT / "docs" / "bots.md").read_text("utf-8")
    [row] = re.findall(rf"^\| {re.escape(name)} (\| \d.*)", page, re.MULTILINE)
    return [float(number) / 100 for number in re.findall(r"\| ([\d.]+)", row)]


def check_rate(bot, players, rules, rate, games):
    """The bound is three standard errors of the difference from the docs' figure."""
    error = (rate * (1 - rate) * (1 / games + 1 / 2000)) ** 0.5
    report = simulate(bot, games=games, players=players, rules=rules, seed="tests")
    assert report.win_rate == pytest.approx(rate, abs=3 * error)


def view_of(**position):
    return rg.observe(rg.position(**position), 0)


@pytest.mark.slow
@pytest.mark.parametrize("bot", [expert_bot, casual_bot])
def test_the_bots_are_as_strong_as_the_docs_say(bot):
    backend_at("compiled", play_match)
    presets = [*((players, rg.RULEBOOK) for players in (1, 2, 3, 4)), (1, rg.SIMPLIFIED)]
    for (players, rules), rate in zip(presets, promised(f"`{bot.__name__}`"), strict=True):
        check_rate(bot, players, rules, rate, 600)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "rules", "games"),
    [
        ("Hands one smaller", rg.Rules(hand_limits=(7, 6, 5, 4)), 600),
        ("Health +10", rg.Rules(enemy_health=(30, 40, 50)), 600),
        ("Attack +5", rg.Rules(enemy_attack=(15, 20, 25)), 600),
        ("No combos or Ace pairs", rg.Rules(combo_limit=0, companion_limit=0), 600),
        ("`Trait(armor=3)`", rg.Rules(variants=[Trait(armor=3)]), 20),
    ],
)
def test_the_expert_is_as_strong_under_house_rules_as_the_docs_say(name, rules, games):
    backend_at("compiled", play_match)
    for players, rate in enumerate(promised(name), start=1):
        check_rate(expert_bot, players, rules, rate, games)


def test_the_casual_bot_wins_about_half():
    assert promised("`casual_bot`")[:4] == pytest.approx([0.5] * 4, abs=0.05)


@pytest.mark.slow
def test_both_speeds_make_the_same_moves():
    backend = backend_at("compiled", play_match)
    for number, state in enumerate(varied_states(400)):
        view, rolls = rg.observe(state, state.turn), [random.Random(number).random()]
        for bot, code in ((expert_bot, EXPERT), (casual_bot, CASUAL), (random_bot, RANDOM)):
            match = backend.struct(Match(*load_state(state), bots=[code] * 4, max_moves=1))
            network = network_for(state.players, backend)
            backend.call(play_match, match, network, backend.floats(rolls), False)
            assert to_action(match.history[0]) == bot(view, random.Random(number))


@pytest.mark.slow
@pytest.mark.parametrize("bot", [casual_bot, master_bot])
def test_each_decision_takes_one_random_number(bot):
    only_move = view_of(hands=["2H"], enemy="JS", flips_left=0)
    for view in (only_move, view_of(hands=["2H 3D"], enemy="KS", castle="")):
        used, expected = random.Random(0), random.Random(0)
        bot(view, used)
        expected.random()
        assert used.getstate() == expected.getstate()


@pytest.mark.slow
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


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 5)
@given(testing.rules(), st.integers(1, 4), st.booleans())
def test_it_never_yields_for_ever(rules, players, harmless):
    attack = (0, 0, 0) if harmless else rules.enemy_attack
    rules = attrs.evolve(rules, free_yield=True, no_yield=False, enemy_attack=attack)
    assert expert_game(players, 0, rules=rules).state.is_over


@pytest.mark.slow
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


def test_a_sure_win_and_a_sure_loss():
    view = view_of(hands=["2H 10C KD", "3H"], enemy="KS", damage=10, castle="", tavern=[])
    assert dict(rate_actions(view))[rg.Play("KD")] == 0
    view = view_of(hands=["2H 10C KD", "3H"], enemy="KS", damage=20, castle="")
    assert rate_actions(view)[0] == (rg.Play("10C"), 1)


@pytest.mark.parametrize("bot", [casual_bot, expert_bot, master_bot, random_bot])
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
    with pytest.raises(rg.InvalidSetup, match="one for each seat: 2, not 1"):
        play_out(game.start, [first], random.Random())
