"""Everything that a browser is told about a game.

Hidden cards stay hidden because each frame is built from one seat's view and from redacted events.
The exceptions are the share code and the review, which are sent only when the game is over.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar

import regicide as rg
from coach import first_hint
from ending import result
from messages import LANGUAGES, Look, Why
from refusals import Refused
from regicide.variants import abilities_of, label_for
from seats import Names, Seat, names_of, owned_by
from tables import ANSWER_SECONDS, Table

Frame: TypeAlias = dict[str, Any]
T = TypeVar("T")

# What a variant does besides the move itself. A phone does not show the log, so this is told apart.
SIDE_EFFECTS = (rg.EnemyChanged, rg.CardsLost, rg.CardsMoved, rg.CardShown, rg.DieRolled)


def summary(table: Table, look: Look) -> Frame:
    """What an invitation and the list of games say. Anyone who may watch may know it."""
    view = rg.observe(table.game.state, None)
    return {
        **_seating(table, look.token),
        "names": {lang: names_of(table.seats, lang) for lang in LANGUAGES},
        "is_invited": table.is_invited(look.invite),
        "turn": view.turn,
        "defeated": view.defeated,
        "enemy_count": view.enemy_count,
        "is_over": view.is_over,
        "won": view.won,
        "played_at": table.played_at,
        "rematch": table.rematch,
    }


def _seating(table: Table, token: str | None) -> Frame:
    """Who plays each seat, whose it is even if it is free or a bot's, and which is the token's."""
    seats = table.seats
    return {
        "seats": ["free" if seat.free else "bot" if seat.bot else "person" for seat in seats],
        "owners": [_owner(seat, n) for n, seat in enumerate(seats)],
        "taken_from": [_owner(seat.taken_from, n) for n, seat in enumerate(seats)],
        "own": owned_by(seats, token),
    }


def _owner(seat: Seat | None, number: int) -> str | None:
    return seat.name or f"P{number + 1}" if seat and seat.key else None


def presence(table: Table, seat: int | None) -> Frame:
    numbers = range(len(table.seats))
    return {
        "type": "presence",
        "connected": [table.pages_in(number) > 0 for number in numbers],
        "asked": [number in table.asked for number in numbers],
        "answer_seconds": ANSWER_SECONDS,
        "may_give": [table.may_give(number, by=seat) for number in numbers],
        "watching": table.pages_in(None),
    }


class Teller:
    """Makes frames about a table as it is now, for one page and in its language.

    `previews` and `hint` can take a second under a variant. They read nothing that changes, so
    they can run in another thread while the tables play on.
    """

    def __init__(self, table: Table, token: str | None, lang: str) -> None:
        self.table, self.token, self.seat, self.lang = table, token, table.seat_of(token), lang
        self.view, self.names = rg.observe(table.game.state, self.seat), names_of(table.seats, lang)
        self.legal, self.at = rg.legal_actions(self.view), len(table.game.moves)
        self.explanation = table.hint.answer

    def say(self, value: Any) -> str:
        return rg.describe(value, lang=self.lang, names=self.names, rules=self.view.rules)

    def table_frame(self, since: int) -> Frame:
        """The whole table but for the `previews`, with the moves from number `since` on."""
        table, view, lang = self.table, self.view, self.lang
        moves = table.game.moves[since:]
        has_jesters = view.rules.jesters[view.players - 1] > 0  # which free a held-back shield
        return {
            "type": "table",
            "view": rg.to_dict(view),
            "enemy_count": view.enemy_count,
            "held_back": view.enemy.held_back if view.enemy and has_jesters else 0,
            "abilities": self._abilities(),
            "memory": self._labelled(view.memory),
            "piles": self._labelled({name: _texts(cards) for name, cards in view.aside.items()}),
            "hint": self.hint() if self.legal and self.explanation else None,
            "hint_state": table.hint.state if self.legal else None,
            "choices": self._choices(),
            "cards": self._cards(),
            **_seating(table, self.token),
            "names": self.names,
            "invite": None if self.seat is None else table.invite,
            "since": since,
            "moves": [self._move(move, number) for number, move in enumerate(moves, since)],
            "ending": [self.say(value) for value in (view.outcome, view.medal) if value],
            "result": result(table, lang) if view.is_over else None,
            # The code holds the seed, which would give away every hand.
            "share_code": rg.to_code(table.game) if view.is_over else None,
            "rematch": table.rematch,
        }

    def previews(self) -> list[Frame]:
        return [self._preview(action) for action in self.legal]

    def hint(self) -> Frame:
        """The expert's move, or the coach's move and its reason once these are ready."""
        if not self.legal:
            raise Refused("no_hint")
        found = self.explanation
        action = found.action if found else first_hint(self.view)
        return {
            "type": "hint",
            "action": rg.to_dict(action),
            "cards": [] if isinstance(action, rg.Use) else _texts(action.cards),
            "text": self.say(action),
            "reason": self.say(found) if found else None,
            "at": self.at,
        }

    def why(self, question: Why) -> Frame:
        refusal = rg.select(self.view, question.chosen).refusal(question.card)
        text = self.say(refusal) if refusal else None
        return {"type": "why", "text": text, "at": self.at}

    def _move(self, move: rg.Move, number: int) -> Frame:
        """A seat may have changed hands, so a move is told under the name of whoever made it."""
        events = tuple(rg.redact(move.events, self.seat))
        names = names_of(self.table.seats, self.lang, number)
        say = functools.partial(_text, lang=self.lang, names=names, rules=self.view.rules)
        return {
            "seat": move.seat,
            "name": names[move.seat],
            "events": [_data(event) for event in events],
            "text": say(events),
            "side_effects": say(
                tuple(event for event in events if isinstance(event, SIDE_EFFECTS))
            ),
            "label": say(move.action) if isinstance(move.action, rg.Use) else None,
        }

    def _preview(self, action: rg.Action) -> Frame:
        """What a legal action would do. An offer also has its label, and that of its name alone."""
        preview, rules = rg.preview(self.view, action), self.view.rules
        names = self.names if any(preview.drawn) else ()  # without names, tables share the sentence
        text = _text(preview, self.lang, names, rules)
        told: Frame = {"text": text, "damage": preview.damage, "doomed": preview.doomed}
        if isinstance(action, rg.Use):
            told |= {"label": self.say(action), "kind": label_for(rules, action.name, self.lang)}
            if self._changes_no_number(preview):
                told["text"] = ""  # "No damage" says nothing about a purchase or a gift
        return told

    def _changes_no_number(self, preview: rg.Preview) -> bool:
        view = self.view
        owed = view.enemy.attack if view.enemy and view.phase is rg.Phase.DISCARD else 0
        gains = preview.damage, preview.healed, *preview.drawn, preview.shield, preview.regained
        is_news = preview.doomed or preview.ends_immunity or preview.to_discard != owed
        return not (any(gains) or is_news)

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
            # An offer of a card that is not in the hand belongs to the empty selection.
            cards = tuple(_texts(action.cards)) if action.cards <= self.view.hand else ()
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

    def _abilities(self) -> tuple[str, ...]:
        enemy = self.view.enemy
        return abilities_of(self.view.rules, enemy.card, self.lang) if enemy else ()

    def _labelled(self, values: Mapping[str, T]) -> list[tuple[str, T]]:
        """What a variant keeps, under its labels. A key that players must not see has no label."""
        pairs = [(label_for(self.view.rules, key, self.lang), values[key]) for key in values]
        return [(label, value) for label, value in pairs if label]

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
def _text(value: Any, lang: str, names: Names = (), rules: rg.Rules = rg.RULEBOOK) -> str:
    return rg.describe(value, lang=lang, names=names, rules=rules)


@functools.lru_cache(5000)
def _data(event: rg.Event) -> Frame:
    return rg.to_dict(event)


def _texts(cards: rg.CardSet) -> list[str]:
    return [str(card) for card in cards]
