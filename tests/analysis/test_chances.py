"""`win_chance` and `analyze`."""

import random

import pytest

import regicide as rg
from regicide.analysis import analyze, win_chance
from regicide.bots import expert_bot, rate_actions
from tests.analysis.cases import LOST, WON, casual_game, gamble, last_king, one_in_four, view_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("compiled")]


@pytest.mark.parametrize("seat", [0, None])
def test_a_chance_that_can_be_worked_out(seat):
    state = last_king("AD", 12, tavern=["KH 2H 3H 4H"])
    report = win_chance(rg.observe(state, seat), games=4000)
    assert report.games == 4000
    assert report.win_rate == pytest.approx(1 / 4, abs=0.025)
    assert report.defeated[11] == 4000 - report.wins


def test_each_seat_gets_the_chance_of_what_it_sees():
    """Seat 0 wins only with the King of Hearts. Four cards share a pool, and each seat has one."""
    others = rg.CardSet(rg.DECK[:40]) - rg.CardSet("2H 3H 4H")
    state = rg.position(
        hands=["10H", "2H"], enemy="KC", damage=30, castle="", discard=others - rg.CardSet("10H")
    )
    assert [len(pool.cards) for pool in state.pools] == [4]
    chances = [win_chance(rg.observe(state, seat), games=4000).win_rate for seat in (0, 1, None)]
    assert chances == pytest.approx([1, 1 / 3, 1 / 4], abs=0.025)


def test_the_seed_chooses_the_guesses():
    view = view_of(rg.new_game(2, seed=1))
    reports = [win_chance(view, games=50, seed=seed) for seed in (7, "7", 8, -7, "ñ", 10**100)]
    assert reports[0] == reports[1]
    assert len(set(reports)) == 5


@pytest.mark.parametrize(("state", "defeated"), [(WON, 12), (LOST, 11)])
def test_a_finished_game_keeps_its_result(state, defeated):
    for seat in (0, None):
        report = win_chance(rg.observe(state, seat), games=7)
        assert (report.defeated[defeated], report.games, report.unfinished) == (7, 7, 0)
    assert analyze(view_of(state)) == ()


@pytest.mark.parametrize("seat", [1, None])
def test_a_view_with_no_move_has_nothing_to_analyze(seat):
    assert analyze(rg.observe(rg.new_game(2, seed=1), seat)) == ()


def test_moves_with_chances_that_can_be_worked_out():
    (best, report), (other, worse) = analyze(view_of(gamble()), games=4000)
    assert (best, other) == (rg.FlipJester(), rg.Play("AD"))
    assert report.win_rate == pytest.approx(3 / 4, abs=0.025)
    assert worse.wins == 0


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_experts_top_moves_are_played_on_the_guesses_of_win_chance(players):
    view = view_of(casual_game(players, 1, max_moves=9).state)
    results = analyze(view, moves=3, games=40, seed=5)
    assert set(dict(results)) == {action for action, _ in rate_actions(view)[:3]}
    wins = [report.wins for _, report in results]
    assert wins == sorted(wins, reverse=True)
    assert dict(results)[expert_bot(view, random.Random())] == win_chance(view, games=40, seed=5)


def test_enough_moves_are_all_the_legal_ones():
    view = view_of(
        rg.position(
            hands=["2C 3C 5H 8D"], enemy="JS", phase="discard", rules=rg.Rules(overpay=True)
        )
    )
    assert set(dict(analyze(view, moves=10**9, games=1))) == set(rg.legal_actions(view))


def test_the_callers_own_actions_are_tried_once_each():
    view, ace = view_of(gamble()), rg.Play("AD")
    assert analyze(view, actions=[ace, ace]) == analyze(view)[1:]
    assert analyze(view, actions=iter(rg.legal_actions(view)), moves=1) == analyze(view)
    assert analyze(view, actions=[]) == ()


def test_a_flip_comes_after_a_move_that_does_as_well():
    """Every move wins here, in whatever order the expert likes them."""
    view = view_of(last_king("AH 2H", 3, tavern="KH QH JH 10H", flips_left=2))
    results = analyze(view, games=10)
    assert {report.win_rate for _, report in results} == {1}
    assert results[-1][0] == rg.FlipJester()


def test_the_view_is_all_that_counts():
    assert len({analyze(view_of(one_in_four(seed))) for seed in range(4)}) == 1
