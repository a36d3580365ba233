"""Follow the whole table with a `Tracker`, and perhaps advise one seat."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import regicide as rg
from regicide.bots import expert_bot

from .entries import JESTERS, Entry, Lost, Shown, each_once, read_cards, read_move, split_mover
from .setup import BadInput, Setup


@dataclass(frozen=True)
class Table:
    """The game so far. Like a tracker it is immutable, so `after` returns another one."""

    setup: Setup
    tracker: rg.Tracker

    @classmethod
    def start(cls, setup: Setup) -> "Table":
        return cls(setup, rg.Tracker(setup.players, setup.seat, rules=setup.rules))

    @cached_property
    def view(self) -> rg.View | None:
        """`None` while cards must be named."""
        return None if self.tracker.needs else self.tracker.view

    @cached_property
    def advice(self) -> rg.Action | None:
        view = self.view
        if self.setup.use == "advice" and view and rg.legal_actions(view):
            return expert_bot(view, random.Random(0))
        return None

    @property
    def is_over(self) -> bool:
        return self.view is not None and self.view.is_over

    def question(self) -> str:
        setup, view = self.setup, self.view
        if view is None:
            needs = self.tracker.needs
            if needs[0].pile is rg.Pile.CASTLE:
                return setup.say("ask_enemy")
            return setup.say("ask_draws", count=len(needs))
        if self.advice:
            return setup.say("ask_advised")
        if view.turn == setup.seat:
            return setup.say("ask_own")
        return setup.say(f"ask_partner_{view.phase}", name=setup.names[view.turn])

    def read(self, text: str) -> Entry | None:
        view = self.view
        if not text:
            return self.advice
        if view is None:
            return Shown(each_once(read_cards(text, self.setup)))
        mover, text = split_mover(text, self.setup)
        if mover not in (view.turn, None):
            raise BadInput("other_turn", name=self.setup.names[view.turn])
        if view.seat not in (view.turn, None):  # our own hand says nothing about a partner's move
            view = rg.observe(view, None)
        return read_move(text, view, self.setup)

    def after(self, entry: Entry) -> "Table":
        if self.is_over:
            raise BadInput("is_over")
        if self.view is None and not isinstance(entry, Shown):
            raise BadInput("cards_first")
        if isinstance(entry, Shown) and len(entry.cards) > len(self.tracker.needs):
            raise BadInput("too_many")
        if entry.cards & JESTERS and not self.setup.jesters:
            raise BadInput("no_jesters_dealt")
        return replace(self, tracker=_told(self.tracker, entry))

    def report(self, entry: Entry) -> Iterator[str]:
        """What an entry does, and what people must now do with the real cards."""
        setup, view = self.setup, self.view
        if view is None or isinstance(entry, Shown | Lost):
            return
        seen = self.tracker.preview(entry)
        line = f"{setup.describe(entry)}. {setup.describe(seen)}"
        yield line if setup.players == 1 else f"{setup.names[view.turn]}: {line}"
        if not (seen.defeats and not view.castle):  # after the last King, nothing is left to do
            yield from self._chores(view, entry, seen)

    def status(self) -> Iterator[str]:
        setup, view = self.setup, self.view
        if view is None:
            return
        if view.outcome:
            yield setup.describe(rg.GameEnded(view.outcome))
            if view.medal:
                yield setup.describe(view.medal)
            yield setup.say("defeated", count=view.defeated)
            return
        enemy, *others = setup.describe(view).splitlines()
        shield = view.enemy.shield if view.enemy else 0
        yield f"{enemy} {setup.say('shield', amount=shield)}" if shield else enemy
        yield from others
        if self.advice:
            effect = setup.describe(self.tracker.preview(self.advice))
            key = "advice" if setup.players == 1 else "secret_advice"
            yield setup.say(key, move=setup.describe(self.advice), effect=effect)

    def _chores(self, view: rg.View, action: rg.Action, seen: rg.Preview) -> Iterator[str]:
        setup = self.setup
        if isinstance(action, rg.FlipJester):
            yield setup.say("do_flip")
        if seen.healed:
            key = "do_heal_all" if seen.healed == len(view.discard) else "do_heal"
            yield setup.say(key, cards=setup.count(seen.healed))
        if setup.players == 1 and seen.drawn[0]:
            yield setup.say("do_draw_solo", cards=setup.count(seen.drawn[0]))
        elif any(seen.drawn):
            seats = [(view.turn + step) % setup.players for step in range(setup.players)]
            draws = [
                setup.say("draws", name=setup.names[seat], count=seen.drawn[seat])
                for seat in seats
                if seen.drawn[seat]
            ]
            yield setup.say("do_draw" if len(draws) > 1 else "do_draw_one", draws=", ".join(draws))
        if seen.defeats:
            yield setup.say("do_exact" if seen.exact else "do_defeated")


def _told(tracker: rg.Tracker, entry: Entry) -> rg.Tracker:
    if isinstance(entry, Shown):
        return tracker.tell(entry.cards)
    if isinstance(entry, Lost):
        return tracker.cannot_pay()
    after = tracker.play(entry)
    if after.needs and not tracker.view.castle and tracker.preview(entry).defeats:
        while after.needs:  # the game is won, so do not ask which cards the last play drew
            after = after.tell(min(after.needs[0].cards))
    return after
