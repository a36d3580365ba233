"""Close calls, the default rival, and the two sentences of a hint."""

import attrs
import pytest

import regicide as rg
from regicide.analysis import Cause, Explanation, Point, explain
from regicide.analysis._explain import _rivals
from regicide.variants import Trait, Variant
from tests.analysis.cases import Blunting, Dice, Spells, last_king, view_of

pytestmark = pytest.mark.usefixtures("interpreted")


def give_up(view, rng):
    """It loses every game within a few moves, so that each hint is a close call."""
    return rg.legal_actions(view)[0]


def hint(hands, move, versus=None, *, enemy="JH", variants=(), games=1, **options):
    rules = rg.Rules(variants=variants, overpay=options.pop("overpay", False))
    options = {"flips_left": 0} | options
    view = view_of(rg.position(hands=hands.split(","), enemy=enemy, rules=rules, **options))
    action, versus = (text and rg.parse_action(text, view) for text in (move, versus))
    return explain(view, action, versus=versus, games=games, bot=give_up)


PAYING = {"phase": "discard"}
ARMOR = {"variants": [Trait(armor=2)], "damage": 12}
HINTS = [
    ("10C 7C KH", "10C", "7C", {}, Point(Cause.EXACT_NOW, 1, 0), "Play the 10 of Clubs: that"
     " defeats this Jack exactly, which puts the card on top of the Tavern. Playing the 7 of Clubs"
     " may win as often, but leaves 10 to pay."),
    ("9S 4S KH", "9S", "4S", {}, Point(Cause.OWED, 1, 6), "Play the 9 of Spades: its shield leaves"
     " only 1 to pay. Playing the 4 of Spades may win as often, but deals only 4 damage."),
    ("5D 5C KH", "5D", "5C", {}, Point(Cause.DRAWS, 5, 0), "Play the 5 of Diamonds: that draws 5"
     " cards. Playing the 5 of Clubs may win as often, but draws no cards."),
    ("10C 10D 2C", "10C", "10D", PAYING, Point(Cause.KEEPS_SUIT, 1, 0), "Pay with the 10 of Clubs:"
     " that keeps the last of your Diamonds. Paying with the 10 of Diamonds may win as often."),
    ("10C QC 2C", "10C", "QC", PAYING, Point(Cause.WORTH_SPENT, 10, 15), "Pay with the 10 of Clubs:"
     " that is the cheapest payment. Paying with the Queen of Clubs may win as often, but spends"
     " cards worth 15, not 10."),
    ("10C QC KC", "QC", "KC", PAYING, Point(Cause.WORTH_SPENT, 15, 20), "Pay with the Queen of"
     " Clubs: that keeps the King of Clubs. Paying with the King of Clubs may win as often, but"
     " spends cards worth 20, not 15."),
    ("X1 KC,KD QD 2D,KS", "X1 P2", "X1 P3", {}, Point(Cause.NEXT_HAND, 3, 1), "Play a Jester and"
     " name P2: that gives the turn to a player with 3 cards. Naming P3 with a Jester may win as"
     " often, but that player has only 1 card."),
    ("2C KH", "2C", "flip", {"flips_left": 1}, Point(Cause.SAVES, 1, 0), "Play the 2 of Clubs: that"
     " saves a Jester for later. Flipping a Jester may win as often."),
    ("10S 8S KH", "10S", "8S", ARMOR, Point(Cause.EXACT_NOW, 1, 0), "Play the 10 of Spades: that"
     " defeats this Jack exactly, which puts the card on top of the Tavern. Playing the 8 of Spades"
     " may win as often, but fails to defeat this Jack exactly because of “Armor 2”."),
    ("10S 2S KH", "10S", "2S", ARMOR, Point(Cause.EXACT_NOW, 1, 0), "Play the 10 of Spades: given"
     " “Armor 2”, that defeats this Jack exactly, which puts the card on top of the Tavern."
     " Playing the 2 of Spades may win as often, but leaves 8 to pay."),
    ("10C KH", "10C", "do fireball", {"variants": [Spells()]}, Point(Cause.SAVES, 1, 0), "Play the"
     " 10 of Clubs: that saves “Fireball” for later. Choosing “Fireball” may win as often."),
    ("2C KH KS", "do fireball", "2C", {"variants": [Spells()]}, Point(Cause.DAMAGE, 10, 4),
     "Choose “Fireball”: that deals 10 damage. Playing the 2 of Clubs may win as often, but deals"
     " only 4 damage."),
]  # fmt: skip


@pytest.mark.parametrize("case", HINTS, ids=range(len(HINTS)))
def test_one_game_is_enough_for_a_certain_reason(case):
    *moves, options, point, words = case
    found = hint(*moves, **options)
    assert (found.is_close, found.points[0]) == (True, point)
    assert rg.describe(found) == words


