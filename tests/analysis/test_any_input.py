"""What the functions share: any position, both speeds, bad arguments, and Ctrl-C."""

import _thread
import logging
import os
import random
import sys
import threading
import time
from functools import partial
from unittest import mock

import pytest
from hypothesis import given, settings

import regicide as rg
from regicide import testing
from regicide._search import speed
from regicide.analysis import analyze, difficulty, explain, review, solve, win_chance
from regicide.bots import casual_bot, expert_bot
from tests.analysis.cases import WON, casual_game, gamble, view_of
from tests.helpers import run, seats_of

# Nobody can win and nobody has to pay, so only a lack of cards or of moves ends a game.
ENDLESS = rg.Rules(
    enemy_health=(999, 999, 999), enemy_attack=(0, 0, 0), free_yield=True, companion_value=0
)


def answers(game):
    """Every function's answer about the position before the game's last move."""
    state = game.at(max(len(game.moves) - 1, 0)).state
    last_move = rg.Game(state).play(game.moves[-1].action) if game.moves else game
    return (
        [win_chance(rg.observe(state, seat), games=1) for seat in (0, None)],
        analyze(view_of(state), moves=2, games=1),
        review(last_move, games=1),
        solve(state, effort=1),
        difficulty(state, games=1),
        [explain(view_of(state), move.action, games=1, bot=casual_bot) for move in last_move.moves],
    )


def check_both_speeds(game):
    fast = answers(game)
    with mock.patch.dict(os.environ, REGICIDE_COMPILE="0"):
        assert answers(game) == fast


