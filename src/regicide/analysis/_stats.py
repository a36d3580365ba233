"""What each seat did in a game."""

from collections import Counter
from typing import final

import attrs

import regicide as rg
from regicide._checks import check_type


@final
@attrs.frozen
class SeatStats:
    """What one seat's moves did in a game. A `Use` counts as a play. Added in 1.2."""

    damage: int = 0
    """The damage of its plays, after Clubs, overkill included."""
    kills: int = 0
    """How many enemies it defeated."""
    exact_kills: int = 0
    """How many of those it defeated exactly."""
    cards_paid: int = 0
    """How many cards it discarded to pay for attacks."""
    cards_drawn: int = 0
    """How many cards all the seats drew through its plays. A flip's new hand does not count."""
    healed: int = 0
    """How many cards its plays put under the Tavern."""
    shield: int = 0
    """The shield that its plays added, and that its Jesters freed."""


def stats(game: rg.Game) -> tuple[SeatStats, ...]:
    """What each seat has done so far, in the order of the seats. Added in 1.2.

    >>> from regicide.analysis import stats
    >>> game = rg.Game(rg.position(hands=["10C 3H"], enemy="KS", damage=20, castle=""))
    >>> (seat,) = stats(game.play(rg.Play("10C")))
    >>> seat.damage, seat.kills, seat.exact_kills
    (20, 1, 1)
    """
    check_type("game", game, rg.Game, "a state has no moves to count")
    totals = [Counter[str]() for _ in range(game.start.players)]
    for move in game.moves:
        total = totals[move.seat]
        is_play = isinstance(move.action, rg.Play | rg.PlayJester | rg.Use)
        for event in move.events:
            match event:
                case rg.Damaged(amount=amount):
                    total["damage"] += amount
                case rg.EnemyDefeated(exact=exact):
                    total.update(kills=1, exact_kills=int(exact))
                case rg.Discarded(cards=cards):
                    total["cards_paid"] += len(cards)
                case rg.Drew() if is_play:
                    total["cards_drawn"] += 1
                case rg.Healed(cards=cards) if is_play:
                    total["healed"] += len(cards)
                case rg.Shielded(amount=amount) if is_play:
                    total["shield"] += amount
    return tuple(SeatStats(**total) for total in totals)
