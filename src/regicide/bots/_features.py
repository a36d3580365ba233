"""What is certain right after an action, as the numbers that the expert's network reads.

Cards about to be drawn are counted and averaged, never sampled: the best of noisy samples would
overrate Diamonds. Numbers are scaled to about 0 to 2, and capped where house rules could pass
that by far. The shipped weights fit this exact list, so any change to it means training again.
"""

from itertools import accumulate
from typing import NamedTuple

import regicide as rg
from regicide.bots._cards import JESTERS, OF_SUIT, ROYALS, SUITS, Mix, tables_for

WIN, LOSS = 1.0, 0.0
_NOTHING = Mix(0, 0, 0, 0, 0, 0)
_CLUBS, _DIAMONDS, _, _SPADES = range(4)


class _Fight(NamedTuple):
    """The enemy to face. After a kill its suit is not known, so immunity is a chance a suit."""

    rank: int
    health: int
    max_health: int
    attack: int
    held_back: int
    immunity: list[float]


class _Effect(NamedTuple):
    """The part of a `Preview` that moves cards. A payment has none."""

    healed: int
    drawn: tuple[int, ...]
    defeats: bool
    exact: bool
    owed: int


class Outlook:
    """One view, with the card counting that all of its actions share."""

    def __init__(self, view: rg.View) -> None:
        assert view.enemy is not None
        self.view = view
        self.enemy = view.enemy
        self.tables = tables = tables_for(view.rules)
        self.limit = view.rules.hand_limits[view.players - 1]
        self.hand = hand = int(view.hand)
        self.attacks = [attack for attack in tables.attacks if attack[0] & hand == attack[0]]
        self.discard = tables.mix(view.discard)
        self.table = tables.mix([card for play in view.table for card in play])
        self.immunity = [float(self.enemy.immune and self.enemy.card.suit is s) for s in SUITS]
        castle = list(view.castle)
        self.next_rank = castle[0].rank if castle else self.enemy.card.rank
        next_suits = [card.suit for card in castle if card.rank is self.next_rank]
        self.to_come = [float(suit in next_suits) for suit in SUITS]
        self.defeated = view.defeated
        self._count_cards()

    def _count_cards(self) -> None:
        """Expect each other hand's cards, and the Tavern's from the top, from the pools."""
        view, seats = self.view, range(self.view.players)
        self.values = [0.0 for _ in seats]
        self.no_diamond = [1.0 for _ in seats]
        self.no_spade = [1.0 for _ in seats]
        self.hearts_out = self.jesters_out = 0.0
        self.tavern: list[Mix] = []  # for each card, the unseen cards that it is one of
        hand = view.hand
        for pool in view.pools:
            unseen = self.tables.mix(pool.cards - hand)
            self.tavern += [unseen] * pool.in_tavern
            for seat, count in enumerate(pool.in_hands):
                if count and seat != view.turn:
                    self.values[seat] += count * unseen.value / unseen.size
                    self.no_diamond[seat] *= _chance_of_none(unseen.diamonds, unseen.size, count)
                    self.no_spade[seat] *= _chance_of_none(unseen.spades, unseen.size, count)
                    self.hearts_out += count * unseen.hearts / unseen.size
                    self.jesters_out += count * unseen.jesters / unseen.size
        # What Hearts would put underneath follows on. Each list sums the first n cards.
        coming = self.tavern + [self.discard] * self.discard.size
        self.value_in = [0.0, *accumulate([mix.value / mix.size for mix in coming])]
        self.diamonds_in = [0.0, *accumulate([mix.diamonds / mix.size for mix in coming])]
        self.hearts_in = [0.0, *accumulate([mix.hearts / mix.size for mix in coming])]

    def after(self, action: rg.Action) -> list[float] | float:
        """The description of a legal action, or `WIN` or `LOSS` where that is sure."""
        view = self.view
        spent = _cards_spent(action, view)
        if isinstance(action, rg.Discard):
            effect = _Effect(0, (0,) * view.players, False, False, 0)
            fight = self._same_fight(0, 0, self.immunity)
        else:
            seen = rg.preview(view, action)
            if seen.defeats and not view.castle:
                return WIN
            effect = _Effect(seen.healed, seen.drawn, seen.defeats, seen.exact, seen.to_discard)
            fight = self._fight_after(action, seen)

        hand = self.hand & ~int(spent)
        flips = view.flips_left - isinstance(action, rg.FlipJester)
        total, own = self._own_hand(hand, fight, effect.owed)
        if total < effect.owed and not flips and not effect.drawn[view.turn]:
            return LOSS
        return [
            flips / 2 if flips < 3 else 1.5,
            flips > 0,
            *self._progress(fight, effect),
            *own,
            *self._seats(action, hand, total, fight, effect),
            *self._piles(action, spent, effect),
        ]

    def _same_fight(self, damage: int, shield: int, immunity: list[float], held: int = 0) -> _Fight:
        enemy = self.enemy
        held_back = enemy.spades - enemy.shield + held if immunity[_SPADES] else 0
        health, attack = enemy.health - damage, max(enemy.attack - shield, 0)
        return _Fight(enemy.card.rank, health, enemy.max_health, attack, held_back, immunity)

    def _fight_after(self, action: rg.Action, seen: rg.Preview) -> _Fight:
        if seen.defeats:
            rules, tier = self.view.rules, self.next_rank - rg.Rank.JACK
            chances = [suit / sum(self.to_come) for suit in self.to_come]
            health = rules.enemy_health[tier]
            return _Fight(self.next_rank, health, health, rules.enemy_attack[tier], 0, chances)
        immunity = [0.0] * 4 if isinstance(action, rg.PlayJester) else self.immunity
        held = seen.value if seen.blocked is SUITS[_SPADES] else 0
        return self._same_fight(seen.damage, seen.shield, immunity, held)

    def _progress(self, fight: _Fight, effect: _Effect) -> list[float]:
        defeated = self.defeated + effect.defeats
        return [
            defeated / 6,
            defeated % 4 / 3,
            defeated == 11,
            fight.rank == 12,
            fight.rank == 13,
            min(fight.health, 50) / 20,
            fight.health / fight.max_health,
            fight.health <= 10,
            min(fight.attack, 25) / 10,
            fight.attack == 0,
            min(fight.held_back, 20) / 10,
            effect.defeats,
            *fight.immunity,
            *(self.to_come if fight.rank == self.next_rank else (0, 0, 0, 0)),
        ]

    def _own_hand(self, hand: int, fight: _Fight, owed: int) -> tuple[int, list[float]]:
        """The total and the description of the cards that stay in this seat's hand."""
        holdings = [self.tables.holding(hand & suit) for suit in OF_SUIT]
        numbers: list[float] = []
        values: list[int] = []
        for (held, total, highest, has_ace), immune in zip(holdings, fight.immunity, strict=True):
            best = highest / 10
            numbers += (len(held) / 2, bool(held), best, best * (1 - immune), total / 20, has_ace)
            values += held
        total = sum(values)

        # Paying with the highest cards first shows how many the attack takes at least.
        values.sort()
        unpaid = owed
        while unpaid > 0 and values:
            unpaid -= values.pop()
        diamonds = holdings[_DIAMONDS].values
        keeps_diamond = bool(diamonds) and total - diamonds[0] >= owed

        doubles, shields = fight.immunity[_CLUBS] < 1, fight.immunity[_SPADES] < 1
        attacks = [attack for attack in self.attacks if attack[0] & hand == attack[0]]
        damages = [attack[2 if doubles else 1] for attack in attacks]
        best_damage = max(damages, default=0)
        best_shield = max([attack[3] for attack in attacks], default=0) if shields else 0
        return total, [
            *numbers,
            total / 40,
            len(values) / 4,
            keeps_diamond,
            (hand & JESTERS).bit_count(),
            (hand & ROYALS).bit_count() / 2,
            min(len(attacks) - (hand & ~JESTERS).bit_count(), 12) / 6,
            best_damage / 20,
            best_damage >= fight.health,
            fight.health in damages,
            min(max(fight.attack - best_shield, 0), 25) / 10,
        ]

    def _seats(
        self, action: rg.Action, hand: int, total: int, fight: _Fight, effect: _Effect
    ) -> list[float]:
        """Each seat's prospects, in the order in which they will next begin a turn."""
        view, drawn, owed = self.view, effect.drawn, effect.owed
        me, players, draws = view.turn, view.players, sum(drawn)
        value = self.value_in[draws] / draws if draws else 0
        no_diamond = 1 - self.diamonds_in[draws] / draws if draws else 1
        if isinstance(action, rg.PlayJester):
            first = action.next_seat
        else:
            first = me if effect.defeats or isinstance(action, rg.FlipJester) else me + 1

        margin = total + drawn[me] * value - owed
        yielded = sum(view.yielded) - view.yielded[me]
        i_yield = isinstance(action, rg.Yield) or (
            view.yielded[me] and isinstance(action, rg.Discard)
        )
        yielded += i_yield - (i_yield if first % players == me else view.yielded[first % players])
        numbers = [
            min(owed, 25) / 10,
            owed > 0,
            total < owed,
            min(max(margin, -10), 10) / 10 if owed else 1,
            drawn[me] / 4,
            drawn[me] * value / 20,
            first % players == me,
            (me - first) % players / 2,
            yielded == players - 1,
        ]
        nobody = 1.0
        for step in range(players):
            seat = (first + step) % players
            if seat == me:
                size, worth = hand.bit_count(), margin
                lacks = float(not hand & OF_SUIT[_DIAMONDS])
                no_spade = float(not hand & OF_SUIT[_SPADES])
            else:
                size, worth = view.hand_sizes[seat], self.values[seat] + drawn[seat] * value
                lacks, no_spade = self.no_diamond[seat], self.no_spade[seat]
            size += drawn[seat]
            lacks *= no_diamond ** drawn[seat]
            nobody *= lacks
            numbers += (
                2 * size / self.limit,
                size == 0,
                worth / 30,
                min(max(worth - fight.attack, -10), 15) / 10,
                1 - lacks,
                1 - no_spade * 0.75 ** drawn[seat],
            )
        numbers.append(nobody)
        return numbers

    def _piles(self, action: rg.Action, spent: rg.CardSet, effect: _Effect) -> list[float]:
        draws, discard, table = sum(effect.drawn), self.discard, self.table
        end = len(self.tavern) + effect.healed
        soon = min(draws + 6, end)
        size = end - draws + effect.exact
        enemy_value = self.tables.values[self.enemy.card.rank]
        enemy_diamond = self.enemy.card.suit is SUITS[_DIAMONDS]

        top = self.tavern[draws] if draws < len(self.tavern) else _NOTHING
        if effect.exact:
            top = self.tables.mix([self.enemy.card])
        elif top.size != 1:
            top = _NOTHING

        mine = self.tables.mix(spent)
        kept = 1 - effect.healed / discard.size if effect.healed else 1
        pile = [discard.size * kept, discard.value * kept, discard.diamonds * kept]
        on_table: list[float] = [table.size, table.value, table.diamonds]
        paid = isinstance(action, (rg.Discard, rg.FlipJester))
        target = pile if paid else on_table
        target[0] += mine.size
        target[1] += mine.value
        target[2] += mine.diamonds
        if effect.defeats:
            enemy = (0, 0, 0) if effect.exact else (1, enemy_value, enemy_diamond)
            pile = [a + b + c for a, b, c in zip(pile, on_table, enemy, strict=True)]
            on_table = [0, 0, 0]
        return [
            size / 20,
            min(size, 8) / 8,
            (self.value_in[end] - self.value_in[draws] + effect.exact * enemy_value) / 120,
            (self.value_in[soon] - self.value_in[draws]) / 40,
            (self.diamonds_in[end] - self.diamonds_in[draws]) / 5,
            (self.diamonds_in[soon] - self.diamonds_in[draws]) / 2,
            (self.hearts_in[end] - self.hearts_in[draws]) / 5,
            (self.hearts_out + self.hearts_in[draws]) / 3,
            self.jesters_out,
            top.value / 10,
            top.diamonds,
            top.hearts,
            top.spades,
            pile[0] / 20,
            pile[1] / 120,
            pile[2] / 5,
            on_table[0] / 5,
            on_table[1] / 30,
            on_table[2] / 2,
        ]


def _cards_spent(action: rg.Action, view: rg.View) -> rg.CardSet:
    if isinstance(action, (rg.Play, rg.Discard)):
        return action.cards
    if isinstance(action, rg.PlayJester):
        return rg.CardSet(action.card)
    return view.hand if isinstance(action, rg.FlipJester) else rg.CardSet()


def _chance_of_none(wanted: int, size: int, count: int) -> float:
    """The chance that `count` cards out of `size` include none of `wanted`."""
    chance = 1.0
    for taken in range(count):
        chance *= max(size - wanted - taken, 0) / (size - taken)
    return chance
