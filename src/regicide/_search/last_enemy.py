"""The exact search of a solo player's fight against the last enemy. It is never compiled.

Theory of operation
-------------------

A position is *won* if some move leads to won positions only, whatever is drawn. A flip can draw
thousands of hands and a heal can choose millions of sets, so few of them may be looked at:

- More cards in the hand never do harm. So if the cards already held are enough, what is drawn
  does not matter. That is asked first, and again after each card of a draw.
- The least useful cards are tried first, because one bad draw settles that a move is not won.
- Healed cards matter only when they are drawn. So a heal is first left *open*: each later draw
  from its layer may be any of the discards. Only if that fails is each healed set tried.

The search repeats the rules of a solo turn, and tests hold it to a plain search in the core.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from regicide._kernel.bits import count, lowest
from regicide._kernel.rules.cards import CLUBS, DIAMONDS, HEARTS, JESTERS, SPADES, worth
from regicide._kernel.rules.moves import (
    DISCARD,
    FLIP,
    YIELD,
    Moves,
    add_plays,
    cards_in_move,
    kind_of,
)
from regicide._kernel.rules.position import (
    PAYING,
    Position,
    attack,
    blocked_cards,
    hand_limit,
    held_back,
    pool_of,
)


class TooLarge(Exception):
    """A search has reached one of its limits. The message says which."""


class Budget:
    """How many more positions a search may look at."""

    def __init__(self, positions: int) -> None:
        self.left = self._limit = positions

    def spend(self, positions: int = 1) -> None:
        if self.left < positions:
            raise TooLarge(f"passed its limit of {self._limit:,} positions: try fewer plays")
        self.left -= positions


class Duel(NamedTuple):
    """The numbers of the fight. With the hand, they are all that matters if no card is drawn."""

    health: int
    attack: int
    blocked: int
    held_back: int
    must_pay: bool
    plays: int
    """How many more plays are allowed."""


# The cards that a pile may hold, and how many it does hold. They differ after an open heal.
SomeCards = tuple[int, int]
_EMPTY = (0, 0)


class Supply(NamedTuple):
    """Where more cards can come from."""

    tavern: tuple[SomeCards, ...]
    """Its layers, top first."""
    discard: SomeCards
    flips: int


class LastEnemySearch:
    """The search from one position. It reads only what the solo player sees."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self._start, self._budget, self._rules = position, budget, position.rules
        self._limit, self._ace = hand_limit(position), position.rules.companion_value
        self._holder, self._moves = Position(position.rules, players=1), Moves()
        # Each search has its own memory, so the budget that it needs does not depend on others.
        self._is_enough = cache(self._find_if_enough)
        self._is_won = cache(self._find_if_won)
        self._after_play = cache(self._find_after_play)
        self._damage = cache(self._find_damage)
        self._plays = cache(self._list_plays)
        self._payments = cache(self._list_payments)
        self._worst_first = cache(self._sort_worst_first)

    def wins_after(self, move: int, plays: int, flips: int) -> bool:
        """Whether a legal move forces a win with so many plays and flips, this move included."""
        start, kind, cards = self._start, kind_of(move), cards_in_move(move)
        numbers = start.health, attack(start), blocked_cards(start), held_back(start)
        hand, duel = start.hands[0], Duel(*numbers, start.phase == PAYING, plays)
        top_first = reversed(start.tavern_order[: count(start.tavern)])
        layers = dict.fromkeys(pool_of(start, card) & start.tavern for card in top_first)
        tavern = tuple((layer, count(layer)) for layer in layers)
        supply = Supply(tavern, (start.discard, count(start.discard)), flips)
        if kind == DISCARD:
            return self._pay(hand, duel, supply, cards)
        if kind == FLIP:
            return flips > 0 and self._flip(hand, duel, supply)
        if kind == YIELD:
            return self._wins(hand, duel._replace(must_pay=duel.attack > 0), supply)
        return self._play(hand, duel, supply, cards)

    # Without drawing

    def _find_if_enough(self, hand: int, duel: Duel) -> bool:
        """Whether these cards win with no others."""
        self._budget.spend()
        plays = self._plays(hand, 0 if hand & JESTERS else duel.blocked)
        if sum([damage for damage, _ in plays[: duel.plays]]) < duel.health:
            return False
        if duel.must_pay:
            paid = _paid(duel)
            payments = self._payments(hand, duel.attack, True)
            return any(self._is_enough(hand ^ cards, paid) for cards in payments)
        for _, cards in plays:
            after = self._after_play(duel, cards)
            if after.health <= 0 or (after.plays and self._is_enough(hand ^ cards, after)):
                return True
        return False

    def _find_after_play(self, duel: Duel, cards: int) -> Duel:
        health, owed, blocked, held, _, plays = duel
        if cards & JESTERS:
            return Duel(health, max(owed - held, 0), 0, 0, False, plays - 1)
        value, powers = worth(cards, self._ace), cards & ~blocked
        if powers & SPADES:
            owed = max(owed - value, 0)
        elif cards & SPADES:
            held += value
        return Duel(health - self._damage(cards, blocked), owed, blocked, held, owed > 0, plays - 1)

    # The player's choices

    def _wins(self, hand: int, duel: Duel, supply: Supply) -> bool:
        if self._is_enough(hand, duel):
            return True
        if not supply.flips and (
            duel.plays == 1 or not hand & (DIAMONDS & ~duel.blocked | JESTERS)
        ):
            return False  # nothing can be drawn in time
        if duel.plays == 1:  # nor can anything be healed in time
            supply = Supply(supply.tavern, _EMPTY, supply.flips)
        return self._is_won(hand, duel, supply)

    def _find_if_won(self, hand: int, duel: Duel, supply: Supply) -> bool:
        self._budget.spend()
        if duel.must_pay:
            for cards in self._payments(hand, duel.attack, False):
                if self._pay(hand, duel, supply, cards):
                    return True
        else:
            for _, cards in self._plays(hand, duel.blocked):
                if self._play(hand, duel, supply, cards):
                    return True
            may_yield = self._rules.free_yield and duel.attack > 0
            if may_yield and self._wins(hand, duel._replace(must_pay=True), supply):
                return True
        return supply.flips > 0 and self._flip(hand, duel, supply)

    def _pay(self, hand: int, duel: Duel, supply: Supply, cards: int) -> bool:
        supply = Supply(supply.tavern, _with(supply.discard, cards), supply.flips)
        return self._wins(hand ^ cards, _paid(duel), supply)

    def _flip(self, hand: int, duel: Duel, supply: Supply) -> bool:
        supply = Supply(supply.tavern, _with(supply.discard, hand), supply.flips - 1)
        return self._draw(0, duel, supply, self._limit)

    def _play(self, hand: int, duel: Duel, supply: Supply, cards: int) -> bool:
        value, powers = worth(cards, self._ace), cards & ~duel.blocked
        hand, duel = hand ^ cards, self._after_play(duel, cards)
        if duel.health <= 0 or not duel.plays:
            return duel.health <= 0
        draws = 0
        if powers & DIAMONDS:
            draws = min(1 if self._rules.draw_one_each else value, self._limit - count(hand))
        if powers & HEARTS and value and supply.discard[1]:
            return self._heal(hand, duel, supply, value, draws)
        return self._draw(hand, duel, supply, draws)

    # Chance

    def _heal(self, hand: int, duel: Duel, supply: Supply, value: int, draws: int) -> bool:
        """Whether every heal, and every draw after it, leads to a win."""
        tavern, (cards, size), flips = supply

        def wins(layer: SomeCards, discard: SomeCards) -> bool:
            return self._draw(hand, duel, Supply((*tavern, layer), discard, flips), draws)

        def wins_with(healed: int) -> bool:
            self._budget.spend()
            return wins((healed, value), (cards ^ healed, size - value))

        if value >= size:
            return wins(supply.discard, _EMPTY)
        if size < count(cards):  # an earlier heal is open, so this one is too
            return wins((cards, value), (cards, size - value))
        choices = map(sum, combinations(self._worst_first(cards), value))
        return wins_with(next(choices)) and (
            wins((cards, value), (cards, size - value)) or all(map(wins_with, choices))
        )

    def _draw(self, hand: int, duel: Duel, supply: Supply, draws: int) -> bool:
        """Whether every draw of this many cards leads to a win."""
        if not draws or not supply.tavern:
            return self._wins(hand, duel, supply)
        (layer, size), *beneath = supply.tavern
        taken, cards = min(draws, size), self._worst_first(layer)
        rest = [(layer, size - taken), *beneath]

        def wins_with(held: int, missing: int, end: int) -> bool:
            """`missing` more cards come from the first `end`. The best of them is chosen next."""
            if not missing:
                kept = ~(held ^ hand)
                tavern = tuple([(cards & kept, size) for cards, size in rest if size])
                discard = supply.discard[0] & kept, supply.discard[1]
                return self._draw(held, duel, Supply(tavern, discard, supply.flips), draws - taken)
            if missing == end:
                return wins_with(held | sum(cards[:end]), 0, 0)
            for best in range(missing - 1, end):
                self._budget.spend()
                more = held | cards[best]
                if not self._is_enough(more, duel) and not wins_with(more, missing - 1, best):
                    return False
            return True

        return self._is_enough(hand, duel) or wins_with(hand, taken, len(cards))

    # Lists of cards

    def _find_damage(self, cards: int, blocked: int) -> int:
        return worth(cards, self._ace) * (2 if cards & CLUBS & ~blocked else 1)

    def _list_plays(self, hand: int, blocked: int) -> list[tuple[int, int]]:
        """The damage and the cards of each play or Jester, the most damage first."""
        self._holder.hands[0], self._moves.length = hand, 0
        add_plays(self._holder, self._moves)
        plays = [*map(cards_in_move, self._moves.items[: self._moves.length])]
        plays += _single_cards(hand & JESTERS)
        return sorted([(self._damage(cards, blocked), cards) for cards in plays], reverse=True)

    def _list_payments(self, hand: int, owed: int, is_lean: bool) -> list[int]:
        """The legal payments, or only those that need every one of their cards."""
        cards = sorted([(worth(c, self._ace), c) for c in _single_cards(hand)], reverse=is_lean)
        may_overpay = self._rules.overpay and not is_lean
        found, unfinished = [], [(0, 0)]
        for value, card in cards:
            longer = [(total + value, chosen | card) for total, chosen in unfinished]
            found += [chosen for total, chosen in longer if total >= owed]
            unfinished += [pair for pair in longer if pair[0] < owed or may_overpay]
        return found

    def _sort_worst_first(self, cards: int) -> Sequence[int]:
        """The order affects only the speed. The enemy's own suit is worst, and Hearts are next."""
        weak = blocked_cards(self._start)

        def use(card: int) -> float:
            power = 0 if card & weak else 0.2 if card & HEARTS else 1
            return (worth(card, self._ace) + 1) * (1 + power)

        return sorted(_single_cards(cards), key=use)


def _paid(duel: Duel) -> Duel:
    return Duel(*duel[:4], False, duel.plays)


def _with(pile: SomeCards, cards: int) -> SomeCards:
    return pile[0] | cards, pile[1] + count(cards)


def _single_cards(cards: int) -> Iterator[int]:
    while cards:
        yield lowest(cards)
        cards &= cards - 1
