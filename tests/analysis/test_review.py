"""`review`, and the values that it returns."""

import pickle
import random
from xml.etree import ElementTree

import attrs
import pytest

import regicide as rg
from regicide._search import Guesser
from regicide.analysis import Explanation, Review, Verdict, analyze, review
from tests.analysis.cases import LOST, casual_game, gamble, last_king, one_in_four, view_of
from tests.helpers import random_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("compiled")]


def verdict_on(state, action, **options):
    return review(rg.Game(state).play(action), **options).moves[0]


def test_a_mistake_names_the_better_move():
    verdict = verdict_on(gamble(), rg.Play("AD"))
    assert (verdict.seat, verdict.action, verdict.chance) == (0, rg.Play("AD"), 0)
    assert (verdict.best, verdict.is_mistake) == (rg.FlipJester(), True)
    assert verdict.best_chance == pytest.approx(3 / 4, abs=0.1)


def test_bad_luck_is_no_mistake():
    flipped = [rg.Game(gamble(seed)).play(rg.FlipJester()) for seed in range(12)]
    assert {rg.Card.parse("KH") in game.state.hands[0] for game in flipped} == {True, False}
    ((verdict,),) = {review(game).moves for game in flipped}
    assert (verdict.best, verdict.is_mistake) == (rg.FlipJester(), False)


def test_a_forced_move_is_its_own_best():
    verdict = verdict_on(one_in_four(), rg.Play("AD"))
    assert (verdict.best, verdict.best_chance) == (verdict.action, verdict.chance)
    assert 0.15 < verdict.chance < 0.35
    assert not verdict.is_mistake


def test_no_move_is_a_mistake_in_a_hopeless_position():
    verdict = verdict_on(last_king("2H 3H 4H", 40), rg.Play("2H"))
    assert verdict == Verdict(0, rg.Play("2H"), 0, rg.Play("2H"), 0, False, games=200)


def test_a_few_games_rarely_pass_for_proof():
    """The move is the best one, so any gap in favour of another is noise."""
    state = rg.position(hands=["2D 3D 4S 5C 6H 7C 8S 9H"], enemy="JH", rules=rg.SIMPLIFIED, seed=1)
    action = analyze(view_of(state), games=400)[0][0]
    verdicts = [verdict_on(state, action, games=3, seed=seed) for seed in range(60)]
    assert sum(verdict.best_chance - verdict.chance >= 0.1 for verdict in verdicts) >= 4
    assert sum(verdict.is_mistake for verdict in verdicts) <= 1


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_move_gets_a_verdict_that_later_moves_do_not_change(players):
    game, told = casual_game(players, 2, max_moves=24), []
    verdicts = review(game, games=16, progress=told.append).moves
    assert told == list(range(1, len(game.moves) + 1))
    assert review(game.at(5), games=16).moves == verdicts[:5]
    for number, (move, verdict) in enumerate(zip(game.moves, verdicts, strict=True)):
        assert (verdict.seat, verdict.action) == (move.seat, move.action)
        assert verdict.best in rg.legal_actions(game.at(number).state)
        assert 0 <= verdict.chance <= verdict.best_chance <= 1
        assert (verdict.best == verdict.action) == (verdict.best_chance == verdict.chance)
        assert verdict.is_mistake <= (verdict.best_chance - verdict.chance >= 0.1)


def test_games_are_spent_only_on_the_moves_in_doubt(monkeypatch):
    played, play = [], Guesser.play

    def counted(self, view, action, numbers):
        played.append(len(numbers))
        return play(self, view, action, numbers)

    monkeypatch.setattr(Guesser, "play", counted)
    state = rg.position(hands=["KH 2H 3H 4H", "5H"], enemy="KC", damage=20, castle="")
    verdict_on(state, rg.Play("KH"))
    assert sum(played) == 200
    played.clear()
    assert verdict_on(gamble(), rg.Play("AD")).is_mistake
    assert sum(played) == 400
    played.clear()
    game = casual_game(2, 3, max_moves=8)
    review(game)
    assert sum(played) < 4 * 200 * len(game.moves)


def test_a_game_with_a_dealer_and_no_seed():
    dealer, rng = rg.RandomDealer(random.Random(1)), random.Random(2)
    game = rg.Game(rg.new_game(3, dealer=dealer))
    while not game.state.is_over:
        game = game.play(rng.choice(rg.legal_actions(game.state)), dealer=dealer)
    assert game.start.seed is None
    found = review(game, games=20)
    assert len(found.moves) == len(game.moves)
    assert any(verdict.is_mistake for verdict in found.moves)
    assert review(rg.from_code(rg.to_code(game)), games=20) == found


@pytest.mark.parametrize("state", [gamble(), LOST])
def test_a_game_with_no_moves(state):
    assert review(rg.Game(state)) == Review(())
    assert "No move has been made" in review(rg.Game(state))._repr_svg_()


def test_an_error_in_progress_stops_the_review():
    with pytest.raises(ZeroDivisionError):
        review(random_game(1, 1), games=1, progress=lambda done: 1 / (done - 2))


def test_a_review_is_a_value():
    found = review(rg.Game(gamble()).play(rg.Play("AD")))
    (verdict,) = found.moves
    assert {found, pickle.loads(pickle.dumps(found)), Review((verdict,))} == {found}
    assert found != Review((attrs.evolve(verdict, is_mistake=False),))
    assert repr(found) == "<Review moves=1 mistakes=1>"
    assert repr(verdict).startswith("Verdict(seat=0, action=Play('AD'), chance=0.0, best=Flip")
    assert [type(value) for value in attrs.astuple(verdict, recurse=False)] == [
        int, rg.Play, float, rg.FlipJester, float, bool, rg.View, Explanation, int,
    ]  # fmt: skip
    for value, field in [(found, "moves"), (verdict, "chance")]:
        with pytest.raises(AttributeError):
            setattr(value, field, ())


def test_a_review_draws_its_chart():
    found = review(rg.Game(gamble()).play(rg.Play("AD")))
    words = " ".join(ElementTree.fromstring(found._repr_svg_()).itertext())
    best = found.moves[0].best_chance
    assert f"Move 1 is a mistake: 0%, where the best move gives {best:.0%}." in words
