"""House rules to copy and change. Each one shows another hook.

Try the first ten at once: regicide play --rules examples/variants/house_rules.py
"""

import attrs

import regicide as rg
from regicide.variants import Turn, Variant


class HalfShields(Variant):
    """Shields count half."""

    name = "half_shields"

    def power(self, view: rg.View, suit: rg.Suit, amount: int) -> int:
        return amount // 2 if suit is rg.Suit.SPADES else amount


@attrs.frozen
class FewDraws(Variant):
    """Diamonds draw only a few cards."""

    name = "few_draws"
    most: int = 4

    def power(self, view: rg.View, suit: rg.Suit, amount: int) -> int:
        return min(amount, self.most) if suit is rg.Suit.DIAMONDS else amount

    def describe(self, lang: str = "en") -> str:
        return f"Diamonds draw at most {self.most} cards."


class CostlyYield(Variant):
    """A player who yields must pay 5 more."""

    name = "costly_yield"

    def owed(self, view: rg.View, amount: int) -> int:
        return amount + 5 if view.yielded[view.turn] else amount


@attrs.frozen
class Specialist(Variant):
    """One player's power of one suit is 2 stronger."""

    name = "specialist"
    seat: int = 0
    suit: rg.Suit = rg.Suit.CLUBS

    def power(self, view: rg.View, suit: rg.Suit, amount: int) -> int:
        return amount + 2 if (view.turn, suit) == (self.seat, self.suit) else amount


class CharmingHearts(Variant):
    """Hearts do not heal. They lower the enemy's attack by 3, even if it is immune."""

    name = "charming_hearts"

    def power(self, view: rg.View, suit: rg.Suit, amount: int) -> int:
        return 0 if suit is rg.Suit.HEARTS else amount

    def on_play(self, turn: Turn, cards: rg.CardSet) -> None:
        if any(card.suit is rg.Suit.HEARTS for card in cards):
            turn.change_enemy(attack=-3)


class ModestJester(Variant):
    """A Jester cannot name its own player."""

    name = "modest_jester"

    def forbids(self, view: rg.View, action: rg.Action) -> bool:
        return isinstance(action, rg.PlayJester) and action.next_seat == view.turn


class NoSecondYield(Variant):
    """Nobody may yield on two of their turns in a row."""

    # To let a solo player yield, use it with `Rules(free_yield=True)`.
    name = "no_second_yield"

    def forbids(self, view: rg.View, action: rg.Action) -> bool:
        return isinstance(action, rg.Yield) and view.yielded[view.turn]


class Recruit(Variant):
    """An enemy that is defeated exactly goes to the hand of the player who defeated it."""

    name = "recruit"

    def on_defeat(self, turn: Turn, card: rg.Card, exact: bool) -> None:
        if exact:  # it is on top of the Tavern now, and stays there if the hand is full
            turn.draw(turn.view.turn, 1)


class Spoils(Variant):
    """Everyone draws a card when an enemy is defeated."""

    name = "spoils"

    def on_defeat(self, turn: Turn, card: rg.Card, exact: bool) -> None:
        for seat in range(turn.view.players):
            turn.draw(seat, 1)


class Relic(Variant):
    """A relic with three charges takes 4 off each of the first three attacks."""

    name = "relic"

    def on_attack(self, turn: Turn) -> None:
        turn.remember("attacks", turn.view.memory.get("attacks", 0) + 1)

    def owed(self, view: rg.View, amount: int) -> int:
        return amount - 4 if view.memory.get("attacks", 0) <= 3 else amount


@attrs.frozen
class TwoSuits(Variant):
    """One card also has the power of a second suit."""

    name = "two_suits"
    card: rg.Card = rg.DECK[0]
    suit: rg.Suit = rg.Suit.DIAMONDS

    def active_suits(
        self, view: rg.View, cards: rg.CardSet, suits: frozenset[rg.Suit]
    ) -> frozenset[rg.Suit]:
        is_stopped = view.enemy and view.enemy.immune and view.enemy.card.suit is self.suit
        return suits | {self.suit} if self.card in cards and not is_stopped else suits


@attrs.frozen
class Momentum(Variant):
    """An exact kill wounds the next enemy, and can kill it."""

    name = "momentum"
    wound: int = 5

    def on_defeat(self, turn: Turn, card: rg.Card, exact: bool) -> None:
        turn.remember("_wound", self.wound if exact else 0)

    def on_reveal(self, turn: Turn) -> None:
        turn.hurt(turn.view.memory.get("_wound", 0))
        turn.remember("_wound", 0)


RULES = rg.Rules(
    free_yield=True,
    variants=[
        HalfShields(),
        FewDraws(),
        CostlyYield(),
        Specialist(),
        CharmingHearts(),
        ModestJester(),
        NoSecondYield(),
        Recruit(),
        Spoils(),
        Relic(),
    ],
)
