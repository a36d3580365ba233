import pytest
from hypothesis import given

import regicide as rg
from regicide import testing
from tests.helpers import EASY, lowest, random_game

GAME = rg.Game(rg.position(hands=["2C 10H", "5D 9S"], enemy="JS", seed=1))
PLAY = rg.Play("2C")


def reason(game, action, **options):
    with pytest.raises(rg.IllegalAction) as refused:
        game.play(action, **options)
    return refused.value.reason


def test_play_records_the_move_and_leaves_the_game_alone():
    after = GAME.play(PLAY, seat=0, expect=0)
    [move] = after.moves
    assert (after.state, move.events) == rg.apply_with_events(GAME.state, PLAY)
    assert (move.seat, move.action, move.dealt) == (0, PLAY, None)
    assert (GAME.moves, GAME.state, after.start) == ((), GAME.start, GAME.start)
    assert after == GAME.play(PLAY) != GAME
    assert repr(after).startswith("<Game moves=1 state=<State")


@pytest.mark.parametrize("seat", [1, None, -1, 2, 99])
def test_only_the_seat_to_act_may_move(seat):
    assert reason(GAME, PLAY, seat=seat) is rg.Reason.NOT_YOUR_TURN
    assert reason(GAME, rg.Play("KS"), seat=seat) is rg.Reason.NOT_YOUR_TURN
    over = random_game(2, 0)
    assert reason(over, PLAY, seat=seat) is rg.Reason.GAME_OVER
    assert reason(over, PLAY, seat=seat, expect=0) is rg.Reason.STALE


def test_a_double_click_is_stale():
    with pytest.raises(rg.IllegalAction, match="meant for move 1, and the game is at move 2"):
        GAME.play(PLAY, expect=0).play(PLAY, expect=0)
    assert reason(GAME, PLAY, expect=1) is rg.Reason.STALE
    assert reason(GAME, rg.Play("KS"), expect=0, seat=0) is rg.Reason.NOT_IN_HAND


@given(testing.games())
def test_at_and_undo_go_back_along_the_moves(game):
    replay = rg.Game(game.start)
    for number, move in enumerate(game.moves):
        assert (game.at(number), game.at(number).state) == (replay, replay.state)
        before, replay = replay, replay.play(move.action)
        assert (replay.undo(), replay.undo().state) == (before, before.state)
    assert game.at(len(game.moves)) == replay == game
    assert game.seeded


def test_there_is_no_going_past_either_end():
    with pytest.raises(rg.InvalidSetup, match="no move to undo"):
        GAME.undo()
    for n in (-1, 2):
        with pytest.raises(rg.InvalidSetup, match="from 0 to 1"):
            GAME.play(PLAY).at(n)


def test_a_game_with_a_stacked_dealer_is_not_seeded_and_replays():
    game = random_game(3, 1, EASY, dealer=lowest)
    assert not game.seeded
    assert any(move.dealt for move in game.moves)
    replay = rg.Game(game.start)
    for move in game.moves:
        replay = replay.play(move.action, dealer=rg.ScriptedDealer(move.dealt))
    assert replay == game
    unasked = GAME.play(PLAY).play(rg.Discard("10H"), dealer=lowest)
    assert (unasked.moves[1].dealt, unasked.seeded, unasked.undo().seeded) == ((), False, True)


def test_undo_for_a_seat_goes_back_to_just_before_its_last_move():
    game = rg.Game(rg.position(hands=["10S 2C", "3C", "4C"], enemy="JH"))
    game = game.play(rg.Play("10S")).play(rg.Play("3C"))
    assert (game.undo(seat=0), game.undo(seat=1)) == (game.at(0), game.at(1))
    game = game.play(rg.Yield()).play(rg.Play("2C"))
    assert (game.undo(seat=0), game.undo(seat=1)) == (game.at(3), game.at(1))
    for seat, words in [(2, "P3 has no move"), (None, "no move"), (3, "seat must be")]:
        with pytest.raises(rg.InvalidSetup, match=words):
            game.at(2).undo(seat=seat)
