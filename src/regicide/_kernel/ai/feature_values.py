"""Working out the features of a move.

Cards that are about to be drawn are counted and averaged, never sampled: the best of several
noisy samples would overrate Diamonds. A number that house rules could make very large is capped.
"""

from functools import lru_cache

from regicide._kernel.ai.card_counts import CardCounts
from regicide._kernel.ai.features import SUITS, Features
from regicide._kernel.bits import count, highest, lowest
from regicide._kernel.rules.cards import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK,
    JESTERS,
    ROYALS,
    SPADES,
    of_rank,
    rank_of,
    worth,
)
from regicide._kernel.rules.effect import Effect
from regicide._kernel.rules.moves import DISCARD, may_yield
from regicide._kernel.rules.position import (
    ENEMIES,
    Position,
    defeated,
    full_attack,
    full_health,
    hand_limit,
    next_seat,
)
from regicide._kernel.rules.turn import yielded_after

_SOON = 6


def fill_features(
    position: Position, counts: CardCounts, effect: Effect, features: Features
) -> None:
    """Fill in the features of the move that has this effect. The move must not win the game."""
    coming = position.castle & of_rank(rank_of(lowest(position.castle))) if position.castle else 0
    if effect.health > 0:
        enemy, health, attack = position.enemy, effect.health, effect.attack
    else:  # the next enemy's rank is known, and its suit is not
        enemy = lowest(coming)
        health, attack = full_health(position, enemy), full_attack(position, enemy)
    _progress(position, effect, features)
    _enemy(position, effect, enemy, health, attack, features)
    _suits(position, effect, coming if rank_of(coming) == rank_of(enemy) else 0, features)
    _own_hand(position, effect, features)
    _own_plays(counts, effect, health, attack, features)
    _next_turn(position, effect, features)
    _seats(position, counts, effect, attack, features)
    _tavern(position, counts, effect, features)
    _open_piles(position, effect, features)


def _progress(position: Position, effect: Effect, features: Features) -> None:
    beaten = defeated(position) + (effect.health <= 0)
    features.flips = effect.flips_left / 2 if effect.flips_left < 3 else 1.5
    features.has_flip = effect.flips_left > 0
    features.defeated = beaten / 6
    features.defeated_of_rank = beaten % 4 / 3
    features.is_last_enemy = beaten == ENEMIES - 1
    features.defeats = effect.health <= 0


def _enemy(
    position: Position, effect: Effect, enemy: int, health: int, attack: int, features: Features
) -> None:
    rank = rank_of(enemy)
    features.is_queen = rank == JACK + 1
    features.is_king = rank == JACK + 2
    features.health = health / 20 if health < 50 else 2.5
    features.health_share = health / full_health(position, enemy)
    features.is_nearly_dead = health <= 10
    features.attack = attack / 10 if attack < 25 else 2.5
    features.is_harmless = attack == 0
    held_back = effect.held_back if effect.health > 0 else 0
    features.held_back = held_back / 10 if held_back < 20 else 2.0


def _suits(position: Position, effect: Effect, coming: int, features: Features) -> None:
    """`coming` holds the face-down enemies that have the rank of the enemy to face."""
    ace = position.rules.companion_value
    for suit in range(SUITS):
        cards = CLUBS << suit
        is_coming = coming & cards != 0
        if effect.health > 0:
            immunity = 1.0 if effect.blocked == cards else 0.0
        else:
            immunity = 1 / count(coming) if is_coming else 0.0
        size, best, total, has_ace = _holding(effect.hand & cards, ace)
        features.immunity[suit] = immunity
        features.enemy_to_come[suit] = is_coming
        features.suit_size[suit] = size
        features.has_suit[suit] = size > 0
        features.suit_best[suit] = best
        features.suit_best_unblocked[suit] = best * (1 - immunity)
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
    features.is_short = total < effect.owed


def _own_plays(
    counts: CardCounts, effect: Effect, health: int, attack: int, features: Features
) -> None:
    """What the cards that stay in the hand could do to the enemy on a later turn."""
    damages = counts.play_damage if features.immunity[0] < 1 else counts.play_value
    spent, cards, shields = effect.spent, counts.play_cards, counts.play_shield
    plays = best_damage = best_shield = 0
    is_exact = False
    for index in range(counts.play_count):
        if not cards[index] & spent:
            plays += 1
            damage, shield = damages[index], shields[index]
            is_exact |= damage == health
            best_damage = damage if damage > best_damage else best_damage
            best_shield = shield if shield > best_shield else best_shield
    if features.immunity[3] < 1:
        attack -= best_shield
    features.joint_plays = _clamp(plays - count(effect.hand & ~JESTERS), 0, 12) / 6
    features.best_damage = best_damage / 20
    features.can_kill = best_damage >= health
    features.can_kill_exactly = is_exact
    features.attack_after_best_shield = _clamp(attack, 0, 25) / 10


