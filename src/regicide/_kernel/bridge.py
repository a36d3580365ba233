"""From the library's values to the kernel's structs, and back. Nothing here is compiled.

The library's values are valid by construction, so the structs made from them need no more checks.
"""

import json
import pkgutil
from functools import cache, lru_cache
from typing import Any

import attrs

import regicide as rg
from regicide._core.enemy import enemy_of
from regicide._core.piles import tavern_order
from regicide._core.rules import LIMITS
from regicide._kernel.ai.features import NAMES
from regicide._kernel.ai.network import Network, build_network
from regicide._kernel.bits import count, lowest
from regicide._kernel.rules import moves, position
from regicide._kernel.rules.cards import ROYALS
from regicide._kernel.rules.piles import add_pool
from regicide._kernel.rules.position import Position, Rules, Seed
from regicide._kernel.rules.setup import stack_castle
from regicide._kernel.rules.shuffle import Shuffle, shuffle

_PHASES = {
    rg.Phase.PLAY: position.PLAYING,
    rg.Phase.DISCARD: position.PAYING,
    rg.Phase.OVER: position.OVER,
}
_OUTCOMES = {
    None: position.UNDECIDED,
    rg.Outcome.WON: position.WON,
    rg.Outcome.OVERWHELMED: position.OVERWHELMED,
    rg.Outcome.STUCK: position.STUCK,
}
_KINDS = {
    rg.Play: moves.PLAY,
    rg.PlayJester: moves.JESTER,
    rg.Yield: moves.YIELD,
    rg.Discard: moves.DISCARD,
    rg.FlipJester: moves.FLIP,
}
_ARRAYS = [name for name, value in attrs.asdict(Rules()).items() if isinstance(value, list)]


def load_rules(rules: rg.Rules) -> Rules:
    """The numbers and switches, with each royal as the set-up hooks make it.

    This raises `TypeError` if the library has a rule that the kernel lacks.
    """
    values = _rule_values(rules).copy()
    for name in _ARRAYS:
        values[name] = [*values[name]]
    return Rules(**values)


@lru_cache(maxsize=64)
def _rule_values(rules: rg.Rules) -> dict[str, Any]:
    enemies = [enemy_of(card, rules) for card in rg.CardSet.from_mask(ROYALS)]
    return {name: getattr(rules, name) for name in LIMITS} | {
        "castle": rules._hooks.castle(),
        "enemy_health": [enemy.max_health for enemy in enemies],
        "enemy_attack": [enemy.base_attack for enemy in enemies],
    }


def can_deal(rules: rg.Rules) -> bool:
    """Whether the kernel's `deal` fits. If not, deal in the core and use `load_state`."""
    hooks = rules._hooks
    return not (hooks.in_play or hooks.users["tavern"] or hooks.users["accepts_deal"])


def load_seed(text: str) -> Seed:
    """`text` is a seed as a state keeps it: in NFC form, and of at most 1,000 characters."""
    seed, encoded = Seed(), text.encode()
    if len(encoded) > len(seed.text):
        raise ValueError("the seed is too long for the kernel")
    seed.length = len(encoded)
    seed.text[: seed.length] = encoded
    return seed


def load_state(state: rg.State) -> tuple[Position, Seed]:
    """The position and its seed, which go on to deal the same cards as the state would.

    A state with no seed gets the cards of the empty seed. The kernel ignores hooks in play.
    """
    loaded, seed, order = _load_board(state), load_seed(state.seed or ""), Shuffle()
    loaded.hands[: state.players] = map(int, state.hands)
    loaded.heals = state._heals
    for pool in state.pools:
        add_pool(loaded, int(pool.cards))
    cards = [1 << index for index in reversed(tavern_order(state))]
    loaded.tavern, loaded.tavern_order[: len(cards)] = sum(cards), cards
    shuffle(loaded, seed, loaded.castle, 0, order)
    stack_castle(loaded, order, count(loaded.castle))
    return loaded, seed


def load_view(view: rg.View) -> Position:
    """A position that has the view's hand and card counts, with stand-ins for the hidden cards.

    The expert can decide in it. To play on from it, make a `guess` first.
    """
    loaded, own = _load_board(view), int(view.hand)
    loaded.is_guess = True
    if view.seat is not None:
        loaded.hands[view.seat] = own
    top_first: list[int] = []
    for pool in view.pools:
        add_pool(loaded, int(pool.cards))
        unseen = _single_cards(int(pool.cards) & ~own)
        for seat, held in enumerate(pool.in_hands):
            if held and seat != view.seat:
                loaded.hands[seat] |= sum(unseen[:held])
                del unseen[:held]
        top_first += unseen
    loaded.tavern = sum(top_first)
    loaded.tavern_order[: len(top_first)] = reversed(top_first)
    loaded.castle_order[: count(loaded.castle)] = reversed(_single_cards(loaded.castle))
    return loaded


def _load_board(board: rg.State | rg.View) -> Position:
    loaded = Position(
        rules=load_rules(board.rules),
        players=board.players,
        turn=board.turn,
        phase=_PHASES[board.phase],
        outcome=_OUTCOMES[board.outcome],
        yielded=sum([flag << seat for seat, flag in enumerate(board.yielded)]),
        flips_left=board.flips_left,
        table=sum(map(int, board.table)),
        discard=int(board.discard),
        castle=int(board.castle),
    )
    if enemy := board.enemy:
        loaded.enemy = int(rg.CardSet(enemy.card))
        loaded.health, loaded.spades, loaded.immune = enemy.health, enemy.spades, enemy.immune
    return loaded


def _single_cards(mask: int) -> list[int]:
    cards = []
    while mask:
        cards.append(lowest(mask))
        mask &= mask - 1
    return cards


def to_move(action: rg.Action) -> int:
    """The kernel's number for a legal action."""
    seat = action.next_seat if isinstance(action, rg.PlayJester) else 0
    return moves.pack_move(_KINDS[type(action)], int(action.cards), seat)


def to_action(move: int) -> rg.Action:
    move = int(move)  # it may come from an array
    kind, cards = moves.kind_of(move), rg.CardSet.from_mask(moves.cards_in_move(move))
    if kind == moves.PLAY:
        return rg.Play(cards)
    if kind == moves.DISCARD:
        return rg.Discard(cards)
    if kind == moves.JESTER:
        return rg.PlayJester(min(cards), moves.seat_of(move))
    return rg.Yield() if kind == moves.YIELD else rg.FlipJester()


@cache
def network_for(players: int) -> Network:
    """The expert's network for this many players."""
    # `importlib.resources` would import more on first use, and a fork at that moment would hang.
    content = pkgutil.get_data("regicide._kernel.ai", f"weights/{players}.json")
    assert content
    return read_network(content.decode())


def read_network(text: str) -> Network:
    """The network in a file that `tools/train_bot.py` wrote."""
    weights = json.loads(text)
    if tuple(weights["features"]) != NAMES:
        raise RuntimeError("these weights were trained on other features: run tools/train_bot.py")
    return build_network(**weights["layers"])