@pytest.mark.slow
@pytest.mark.usefixtures("compiled")
@settings(max_examples=settings().max_examples // 4)
@given(testing.games())
def test_both_speeds_agree_under_any_rules(game):
    check_both_speeds(game)


@pytest.mark.slow
@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("players", [1, 4])
def test_both_speeds_agree_on_whole_games(players):
    check_both_speeds(casual_game(players, 6, max_moves=15))


@pytest.mark.slow
@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("players", [1, 2, 4])
def test_rules_that_allow_an_endless_game(players):
    game = rg.Game(rg.new_game(players, seed=1, rules=ENDLESS))
    for _ in range(5):
        game = game.play(rg.Yield())
    chances, moves, found, solution, hardness, _ = answers(game)
    assert {report.wins for report in [*chances, hardness, *dict(moves).values()]} == {0}
    assert (solution, found.moves[0].is_mistake) == (None, False)


@pytest.mark.slow
@pytest.mark.usefixtures("compiled")
def test_a_hand_with_a_thousand_payments():
    rules = rg.Rules(hand_limits=(10, 10, 10, 10), enemy_attack=(1, 1, 1), overpay=True)
    state = rg.position(
        hands=["2C 2D 3C 3D 4H 5S 6H 7S 8D 9C"], enemy="JS", phase="discard", rules=rules, seed=1
    )
    assert len(rg.legal_actions(state)) == 1024
    assert len(analyze(view_of(state), moves=40, games=1)) == 40
    assert review(rg.Game(state).play(rg.Discard(state.hands[0])), games=20).moves
    assert solve(state).state.won


@pytest.mark.slow
@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("seat", [0, 2, None])
def test_the_views_of_a_tracker(seat):
    state, tracker = rg.new_game(3, seed=8), rg.Tracker(3, seat)
    tracker = tracker.tell([state.enemy.card, *(() if seat is None else state.hands[seat])])
    gaps = []
    for number in range(40):
        action = expert_bot(view_of(state), random.Random())
        after, tracker = rg.apply(state, action), tracker.play(action)
        if any(request.pile is rg.Pile.CASTLE for request in tracker.needs):
            tracker = tracker.tell(after.enemy.card)
        if tracker.needs:
            tracker = tracker.tell(after.hands[seat] - (state.hands[seat] - action.cards))
        state = after
        assert bool(analyze(tracker.view, moves=1, games=1)) == (state.turn == seat)
        if number % 4 == 0:
            told, real = (win_chance(v, games=40) for v in (tracker.view, rg.observe(state, seat)))
            gaps.append(told.win_rate - real.win_rate)
    assert abs(sum(gaps) / len(gaps)) < 0.1


@pytest.mark.slow
@pytest.mark.usefixtures("compiled")
def test_every_seat_of_a_game_that_waits_for_a_payment():
    state = rg.position(hands=["KH 2C", "3D", "4S"], enemy="KS", phase="discard", seed=1)
    assert [win_chance(rg.observe(state, seat), games=9).games for seat in seats_of(state)] == [
        9
    ] * 4


def calls(state):
    going = gamble() if state.is_over else state
    return {
        "win_chance": partial(win_chance, view_of(state)),
        "analyze": partial(analyze, view_of(state)),
        "review": partial(
            review,
            rg.Game(state).play(rg.legal_actions(state)[0])
            if not state.is_over
            else rg.Game(state),
        ),
        "explain": partial(explain, view_of(going), rg.legal_actions(going)[0]),
        "solve": partial(solve, state),
        "difficulty": partial(difficulty, state),
    }


PLAYERS_OF_GAMES = ["win_chance", "analyze", "explain", "review", "difficulty"]
COUNTS = [
    *((name, "games") for name in PLAYERS_OF_GAMES),
    ("analyze", "moves"),
    ("solve", "effort"),
]


@pytest.mark.parametrize("state", [gamble(), WON], ids=["going", "over"])
@pytest.mark.parametrize(("name", "count"), COUNTS)
def test_a_bad_count_is_refused(name, count, state):
    call = calls(state)[name]
    too_many = {"games": [10**6 + 1], "effort": [10_001], "moves": []}[count]
    for value in [0, -1, *too_many]:
        with pytest.raises(rg.InvalidSetup, match=f"^{count} must be (from 1 to|at least 1)"):
            call(**{count: value})
    for value in [True, 2.0, "2", None]:
        with pytest.raises(TypeError, match=f"^{count} must be an int, not"):
            call(**{count: value})


@pytest.mark.slow
@pytest.mark.usefixtures("interpreted")
@pytest.mark.parametrize(("name", "count"), COUNTS)
def test_numpy_integers_are_taken(name, count):
    np = pytest.importorskip("numpy")
    call = calls(gamble())[name]
    options = {count: 100} if name == "solve" else {"games": 5, "seed": 3, count: 100}
    small = {key: np.int8(value) for key, value in options.items()}
    assert repr(call(**small)) == repr(call(**options))


@pytest.mark.parametrize("name", PLAYERS_OF_GAMES)
def test_a_bad_seed_is_refused(name):
    call = calls(gamble())[name]
    for seed in [None, True, 1.5, b"1"]:
        with pytest.raises(TypeError, match=r"^seed must be an int or a str, not"):
            call(seed=seed)
    with pytest.raises(rg.InvalidSetup, match="at most 1000 characters"):
        call(seed="x" * 1001)


@pytest.mark.parametrize("name", ["review", "difficulty"])
def test_progress_must_be_a_function(name):
    with pytest.raises(TypeError, match=r"^progress must be a function or None, not bool"):
        calls(gamble())[name](progress=True)


@pytest.mark.parametrize(
    ("function", "wanted"),
    [
        (win_chance, rg.View),
        (analyze, rg.View),
        (review, rg.Game),
        (solve, rg.State),
        (difficulty, rg.State),
    ],
)
def test_the_wrong_kind_of_value_is_refused(function, wanted):
    for value in [gamble(), view_of(gamble()), rg.Game(gamble()), rg.Tracker(1, 0), "R1", None]:
        if not isinstance(value, wanted):
            with pytest.raises(
                TypeError, match=f"a {wanted.__name__} .*not {type(value).__name__}"
            ):
                function(value)


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["compiled", "interpreted"])
@pytest.mark.parametrize("name", [*PLAYERS_OF_GAMES, "solve"])
@pytest.mark.usefixtures("no_garbage_collection")
def test_ctrl_c_stops_a_long_call(name, backend, request):
    """Each call would take minutes. The limit is in CPU time, and far above what stopping takes."""
    request.getfixturevalue(backend)
    call = calls(rg.new_game(4, seed=1, rules=ENDLESS if name == "solve" else rg.RULEBOOK))[name]
    timer, began = threading.Timer(0.05, _thread.interrupt_main), time.process_time()
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            timer.start()
            call(**{"effort": 10_000} if name == "solve" else {"games": 10**6})
    finally:
        timer.cancel()
    assert time.process_time() - began < 5


@pytest.mark.usefixtures("interpreted")
@pytest.mark.parametrize("name", [*PLAYERS_OF_GAMES, "solve"])
def test_a_long_call_without_numba_first_logs_how_long_it_will_take(name, caplog):
    class Stop(logging.Handler):
        def emit(self, record):
            raise InterruptedError(record.event, record.seconds)

    logger = logging.getLogger("regicide.kernel")
    caplog.set_level(logging.INFO, logger.name)
    with mock.patch.object(logger, "handlers", [Stop()]), pytest.raises(InterruptedError) as stop:
        calls(rg.new_game(seed=1))[name]()
    assert stop.value.args[0] == "interpreted"
    assert 2 < stop.value.args[1] < 100


def test_many_short_jobs_add_up_to_one_that_is_worth_compiling(monkeypatch):
    asked = []
    monkeypatch.setattr(speed, "choose_backend", lambda _, seconds: asked.append(seconds))
    monkeypatch.setattr(speed, "why_not_compiled", lambda: None)
    for _ in range(3):
        speed.backend_for(print, seconds=2.0)
    assert asked == [2, 4, 6]


@pytest.mark.slow
def test_importing_and_a_small_call_do_not_load_numba():
    code = (
        "import sys, regicide as rg, regicide.analysis as analysis;"
        "analysis.win_chance(rg.observe(rg.new_game(), 0), games=1);"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert run(sys.executable, "-c", code).stdout == "set()\n"
