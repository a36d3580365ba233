"""Checks that a state or a view is sound, when it was described and not reached by play.

A description comes from `position`, from saved data, or from `attrs.evolve`.
"""

from types import UnionType
from typing import Any, get_args, get_origin

import attrs

from regicide._checks import MAX_HAND, MAX_PLAYERS, check_int, check_range, check_type, seed_text
from regicide._core.board import DISCARD, OVER, PLAY, Outcome, checked_memory, checked_pile_name
from regicide._core.cards import ALL_CARDS, ROYALS, Card, cards_of, lowest_card, set_of
from regicide._core.chance import any_cards
from regicide._core.drafts import replace
from regicide._core.enemy import Enemy, adjusted, enemy_of, with_owed
from regicide._core.hidden import best_case
from regicide._core.rules import Rules, flips_for
from regicide._core.state import State
from regicide._core.variant_runner import runner_for
from regicide._core.view import View
from regicide._errors import InvalidSetup
from regicide._languages.messages import seat_label

# Far above any real shield, and low enough that the JSON format still holds it after more Spades.
MAX_SPADES = 10**15


def checked_enemy(card: Card, rules: Rules, damage: int, spades: int, immune: bool) -> Enemy:
    if not card._bit & ROYALS:
        raise InvalidSetup(f"the enemy must be a Jack, Queen or King, not {card}")
    health = enemy_of(card, rules).max_health
    damage = check_range(f"damage to {card}, whose health is {health},", damage, 0, health - 1)
    if (spades := check_int("spades", spades)) < 0:
        raise InvalidSetup("spades must not be negative")
    return enemy_of(card, rules, damage, spades, check_type("immune", immune, bool))


def with_attack(enemy: Enemy, rules: Rules, base_attack: int, attack: int) -> Enemy:
    """A described enemy with the attack that variants gave it. Without them, it stays as it is."""
    if not rules._hooks.in_play:
        return enemy
    base_attack = check_range("base_attack", base_attack, 0, MAX_SPADES)
    enemy = adjusted(enemy, 0, base_attack - enemy.base_attack)
    if attack != enemy.attack and (rules._hooks.users["owed"] or rules._hooks.offers):
        enemy = with_owed(enemy, check_range("attack", attack, 0, MAX_SPADES))
    return enemy


def checked_state(state: State) -> State:
    """Refuse a described state that breaks a limit, and finish one that is already lost."""
    check_seats(state)
    names = [checked_pile_name(name) for name, pile in state._aside if pile]
    if len(set(names)) != len(state._aside) or names != sorted(names):
        raise InvalidSetup("aside: each pile must have cards, and a name of its own")
    gaps = [gap for gap in sorted(set(state._gaps), reverse=True) if 0 < gap <= state._heals]
    if state._gaps != tuple(gaps) or (gaps and not state.rules._hooks.in_play):
        raise InvalidSetup("gaps: they must be numbers of the Tavern's layers, highest first")
    if state.enemy is None:
        return state
    for card in cards_of(state._castle):
        if not card._bit & ROYALS:
            raise InvalidSetup(f"the Castle holds only Jacks, Queens and Kings, not {card}")
    if others := set_of((state._castle | state.enemy.card._bit) & ~state.rules._hooks.castle()):
        raise InvalidSetup(f"the variants of this game leave {others} out of the Castle")
    if state.enemy._owed_change and state.phase is not DISCARD:
        raise InvalidSetup("the attack can differ from the usual amount only while it is owed")
    if state._castle and (lowest := lowest_card(state._castle)).rank < state.enemy.card.rank:
        raise InvalidSetup(f"{lowest} cannot be in the Castle: it comes before {state.enemy.card}")
    if state.phase is DISCARD and not state.enemy.attack:
        raise InvalidSetup("there is no discard phase when the enemy's attack is 0")
    return finish_if_lost(state)


def finish_if_lost(state: State) -> State:
    runner = runner_for(state, any_cards, None)
    runner.end_if_lost()
    return runner.freeze()


def check_seats(state: State) -> None:
    players = check_range("the number of hands", len(state._hands), 1, MAX_PLAYERS)
    check_range("turn", state.turn, 0, players - 1)
    check_range("flips_left", state.flips_left, 0, flips_for(players, state.rules))
    if len(state.yielded) != players:
        raise InvalidSetup(f"yielded takes one bool a seat: {players}, not {len(state.yielded)}")
    for flag in state.yielded:
        check_type("each of yielded", flag, bool)
    limit = MAX_HAND if state.rules._hooks.need_views else state.rules.hand_limits[players - 1]
    for seat, size in enumerate(state.hand_sizes):
        if size > limit:
            raise InvalidSetup(f"{seat_label(seat)} holds {size} cards, and the limit is {limit}")