def test_a_close_call_speaks_only_for_the_move_that_was_asked_about():
    found = hint("10C 7C KH", "7C", "10C", games=50)
    assert (found.is_close, found.chance, found.versus_chance) == (True, 0, 0)
    assert not {Cause.EXACT_NOW, Cause.OWED} & {point.cause for point in found.points}
    assert "Playing the 10 of Clubs wins about as often" in rg.describe(found)


def test_the_default_rival_is_never_the_same_move_in_another_form():
    found = hint("JH 2S 3S 7C", "JH", enemy="JC", overpay=True, **PAYING)
    assert found.versus == rg.Discard("3S 7C")
    found = hint("JH 2S", "JH", enemy="JC", **PAYING)
    assert (found.versus, found.points) == (None, ())
    assert rg.describe(found) == (
        "Pay with the Jack of Hearts. Any other payment would only waste a card."
    )
    for seat in range(4):
        assert hint("X1 X2,KD,KS,KC", f"X1 P{seat + 1}").versus != rg.PlayJester("X2", seat)


def test_the_default_rival_has_no_card_to_spare():
    """The rules allow the Ace with the Queen, but the Queen alone covers the attack."""
    found = hint("10C QS AH", "10C", **PAYING)
    moves = list(rg.legal_actions(found._view))
    assert rg.Discard("AH QS") in moves
    assert _rivals(found._view, found.action, moves) == [found.versus] == [rg.Discard("QS")]


def test_a_measured_reason_leads_unless_a_certain_one_is_large():
    view = view_of(rg.position(hands=["6C 8D 9S 10S JH"], enemy="JS"))
    points = (Point(Cause.EXACT_KILL, 1, 0),)
    found = Explanation(rg.Play("6C"), 0.9, rg.Play("JH"), 0.9, points, True, 200, view=view)
    assert rg.describe(found) == (
        "Play the 6 of Clubs: you then defeat this Jack exactly in 100% of games, up from 0%."
        " Playing the Jack of Hearts wins about as often, but spends cards worth 10, not 6."
    )
    found = attrs.evolve(found, action=rg.Play("8D"))
    assert rg.describe(found).startswith("Play the 8 of Diamonds: that draws 4 cards.")


def test_a_kill_that_depends_on_the_milled_card_is_weighed_as_a_chance():
    """The 9 wins only if a 2 or an Ace is milled. The Clubs win after any of these cards."""
    state = rg.position(
        hands=["9H 10C"], enemy="KS", damage=33, castle="", tavern="AS 2S 5S 6S 7S", flips_left=0,
        rules=rg.Rules(variants=[Blunting()]),
    )  # fmt: skip
    view, gamble, sure = view_of(state), rg.Play("9H"), rg.Play("10C")
    found = explain(view, gamble, games=100)
    assert (found.versus, found.versus_chance, found.is_close) == (sure, 1, False)
    assert found.chance == pytest.approx(2 / 5, abs=0.12)
    assert rg.describe(found).startswith("Play the 10 of Clubs instead.")
    for words in (rg.describe(found), rg.describe(explain(view, gamble, versus=gamble, games=9))):
        assert "at once" not in words


def test_the_kill_that_a_variant_stops_is_the_default_rival():
    found = hint("4C 10S 7S 6S 5S KH", "10S", **ARMOR)
    assert found.versus == rg.Play("4C")


def test_a_variant_may_rely_on_another():
    """To name a rule, the moves are also tried without it."""

    class Marks(Variant):
        name = "marks_in_analysis"

        def on_play(self, turn, cards):
            turn.remember("mark", 1)

    class Reads(Variant):
        name = "reads_in_analysis"

        def damage(self, view, cards, amount):
            return amount + view.memory["mark"]

    assert "that deals 10 damage" in rg.describe(
        hint("9H 4H KH", "9H", "4H", variants=[Marks(), Reads()])
    )


def test_a_gamble_is_never_told_as_certain():
    view = view_of(last_king("5H 8H", 9, rules=rg.Rules(variants=[Dice()])))
    sure, gamble = rg.Play("8H"), rg.Play("5H")
    for action, versus in (sure, gamble), (gamble, sure):
        found = explain(view, action, versus=versus, games=4)
        assert not {Cause.DEFEATS, Cause.DAMAGE} & {point.cause for point in found.points}
        assert "5 of Hearts: that wins" not in rg.describe(found)
    view = view_of(last_king("5H", 7, tavern="2C", flips_left=1, rules=view.rules))
    assert "wins at once" not in rg.describe(explain(view, gamble, games=30))


def test_a_certain_end_is_told_even_if_the_games_are_level():
    found = hint("10C 2C", "2C", "10C")
    assert found.is_close
    assert rg.describe(found).endswith("Your move loses for certain.")
    assert rg.describe(hint("3C 2C", "3C", "2C")) == "The game is then certain to be lost."
    view = view_of(last_king("2H 3H", 3))
    assert rg.describe(explain(view, rg.Play("2H"))) == (
        "Play the 3 of Hearts instead. That wins at once."
    )
