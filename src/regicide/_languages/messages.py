"""The English sentences of the errors that a player may be shown.

Each sentence has a key, and other languages translate it under the same key. So an error keeps
its key and its facts, and `describe` can say the same thing in another language.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

ENGLISH: Mapping[str, str] = {
    # Illegal actions. Each reason has a sentence, and some cases have a more exact one.
    "refusal.stale": "That move was meant for move {meant}, and the game is at move {current}.",
    "refusal.game_over": "The game is over.",
    "refusal.game_over.enemy": "The enemy is already defeated.",
    "refusal.not_your_turn": "It is {turn}'s turn.",
    "refusal.wrong_phase": "There is nothing to pay now: it is time to play a card.",
    "refusal.wrong_phase.owing": "The attack comes first: discard cards worth {owed} or more.",
    "refusal.no_cards": "Name at least one card.",
    "refusal.not_in_hand": "You do not hold {missing}.",
    "refusal.not_a_jester": "Only a Jester names who goes next, and {cards} is not one.",
    "refusal.no_such_seat": "There is no such player: the last one is {last_seat}.",
    "refusal.jester_alone": "A Jester is played alone, and names who goes next.",
    "refusal.companion_pairs_only": "An Ace goes with exactly one other card.",
    "refusal.companion_too_high": "In this game an Ace cannot join a card as high as {card}.",
    "refusal.companion_too_high.any": "In this game an Ace cannot join another card.",
    "refusal.mixed_ranks": (
        "Cards played together must be of one number, or an Ace and one other card."
    ),
    "refusal.combo_too_high": "That combo is worth {worth}, and the limit is {combo_limit}.",
    "refusal.combo_too_high.royals": "Jacks, Queens and Kings form no combos.",
    "refusal.yield_barred": "You cannot yield: every other player yielded on their latest turn.",
    "refusal.yield_barred.solo": "A solo player cannot yield.",
    "refusal.yield_barred.always": "In this game nobody may yield.",
    "refusal.no_flips_left": "Only a solo player has Jesters to flip.",
    "refusal.no_flips_left.solo": "You have no Jester left to flip.",
    "refusal.pays_too_little": "That payment is worth {worth}, and {owed} is owed.",
    "refusal.pays_too_little.hand": "Your whole hand is worth less than the {owed} owed.",
    "refusal.pays_too_much": (
        "That payment is worth {worth}, and covers the {owed} owed even without its highest"
        " card: leave a card out."
    ),
    # Reports from a real table that cannot be true
    "report.enemy": "{card} is the enemy.",
    "report.table": "{card} is on the table: it was already played against this enemy.",
    "report.castle": "{card} is still in the Castle.",
    "report.own_hand": "{card} is already in {seat}'s hand.",
    "report.discard": "{card} is in the discard pile: no heal can have taken it from there.",
    "report.not_in_game": "{card} is not used in this game.",
    "report.not_drawn": "After all that was seen, {seat} cannot have drawn {card}.",
    "report.too_many": "That is more cards than {seat}'s hand holds ({count}).",
    "report.not_needed": "{card} is not needed: there is no such card left to tell.",
    "report.not_next_enemy": "{card} cannot be the next enemy.",
    "report.can_pay": "After all that was seen, {seat} can go on: the {owed} owed is not too much.",
    # Card notation
    "parse.not_a_card": (
        "{text} is not a card. Write a rank and a suit, like 7S, 10H or AD, or X1 or X2."
    ),
    "parse.card_twice": "{card} is named twice.",
    # Undo
    "undo.nothing": "there is no move to undo",
    "undo.seat": "{seat} has no move to undo",
    # Share codes
    "code.too_long": "a share code may have at most {limit} characters",
    "code.not_a_code": "this is not a share code: one has only letters and digits, and starts R1",
    "code.damaged": "this share code is damaged: a character is wrong, missing or out of place",
    "code.newer": "this share code is from a newer release: upgrade the library to open it",
}

_SEAT_FACTS = ("seat", "next_seat", "turn", "last_seat")


class Message(NamedTuple):
    """A sentence that is not yet in any language: its key, and the facts to fill in."""

    key: str
    facts: Mapping[str, Any]

    def with_names(self, name_of: Callable[[int], str]) -> dict[str, Any]:
        """The facts, with a name in place of each seat's number."""
        return {
            name: name_of(fact) if name in _SEAT_FACTS and isinstance(fact, int) else fact
            for name, fact in self.facts.items()
        }

    def in_english(self) -> str:
        return ENGLISH[self.key].format_map(self.with_names(seat_label))


def seat_label(seat: int) -> str:
    """Seats count from 0 in code, and from P1 in any text."""
    return f"P{seat + 1}"


def quote(text: str, limit: int = 40) -> str:
    """A user's text, made safe for a message: short, in quotes, with control characters escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