def check_pools(state: State) -> None:
    tavern = sum(state._tavern)
    layers = [layer for pool in state._pools if (layer := pool & tavern)]
    if sum(state._pools) != tavern | sum(state._hands) or sorted(layers) != sorted(state._tavern):
        raise InvalidSetup("pools: they must hold the hands, and one layer of the Tavern each")


def check_counts(view: View) -> None:
    """Refuse a view whose pools cannot be dealt to the seats as it says."""
    players = check_range("players", view.players, 1, MAX_PLAYERS)
    check_range("turn", view.turn, 0, players - 1)
    if view.seat is not None:
        check_range("seat", view.seat, 0, players - 1)
    if view._hand & ~sum(pool for pool, _, _ in view._pools):
        raise InvalidSetup("hand: each of its cards must be in a pool")
    for index, (pool, in_hands, in_tavern) in enumerate(view._pools):
        counts = (*in_hands, in_tavern)
        adds_up = len(in_hands) == players and min(counts) >= 0 and sum(counts) == pool.bit_count()
        own = in_hands[view.seat] if adds_up and view.seat is not None else 0
        if not (pool and adds_up and own == (pool & view._hand).bit_count()):
            raise InvalidSetup(f"pools[{index}]: its counts do not fit its cards and the hand")


def check_evolved(board: State | View) -> None:
    """The constructors call this. The library itself does not use them, but `attrs.evolve` does."""
    advice = f"attrs.evolve cannot make this {type(board).__name__}, so use position"
    for field in attrs.fields(type(board)):
        if not _has_type(getattr(board, field.name), field.type):
            raise TypeError(f"{advice}: {field.alias} cannot be given such a value")
    try:
        if isinstance(board, State):
            _check_state(board, is_hand_known=True)
        else:
            check_counts(board)
            _check_state(state := best_case(board), is_hand_known=board.seat == board.turn)
            if state._view_of(board.seat) != board:
                raise InvalidSetup("its hand sizes do not fit its pools")
    except InvalidSetup as error:
        raise InvalidSetup(f"{advice}: {error}") from None


def _has_type(value: Any, kind: Any) -> bool:
    parts = get_args(kind)
    if isinstance(kind, UnionType):
        return any(_has_type(value, part) for part in parts)
    if get_origin(kind) is not tuple:
        return type(value) is kind
    if type(value) is tuple and parts[-1] is ...:
        parts = parts[:1] * len(value)
    return type(value) is tuple and len(value) == len(parts) and all(map(_has_type, value, parts))


def _check_state(state: State, is_hand_known: bool) -> None:
    enemy, rules = state.enemy, state.rules
    piles = [*state._hands, *state._tavern, *state._table, state._castle, state._discard]
    piles += [enemy.card._bit if enemy else 0, *[pile for _, pile in state._aside]]
    is_doubled = sum(map(int.bit_count, piles)) != sum(piles).bit_count()
    if is_doubled or any(pile & ~ALL_CARDS for pile in piles):
        raise InvalidSetup("each card must be in one place")
    check_pools(state)
    checked_memory(state.memory)
    for count in (state._heals, state._redeals, state._random_discards, state._rolls):
        check_range("a count of shuffles", count, 0)
    if state.seed is not None and state.seed != seed_text(state.seed):
        raise InvalidSetup("a seed must be in Unicode form NFC")

    if enemy is None:
        checked_state(state)
        fits = (state.phase, state.outcome, state._castle) == (OVER, Outcome.WON, 0)
    else:
        usual = checked_enemy(enemy.card, rules, enemy.damage, enemy.spades, enemy.immune)
        if enemy != with_attack(usual, rules, enemy.base_attack, enemy.attack):
            raise InvalidSetup("the enemy's numbers are not those of the rules")
        is_owing = state.phase is DISCARD or state.outcome is Outcome.OVERWHELMED
        finished = checked_state(replace(state, phase=DISCARD if is_owing else PLAY, outcome=None))
        if is_hand_known:
            fits = finished == state
        else:
            fits = (state.phase is OVER) == state.is_over and state.outcome is not Outcome.WON
    if not fits:
        raise InvalidSetup("its phase and its outcome do not fit the rest")
