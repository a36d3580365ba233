"""Variants that follow a short script, so that random ones call each method of `Turn` anywhere.

A step of a script is a line such as `hurt 4` or `move 2 discard top`. Its number is an amount, a
count of cards, or a seat counted from the seat to act. A number of `d3` is a roll of that die.
"""

import attrs

import regicide as rg
from regicide.variants import Variant

PILES = ("bag", "_box")


def union(sets):
    return rg.CardSet(card for cards in sets for card in cards)


def cards_at(view, place):
    """Cards that a hook may take, found with public names only."""
    match place:
        case "hand" | "discard":
            return getattr(view, place)
        case "table":
            return union(view.table)
        case "known":  # a pool that lies wholly in one hand, or wholly in the Tavern
            pools = view.pools
            return union(p.cards for p in pools if len(p.cards) in (p.in_tavern, *p.in_hands))
        case "outside":
            piles = [*view.table, *view.aside.values(), *(pool.cards for pool in view.pools)]
            return rg.CardSet(rg.DECK) - union(
                [*piles, view.castle, view.discard, [view.enemy.card]]
            )
    return view.aside[place]


def follow(steps, turn, use=None):
    for step in steps:
        verb, size, *places = step.split()
        number = turn.roll(int(size[1:])) if size.startswith("d") else int(size)
        view = turn.view
        seat = (view.turn + number) % view.players
        if places:
            if places[0] == "shown":
                cards = turn.show(number)[::-1]
            else:
                found = list(use.cards if places[0] == "offer" else cards_at(view, places[0]))
                cards = (found[1::2] + found[::2])[:number]  # not in the order of the deck
        match verb:
            case "heal" | "mill" | "show" | "shield" | "hurt":
                getattr(turn, verb)(number)
            case "draw" | "discard_random":
                getattr(turn, verb)(seat, number)
            case "health" | "attack":
                turn.change_enemy(**{verb: number})
            case "expose":
                turn.change_enemy(expose=True)
            case "echo":
                turn.remember("echo", number + len(turn.played) + len(turn.suits) + turn.damage)
            case "pass_to":
                turn.pass_to(seat)
            case "owe" if view.phase == "discard":
                turn.owe(number)
            case "play" if view.phase == "play" and cards and not turn.played:
                turn.play(cards)
            case "move" if places[1] in PILES:
                turn.set_aside(cards, places[1])
            case "move":
                turn.move(cards, seat if places[1] == "seat" else places[1])


@attrs.frozen
class Script(Variant):
    steps: tuple[str, ...]


def _script_at(hook):
    def act(self, turn, *facts):
        follow(self.steps, turn)

    members = {"name": f"script_{hook}", hook: act, "__module__": __name__}
    return type(hook.title().replace("_", ""), (Script,), members)


# A class for each moment, because the engine takes shorter ways round a hook that nobody has.
MOMENTS = [
    _script_at(f"on_{at}") for at in ("reveal", "turn", "defeat", "play", "jester", "attack")
]
OnReveal, OnTurn, OnDefeat, OnPlay, OnJester, OnAttack = MOMENTS


@attrs.frozen
class Offer(Script):
    """An offer with a few charges."""

    name = "script_offer"
    key: str = "use"
    charges: int = 1
    place: str | None = None  # there is an offer for each of a few cards of this place
    has_seat: bool = False

    def offers(self, view):
        if view.memory.get(self.key, 0) >= self.charges:
            return []
        cards = list(cards_at(view, self.place))[-2:] if self.place else []
        sets = [*cards, cards] if self.place else [""]
        seats = [view.players - 1, 0, None] if self.has_seat else [None]
        return [rg.Use(self.key, cards, seat) for cards in sets for seat in seats]

    def on_use(self, turn, use):
        turn.remember(self.key, turn.view.memory.get(self.key, 0) + 1)
        follow(self.steps, turn, use)


class Question(Offer):
    """An offer that must be used as soon as a card is on the table."""

    name = "script_question"

    def forbids(self, view, action):
        is_open = view.memory.get(self.key, 0) < self.charges
        return is_open and bool(view.table) and not isinstance(action, rg.Use)


@attrs.frozen
class Worth(Variant):
    name = "script_worth"
    more: int

    def play_value(self, view, cards, amount):
        return amount + self.more * len(cards)


@attrs.frozen
class Suits(Variant):
    name = "script_suits"
    added: tuple[rg.Suit, ...]
    removed: tuple[rg.Suit, ...]

    def active_suits(self, view, cards, suits):
        return suits - set(self.removed) | set(self.added)


@attrs.frozen
class Limit(Variant):
    """The limit of one seat rises or falls with each kill."""

    name = "script_limit"
    seat: int
    step: int

    def draw_limit(self, view, seat, limit):
        return limit + self.step * view.defeated if seat == self.seat else limit
