"""Share codes: a whole game or position, short enough for a chat message or a URL.

A code holds the rules, the seed and the start. Then each move is stored as its place in
`legal_actions`, and each answer of a dealer as its place among the candidates. From R2 on, the
rules are compressed JSON, and the code ends with the checksum of the game's states.

Released codes depend on every constant here, and on the order and the size of every choice.
"""

import json
import re
import zlib
from contextlib import suppress
from typing import Any, cast

from regicide._checks import seed_text
from regicide._core.board import Outcome, Phase, checked_memory
from regicide._core.cards import DECK, ROYALS, Card, CardSet
from regicide._core.chance import CardRequest, NeedCard
from regicide._core.engine import apply, legal_actions
from regicide._core.game import Game, Move, apply_and_record, game_of
from regicide._core.rules import RULEBOOK, SIMPLIFIED, Rules
from regicide._core.setup import new_game
from regicide._core.soundness import checked_enemy, checked_state, with_attack
from regicide._core.state import State, make_state
from regicide._errors import FormatError, InvalidSetup, translatable
from regicide._storage.checksums import game_checksum
from regicide._storage.convert import structure
from regicide._storage.digits import Reader, Writer
from regicide._storage.json_text import MAX_BYTES, check_count, check_size, parse_json
from regicide._storage.records import format_of_game
from regicide._storage.restore import read_data, restore_state, state_record, write_data
from regicide._storage.strict import write_cards

_CHECKSUMS = 2**32
_VERSION_OF_FORMAT = {1: 1, 2: 1, 3: 2, 4: 3}
_NO_SEED, _HEX_SEED, _TEXT_SEED = _SEED_KINDS = range(3)
_MAX_SEED_BYTES = 4000
_ENEMIES: tuple[Card | None, ...] = (None, *CardSet.from_mask(ROYALS))
_PRESETS = (RULEBOOK, SIMPLIFIED)
# Each field of `Rules` in an R1 code, and how many values one of its numbers can have.
R1_SIZES = {
    "hand_limits": 11,
    "jesters": 3,
    "solo_flips": 10,
    "enemy_health": 1000,
    "enemy_attack": 1000,
    "combo_limit": 41,
    "companion_value": 2,
    "draw_one_each": 2,
    "free_yield": 2,
    "overpay": 2,
    "no_yield": 2,
    "companion_limit": 14,
}
# The compressor starts out knowing this text, so the ready-made variants take little room.
_COMMON_TEXT = (
    b'{"hand_limits":[8,7,6,5],"jesters":[0,0,1,2],"solo_flips":2,"enemy_health":[20,30,40],'
    b'"enemy_attack":[10,15,20],"combo_limit":10,"companion_value":0,"draw_one_each":true,'
    b'"free_yield":true,"overpay":true,"no_yield":true,"companion_limit":13,'
    b'{"variants":[{"name":"mulligan"},{"name":"castle","cards":["clubs","diamonds","hearts",'
    b'"spades"]},{"name":"stronger","enemies":["KS"],"health":0,"attack":0},{"name":"trait",'
    b'"enemies":["JC","JD","JH","JS","QC","QD","QH","QS","KC","KD","KH","KS"],"armor":0,'
    b'"regenerate":0,"rage":0,"mill":0,"discard":0,"immune":null,"no_combos":false}]}'
)
_BARE = -zlib.MAX_WBITS  # no header and no checksum: the code has its own


def write_code(game: Game) -> str:
    def dealer(request: CardRequest) -> Card:
        """It gives the game's cards again, and writes each one down."""
        card = next(dealt)
        out.choice(tuple(request.cards).index(card), len(request.cards))
        return card

    dealt = (card for move in game.moves for card in move.dealt or ())
    check_count("moves", len(game.moves))
    out = Writer(_VERSION_OF_FORMAT[format_of_game(game)])
    _write_start(out, game.start)
    out.number(len(game.moves))
    out.flag(seeded := game.seeded)
    for state, move in zip(game._states, game.moves, strict=False):
        legal = legal_actions(state)
        out.choice(legal.index(move.action), len(legal))
        if not seeded:
            out.flag(move.dealt is not None)
        if move.dealt is not None:
            apply(state, move.action, dealer=dealer)
    if out.version > 1:
        out.choice(game_checksum(game._states), _CHECKSUMS)
    return out.text()


