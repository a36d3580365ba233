"""Which actions are legal, and why the others are not.

This module sees only the board and the hand of the seat to act. So it works on a view as well as
on a state, and it cannot leak a hidden card.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import get_args

from regicide._checks import wrong_type
from regicide._core.actions import (
    Action,
    Discard,
    FlipJester,
    Play,
    PlayJester,
    Use,
    Yield,
    discards_of,
)
from regicide._core.board import DISCARD, OVER, PLAY, Board
from regicide._core.cards import (
    ACES,
    BITS,
    DECK,
    JESTERS,
    OF_RANK,
    ROYALS,
    cards_of,
    indexes_of,
    lowest_card,
    set_of,
)
from regicide._core.refusals import Reason
from regicide._core.rules import RULEBOOK, VALUES, Rules, worth
from regicide._core.view import View

_ACTION_TYPES = frozenset(get_args(Action))
_YIELD, _FLIP = Yield(), FlipJester()


def list_actions(board: Board) -> tuple[Action, ...]:
    """The legal actions in the promised order: sets of cards are sorted by their masks."""
    actions, hooks = plain_actions(board), board.rules._hooks
    if actions and hooks.can_forbid_every_action:
        board = board._acting_view()  # made once, for all the variants
    if hooks.offers:
        actions += offers_to(board)
    if hooks.forbids and actions:
        actions = hooks.allowed(board, actions)
    return tuple(actions)


def can_act(view: View) -> bool:
    """Whether the seat to act has a legal action. It asks the variants as little as it can."""
    return any_allowed(view, plain_actions(view)) or any_allowed(view, offers_to(view))


def any_allowed(view: View, actions: Sequence[Action]) -> bool:
    return any(not view.rules._hooks.forbidder(view, action) for action in actions)


def offers_to(board: Board) -> list[Use]:
    """What the variants offer, in order. They may yet forbid some of it."""
    if not board.rules._hooks.offers or board._acting_hand() is None or board.phase is OVER:
        return []
    uses = board.rules._hooks.offered(board._acting_view())
    return sorted(uses, key=lambda use: (use.name, use._mask, -1 if use.seat is None else use.seat))


def first_reason(board: Board, action: Action) -> Reason | None:
    """The first `Reason` that applies."""
    reason = _check_plain(board, action)
    hooks = board.rules._hooks
    if hooks.forbids and not reason and hooks.forbidder(board, action):
        return Reason.FORBIDDEN
    return reason


def plain_actions(board: Board) -> list[Action]:
    """The actions of the standard game that are legal unless a variant forbids them."""
    hand = board._acting_hand()
    if hand is None or board.phase is OVER:
        return []
    if board.phase is PLAY:
        actions = _plays(hand, board.rules)
        if hand & JESTERS:
            seats = range(board.players)
            actions += [PlayJester(card, s) for card in cards_of(hand & JESTERS) for s in seats]
        if may_yield(board.rules, board.yielded, board.turn):
            actions.append(_YIELD)
    else:
        actions = discards_of(_payments(hand, _owed(board), board.rules))
    if board.flips_left:
        actions.append(_FLIP)
    return actions


def _check_plain(board: Board, action: Action) -> Reason | None:
    if (kind := type(action)) not in _ACTION_TYPES:
        hint = " (parse_action reads text)" if isinstance(action, str) else ""
        kinds = "a Play, PlayJester, Yield, Discard, FlipJester or Use"
        raise wrong_type("action", kinds + hint, action)
    if board.phase is OVER:
        return Reason.GAME_OVER
    hand = board._acting_hand()
    if hand is None:
        return Reason.NOT_YOUR_TURN
    if kind is Use:
        offered = board.rules._hooks.offered(board._acting_view())
        return None if action in offered else Reason.NOT_OFFERED
    if kind is FlipJester:
        return None if board.flips_left else Reason.NO_FLIPS_LEFT
    if (kind is Discard) != (board.phase is DISCARD):
        return Reason.WRONG_PHASE
    if kind is Yield:
        return None if may_yield(board.rules, board.yielded, board.turn) else Reason.YIELD_BARRED

    cards = action._mask
    if not cards:
        return Reason.NO_CARDS
    if cards & ~hand:
        return Reason.NOT_IN_HAND
    if kind is Play:
        return _check_play(cards, board.rules.combo_limit, board.rules.companion_limit)
    if not isinstance(action, PlayJester):
        return _check_payment(cards, _owed(board), board.rules)
    if not cards & JESTERS:
        return Reason.NOT_A_JESTER
    return None if 0 <= action.next_seat < board.players else Reason.NO_SUCH_SEAT


def may_yield(rules: Rules, yielded: tuple[bool, ...], seat: int) -> bool:
    """A player cannot yield if every other player has just yielded. A solo player never can."""
    if rules.no_yield:
        return False
    return rules.free_yield or yielded.count(True) - yielded[seat] < len(yielded) - 1


def _check_play(cards: int, combo_limit: int, companion_limit: int) -> Reason | None:
    count = cards.bit_count()
    if cards & JESTERS:
        return Reason.JESTER_ALONE
    if count == 1:
        return None
    if cards & ACES:
        if count > 2:
            return Reason.COMPANION_PAIRS_ONLY
        joined = DECK[cards.bit_length() - 1]
        return None if joined.rank <= companion_limit else Reason.COMPANION_TOO_HIGH
    if cards & ~OF_RANK[lowest_card(cards).rank]:
        return Reason.MIXED_RANKS
    # Only an Ace's value depends on the rules, and no Ace comes this far.
    if cards & ROYALS or worth(cards, RULEBOOK) > combo_limit:
        return Reason.COMBO_TOO_HIGH
    return None


def _check_payment(cards: int, owed: int, rules: Rules) -> Reason | None:
    total = worth(cards, rules)
    if total < owed:
        return Reason.PAYS_TOO_LITTLE
    # Without the Jesters, the last card in card order is worth the most.
    highest = VALUES[rules.companion_value][(cards & ~JESTERS).bit_length() - 1]
    if total - highest >= owed and not rules.overpay:
        return Reason.PAYS_TOO_MUCH
    return None


def _plays(hand: int, rules: Rules) -> list[Action]:
    table = _play_table(rules.combo_limit, rules.companion_limit)
    plays: list[Action] = []
    for index in indexes_of(hand):
        partners, by_partners_held = table[index]
        plays += by_partners_held[hand & partners]
    return plays


@lru_cache(maxsize=64)
def _play_table(combo_limit: int, companion_limit: int) -> list[tuple[int, dict[int, list[Play]]]]:
    """For each card, the plays in which it is the highest card.

    An entry has the lower cards that might join that card, and a dict. The dict gives the plays
    for each set of those cards that a hand may hold.
    """
    table = []
    for card in DECK:
        partners = (ACES | OF_RANK[card.rank]) & (card._bit - 1)
        groups = _submasks(partners)
        plays = [
            (group, _play_of(group | card._bit))
            for group in groups
            if _check_play(group | card._bit, combo_limit, companion_limit) is None
        ]
        by_held = {held: [play for group, play in plays if not group & ~held] for held in groups}
        table.append((partners, by_held))
    return table


@cache  # all tables share one object for each play, so a dict of actions finds it quickly
def _play_of(cards: int) -> Play:
    return Play(set_of(cards))


def _submasks(mask: int) -> list[int]:
    """Every subset of a mask, ascending."""
    subsets = [0]
    for card in cards_of(mask):
        subsets += [subset | card._bit for subset in subsets]
    return subsets


def _payments(hand: int, owed: int, rules: Rules) -> list[int]:
    """What `_check_payment` accepts, ascending, without trying every subset.

    Sets grow from the cheapest card up, so the card that first covers the attack is the highest.
    """
    values, overpay = VALUES[rules.companion_value], rules.overpay
    payments = []
    growing = [(0, owed)]
    for index in indexes_of(hand & ~JESTERS):
        bit, value = BITS[index], values[index]
        for cards, missing in growing.copy():
            if value < missing:
                growing.append((cards | bit, missing - value))
            else:
                payments.append(cards | bit)
                if overpay:
                    growing.append((cards | bit, 0))
    if hand & JESTERS:  # worth 0, so they may join any payment
        return [cards | jesters for jesters in _submasks(hand & JESTERS) for cards in payments]
    return payments


def _owed(board: Board) -> int:
    return board.enemy.attack if board.enemy else 0
