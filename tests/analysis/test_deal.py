"""`solve` and `difficulty`."""

import random
from collections import Counter

import pytest

import regicide as rg
from regicide._search import deals, games
from regicide._search.bridge import to_move
from regicide.analysis import difficulty, solve
from regicide.bots import casual_bot, play_out
from tests.analysis.cases import LOST, WON, casual_game, last_king, one_in_four

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("compiled")]


def fewest_flips(state):
    """By trying every line in the core. It is `None` if no line wins."""
    if state.is_over:
        return 0 if state.won else None
    found = [
        after + isinstance(action, rg.FlipJester)
        for action in rg.legal_actions(state)
        if (after := fewest_flips(rg.apply(state, action))) is not None
    ]
    return min(found, default=None)


def test_small_endings_get_the_best_medal_that_any_line_gives():
    medals = Counter()
    for seed in range(60):
        rng = random.Random(seed)
        cards = rng.sample(rg.DECK[:40], 8)
        state = rg.position(
            hands=[cards[:2]], enemy="KS", damage=rng.randint(10, 30), tavern=[cards[2:]],
            castle="", rules=rg.Rules(hand_limits=(2, 2, 2, 2), enemy_attack=(2, 2, 2)), seed=seed,
        )  # fmt: skip
        flips, game = fewest_flips(state), solve(state)
        medal = game and game.state.medal
        assert medal == (None if flips is None else list(rg.Medal)[flips]), seed
        medals[medal] += 1
    assert len(medals) == 4


def test_the_solver_knows_the_cards_to_come():
    states = [one_in_four(seed) for seed in range(12)]
    lucky = [rg.Card.parse("KH") in rg.apply(state, rg.Play("AD")).hands[0] for state in states]
    assert [solve(state) is not None for state in states] == lucky
    assert [difficulty(state, games=3).win_rate for state in states] == lucky
    assert set(lucky) == {True, False}


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_game_is_solved_from_its_middle(players):
    state = solve(rg.new_game(players, seed=4, first=players - 1)).at(21).state
    game = solve(state)
    assert (game.start, game.state.won, game.seeded) == (state, True, True)
    assert solve(state) == game == rg.from_code(rg.to_code(game))


def test_a_player_who_cannot_pay_must_flip():
    state = rg.position(
        hands=["2H"], enemy="KS", damage=25, castle="", tavern="KH QH", phase="discard", seed=1
    )
    game = solve(state)
    assert (game.moves[0].action, game.state.medal) == (rg.FlipJester(), rg.Medal.SILVER)


def test_more_effort_wins_more():
    states = [rg.new_game(seed=seed, rules=rg.SIMPLIFIED) for seed in range(25)]
    little, more = ({s for s in states if solve(s, effort=effort)} for effort in (2, 32))
    assert little < more


@pytest.mark.parametrize("line", [["2H"], ["3H"], ["KH", "2H"]])
def test_a_wrong_answer_from_the_kernel_is_never_returned(line, monkeypatch):
    """The line does not win, is illegal, or goes on after the end."""
    moves = [to_move(rg.Play(card)) for card in line]
    monkeypatch.setattr(deals, "_search", lambda *_: (moves, False))
    with pytest.raises(RuntimeError, match="the rules refuse"):
        solve(last_king("KH 2H", 20))


@pytest.mark.parametrize("players", [1, 3])
def test_difficulty_is_the_casual_bot_on_this_very_deal(players, monkeypatch):
    monkeypatch.setattr(games, "_ROLLS", 7)  # so that each game needs more rolls many times
    state, told = casual_game(players, 5, max_moves=11, rules=rg.SIMPLIFIED).state, []
    report = difficulty(state, games=6, seed="x", progress=told.append)
    ends = Counter(
        play_out(state, casual_bot, random.Random(f"x/{number}")).state.defeated
        for number in range(6)
    )
    assert len(ends) > 1
    assert report.defeated == tuple(ends[count] for count in range(13))
    assert told == [1, 2, 3, 4, 5, 6]


def test_deals_differ_in_difficulty():
    rates = [difficulty(rg.new_game(seed=seed), games=50).win_rate for seed in range(12)]
    assert max(rates) - min(rates) > 0.4


def test_a_finished_game():
    assert (solve(WON), solve(LOST)) == (rg.Game(WON), None)
    told = []
    assert difficulty(WON, games=3, progress=told.append).wins == told[-1] == 3
    assert difficulty(LOST, games=3).defeated[11] == 3


@pytest.mark.parametrize("function", [solve, difficulty])
def test_a_state_with_no_seed_has_no_deal(function):
    state = rg.new_game(dealer=rg.RandomDealer(random.Random(0)))
    with pytest.raises(rg.InvalidSetup, match="has no seed"):
        function(state)
