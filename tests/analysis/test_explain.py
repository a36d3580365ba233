"""`explain`, its reasons, and their sentences."""

import pickle
import re

import attrs
import pytest

import regicide as rg
from regicide._search import Playout
from regicide.analysis import Cause, Explanation, Point, analyze, explain, review
from regicide.analysis._reasons import measured_points
from tests.analysis.cases import WON, gamble, one_in_four, view_of

pytestmark = pytest.mark.usefixtures("interpreted")

START = view_of(rg.new_game(seed=1))
QUIET = Playout(12, True, False, False, False, False, False, 4, 6, 40, 10)


def games_with(count, total=200, **changes):
    return [QUIET._replace(**changes)] * count + [QUIET] * (total - count)


def test_a_payment_that_keeps_the_exact_kill():
    """Either card defeats the Queen. Only an exact kill puts her where the Ace can draw her."""
    state = rg.position(
        hands=["AD 4H 5H"], enemy="QC", damage=26, spades=13, phase="discard", castle="KC",
        tavern="", flips_left=0, rules=rg.Rules(enemy_health=(20, 30, 16), enemy_attack=(0, 15, 0),
        companion_limit=0),
    )  # fmt: skip

    def bot(view, rng):
        plays = [a for a in rg.legal_actions(view) if len(a.cards) == 1]
        return plays[-1]

    found = explain(view_of(state), rg.Discard("4H"), games=40, bot=bot)
    assert (found.chance, found.versus, found.versus_chance) == (0, rg.Discard("5H"), 1)
    assert set(found.points) == {Point(Cause.EXACT_KILL, 0, 1), Point(Cause.EARLY_LOSS, 1, 0)}
    assert rg.describe(found) == (
        "Pay with the 5 of Hearts instead. That keeps the 4 of Hearts."
        " The risk of losing to this Queen or the next enemy falls from 100% to 0%."
        " You then defeat this Queen exactly in 100% of games, up from 0%."
    )


def test_the_chances_are_those_of_analyze_whichever_move_is_asked_about():
    view, flip, ace = view_of(gamble()), rg.FlipJester(), rg.Play("AD")
    chance = dict(analyze(view, games=60, seed=3))[flip].win_rate
    point = Point(Cause.EARLY_LOSS, pytest.approx(1 - chance), 1)
    wanted = Explanation(flip, chance, ace, 0, (point,), games=60, view=view)
    assert explain(view, flip, games=60, seed=3) == wanted
    point = Point(point.cause, point.versus_value, point.value)
    wanted = Explanation(ace, 0, flip, chance, (point,), games=60, view=view)
    assert explain(view, ace, games=60, seed=3) == wanted


def test_the_only_move_has_nothing_to_be_compared_with():
    found = explain(view_of(one_in_four()), rg.Play("AD"), games=20)
    assert (found.versus, found.versus_chance, found.points) == (None, None, ())
    assert rg.describe(found) == "That is the only move."


def test_an_illegal_move_is_refused_as_apply_would():
    view = view_of(gamble())
    for call in (
        lambda: explain(view, rg.Play("KH")),
        lambda: explain(view, rg.Play("AD"), versus=rg.Play("KH")),
        lambda: analyze(view, actions=[rg.Play("AD"), rg.Play("KH")]),
        lambda: explain(view_of(WON), rg.Yield()),
        lambda: explain(rg.observe(rg.new_game(2, seed=1), 1), rg.Yield()),
    ):
        with pytest.raises(rg.IllegalAction):
            call()
    for call in (
        lambda: explain(view, "AD"),
        lambda: explain(view, rg.Play("AD"), versus="flip"),
        lambda: analyze(view, actions="AD"),
        lambda: analyze(view, actions=["AD"]),
        lambda: analyze(view, actions=rg.Play("AD")),
    ):
        with pytest.raises(TypeError):
            call()


def test_a_verdict_has_the_view_and_explains_only_a_mistake():
    for action in rg.legal_actions(gamble()):
        (verdict,) = review(rg.Game(gamble()).play(action), games=40).moves
        assert verdict.view == view_of(gamble())
        wanted = explain(verdict.view, action, games=40) if action == rg.Play("AD") else None
        assert verdict.explanation == wanted


