"""The simplest use: keep only the enemy's score. It needs no hands, turns or payments."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import regicide as rg

from .entries import (
    JESTERS,
    Entry,
    Lost,
    Shown,
    each_once,
    read_cards,
    read_move,
    split_mover,
)
from .setup import BadInput, Setup

ROYALS = rg.CardSet(card for card in rg.DECK if rg.Rank.JACK <= card.rank <= rg.Rank.KING)


@dataclass(frozen=True)
class Score:
    """The fight so far. Like a tracker it is immutable, so `after` returns another one."""

    setup: Setup
    castle: rg.CardSet = ROYALS
    enemy: rg.Enemy | None = None
    """`None` while the next enemy has to be turned up."""
    plays: tuple[rg.CardSet, ...] = ()
    lost: bool = False

    @property
    def is_over(self) -> bool:
        return self.lost or not (self.enemy or self.castle)

    def question(self) -> str:
        return self.setup.say("ask_play" if self.enemy else "ask_enemy")

    def read(self, text: str) -> Entry | None:
        setup = self.setup
        if not text:
            return None
        if self.enemy is None:
            return Shown(each_once(read_cards(text, setup)))
        _, text = split_mover(text, setup)
        # The parser needs a view only to know the number of players, and that a play is due.
        view = rg.observe(rg.new_game(setup.players, seed=0), None)
        try:
            action = read_move(text, view, setup)
        except BadInput as error:
            if error.key != "who_next":
                raise
            return rg.Play("X1")  # it does not matter here who goes next
        return rg.Play("X1") if isinstance(action, rg.PlayJester) else action

    def after(self, entry: Entry) -> "Score":
        rules = self.setup.rules
        if self.is_over:
            raise BadInput("is_over")
        if self.enemy is None:
            card = self._next_enemy(entry)
            return replace(self, castle=self.castle - card, enemy=rg.enemy_after(card, rules=rules))
        if isinstance(entry, Lost):
            return replace(self, lost=True)
        if not isinstance(entry, rg.Play):
            raise BadInput("only_plays")
        if unbeaten := entry.cards & self.castle:
            raise BadInput("in_castle", cards=self.setup.describe(unbeaten))
        plays = (*self.plays, self._with_free_jester(entry.cards))
        enemy = rg.enemy_after(self.enemy.card, plays, rules=rules)
        if enemy.health:
            return replace(self, enemy=enemy, plays=plays)
        return replace(self, enemy=None, plays=())

    def report(self, entry: Entry) -> Iterator[str]:
        """What an entry does, and what people must now do with the real cards."""
        setup, before = self.setup, self.enemy
        if before is None or not isinstance(entry, rg.Play):
            return
        if entry.cards <= JESTERS:
            yield setup.say("jester_played")
            return
        play = entry.cards
        enemy = rg.enemy_after(before.card, (*self.plays, play), rules=setup.rules)
        damage = rg.Damaged(enemy.damage - before.damage, enemy.health)
        yield f"{setup.describe(entry)}. {setup.describe(damage)}"
        if not (enemy.health or self.castle):
            return
        blocked = before.card.suit if before.immune else None
        suits = {card.suit for card in play}
        if blocked is not None and blocked in suits:
            yield setup.describe(rg.PowerBlocked(blocked))
        if value := setup.rules.value(play):
            for suit in (rg.Suit.HEARTS, rg.Suit.DIAMONDS):
                if suit in suits - {blocked}:
                    yield setup.say(f"do_{suit}", cards=setup.count(value))
        if not enemy.health:
            yield setup.say("do_exact" if enemy.damage == enemy.max_health else "do_defeated")
        elif enemy.attack:
            yield setup.say("do_pay", amount=enemy.attack)

    def status(self) -> Iterator[str]:
        setup = self.setup
        if self.is_over:
            yield setup.say("lost") if self.lost else setup.describe(rg.GameEnded(rg.Outcome.WON))
            yield setup.say("defeated", count=len(ROYALS - self.castle) - self.lost)
        elif self.enemy:
            yield setup.describe(self.enemy)
            if self.enemy.shield:
                yield setup.say("shield", amount=self.enemy.shield)

    def _next_enemy(self, entry: Entry) -> rg.Card:
        if not isinstance(entry, Shown):
            raise BadInput("cards_first")
        possible = rg.CardSet(card for card in self.castle if card.rank is min(self.castle).rank)
        if len(entry.cards) != 1 or not entry.cards <= possible:
            raise BadInput("not_next_enemy", cards=self.setup.describe(possible))
        return min(entry.cards)

    def _with_free_jester(self, cards: rg.CardSet) -> rg.CardSet:
        """A Jester stays on the table, so a second one against this enemy is the other Jester."""
        if len(cards) > 1 or not cards <= JESTERS:
            return cards
        for jester in list(JESTERS)[: self.setup.jesters]:
            if rg.CardSet(jester) not in self.plays:
                return rg.CardSet(jester)
        raise BadInput("no_jester" if self.setup.jesters else "no_jesters_dealt")
