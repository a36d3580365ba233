"""The features that tell what the hands hold after a move, and what they can do with it.

Cards that are about to be drawn are counted and averaged, never sampled: the best of several
noisy samples would overrate Diamonds.
"""

from functools import lru_cache

from regicide._kernel.ai.card_counts import MAX_HAND, CardCounts
from regicide._kernel.ai.features import SUITS, Features, clamp
from regicide._kernel.bits import bit_length, count, highest, lowest
from regicide._kernel.rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JESTERS,
    ROYALS,
    SPADES,
    worth,
    worth_at_least,
)
from regicide._kernel.rules.effect import Effect
from regicide._kernel.rules.position import Position, hand_limit, next_seat

_LOW_CARDS = (1 << 16) - 1  # the Aces to the 4s
_USUAL_WORTH = 5.5  # of one card
# A set of totals is a mask, with one bit for each total from 0 to this.
_HIGHEST_TOTAL = 41
_ALL_TOTALS = (2 << _HIGHEST_TOTAL) - 1


def fill_hands(
    position: Position,
    counts: CardCounts,
    effect: Effect,
    health: int,
    attack: int,
    features: Features,
) -> None:
    """`health` and `attack` are those of the enemy to face. `immunity` must be filled in before."""
    _suits(position, effect, features)
    _own_hand(position, effect, features)
    margin = _seats(position, counts, effect, attack, features)
    _own_plays(counts, effect, health, attack, margin, features)
    if position.players > 1:
        seat = effect.next_turn
        partner = next_seat(position, seat) if seat == position.turn else seat
        _partner(counts, effect, partner, health + counts.lost_damage, attack, features)


def _suits(position: Position, effect: Effect, features: Features) -> None:
    ace = position.rules.companion_value
    for suit in range(SUITS):
        size, best, total, has_ace = _holding(effect.hand & CLUBS << suit, ace)
        features.suit_size[suit] = size
        features.has_suit[suit] = size > 0
        features.suit_best[suit] = best
        features.suit_best_unblocked[suit] = best * (1 - features.immunity[suit])
        features.suit_worth[suit] = total
        features.has_ace[suit] = has_ace


@lru_cache(maxsize=4096)
def _holding(cards: int, ace: int) -> tuple[float, float, float, bool]:
    """The size, the best value and the total of some cards of one suit, and if one is the Ace."""
    best = worth(highest(cards), ace) if cards else 0
    return count(cards) / 2, best / 10, worth(cards, ace) / 20, cards & ACES != 0


def _own_hand(position: Position, effect: Effect, features: Features) -> None:
    hand, ace = effect.hand, position.rules.companion_value
    total = worth(hand, ace)
    # Paying with the highest cards first shows how many cards the attack takes at least.
    kept, unpaid = hand & ~JESTERS, effect.owed
    while unpaid > 0 and kept:
        card = highest(kept)
        kept ^= card
        unpaid -= worth(card, ace)
    diamond = lowest(hand & DIAMONDS)
    features.own_worth = total / 40
    features.cards_after_paying = count(kept) / 4
    features.keeps_diamond = diamond != 0 and total - worth(diamond, ace) >= effect.owed
    features.own_jesters = count(hand & JESTERS)
    features.own_royals = count(hand & ROYALS) / 2
    features.own_low_cards = count(hand & _LOW_CARDS) / 3
    features.is_short = total < effect.owed


def _seats(
    position: Position, counts: CardCounts, effect: Effect, attack: int, features: Features
) -> float:
    """Each seat's prospects, with its draws. Return what the own hand is worth after paying."""
    ace, seat = position.rules.companion_value, effect.next_turn
    room, nobody, margin = position.players * hand_limit(position), 1.0, 0.0
    for place in range(position.players):
        if seat == position.turn:
            size, total = count(effect.hand), worth(effect.hand, ace) - effect.owed + 0.0
            diamonds = worth(effect.hand & DIAMONDS, ace) + 0.0
            no_diamond = 0.0 if effect.hand & DIAMONDS else 1.0
            no_spade = 0.0 if effect.hand & SPADES else 1.0
        else:
            size, total = count(position.hands[seat]), counts.worth[seat]
            diamonds = counts.diamonds_worth[seat]
            no_diamond, no_spade = counts.no_diamond[seat], counts.no_spade[seat]
            if effect.gained[seat]:  # the hand is taken to keep its mix of cards
                held, size = size, size + effect.gained[seat]
                total = total * size / held if held else _USUAL_WORTH * size
                if not size:
                    diamonds, no_diamond, no_spade = 0.0, 1.0, 1.0
        draws, gain = effect.drawn[seat], 0.0
        while draws:
            above = bit_length(draws) - 1
            draws ^= 1 << above
            value = counts.worth_in[above + 1] - counts.worth_in[above]
            is_diamond = counts.diamonds_in[above + 1] - counts.diamonds_in[above]
            card = counts.known_card[above]
            size += 1
            gain += value
            diamonds += value * is_diamond
            no_diamond *= 1 - is_diamond
            no_spade *= 0.75 if not card else 0.0 if card & SPADES else 1.0
        total += gain
        if seat == position.turn:
            margin = total
            features.own_draws = count(effect.drawn[seat]) / 4
            features.own_draws_worth = gain / 20
        features.seat_cards[place] = size / 4
        features.seat_is_empty[place] = size == 0
        features.seat_worth[place] = total / 30 if total > -30 else -1.0
        features.seat_margin[place] = clamp(total - attack, -10.0, 15.0) / 10
        features.seat_has_diamond[place] = 1 - no_diamond
        features.seat_diamonds_worth[place] = diamonds / 15 if diamonds < 30 else 2.0
        features.seat_has_spade[place] = 1 - no_spade
        nobody *= no_diamond
        room -= size
        seat = next_seat(position, seat)
    features.margin = clamp(margin, -10.0, 10.0) / 10 if effect.owed else 1.0
    features.nobody_has_diamond = nobody
    features.room_in_hands = room / 8 if room < 20 else 2.5
    return margin


