"""Everything that a browser is told about a game.

Hidden cards stay hidden because each frame is built from one seat's view and from redacted events.
The exceptions are the share code and the review, which are sent only when the game is over.
"""

import functools
import itertools
import random
from collections import defaultdict
from typing import Any, TypeAlias

import regicide as rg
from ending import result
from messages import Look, Why
from refusals import Refused
from regicide.bots import expert_bot
from regicide.variants import Trait
from seats import Names, names_of, owned_by
from tables import Table

Frame: TypeAlias = dict[str, Any]


def summary(table: Table, look: Look) -> Frame:
    """What an invitation and the list of games say. Anyone who may watch may know it."""
    view, names = rg.observe(table.game.state, None), names_of(table.seats)
    own = owned_by(table.seats, look.token)
    people = [seat.name or names[n] for n, seat in enumerate(table.seats) if seat.key]
    return {
        "host": people[0] if people else names[0],
        "names": [None if seat.free else names[n] for n, seat in enumerate(table.seats)],
        "owners": _owners(table),
        "seat": own,
        "bot_has_seat": own is not None and table.seats[own].bot,
        "is_invited": table.is_invited(look.invite),
        "turn": view.turn,
        "defeated": view.defeated,
        "enemy_count": view.enemy_count,
        "is_over": view.is_over,
        "won": view.won,
        "played_at": table.played_at,
        "rematch": table.rematch,
    }


def _owners(table: Table) -> list[str | None]:
    """Whose each seat is, even if it is free or a bot plays it."""
    return [seat.name or f"P{n}" if seat.key else None for n, seat in enumerate(table.seats, 1)]


def presence(table: Table, seat: int | None) -> Frame:
    return {
        "type": "presence",
        "connected": [table.is_connected(number) for number in range(len(table.seats))],
        "watching": list(table.visitors.values()).count(None),
        "may_manage": table.may_manage(seat),
    }


