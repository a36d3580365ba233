"""Values to JSON data by way of their records, and back again with every fact checked.

A record includes facts that follow from the others (`health`, `hand_sizes`), for clients without
Python. Reading builds the value from the others, writes its record again, and compares the two.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import attrs

from regicide._checks import MAX_PLAYERS, check_range, seed_text
from regicide._core.actions import Use
from regicide._core.board import PLACES, Outcome, Phase, checked_memory, checked_pile_name
from regicide._core.cards import DECK, CardSet
from regicide._core.chance import NeedCard, ScriptedDealer
from regicide._core.drafts import replace
from regicide._core.engine import legal_actions
from regicide._core.events import CardsMoved, DieRolled, Event, Triggered, Used
from regicide._core.game import Game, Move, apply_and_record, game_of
from regicide._core.hidden import best_case, determinize, observe
from regicide._core.lookahead.preview import Preview
from regicide._core.rules import RULEBOOK, Rules
from regicide._core.setup import Ledger
from regicide._core.soundness import (
    check_counts,
    check_pools,
    checked_enemy,
    checked_state,
    with_attack,
)
from regicide._core.state import State, make_state
from regicide._core.variant import MAX_NAME_LENGTH
from regicide._core.view import View, make_view
from regicide._errors import FormatError, RegicideError, translatable
from regicide._storage import records
from regicide._storage.checksums import game_checksum, set_up_checksum
from regicide._storage.convert import converter, structure
from regicide._storage.json_text import check_count, check_size
from regicide._storage.records import format_of, format_of_game, format_of_rules
from regicide._tracking.tracker import Tracker, history_of

R = TypeVar("R", bound=records.BoardRecord | records.EnemyRecord)

_LATEST_FORMAT = 4
_COUNTERS = ("heals", "redeals", "random_discards", "rolls")


def write_data(value: object) -> Any:
    match value:
        case Game():
            value = _game_record(value)
        case State():
            value = state_record(value)
        case View():
            value = _view_record(value)
        case Tracker():
            value = _tracker_record(value)
    return converter.unstructure(value)


def read_data(data: object, kind: Any) -> Any:
    if kind in (State, Game, Tracker) and isinstance(data, dict):
        # This comes first, because the rest of a newer document may not make sense.
        _check_format(data.get("format"), first=2 if kind is Tracker else 1)
    check_size(data)
    with _located(""):
        if kind is Game:
            if isinstance(data, dict) and "hands" in data:
                raise FormatError("this is a saved state, not a game: read it with from_dict")
            return _restore_game(structure(data, records.GameRecord))
        if kind is State:
            return restore_state(structure(data, records.StateRecord))
        if kind is Tracker:
            return _restore_tracker(structure(data, records.TrackerRecord))
        if kind is View:
            return _restore_view(structure(data, records.ViewRecord))
        if kind is Rules and isinstance(data, dict):
            data = {**write_data(RULEBOOK), **data}
        value = structure(data, kind)
        if isinstance(value, Event | Preview):
            _check_alone(value)
        return value


def state_record(state: State) -> records.StateRecord:
    counters = {name: getattr(state, f"_{name}") for name in (*_COUNTERS, "gaps")}
    return _board_record(records.StateRecord, state, format=format_of(state), **counters)


def _view_record(view: View) -> records.ViewRecord:
    return _board_record(records.ViewRecord, view, legal=legal_actions(view))


def _game_record(game: Game) -> records.GameRecord:
    check_count("moves", len(game.moves))
    moves = tuple(records.MoveRecord(move.action, move.dealt) for move in game.moves)
    checksum = game_checksum(game._states) if game.start.rules.variants else None
    return records.GameRecord(format_of_game(game), state_record(game.start), moves, checksum)


def _tracker_record(tracker: Tracker) -> records.TrackerRecord:
    first, reports = history_of(tracker)
    check_count("reports", len(reports))
    told = tuple(
        records.Tell(report) if isinstance(report, CardSet) else report or records.CannotPay()
        for report in reports
    )
    players, seat, rules = tracker.players, tracker.seat, tracker.rules
    version = max(format_of_rules(rules), 2)
    checksum = set_up_checksum(players, rules) if rules.variants else None
    return records.TrackerRecord(version, players, seat, rules, first, told, checksum)


def _board_record(kind: type[R], board: State | View, **others: Any) -> R:
    enemy = board.enemy and _record(records.EnemyRecord, board.enemy)
    mappings = {"memory": dict(board.memory), "aside": dict(board.aside)}
    return _record(kind, board, enemy=enemy, **mappings, **others)


def _record(kind: type[R], value: object, **others: Any) -> R:
    names = attrs.fields_dict(kind).keys() - others.keys()
    return kind(**{name: getattr(value, name) for name in names}, **others)


def restore_state(record: records.StateRecord) -> State:
    _check_format(record.format)
    named = Ledger()
    board = _board(record, named)
    hands = tuple(map(named.add, record.hands))
    tavern = named.add_layers("tavern", record.tavern)
    pools = Ledger().add_layers("pools", [pool.cards for pool in record.pools])
    counters = {name: check_range(name, getattr(record, name), 0) for name in _COUNTERS}
    seed = None if record.seed is None else seed_text(record.seed)
    cards = {"hands": hands, "tavern": tavern, "pools": tuple(sorted(pools))}
    check_pools(state := replace(board, seed=seed, gaps=record.gaps, **cards, **counters))
    state = checked_state(state)
    _check_equal(attrs.evolve(record, format=format_of(state), seed=seed), state_record(state))
    return state


def _restore_view(record: records.ViewRecord) -> View:
    """A view is sound if some sound state gives it."""
    named = Ledger()
    board = _board(record, named)
    pools = tuple((named.add(pool.cards), pool.in_hands, pool.in_tavern) for pool in record.pools)
    claimed = make_view(board, record.seat, int(record.hand), (), pools)
    check_counts(claimed)
    lost = record.outcome in (Outcome.OVERWHELMED, Outcome.STUCK) and board.enemy is not None
    ending = {"phase": Phase.OVER, "outcome": record.outcome} if lost else {}
    hooks = record.rules._hooks
    if (hooks.can_forbid_every_action or hooks.offers) and record.seat != record.turn:
        # A variant may forbid or offer anything, so no quick search shows that no hidden hand fits.
        checked_state(state := best_case(claimed))
        state = replace(state, **ending)
    else:
        guess = determinize(replace(claimed, **ending), random.Random(0))
        state = checked_state(replace(guess, phase=board.phase, outcome=board.outcome))
    view = replace(observe(state, record.seat), guessed=record.guessed)
    _check_equal(record, _view_record(view))
    return view


def _restore_game(record: records.GameRecord) -> Game:
    _check_has_checksum(record.checksum, record.start.rules)
    with _located("start", record.start.rules):
        states = [restore_state(record.start)]
    moves: list[Move] = []
    for number, saved in enumerate(record.moves, start=1):
        with _located(f"move {number}", record.start.rules):
            dealer = None if saved.dealt is None else ScriptedDealer(saved.dealt)
            state, move = apply_and_record(states[-1], saved.action, dealer)
            if move.dealt != saved.dealt:
                raise FormatError("'dealt' lists more cards than the move takes")
        states.append(state)
        moves.append(move)
    if record.checksum is not None and record.checksum != game_checksum(states):
        raise translatable(FormatError, "stored.changed_variant")
    return game_of(states, moves)


def _restore_tracker(record: records.TrackerRecord) -> Tracker:
    tracker = Tracker(record.players, record.seat, rules=record.rules, first=record.first)
    _check_has_checksum(record.checksum, record.rules)
    if record.rules.variants and record.checksum != set_up_checksum(record.players, record.rules):
        raise translatable(FormatError, "stored.changed_variant")
    lacking = "the cards that the tracker needs were not told first"
    for number, report in enumerate(record.reports, start=1):
        with _located(f"report {number}", lacking=lacking):
            if isinstance(report, records.Tell):
                tracker = tracker.tell(report.cards)
            elif isinstance(report, records.CannotPay):
                tracker = tracker.cannot_pay()
            else:
                tracker = tracker.play(report)
    return tracker


def _check_format(version: object, first: int = 1) -> None:
    """`first` is the format in which this kind of document was added."""
    if isinstance(version, int | float) and version > _LATEST_FORMAT:
        raise FormatError(
            f"format: this is of a newer format than {_LATEST_FORMAT}, the latest that this release"
            " reads; upgrade the library to open it"
        )
    if isinstance(version, int | float) and version < first:
        raise FormatError(f"format: there is no format {version} for this kind of data")


def _check_has_checksum(checksum: int | None, rules: Rules) -> None:
    if rules.variants and checksum is None:
        raise FormatError("the key 'checksum' is missing")
    if checksum is not None and not rules.variants:
        raise FormatError("checksum: only data with variants has one")


def _check_alone(value: Event | Preview) -> None:
    """There is no game to check these against. But no game has a fifth seat or a count below 0."""
    for name, found in attrs.asdict(value, recurse=False).items():
        numbers = found if isinstance(found, tuple) else [found]
        if name in ("seat", "next_seat") and found is not None:
            check_range(name, found, 0, MAX_PLAYERS - 1)
        elif name == "drawn":
            check_range("the number of seats in drawn", len(found), 1, MAX_PLAYERS)
        if any(isinstance(number, int) and number < 0 for number in numbers):
            raise FormatError(f"{name}: it must not be negative")
    match value:
        case Triggered(name):
            check_range("the length of name", len(name), 1, MAX_NAME_LENGTH)
        case Used(use=Use(seat=int(seat))):
            check_range("use.seat", seat, 0, MAX_PLAYERS - 1)
        case DieRolled(number, sides):
            check_range("number", number, 1, check_range("sides", sides, 1, len(DECK)))
        case CardsMoved(to=to, seat=seat) if (to == "hand") == (seat is None):
            raise FormatError("seat: it must be null exactly when the cards go to no hand")
        case CardsMoved(to=to) if to not in PLACES:
            checked_pile_name(to)


@contextmanager
def _located(
    place: str,
    rules: Rules = RULEBOOK,
    lacking: str = "it takes a card that 'dealt' does not list",
) -> Iterator[None]:
    """Turn whatever the rules refuse into a `FormatError` that says where."""
    try:
        yield
    except (RegicideError, NeedCard) as error:
        if isinstance(error, FormatError) and not place:
            raise
        text = lacking if isinstance(error, NeedCard) else str(error)
        hint = " (Has the code of a variant changed?)" if rules.variants else ""
        raise FormatError(f"{place}: {text}{hint}" if place else text) from None


def _board(record: records.BoardRecord, named: Ledger) -> State:
    """A state with no hidden card yet. A lost game is set back a step, to be ended again."""
    if (saved := record.enemy) is None:
        if record.castle or record.table:
            raise FormatError("enemy: it is null only once the Castle and the table are empty")
        enemy, phase = None, Phase.OVER
    else:
        named.add(saved.card)
        enemy = checked_enemy(saved.card, record.rules, saved.damage, saved.spades, saved.immune)
        enemy = with_attack(enemy, record.rules, saved.base_attack, saved.attack)
        must_pay = record.phase is Phase.DISCARD or record.outcome is Outcome.OVERWHELMED
        phase = Phase.DISCARD if must_pay else Phase.PLAY
    return make_state(
        rules=record.rules,
        turn=record.turn,
        phase=phase,
        outcome=Outcome.WON if enemy is None else None,
        enemy=enemy,
        yielded=record.yielded,
        flips_left=record.flips_left,
        castle=named.add(record.castle),
        table=named.add_layers("table", record.table),
        discard=named.add(record.discard),
        memory=checked_memory(record.memory),
        aside=tuple(sorted((name, named.add(cards)) for name, cards in record.aside.items())),
    )


def _check_equal(saved: Any, rebuilt: Any, path: str = "") -> None:
    if saved == rebuilt:
        return
    if type(saved) is type(rebuilt) and attrs.has(type(saved)) and not isinstance(saved, CardSet):
        for name in attrs.fields_dict(type(saved)):
            _check_equal(getattr(saved, name), getattr(rebuilt, name), f"{path}.{name}")
    raise FormatError(f"{path.lstrip('.')}: it does not agree with the rest of the position")