def _next_turn(position: Position, effect: Effect, features: Features) -> None:
    wait = position.turn - effect.next_turn
    yielded = yielded_after(position, effect.kind)
    features.owed = effect.owed / 10 if effect.owed < 25 else 2.5
    features.owes = effect.owed > 0
    features.goes_next = wait == 0
    features.turns_to_wait = (wait if wait >= 0 else wait + position.players) / 2
    features.next_cannot_yield = not may_yield(position, yielded, effect.next_turn)


def _seats(
    position: Position, counts: CardCounts, effect: Effect, attack: int, features: Features
) -> None:
    """Each seat's prospects, with the cards that it is about to draw."""
    draws, own_draws = effect.draws, effect.drawn[position.turn]
    value = counts.worth_in[draws] / draws if draws else 0.0
    not_diamond = 1 - counts.diamonds_in[draws] / draws if draws else 1.0
    margin = worth(effect.hand, position.rules.companion_value) + own_draws * value - effect.owed
    features.margin = _clamp(margin, -10.0, 10.0) / 10 if effect.owed else 1.0
    features.own_draws = own_draws / 4
    features.own_draws_worth = own_draws * value / 20

    seat, limit, nobody = effect.next_turn, hand_limit(position), 1.0
    for place in range(position.players):
        drawn = effect.drawn[seat]
        if seat == position.turn:
            size, total = count(effect.hand) + drawn, margin
            no_diamond = 0.0 if effect.hand & DIAMONDS else 1.0
            no_spade = 0.0 if effect.hand & SPADES else 1.0
        else:
            size, total = count(position.hands[seat]) + drawn, counts.worth[seat] + drawn * value
            no_diamond, no_spade = counts.no_diamond[seat], counts.no_spade[seat]
        for _ in range(drawn):
            no_diamond *= not_diamond
            no_spade *= 0.75
        features.seat_size[place] = 2 * size / limit
        features.seat_is_empty[place] = size == 0
        features.seat_worth[place] = total / 30 if total > -30 else -1.0
        features.seat_margin[place] = _clamp(total - attack, -10.0, 15.0) / 10
        features.seat_has_diamond[place] = 1 - no_diamond
        features.seat_has_spade[place] = 1 - no_spade
        nobody *= no_diamond
        seat = next_seat(position, seat)
    features.nobody_has_diamond = nobody


def _tavern(position: Position, counts: CardCounts, effect: Effect, features: Features) -> None:
    ace, start = position.rules.companion_value, effect.draws
    end = count(position.tavern) + effect.healed
    soon = start + _SOON if start + _SOON < end else end
    is_exact = effect.health == 0
    top = position.enemy if is_exact else counts.known_card[start]
    size, top_worth = end - start + is_exact, worth(top, ace)
    worth_in, diamonds_in, hearts_in = counts.worth_in, counts.diamonds_in, counts.hearts_in
    features.tavern_size = size / 20
    features.tavern_size_to_eight = size / 8 if size < 8 else 1.0
    features.tavern_worth = (worth_in[end] - worth_in[start] + is_exact * top_worth) / 120
    features.worth_soon = (worth_in[soon] - worth_in[start]) / 40
    features.tavern_diamonds = (diamonds_in[end] - diamonds_in[start]) / 5
    features.diamonds_soon = (diamonds_in[soon] - diamonds_in[start]) / 2
    features.tavern_hearts = (hearts_in[end] - hearts_in[start]) / 5
    features.unseen_hearts_held = (counts.hearts + hearts_in[start]) / 3
    features.unseen_jesters_held = counts.jesters
    features.top_worth = top_worth / 10
    features.top_is_diamond = top & DIAMONDS != 0
    features.top_is_heart = top & HEARTS != 0
    features.top_is_spade = top & SPADES != 0


def _open_piles(position: Position, effect: Effect, features: Features) -> None:
    """The table, and the discard pile, of which a heal leaves a known share."""
    ace, pile = position.rules.companion_value, position.discard
    kept = 1 - effect.healed / count(pile) if effect.healed else 1.0
    table, added = position.table, 0
    if effect.kind >= DISCARD:  # a payment or a flip
        added = effect.spent
    elif effect.health > 0:
        table |= effect.spent
    else:
        table, added = 0, table | effect.spent | (position.enemy if effect.health else 0)
    features.discard_size = (count(pile) * kept + count(added)) / 20
    features.discard_worth = (worth(pile, ace) * kept + worth(added, ace)) / 120
    features.discard_diamonds = (count(pile & DIAMONDS) * kept + count(added & DIAMONDS)) / 5
    features.table_size = count(table) / 5
    features.table_worth = worth(table, ace) / 30
    features.table_diamonds = count(table & DIAMONDS) / 2


def _clamp(number: float, low: float, high: float) -> float:
    return low if number < low else high if number > high else number
