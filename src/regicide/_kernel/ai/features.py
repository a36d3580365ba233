"""The features: the numbers that describe the rules, and what is certain right after a move.

They are all that the expert's network reads. Each is scaled to about 0 to 2. Each weights file
lists the features that it was trained on, and a file with another list is refused. If you change
what a feature means, give it a new name and train again.
"""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

import attrs

from regicide._kernel.rules.position import MAX_PLAYERS
from regicide._kernel.structs import field_names, floats

SUITS = 4


@attrs.define
class Features:
    """Single numbers come first, and then the arrays. "Own" means of the seat that moves."""

    # The rules. "Extra" and "fewer" compare them with the rulebook.
    partners: float = 0.0
    is_solo: float = 0.0
    extra_cards: float = 0.0
    extra_health: float = 0.0
    extra_attack: float = 0.0
    extra_combos: float = 0.0
    fewer_ace_pairs: float = 0.0
    ace_is_worthless: float = 0.0
    jesters: float = 0.0
    draw_one_each: float = 0.0
    free_yield: float = 0.0
    no_yield: float = 0.0

    # Progress, and the enemy to face next. The enemies "to come" are those after that one.
    flips: float = 0.0
    has_flip: float = 0.0
    enemies_to_come: float = 0.0
    enemies_of_rank: float = 0.0
    health_to_come: float = 0.0
    attack_to_come: float = 0.0
    following_attack: float = 0.0
    is_last_enemy: float = 0.0
    is_queen: float = 0.0
    is_king: float = 0.0
    health: float = 0.0
    health_share: float = 0.0
    is_nearly_dead: float = 0.0
    attack: float = 0.0
    is_harmless: float = 0.0
    held_back: float = 0.0
    defeats: float = 0.0

    # The cards that stay in the own hand
    own_worth: float = 0.0
    cards_after_paying: float = 0.0
    keeps_diamond: float = 0.0
    own_jesters: float = 0.0
    own_royals: float = 0.0
    own_low_cards: float = 0.0

    # The plays that those cards can make on a later turn, after the payment to come
    joint_plays: float = 0.0
    different_damages: float = 0.0
    best_damage: float = 0.0
    best_draw: float = 0.0
    can_kill: float = 0.0
    can_kill_exactly: float = 0.0
    can_kill_exactly_in_two: float = 0.0
    can_kill_and_draw: float = 0.0
    attack_after_best_shield: float = 0.0
    margin_after_best_play: float = 0.0

    # The payment to come, and the next turn
    owed: float = 0.0
    owes: float = 0.0
    is_short: float = 0.0
    margin: float = 0.0
    overpaid: float = 0.0
    own_draws: float = 0.0
    own_draws_worth: float = 0.0
    goes_next: float = 0.0
    turns_to_wait: float = 0.0
    next_cannot_yield: float = 0.0
    nobody_has_diamond: float = 0.0
    room_in_hands: float = 0.0

    # How many cards of each kind to expect in the hand of the first partner to act
    partner_kills: float = 0.0
    partner_exact_kills: float = 0.0
    partner_full_shields: float = 0.0
    partner_hearts: float = 0.0
    partner_clubs: float = 0.0
    partner_jesters: float = 0.0

    # The piles. "Soon" means in the next six cards to be drawn.
    tavern_size: float = 0.0
    tavern_size_to_eight: float = 0.0
    tavern_worth: float = 0.0
    worth_soon: float = 0.0
    tavern_diamonds: float = 0.0
    diamonds_soon: float = 0.0
    tavern_hearts: float = 0.0
    unseen_hearts_held: float = 0.0
    unseen_jesters_held: float = 0.0
    top_worth: float = 0.0
    top_is_diamond: float = 0.0
    top_is_heart: float = 0.0
    top_is_spade: float = 0.0
    discard_size: float = 0.0
    discard_worth: float = 0.0
    discard_diamonds: float = 0.0
    table_size: float = 0.0
    table_worth: float = 0.0
    table_diamonds: float = 0.0

    # For each suit: the enemies, and then the cards that stay in the own hand
    immunity: list[float] = floats(SUITS)
    enemy_to_come: list[float] = floats(SUITS)
    suit_size: list[float] = floats(SUITS)
    has_suit: list[float] = floats(SUITS)
    suit_best: list[float] = floats(SUITS)
    suit_best_unblocked: list[float] = floats(SUITS)
    suit_worth: list[float] = floats(SUITS)
    has_ace: list[float] = floats(SUITS)

    # For each seat, in the order of the turns to come
    seat_cards: list[float] = floats(MAX_PLAYERS)
    seat_is_empty: list[float] = floats(MAX_PLAYERS)
    seat_worth: list[float] = floats(MAX_PLAYERS)
    seat_margin: list[float] = floats(MAX_PLAYERS)
    seat_has_diamond: list[float] = floats(MAX_PLAYERS)
    seat_diamonds_worth: list[float] = floats(MAX_PLAYERS)
    seat_has_spade: list[float] = floats(MAX_PLAYERS)


_BLANK = {name: getattr(Features(), name) for name in field_names(Features)}
_SINGLES = [name for name, value in _BLANK.items() if isinstance(value, float)]
_ARRAYS = [name for name in _BLANK if name not in _SINGLES]
_singles_of, _arrays_of = attrgetter(*_SINGLES), attrgetter(*_ARRAYS)

NAMES = (*_SINGLES, *(f"{name}[{n}]" for name in _ARRAYS for n in range(len(_BLANK[name]))))
"""The name of each of the network's inputs."""


def as_vector(features: Features) -> Sequence[float]:
    """The features in the order of `NAMES`. This is for interpreted code only."""
    return [*_singles_of(features), *chain(*_arrays_of(features))]


def clamp(number: float, low: float, high: float) -> float:
    return low if number < low else high if number > high else number
