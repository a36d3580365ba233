"""Working out the features of the rules, and of a move. `hand_features` has those of the hands.

A number that house rules could make very large is capped.
"""

from regicide._kernel.ai.card_counts import CardCounts, strength_of
from regicide._kernel.ai.features import SUITS, Features, clamp
from regicide._kernel.ai.hand_features import fill_hands
from regicide._kernel.bits import count, lowest
from regicide._kernel.rules.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK,
    JESTERS,
    SPADES,
    of_rank,
    rank_of,
    worth,
)
from regicide._kernel.rules.effect import Effect
from regicide._kernel.rules.moves import DISCARD, may_yield
from regicide._kernel.rules.position import Position, cards_in_hands, full_health, hand_limit
from regicide._kernel.rules.turn import yielded_after

_SOON = 6


def fill_rules(position: Position, features: Features) -> None:
    """Fill in the features that all the moves of one decision share."""
    rules, royals = position.rules, position.castle | position.enemy
    health, attack = strength_of(position, royals)
    # In the rulebook, an enemy's attack is its value as a card, and its health is twice that.
    usual = worth(royals, 0)
    cards = cards_in_hands(position) | position.tavern | position.table | position.discard
    features.partners = (position.players - 1) / 2
    features.is_solo = position.players == 1
    features.extra_cards = clamp(hand_limit(position) + position.players - 9.0, -4.0, 4.0) / 2
    features.extra_health = clamp((health - 2 * usual) / count(royals), -20.0, 30.0) / 10
    features.extra_attack = clamp((attack - usual) / count(royals), -10.0, 15.0) / 5
    features.extra_combos = clamp(rules.combo_limit - 10.0, -7.0, 14.0) / 7
    features.fewer_ace_pairs = 1 - rules.companion_limit / 13
    features.ace_is_worthless = rules.companion_value == 0
    features.jesters = count(cards & JESTERS) / 2
    features.draw_one_each = rules.draw_one_each
    features.free_yield = rules.free_yield
    features.no_yield = rules.no_yield


def fill_features(
    position: Position, counts: CardCounts, effect: Effect, features: Features
) -> None:
    """Fill in the features of the move that has this effect. The move must not win the game."""
    if effect.health > 0:
        enemy, health, attack = position.enemy, effect.health, effect.attack
    else:  # the next enemy's rank is known, and its suit is not
        enemy, health = lowest(position.castle), max(counts.next_health - effect.next_damage, 1)
        attack = max(counts.next_attack + effect.next_extra_attack, 0)
    _progress(position, counts, effect, features)
    _enemy(position, effect, rank_of(enemy), health, attack, features)
    fill_hands(position, counts, effect, health, attack, features)
    _next_turn(position, effect, features)
    _tavern(position, counts, effect, features)
    _open_piles(position, effect, features)


def _progress(position: Position, counts: CardCounts, effect: Effect, features: Features) -> None:
    defeats = effect.health <= 0
    enemies = count(position.castle) - defeats
    health = counts.castle_health - defeats * counts.next_health
    attack = counts.castle_attack - defeats * counts.next_attack
    following = counts.later_attack if defeats else counts.next_attack
    features.flips = effect.flips_left / 2 if effect.flips_left < 5 else 2.5
    features.has_flip = effect.flips_left > 0
    features.enemies_to_come = enemies / 6
    features.health_to_come = health / 200 if health < 700 else 3.5
    features.attack_to_come = attack / 100 if attack < 350 else 3.5
    features.following_attack = following / 10 if following < 30 else 3.0
    features.is_last_enemy = enemies == 0
    features.defeats = defeats


def _enemy(
    position: Position, effect: Effect, rank: int, health: int, attack: int, features: Features
) -> None:
    stands, coming = effect.health > 0, position.castle & of_rank(rank)
    held_back = effect.held_back if stands else 0
    features.enemies_of_rank = (count(coming) - (not stands)) / 3
    features.is_queen = rank == JACK + 1
    features.is_king = rank == JACK + 2
    features.health = health / 20 if health < 70 else 3.5
    features.health_share = health / full_health(position, position.enemy) if stands else 1.0
    features.is_nearly_dead = health <= 10
    features.attack = attack / 10 if attack < 30 else 3.0
    features.is_harmless = attack == 0
    features.held_back = held_back / 10 if held_back < 20 else 2.0
    for suit in range(SUITS):
        is_coming = coming & CLUBS << suit != 0
        features.enemy_to_come[suit] = is_coming
        if stands:
            features.immunity[suit] = effect.blocked & CLUBS << suit != 0
        else:
            features.immunity[suit] = is_coming / count(coming)


def _next_turn(position: Position, effect: Effect, features: Features) -> None:
    wait = position.turn - effect.next_turn
    yielded = yielded_after(position, effect.kind)
    features.owed = effect.owed / 10 if effect.owed < 30 else 3.0
    features.owes = effect.owed > 0
    features.goes_next = wait == 0
    features.turns_to_wait = (wait if wait >= 0 else wait + position.players) / 2
    features.next_cannot_yield = not may_yield(position, yielded, effect.next_turn)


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
