"""`seconds=`. The clock is a fake one, on which each game takes a second."""

import math
from types import SimpleNamespace

import pytest

import regicide as rg
from regicide._search import Guesser
from regicide.analysis import _playouts, analyze, explain, review, win_chance
from regicide.bots import rate_actions
from tests.analysis.cases import casual_game, gamble, view_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("compiled")]

GAME = casual_game(2, 3, max_moves=20)
VIEW, MOVE = view_of(GAME.start), GAME.moves[0].action
CALLS = [
    lambda **options: win_chance(VIEW, **options),
    lambda **options: analyze(VIEW, **options),
    lambda **options: explain(VIEW, MOVE, **options),
    lambda **options: review(GAME.at(3), **options),
]


@pytest.fixture
def clock(monkeypatch):
    clock, play = SimpleNamespace(now=0), Guesser.play

    def timed(*arguments):
        for playout in play(*arguments):
            clock.now += 1
            yield playout

    monkeypatch.setattr(Guesser, "play", timed)
    monkeypatch.setattr(_playouts, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_a_chance_comes_from_the_games_that_fit(clock):
    assert win_chance(VIEW, seconds=30) == win_chance(VIEW, games=30)
    assert analyze(VIEW, seconds=30) == analyze(VIEW, games=6)


def test_explain_spends_most_of_its_time_on_two_moves(clock):
    found = explain(VIEW, MOVE, seconds=150)
    assert 150 <= clock.now <= 160
    assert 55 <= found.games <= 65
    assert found == explain(VIEW, MOVE, versus=found.versus, games=found.games)


def test_explain_plays_only_two_moves_when_time_is_short(clock):
    hint = rate_actions(VIEW)[0][0]
    found = explain(VIEW, hint, seconds=10)
    assert (clock.now, found.games, bool(found.points)) == (10, 5, True)
    assert explain(VIEW, rg.Yield(), seconds=10).versus == hint


@pytest.mark.parametrize("seconds", [300, 3000])
def test_a_review_shares_its_time_among_all_the_moves(clock, seconds):
    told = []
    verdicts = review(GAME, seconds=seconds, progress=told.append).moves
    assert 0.7 * seconds < clock.now < 1.1 * seconds
    assert told == list(range(1, 21))
    assert min(verdict.games for verdict in verdicts) > seconds / 400
    for verdict in verdicts[:3]:
        ((_, report),) = analyze(verdict.view, actions=[verdict.action], games=verdict.games)
        assert verdict.chance == report.win_rate


def test_with_no_time_each_move_gets_one_game(clock):
    assert {verdict.games for verdict in review(GAME, seconds=0).moves} == {1}
    assert clock.now == 20
    chance, moves, why, _ = (call(seconds=0) for call in CALLS)
    assert {chance.games, why.games, *(report.games for _, report in moves)} == {1}


@pytest.mark.parametrize("call", CALLS)
def test_ample_time_changes_nothing(call):
    assert call(games=8, seconds=1000) == call(games=8, seconds=math.inf) == call(games=8)


@pytest.mark.parametrize("call", CALLS)
def test_bad_seconds_are_refused(call):
    for seconds in (-1, math.nan):
        with pytest.raises(rg.InvalidSetup, match="seconds must be at least 0"):
            call(seconds=seconds)
    for seconds in ("3", True):
        with pytest.raises(TypeError, match="seconds must be a number or None"):
            call(seconds=seconds)


def test_five_wins_against_five_losses_are_too_few_for_a_mistake():
    """Between equal moves that can be luck, and a review compares hundreds of pairs."""
    game = rg.Game(gamble()).play(rg.Play("AD"))
    verdicts = [review(game, games=1, seed=seed).moves[0] for seed in range(20)]
    assert (5, 0, 1) in {(v.games, v.chance, v.best_chance) for v in verdicts}
    assert not any(verdict.is_mistake for verdict in verdicts)


def test_a_certain_loss_needs_only_a_few_games():
    state = rg.position(hands=["2D 10C", "2C"], enemy="KH", damage=20, castle="", tavern="")
    (verdict,) = review(rg.Game(state).play(rg.Play("2D")), games=1).moves
    assert (verdict.is_mistake, verdict.games) == (True, 4)