def read_code(text: str) -> Game:
    source, rules = Reader(text), RULEBOOK
    try:
        rules = _read_rules(source)
        return _read_game(source, rules)
    except (FormatError, InvalidSetup, NeedCard) as error:
        # The characters are right, but no game has this code.
        if rules.variants:
            raise translatable(FormatError, "stored.changed_variant") from error
        if isinstance(error, FormatError):
            raise
        raise translatable(FormatError, "code.damaged") from None


def _read_game(source: Reader, rules: Rules) -> Game:
    def dealer(request: CardRequest) -> Card:
        return tuple(request.cards)[source.choice(len(request.cards))]

    states = [_read_start(source, rules)]
    moves: list[Move] = []
    count, seeded = source.number(), source.flag()
    check_count("moves", count)
    for _ in range(count):
        legal = legal_actions(states[-1])
        action = legal[source.choice(len(legal))]
        state, move = apply_and_record(
            states[-1], action, dealer if not seeded and source.flag() else None
        )
        states.append(state)
        moves.append(move)
    if source.version > 1 and source.choice(_CHECKSUMS) != game_checksum(states):
        raise translatable(FormatError, "code.damaged")
    source.finish()
    return game_of(states, moves)


def _write_start(out: Writer, state: State) -> None:
    _write_rules(out, state.rules)
    _write_seed(out, state.seed)
    out.choice(state.players - 1, 4)
    out.choice(state.turn, state.players)
    out.flag(is_new := _is_new(state))
    if not is_new:
        _write_position(out, state)


def _read_start(source: Reader, rules: Rules) -> State:
    seed = _read_seed(source)
    players = source.choice(4) + 1
    turn = source.choice(players)
    if not source.flag():
        state = _read_position(source, rules, seed, players, turn)
        # Anyone can make a code with a right checksum, so it gets all the checks of a saved state.
        return restore_state(state_record(checked_state(state)))
    if seed is None:
        raise translatable(FormatError, "code.damaged")
    return new_game(players, seed=seed, rules=rules, first=turn)


def _write_rules(out: Writer, rules: Rules) -> None:
    if out.version > 1:
        usual = write_data(RULEBOOK)
        _write_json(out, {key: v for key, v in write_data(rules).items() if v != usual.get(key)})
        return
    out.choice((*_PRESETS, rules).index(rules), len(_PRESETS) + 1)
    if rules not in _PRESETS:
        for name, size in R1_SIZES.items():
            value = getattr(rules, name)
            for number in value if isinstance(value, tuple) else [value]:
                out.choice(number, size)


def _read_rules(source: Reader) -> Rules:
    if source.version > 1:
        return cast(Rules, read_data(_read_json(source), Rules))
    preset = source.choice(len(_PRESETS) + 1)
    if preset < len(_PRESETS):
        return _PRESETS[preset]
    fields: dict[str, Any] = {}
    for name, size in R1_SIZES.items():
        usual = getattr(RULEBOOK, name)
        if isinstance(usual, tuple):
            fields[name] = [source.choice(size) for _ in usual]
        else:
            fields[name] = type(usual)(source.choice(size))
    return Rules(**fields)


def _write_json(out: Writer, data: object) -> None:
    text = json.dumps(data, separators=(",", ":")).encode()
    check_size(parse_json(text))
    packer = zlib.compressobj(9, wbits=_BARE, zdict=_COMMON_TEXT)
    out.data(packer.compress(text) + packer.flush())


def _read_json(source: Reader) -> Any:
    try:
        text = zlib.decompressobj(_BARE, _COMMON_TEXT).decompress(source.data(), MAX_BYTES)
        return parse_json(text)
    except (zlib.error, FormatError):
        raise translatable(FormatError, "code.damaged") from None


def _is_new(state: State) -> bool:
    if state.seed is not None:
        with suppress(InvalidSetup):  # a position can have variants that accept no deal
            new = new_game(state.players, seed=state.seed, rules=state.rules, first=state.turn)
            return state == new
    return False


def _write_seed(out: Writer, seed: str | None) -> None:
    if seed is None:
        out.choice(_NO_SEED, len(_SEED_KINDS))
    elif re.fullmatch("[0-9a-f]{32}", seed):  # the kind that `new_game` picks
        out.choice(_HEX_SEED, len(_SEED_KINDS))
        out.choice(int(seed, 16), 16**32)
    else:
        out.choice(_TEXT_SEED, len(_SEED_KINDS))
        out.choice(len(seed.encode()), _MAX_SEED_BYTES + 1)
        for byte in seed.encode():
            out.choice(byte, 256)