def test_an_explanation_is_a_value_that_does_not_depend_on_hidden_cards():
    (found,) = {explain(view_of(gamble(seed)), rg.Play("AD"), games=20) for seed in range(3)}
    again = pickle.loads(pickle.dumps(found))
    assert (again, rg.describe(again)) == (found, rg.describe(found))
    assert repr(found).startswith("Explanation(action=Play('AD'), chance=0.0, versus=FlipJester()")
    with pytest.raises(AttributeError):
        found.chance = 1


def test_reasons_favour_the_better_move_and_the_most_telling_comes_first():
    worse = games_with(100, no_diamond=True, exact_kill=True, flip=True, cards_paid=7)
    assert measured_points(START, games_with(0), worse) == [
        Point(Cause.NO_DIAMOND, 0, 0.5),
        Point(Cause.FLIP, 0, 0.5),
        Point(Cause.CARDS_PAID, 4, 5.5),
    ]


def test_what_happens_in_every_game_is_told_first():
    better, worse = games_with(200, exact_kill=True), games_with(140, exact_kill=True, flip=True)
    better = games_with(60, exact_kill=True, flip=True)[:60] + better[60:]
    assert [point.cause for point in measured_points(START, better, worse)] == [
        "exact_kill",
        "flip",
    ]


def test_luck_is_no_reason():
    assert measured_points(START, games_with(0, 4), games_with(2, 4, no_diamond=True)) == []
    assert measured_points(START, games_with(90, flip=True), games_with(105, flip=True)) == []


def test_lesser_reasons_are_told_only_when_there_is_no_other():
    worse = games_with(200, tavern_left=2)
    assert measured_points(START, games_with(0), worse) == [Point(Cause.TAVERN_LEFT, 10, 2)]
    worse = games_with(200, tavern_left=2, flip=True)
    assert measured_points(START, games_with(0), worse) == [Point(Cause.FLIP, 0, 1)]


def test_what_is_left_is_measured_only_where_the_enemy_falls():
    worse = games_with(100, defeated=0, early_loss=True, cards_left=0, worth_left=0)
    assert measured_points(START, games_with(0), worse) == [Point(Cause.EARLY_LOSS, 0, 0.5)]


def test_how_the_last_enemy_falls_is_no_reason():
    better = games_with(200, exact_kill=True, cards_left=8)
    assert measured_points(view_of(gamble()), better, games_with(0)) == []


TEAM = view_of(
    rg.position(
        hands=["X1 2C 4H 5D 9S 10H", "2H 3C", ""], enemy="QC", damage=20, discard="6C 6H 7C 8C",
        tavern="3H 3S 3D 4C",
    )
)  # fmt: skip
LAST_JESTER = view_of(rg.position(hands=["X1 2C 10H", "2H 3C", "4S"], enemy="JC", spades=9))
SOLO = view_of(rg.position(hands=["2D 4H 6D 9S"], enemy="JC", damage=14, tavern="3H 3S 3D 4C"))
BARE = view_of(rg.position(hands=["2D 4H"], enemy="KC", spades=20, castle="", tavern=""))
SAID = [
    (TEAM, "2C", "5D", Point(Cause.CARDS_LEFT, 3, 7.25), "That draws 4 cards. When this Queen"
     " falls, the team holds 7.2 cards on average, not 3."),
    (TEAM, "2C", "4H", Point(Cause.EMPTY_TAVERN, 0.999, 0.001), "That heals 4 cards. The Tavern"
     " has only 4 cards left. The risk that the Tavern soon runs out falls from 99% to 1%."),
    (TEAM, "5D", "9S", Point(Cause.NO_DIAMOND, 1, 0), "Its shield leaves only 6 to pay."
     " The risk that you soon run out of Diamonds falls from 100% to 0%."),
    (TEAM, "2C", "10H", Point(Cause.EXACT_KILL, 0.5, 1), "That defeats this Queen exactly,"),
    (TEAM, "2C", "10H", Point(Cause.CARDS_PAID, 1, 0), "on top of the Tavern. You pay"
     " nothing more to this Queen, in place of 1 card on average."),
    (TEAM, "X1 P3", "2C", Point(Cause.EARLY_LOSS, 1, 0), "Your move names P3, who has no cards."),
    (TEAM, "X1 P2", "2C", Point(Cause.EARLY_LOSS, 1, 0), "Your move names Ben, who has only 2"),
    (LAST_JESTER, "X1 P1", "2C", Point(Cause.EARLY_LOSS, 1, 0), "names Ana, who has only 2 cards"),
    (SOLO, "2D", "6D", Point(Cause.FLIP, 0.5, 0.25), "on top of the Tavern. The risk that you"
     " soon need a Jester falls from 50% to 25%."),
    (SOLO, "2D", "9S", Point(Cause.CARDS_LEFT, 1, 2), "That defeats this Jack at once. When this"
     " Jack falls, you hold 2 cards on average, not 1."),
    (SOLO, "2D", "4H", Point(Cause.NO_DIAMOND, 0.5, 0.25), "instead. The risk that you soon"),
    (BARE, "2D", "4H", Point(Cause.EMPTY_TAVERN, 1, 0.5), "The Tavern is empty."),
    (BARE, "2D", "4H", Point(Cause.EARLY_LOSS, 1, 0.5), "The risk of losing to this King falls"),
    (BARE, "2D", "4H", Point(Cause.FORCED_WIN, 0, 1), "That wins within 4 plays, whatever you"
     " draw. Your move gives that up."),
]  # fmt: skip


