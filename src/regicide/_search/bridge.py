"""From the library's values to the kernel's structs, and back.

The library's values are valid by construction, so the structs made from them need no more checks.
"""

import json
import pkgutil
from functools import cache, lru_cache
from typing import Any, get_args

import regicide as rg
from regicide._core.enemy import enemy_of
from regicide._core.piles import tavern_order
from regicide._core.rules import LIMITS
from regicide._kernel.ai.features import NAMES
from regicide._kernel.ai.guess import SPECTATOR
from regicide._kernel.ai.network import Network, build_network
from regicide._kernel.bits import count
from regicide._kernel.jit.interpreted import INTERPRETED, Backend
from regicide._kernel.rules import moves
from regicide._kernel.rules.cards import ROYALS
from regicide._kernel.rules.position import Position, Rules, Seed
from regicide._kernel.rules.setup import stack_castle, unpack_view
from regicide._kernel.rules.shuffle import Shuffle, shuffle

# The kernel numbers these in the same order as the library lists them.
_PHASES = {phase: number for number, phase in enumerate(rg.Phase)}
_OUTCOMES = {outcome: number for number, outcome in enumerate([None, *rg.Outcome])}
_KINDS = {kind: number for number, kind in enumerate(get_args(rg.Action))}


def load_rules(rules: rg.Rules) -> Rules:
    """The numbers and switches, with each royal as the set-up hooks make it.

    This raises `TypeError` if the library has a rule that the kernel lacks.
    """
    enemies = [enemy_of(card, rules) for card in rg.CardSet.from_mask(ROYALS)]
    values: dict[str, Any] = {name: getattr(rules, name) for name in LIMITS}
    values |= {
        "hand_limits": list(rules.hand_limits),
        "jesters": list(rules.jesters),
        "castle": rules._hooks.castle(),
        "enemy_health": [enemy.max_health for enemy in enemies],
        "enemy_attack": [enemy.base_attack for enemy in enemies],
    }
    return Rules(**values)


@lru_cache(maxsize=64)
def rules_for(rules: rg.Rules, backend: Backend = INTERPRETED) -> Rules:
    """The rules as one of the backend's structs. All callers share it, so none may change it."""
    return backend.struct(load_rules(rules))


def can_deal(rules: rg.Rules) -> bool:
    """Whether the kernel's `deal` fits. If not, deal in the core and use `load_state`."""
    hooks = rules._hooks
    return not (hooks.in_play or hooks.users["tavern"] or hooks.users["accepts_deal"])


def load_seed(text: str) -> Seed:
    """`text` is a seed as a state keeps it: in NFC form, and of at most 1,000 characters."""
    seed, encoded = Seed(), text.encode()
    seed.length = len(encoded)
    seed.text[: seed.length] = encoded
    return seed


def load_state(state: rg.State) -> tuple[Position, Seed]:
    """The position and its seed, which go on to deal the same cards as the state would.

    A state with no seed gets the cards of the empty seed. The kernel ignores hooks in play.
    """
    loaded, seed, order = load_view(rg.observe(state, None)), load_seed(state.seed or ""), Shuffle()
    loaded.hands[: state.players] = map(int, state.hands)
    loaded.heals, loaded.is_guess = state._heals, False
    cards = [1 << index for index in reversed(tavern_order(state))]
    loaded.tavern, loaded.tavern_order[: len(cards)] = sum(cards), cards
    shuffle(loaded, seed, loaded.castle, 0, order)
    stack_castle(loaded, order, count(loaded.castle))
    return loaded, seed


def load_view(view: rg.View) -> Position:
    """A position that has the view's hand and card counts, with stand-ins for the hidden cards."""
    loaded = Position()
    unpack_view(rules_for(view.rules), pack_view(view), loaded)
    return loaded


def pack_view(view: rg.View) -> list[int]:
    """The numbers that `unpack_view` reads. They reach compiled code sooner than a struct does."""
    enemy, pools = view.enemy, view._pools
    yielded = sum([flag << seat for seat, flag in enumerate(view.yielded)])
    numbers = [view.players, view.turn, yielded]
    numbers += _PHASES[view.phase], _OUTCOMES[view.outcome], view.flips_left
    numbers += sum(view._table), view._discard, view._castle
    if enemy:
        numbers += enemy.card._bit, enemy.health, enemy.spades, enemy.immune, enemy.base_attack
    else:
        numbers += [0] * 5
    numbers += SPECTATOR if view.seat is None else view.seat, view._hand
    numbers += view.tavern_size, len(pools)
    for pool, in_hands, _ in pools:
        numbers += pool, *in_hands
    return numbers


def to_move(action: rg.Action) -> int:
    """The kernel's number for a legal action that is not an offer."""
    seat = action.next_seat if type(action) is rg.PlayJester else 0
    return _KINDS[type(action)] << 56 | action._mask << 2 | seat  # `pack_move`, without the call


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
def network_for(players: int, backend: Backend = INTERPRETED) -> Network:
    """The expert's network for this many players, as one of the backend's structs."""
    if backend.compiled:
        return backend.struct(network_for(players, INTERPRETED))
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
