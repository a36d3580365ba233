"""Small positions whose chances can be worked out by hand."""

import random

import attrs

import regicide as rg
from regicide.bots import casual_bot, play_out
from regicide.variants import Variant


@attrs.frozen
class HeartsHelp(Variant):
    """A play deals 1 more damage for each Heart in the discard pile."""

    name = "hearts_help"

    def damage(self, view, cards, amount):
        return amount + sum(card.suit is rg.Suit.HEARTS for card in view.discard)


@attrs.frozen
class Thorns(Variant):
    """Each play costs a card from the Tavern."""

    name = "thorns_in_analysis"

    def on_play(self, turn, cards):
        turn.mill(1)


@attrs.frozen
class Idle(Variant):
    """It changes nothing, but it makes the analysis play in the core."""

    name = "idle_in_analysis"

    def damage(self, view, cards, amount):
        return amount


class Blunting(Variant):
    """Each play mills a card, and deals as much less damage as that card is worth."""

    name = "blunting_in_analysis"

    def on_play(self, turn, cards):
        before = turn.view.discard
        turn.mill(1)
        turn.remember("blunt", turn.view.rules.value(turn.view.discard - before))

    def damage(self, view, cards, amount):
        return amount - view.memory["blunt"]


class CountsTurns(Variant):
    """No state comes twice."""

    name = "counts_turns_in_analysis"

    def on_attack(self, turn):
        turn.remember("turns", turn.view.memory.get("turns", 0) + 1)


class Spells(Variant):
    """One fireball of 10 damage."""

    name = "spells_in_analysis"

    def offers(self, view):
        return [] if view.memory.get("cast") else [rg.Use("fireball")]

    def on_use(self, turn, use):
        turn.remember("cast", 1)
        turn.hurt(10)

    def label_for(self, key, lang="en"):
        return {"fireball": "Fireball"}.get(key)


class Dice(Variant):
    """A play deals as much more damage as a die of four sides shows."""

    name = "dice_in_analysis"

    def on_play(self, turn, cards):
        turn.hurt(turn.roll(4))


class Poison(Variant):
    """An enemy loses 3 health whenever a turn begins."""

    name = "poison_in_analysis"

    def on_turn(self, turn):
        turn.hurt(3)


class Cleave(Variant):
    """A new enemy comes with 9 damage."""

    name = "cleave_in_analysis"

    def on_reveal(self, turn):
        turn.hurt(9)


def last_king(hand, health, *, tavern="", seed=1, flips_left=0, **options):
    """A solo fight against the last King, who is shielded and so does not attack."""
    return rg.position(
        hands=[hand], enemy="KC", damage=40 - health, spades=20, castle="", tavern=tavern,
        flips_left=flips_left, seed=seed, **options,
    )  # fmt: skip


def one_in_four(seed=1):
    """The Ace draws one card, and only the King of Hearts wins."""
    return last_king("AD", 12, tavern="KH 2H 3H 4H", seed=seed)


def gamble(seed=1):
    """The flip wins if it draws the King of Hearts, which is a chance of 3 in 4.

    Playing the Ace first is worse. It draws nothing, because this King is immune to Diamonds, and
    its attack then takes the flip and the new hand.
    """
    return rg.position(
        hands=["AD"], enemy="KD", damage=20, castle="", tavern="KH 2H 3H 4H", flips_left=1,
        rules=rg.Rules(hand_limits=(3, 3, 3, 3)), seed=seed,
    )  # fmt: skip


def view_of(state):
    return rg.observe(state, state.turn)


def casual_game(players, seed, max_moves=2000, **options):
    state = rg.new_game(players, seed=seed, **options)
    return play_out(state, casual_bot, random.Random(seed), max_moves=max_moves)


WON = rg.apply(last_king("KH", 20), rg.Play("KH"))
LOST = rg.apply(last_king("2H", 20), rg.Play("2H"))
