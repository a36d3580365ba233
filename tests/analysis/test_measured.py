"""Small seeded runs of the benchmarks. The full runs are in docs/contributing/calibration.md."""

import math
from itertools import islice

import pytest

import regicide as rg
from benchmarks import calibration, reasons, review, solver
from regicide.analysis import explain
from tests.helpers import random_game, steps

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("compiled")]


@pytest.mark.long
def test_win_chance_is_calibrated():
    found = [one for number in range(70) if (one := calibration.forecast(number, "test", games=40))]
    bands = list(calibration.bands(found, 3))
    assert len(bands) == 3
    for given, outcome in bands:
        error = math.sqrt(given * (1 - given) / outcome.games)
        assert outcome.win_rate == pytest.approx(given, abs=3 * error)


@pytest.mark.long
def test_planted_blunders_are_flagged():
    games = (random_game(number % 4 + 1, number) for number in range(40))
    planted = ((state, move.action) for game in games for state, move, _ in steps(game))
    found = list(islice(review.blunders(planted, games=400), 6))
    assert len(found) == 6
    assert all(blunder.is_flagged for blunder in found)


@pytest.mark.long
def test_flags_are_confirmed_by_a_larger_sample():
    reviews = (review.reviewed(random_game(2, seed), games=800) for seed in range(20))
    costs = [flag.cost for flag in islice((f for one in reviews for f in one.flags), 5)]
    assert len(costs) == 5
    assert min(costs) > 0.05
    assert sum(cost < 0.1 for cost in costs) <= 1


@pytest.mark.long
def test_mistakes_get_reasons_that_hold_on_other_guesses():
    decisions = islice(review.decisions("test"), 200)
    mistakes = list(islice((v for d in decisions if (v := review.verdict_on(*d)).is_mistake), 8))
    assert sum(bool(verdict.explanation.points) for verdict in mistakes) >= 7
    held = [
        one
        for verdict in mistakes
        for one in reasons.still_hold(verdict.view, verdict.explanation, 200)
    ]
    assert held.count(False) <= 1 < held.count(True)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_nearly_every_hint_gets_a_reason(players):
    decisions = islice(reasons.hints("test", players, rg.RULEBOOK), 20)
    assert sum(bool(explain(view, action, games=20).points) for view, action in decisions) >= 17


@pytest.mark.long
@pytest.mark.parametrize("kind", reasons.KINDS, ids=lambda kind: kind.name)
def test_a_planted_blunder_is_named(kind):
    explanations = islice(reasons.planted(kind, "test"), 3)
    assert any(point.cause is kind.cause for one in explanations for point in one.points)


def test_hidden_cards_never_change_a_verdict():
    assert all(pair.same_verdict for pair in islice(review.twins("test"), 4))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_solver_wins_nearly_every_deal(players):
    solved = solver.solve_deals(60, players, "test")
    assert solved.won >= 59
    assert solved.gold >= 48 if players == 1 else solved.gold == 0