def _own_plays(
    counts: CardCounts, effect: Effect, health: int, attack: int, margin: float, features: Features
) -> None:
    """What the cards that stay in the hand could do on a later turn, and what paying wastes."""
    damages = counts.play_damage if features.immunity[0] < 1 else counts.play_damage_without_clubs
    diamonds, has_shields = DIAMONDS if features.immunity[1] < 1 else 0, features.immunity[3] < 1
    gone, plays, values = ~effect.hand, counts.play_cards, counts.play_value
    joint = best_damage = best_draw = best_shield = dealt = singles = 0
    payments, least_cost, is_exact, is_exact_in_two, kills_and_draws = 1, 99, False, False, False
    for index in range(counts.play_count):
        cards = plays[index]
        if cards & gone:
            continue
        value, is_single = values[index], cards & cards - 1 == 0
        if is_single:
            payments = (payments | payments << value) & _ALL_TOTALS
        if value > margin + 0.001:  # the payment cannot do without these cards
            continue
        damage, shield = damages[index], counts.play_shield[index] if has_shields else 0
        cost = value
        if damage >= health:
            is_exact |= damage == health
            kills_and_draws |= cards & diamonds != 0
        else:
            cost += attack - shield if shield < attack else 0
            if health - damage <= _HIGHEST_TOTAL and is_single:
                is_exact_in_two |= singles >> health - damage & 1 != 0
        if damage <= _HIGHEST_TOTAL:
            dealt |= 1 << damage
            singles |= is_single << damage
        joint += not is_single
        best_damage = damage if damage > best_damage else best_damage
        best_draw = value if cards & diamonds and value > best_draw else best_draw
        best_shield = shield if shield > best_shield else best_shield
        least_cost = cost if cost < least_cost else least_cost
    enough = payments >> effect.owed if effect.owed <= _HIGHEST_TOTAL else 0
    features.overpaid = (bit_length(lowest(enough | 1 << 10)) - 1) / 5 if enough else 0.0
    features.joint_plays = joint / 6 if joint < 12 else 2.0
    features.different_damages = count(dealt) / 8
    features.best_damage = best_damage / 20 if best_damage < 60 else 3.0
    features.best_draw = best_draw / 6 if best_draw < 12 else 2.0
    features.can_kill = best_damage >= health
    features.can_kill_exactly = is_exact
    features.can_kill_exactly_in_two = is_exact_in_two
    features.can_kill_and_draw = kills_and_draws
    features.attack_after_best_shield = clamp(attack - best_shield + 0.0, 0.0, 30.0) / 10
    features.margin_after_best_play = clamp(margin - least_cost, -10.0, 15.0) / 10


def _partner(
    counts: CardCounts, effect: Effect, seat: int, health: int, attack: int, features: Features
) -> None:
    """The partner's cards, with those that it is known to draw."""
    killers, exact = _killers(health, CLUBS if features.immunity[0] < 1 else 0)
    shields = SPADES & worth_at_least(attack) if features.immunity[3] < 1 else 0
    draws, known = effect.drawn[seat], 0
    while draws:
        above = bit_length(draws) - 1
        draws ^= 1 << above
        known |= counts.known_card[above]
    kills = exact_kills = full_shields = hearts = clubs = jesters = 0.0
    start = seat * MAX_HAND
    for index in range(start - (known != 0), start + counts.pool_count[seat]):
        cards = known if index < start else counts.pool_cards[index]
        share = 1.0 if index < start else counts.pool_share[index]
        kills += share * count(cards & killers)
        exact_kills += share * count(cards & exact)
        full_shields += share * count(cards & shields)
        hearts += share * count(cards & HEARTS)
        clubs += share * count(cards & CLUBS)
        jesters += share * count(cards & JESTERS)
    features.partner_kills = kills / (1 + kills) * 2
    features.partner_exact_kills = exact_kills / (1 + exact_kills) * 2
    features.partner_full_shields = full_shields / (1 + full_shields) * 2
    features.partner_hearts = hearts / (1 + hearts) * 2
    features.partner_clubs = clubs / (1 + clubs) * 2
    features.partner_jesters = jesters


@lru_cache(maxsize=256)
def _killers(health: int, doubled: int) -> tuple[int, int]:
    """The cards that alone deal at least this much damage, and those that deal exactly that."""
    enough = worth_at_least(health) | doubled & worth_at_least((health + 1) // 2)
    more = worth_at_least(health + 1) | doubled & worth_at_least(health // 2 + 1)
    return enough, enough ^ more