def _read_seed(source: Reader) -> str | None:
    kind = source.choice(len(_SEED_KINDS))
    if kind == _NO_SEED:
        return None
    if kind == _HEX_SEED:
        return f"{source.choice(16**32):032x}"
    encoded = bytes([source.choice(256) for _ in range(source.choice(_MAX_SEED_BYTES + 1))])
    return seed_text(encoded.decode(errors="surrogateescape"))  # which refuses what is not UTF-8


def _write_position(out: Writer, state: State) -> None:
    """The numbers of the position, the place of each card, and then what variants have left."""
    enemy = state.enemy
    out.choice(_ENEMIES.index(enemy and enemy.card), len(_ENEMIES))
    if enemy:
        out.number(enemy.damage)
        out.number(enemy.spades)
        out.flag(enemy.immune)
        out.flag(state.phase is Phase.DISCARD or state.outcome is Outcome.OVERWHELMED)
    for yielded in state.yielded:
        out.flag(yielded)
    for number in (state.flips_left, state._heals, len(state.table), len(state.pools)):
        out.number(number)
    places = [state.castle, state.discard, *state.table]
    tavern = CardSet(card for layer in state.tavern for card in layer)
    places += [pool.cards & holder for pool in state.pools for holder in (*state.hands, tavern)]
    numbers = {card: number for number, place in enumerate(places) for card in place}
    for card in DECK:  # the last choice is for the enemy, and for cards that are out of play
        out.choice(numbers.get(card, len(places)), len(places) + 1)
    if out.version > 1:
        _write_json(out, dict(state.memory))
        attacks = (enemy.base_attack, enemy.attack) if enemy else ()
        for number in (state._redeals, state._random_discards, *attacks):
            out.number(number)
    if out.version > 2:
        _write_json(out, {name: write_cards(cards) for name, cards in state.aside.items()})
        for number in (state._rolls, len(state._gaps), *state._gaps):
            out.number(number)


def _read_position(
    source: Reader, rules: Rules, seed: str | None, players: int, turn: int
) -> State:
    enemy, phase = None, Phase.OVER
    if card := _ENEMIES[source.choice(len(_ENEMIES))]:
        enemy = checked_enemy(card, rules, source.number(), source.number(), source.flag())
        phase = Phase.DISCARD if source.flag() else Phase.PLAY
    yielded = tuple([source.flag() for _ in range(players)])
    flips_left, heals, plays, pools = (source.number() for _ in range(4))
    if plays + pools > len(DECK):
        raise translatable(FormatError, "code.damaged")
    places = [0] * (2 + plays + pools * (players + 1) + 1)
    for index in range(len(DECK)):
        places[source.choice(len(places))] |= 1 << index
    take = iter(places).__next__
    castle, discard, table = take(), take(), [take() for _ in range(plays)]
    shares = [[take() for _ in range(players + 1)] for _ in range(pools)]
    later: dict[str, Any] = {}
    if source.version > 1:
        later["memory"] = checked_memory(structure(_read_json(source), dict[str, int]))
        later["redeals"], later["random_discards"] = source.number(), source.number()
        enemy = enemy and with_attack(enemy, rules, source.number(), source.number())
    if source.version > 2:
        piles = structure(_read_json(source), dict[str, CardSet])
        later["aside"] = tuple(sorted((name, int(cards)) for name, cards in piles.items()))
        later["rolls"] = source.number()
        later["gaps"] = tuple([source.number() for _ in range(source.number())])
    return make_state(
        rules=rules,
        turn=turn,
        phase=phase,
        outcome=None if enemy else Outcome.WON,
        enemy=enemy,
        yielded=yielded,
        flips_left=flips_left,
        castle=castle,
        table=tuple(table),
        discard=discard,
        seed=seed,
        hands=tuple([sum(pool[seat] for pool in shares) for seat in range(players)]),
        tavern=tuple([pool[-1] for pool in shares if pool[-1]]),
        pools=tuple(sorted(map(sum, shares))),
        heals=heals,
        **later,
    )