class Teller:
    """Makes frames about a table as it is now, for one seat and in one language."""

    def __init__(self, table: Table, seat: int | None, lang: str) -> None:
        self.table, self.seat, self.lang = table, seat, lang
        self.view, self.names = rg.observe(table.game.state, seat), names_of(table.seats)
        self.legal = rg.legal_actions(self.view)

    def say(self, value: Any) -> str:
        return rg.describe(value, lang=self.lang, names=self.names)

    def table_frame(self, since: int, version: int) -> Frame:
        """The whole table, with the moves from number `since` on."""
        table, view, lang = self.table, self.view, self.lang
        previews = [rg.preview(view, action) for action in self.legal]
        is_old, moves, log, movers = version < 3, [], [], []
        for number, move in enumerate(table.game.moves[since:], since):
            events, names = rg.redact(move.events, self.seat), names_of(table.seats, number)
            moves.append([_with_text(e, lang, names) if is_old else _data(e) for e in events])
            log.append(_text(tuple(events), lang, names))
            movers.append(names[move.seat])
        return {
            "type": "table",
            "view": rg.to_dict(view),
            "enemy_count": view.enemy_count,
            "held_back": view.enemy.held_back if view.enemy else 0,
            "traits": self._traits(),
            "hint": self.hint() if self.legal and table.hint.answer else None,
            "hint_state": table.hint.state if self.legal else None,
            "previews": [_with_text(preview, lang, self.names) for preview in previews],
            "choices": self._choices(),
            "cards": self._cards(),
            "seats": [None if s.free else {"name": s.name, "bot": s.bot} for s in table.seats],
            "names": self.names,
            "owners": _owners(table),
            "invite": None if self.seat is None else table.invite,
            "since": since,
            "moves": moves,
            "log": log,
            "movers": movers,
            "ending": [self.say(value) for value in (view.outcome, view.medal) if value],
            "result": result(table, lang) if view.is_over else None,
            # The code holds the seed, which would give away every hand.
            "share_code": rg.to_code(table.game) if view.is_over else None,
            "rematch": table.rematch,
            **({"barred": self._barred(), "rules": _text(view.rules, lang)} if is_old else {}),
        }

    def hint(self) -> Frame:
        """The expert's move, or the coach's move and its reason once these are ready."""
        if not self.legal:
            raise Refused("no_hint")
        found = self.table.hint.answer
        action = found.action if found else expert_bot(self.view, random.Random())
        return {
            "type": "hint",
            "action": rg.to_dict(action),
            "cards": _texts(action.cards),
            "text": self.say(action),
            "reason": self.say(found) if found else None,
            "at": len(self.table.game.moves),
        }

    def why(self, question: Why) -> Frame:
        refusal = rg.select(self.view, question.chosen).refusal(question.card)
        text = self.say(refusal) if refusal else None
        return {"type": "why", "text": text, "at": len(self.table.game.moves)}

    def _choices(self) -> dict[str, Frame]:
        """Every selection that the player can reach, so that a click never waits for the server.

        A key is the chosen cards in the order of the hand, such as `"AC 5D"`. `actions` are
        positions in the view's `legal` list, and in `previews`. The library's `select` gives the
        same answers, but it lists the legal actions again for each selection.
        """
        values = {str(card): self.view.rules.value(card) for card in self.view.hand}
        reach: dict[tuple[str, ...], set[str]] = defaultdict(set, {(): set()})
        actions: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for position, action in enumerate(self.legal):
            cards = tuple(_texts(action.cards))
            actions[cards].append(position)
            for size in range(len(cards) + 1):
                for chosen in itertools.combinations(cards, size):
                    reach[chosen].update(cards)
        return {
            " ".join(chosen): {
                "value": sum(values[card] for card in chosen),
                "addable": [card for card in values if card in cards and card not in chosen],
                "actions": actions[chosen],
            }
            for chosen, cards in reach.items()
        }

    def _traits(self) -> list[str]:
        """The special abilities of this enemy, and any numbers that a variant keeps."""
        view, enemy = self.view, self.view.enemy
        traits = [variant for variant in view.rules.variants if isinstance(variant, Trait)]
        held = [trait for trait in traits if enemy and enemy.card in trait.enemies]
        abilities = [ability for trait in held for ability in trait.abilities(self.lang)]
        return abilities + [f"{key}: {number}" for key, number in view.memory.items()]

    def _barred(self) -> dict[str, str]:
        """Why the player cannot yield, and why they cannot flip a Jester."""
        reasons = {}
        for name, action in (("yield", rg.Yield()), ("flip_jester", rg.FlipJester())):
            try:
                rg.preview(self.view, action)
            except rg.IllegalAction as error:
                reasons[name] = self.say(error)
        return reasons

    def _cards(self) -> dict[str, Frame]:
        """The name and the worth of each card that is face up."""
        view = self.view
        shown = [*view.hand, *view.discard, *(card for play in view.table for card in play)]
        shown += [view.enemy.card] if view.enemy else []
        return {
            str(card): {"name": _text(card, self.lang), "value": view.rules.value(card)}
            for card in shown
        }


# Making sentences is a large part of the cost of a move, and many come again and again.


@functools.lru_cache(5000)
def _text(value: Any, lang: str, names: Names = ()) -> str:
    return rg.describe(value, lang=lang, names=names)


@functools.lru_cache(5000)
def _data(value: rg.Event | rg.Preview) -> Frame:
    return rg.to_dict(value)


def _with_text(value: rg.Event | rg.Preview, lang: str, names: Names) -> Frame:
    """A sentence that names nobody is the same at every table."""
    names_a_seat = any(value.drawn) if isinstance(value, rg.Preview) else hasattr(value, "seat")
    return {**_data(value), "text": _text(value, lang, names if names_a_seat else ())}


def _texts(cards: rg.CardSet) -> list[str]:
    return [str(card) for card in cards]
