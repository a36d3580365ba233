"""Everything that a browser is told about a game.

Hidden cards stay hidden because each frame is built from one seat's view and from redacted events.
The one exception is the share code, which is sent only when the game is over.
"""

import functools
import random
from typing import Any, TypeAlias

import regicide as rg
from messages import Look, Why
from refusals import Refused
from regicide.bots import expert_bot
from seats import names_of, owned_by
from tables import Table

Frame: TypeAlias = dict[str, Any]


def summary(table: Table, look: Look) -> Frame:
    """What an invitation and the list of games say. Anyone who may watch may know it."""
    view, names = rg.observe(table.game.state, None), names_of(table.seats)
    own = owned_by(table.seats, look.token)
    people = [seat.name or names[n] for n, seat in enumerate(table.seats) if seat and seat.key]
    return {
        "host": people[0] if people else names[0],
        "names": [seat and name for name, seat in zip(names, table.seats, strict=True)],
        "seat": own[0] if own else None,
        "bot_has_seat": own is not None and own[1].bot,
        "is_invited": table.is_invited(look.invite),
        "turn": view.turn,
        "defeated": view.defeated,
        "is_over": view.is_over,
        "rematch": table.rematch,
    }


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

    def say(self, value: Any) -> str:
        return rg.describe(value, lang=self.lang, names=self.names)

    def table_frame(self, since: int) -> Frame:
        """The whole table, with the moves from number `since` on."""
        table, view = self.table, self.view
        moves = [rg.redact(move.events, self.seat) for move in table.game.moves[since:]]
        previews = [rg.preview(view, action) for action in rg.legal_actions(view)]
        return {
            "type": "table",
            "view": rg.to_dict(view),
            "held_back": view.enemy.held_back if view.enemy else 0,
            "previews": [self._with_text(preview) for preview in previews],
            "choices": self._choices(),
            "barred": self._barred(),
            "cards": self._cards(),
            "seats": [seat and {"name": seat.name, "bot": seat.bot} for seat in table.seats],
            "names": self.names,
            "invite": None if self.seat is None else table.invite,
            "since": since,
            "moves": [[self._with_text(event) for event in events] for events in moves],
            "log": [self.say(events) for events in moves],
            "rules": self.say(view.rules),
            "ending": [self.say(value) for value in (view.outcome, view.medal) if value],
            # The code holds the seed, which would give away every hand.
            "share_code": rg.to_code(table.game) if view.is_over else None,
            "rematch": table.rematch,
        }

    def hint(self) -> Frame:
        if not rg.legal_actions(self.view):
            raise Refused("no_hint")
        action = expert_bot(self.view, random.Random())
        return {
            "type": "hint",
            "action": rg.to_dict(action),
            "cards": _texts(action.cards),
            "text": self.say(action),
            "at": len(self.table.game.moves),
        }

    def why(self, question: Why) -> Frame:
        refusal = rg.select(self.view, question.chosen).refusal(question.card)
        text = self.say(refusal) if refusal else None
        return {"type": "why", "text": text, "at": len(self.table.game.moves)}

    def _with_text(self, value: rg.Event | rg.Preview) -> Frame:
        return {**rg.to_dict(value), "text": self.say(value)}

    def _choices(self) -> dict[str, Frame]:
        """Every selection that the player can reach, so that a click never waits for the server.

        A key is the chosen cards in the order of the hand, such as `"AC 5D"`. `actions` are
        positions in the view's `legal` list, and in `previews`.
        """
        positions = {action: n for n, action in enumerate(rg.legal_actions(self.view))}
        choices, reached = {}, {rg.CardSet()}
        while reached:  # each round has one more card chosen
            selections = [rg.select(self.view, cards) for cards in reached]
            for selection in selections:
                choices[" ".join(_texts(selection.cards))] = {
                    "value": selection.value,
                    "addable": _texts(selection.addable),
                    "actions": [positions[action] for action in selection.actions],
                }
            reached = {each.cards | card for each in selections for card in each.addable}
        return choices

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
            str(card): {"name": _name(card, self.lang), "value": view.rules.value(card)}
            for card in shown
        }


@functools.cache
def _name(card: rg.Card, lang: str) -> str:
    return rg.describe(card, lang=lang)


def _texts(cards: rg.CardSet) -> list[str]:
    return [str(card) for card in cards]