def explanation(view, worse, better, point):
    worse, better = (rg.parse_action(move, view) for move in (worse, better))
    return Explanation(worse, 0.2, better, 0.8, (point,), view=view)


@pytest.mark.parametrize("case", SAID, ids=range(len(SAID)))
def test_the_certain_facts_behind_a_reason_are_told(case):
    assert case[-1] in rg.describe(explanation(*case[:-1]), names=["Ana", "Ben"])


def test_a_move_that_is_doomed_is_called_so():
    view = view_of(rg.position(hands=["X1 9S 8S 7C", "", "4C 8D 7D 10D", "2H"], enemy="KH"))
    found = explanation(view, "X1 P2", "X1 P3", Point(Cause.EARLY_LOSS, 1, 0.5))
    assert rg.describe(found) == (
        "Play a Jester and name P3 instead. That gives the turn to a player with 4 cards."
        " Your move names P2, who has no cards. Your move loses for certain."
    )


def test_a_certain_loss_is_a_reason_after_one_game_and_no_other_is_told():
    view = view_of(rg.position(hands=["2D 10C", "2C"], enemy="KH", damage=20, castle="", tavern=""))
    for games in (1, 30):
        found = explain(view, rg.Play("2D"), versus=rg.Play("10C"), games=games)
        assert found.points[0] == Point(Cause.EARLY_LOSS, 1, 0)
        assert rg.describe(found) == (
            "Play the 10 of Clubs instead. That wins at once. Your move loses for certain."
        )


def test_the_better_move_is_praised_and_a_gap_with_no_reason_is_admitted():
    points = (Point(Cause.EXACT_KILL, 1, 0),)
    found = Explanation(rg.Play("4H"), 0.8, rg.Play("2C"), 0.2, points, view=TEAM)
    assert rg.describe(found) == (
        "Play the 4 of Hearts: you then defeat this Queen exactly in 100% of games, up from 0%."
        " Playing the 2 of Clubs wins less often, and heals no cards."
    )
    assert rg.describe(attrs.evolve(found, chance=0.1, points=())) == (
        "You win 10% of games after playing the 4 of Hearts, and 20% after playing the 2 of Clubs."
        " No single reason stands out."
    )


@pytest.mark.parametrize("lang", ["es", "fr", "zh"])
def test_every_cause_is_told_in_every_language_with_the_same_numbers(lang):
    every = [explanation(*case[:-1]) for case in SAID]
    for cause in set(Cause) - {Cause.KEEPS_SUIT}:
        for values in (0.7, 0.3), (0.3, 0.7), (1, 0), (0, 1):
            found = explanation(TEAM, "2C", "4H", Point(cause, *values))
            every += [found, attrs.evolve(found, is_close=True), attrs.evolve(found, chance=1)]
    for found in every:
        english, other = (rg.describe(found, lang=code) for code in ("en", lang))
        assert sorted(re.findall(r"\d+", other)) == sorted(re.findall(r"\d+", english))
        assert not re.search(r"\b(the|you|that|is)\b|[{}]", other, re.IGNORECASE)
