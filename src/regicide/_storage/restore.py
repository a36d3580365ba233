"""States, views, games and trackers to their records, and back again with every fact checked.

A record includes facts that follow from the others (`health`, `hand_sizes`), for clients without
Python. Reading builds the value from the others, writes its record again, and compares the two.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import attrs

from regicide._checks import MAX_PLAYERS, check_range, seed_text
from regicide._core.board import Outcome, Phase
from regicide._core.cards import CardSet
from regicide._core.chance import NeedCard, ScriptedDealer
from regicide._core.engine import legal_actions
from regicide._core.events import Event
from regicide._core.game import Game, Move, apply_and_record, game_of
from regicide._core.hidden import determinize, observe
from regicide._core.preview import Preview
from regicide._core.setup import Ledger, checked_enemy, settle
from regicide._core.state import State, heals_in
from regicide._core.view import View
from regicide._errors import FormatError, RegicideError
from regicide._storage.keys import format_for
from regicide._storage.limits import FORMAT, check_moves, check_reports
from regicide._storage.records import (
    BoardRecord,
    CannotPay,
    GameRecord,
    MoveRecord,
    ReportRecord,
    StateRecord,
    Told,
    TrackerRecord,
    ViewRecord,
)
from regicide._tracking.tracker import Tracker, history_of

R = TypeVar("R", bound=BoardRecord)


def state_record(state: State) -> StateRecord:
    return _record(StateRecord, state, format=format_for(state.rules), heals=heals_in(state))


def view_record(view: View) -> ViewRecord:
    return _record(ViewRecord, view, legal=legal_actions(view))


def game_record(game: Game) -> GameRecord:
    check_moves(len(game.moves))
    moves = tuple(MoveRecord(move.action, move.dealt) for move in game.moves)
    return GameRecord(format_for(game.start.rules), state_record(game.start), moves)


def tracker_record(tracker: Tracker) -> TrackerRecord:
    first, reports = history_of(tracker)
    check_reports(len(reports))
    records: list[ReportRecord] = []
    for report in reports:
        records.append(Told(report) if isinstance(report, CardSet) else report or CannotPay())
    return TrackerRecord(2, tracker.players, tracker.seat, tracker.rules, first, tuple(records))


def _record(kind: type[R], value: State | View, **others: Any) -> R:
    names = attrs.fields_dict(kind).keys() - others.keys()
    return kind(**{name: getattr(value, name) for name in names}, **others)


def restore_state(record: StateRecord) -> State:
    _check_version(record.format, 1)
    record = attrs.evolve(record, format=format_for(record.rules))
    named = Ledger()
    board = _board_fields(record, named)
    on_board = named.cards
    hands = tuple(map(named.add, record.hands))
    tavern = named.add_layers("tavern", record.tavern)
    pools = Ledger().add_layers("pools", [pool.cards for pool in record.pools])
    in_tavern = [layer for pool in pools if (layer := pool & sum(tavern))]
    if sum(pools) != named.cards - on_board or sorted(in_tavern) != sorted(tavern):
        raise FormatError("pools: they must hold the hands, and one layer of the Tavern each")
    if record.heals < 0:
        raise FormatError("heals: it must not be negative")
    if record.seed is not None:
        record = attrs.evolve(record, seed=seed_text(record.seed))
    state = settle(
        State(
            **board,
            seed=record.seed,
            hands=hands,
            tavern=tavern,
            pools=tuple(sorted(pools)),
            heals=record.heals,
        )
    )
    _demand_equal(record, state_record(state))
    return state


def restore_view(record: ViewRecord) -> View:
    """A view is sound if some sound state gives it."""
    named = Ledger()
    board = _board_fields(record, named)
    players = check_range("players", len(record.yielded), 1, MAX_PLAYERS)
    check_range("turn", record.turn, 0, players - 1)
    if record.seat is not None:
        check_range("seat", record.seat, 0, players - 1)
    if not record.hand <= CardSet(card for pool in record.pools for card in pool.cards):
        raise FormatError("hand: each of its cards must be in a pool")
    for index, pool in enumerate(record.pools):
        counts = (*pool.in_hands, pool.in_tavern)
        own = 0 if record.seat is None or len(counts) != players + 1 else counts[record.seat]
        adds_up = len(counts) == players + 1 and min(counts) >= 0 and sum(counts) == len(pool.cards)
        if not (pool.cards and adds_up and own == len(pool.cards & record.hand)):
            raise FormatError(f"pools[{index}]: its counts do not fit its cards and the hand")
    pools = tuple((named.add(pool.cards), pool.in_hands, pool.in_tavern) for pool in record.pools)
    claimed = View(**board, seat=record.seat, hand=int(record.hand), hand_sizes=(), pools=pools)
    if record.outcome is Outcome.OVERWHELMED:  # evidence that `determinize` has to honour
        claimed = attrs.evolve(claimed, phase=Phase.OVER, outcome=record.outcome)
    state = determinize(claimed, random.Random(0))
    view = observe(settle(attrs.evolve(state, **board)), record.seat)
    _demand_equal(record, view_record(view))
    return view


def restore_game(record: GameRecord) -> Game:
    _check_version(record.format, 1)
    with located("start"):
        states = [restore_state(record.start)]
    moves: list[Move] = []
    for number, saved in enumerate(record.moves, start=1):
        with located(f"move {number}"):
            dealer = None if saved.dealt is None else ScriptedDealer(saved.dealt)
            state, move = apply_and_record(states[-1], saved.action, dealer)
            if move.dealt != saved.dealt:
                raise FormatError("'dealt' lists more cards than the move takes")
        states.append(state)
        moves.append(move)
    return game_of(states, moves)


def restore_tracker(record: TrackerRecord) -> Tracker:
    _check_version(record.format, 2)
    tracker = Tracker(record.players, record.seat, rules=record.rules, first=record.first)
    for number, report in enumerate(record.reports, start=1):
        with located(f"report {number}", "the cards that the tracker needs were not told first"):
            if isinstance(report, Told):
                tracker = tracker.tell(report.cards)
            elif isinstance(report, CannotPay):
                tracker = tracker.cannot_pay()
            else:
                tracker = tracker.play(report)
    return tracker


def _check_version(version: int, first: int) -> None:
    """`first` is the format in which this kind of document was added."""
    if not first <= version <= FORMAT:
        raise FormatError(f"format: there is no format {version} for this kind of data")


def check_numbers(value: Event | Preview) -> None:
    """There is no game to check these against. But no game has a fifth seat or a count below 0."""
    for name, found in attrs.asdict(value, recurse=False).items():
        numbers = found if isinstance(found, tuple) else [found]
        if name in ("seat", "next_seat"):
            check_range(name, found, 0, MAX_PLAYERS - 1)
        elif name == "drawn":
            check_range("the number of seats in drawn", len(found), 1, MAX_PLAYERS)
        if any(isinstance(number, int) and number < 0 for number in numbers):
            raise FormatError(f"{name}: it must not be negative")


@contextmanager
def located(
    place: str, lacking: str = "it takes a card that 'dealt' does not list"
) -> Iterator[None]:
    """Turn whatever the rules refuse into a `FormatError` that says where."""
    prefix = f"{place}: " if place else ""
    try:
        yield
    except RegicideError as error:
        raise FormatError(f"{prefix}{error}") from None
    except NeedCard:
        raise FormatError(prefix + lacking) from None


def _board_fields(record: BoardRecord, named: Ledger) -> dict[str, Any]:
    """A `Board`'s arguments. A lost game is set back a step, so that the rules end it again."""
    enemy = record.enemy
    if enemy is None:
        if record.castle or record.table:
            raise FormatError("enemy: it is null only once the Castle and the table are empty")
        phase = Phase.OVER
    else:
        named.add(enemy.card)
        enemy = checked_enemy(enemy.card, record.rules, enemy.damage, enemy.spades, enemy.immune)
        owing = record.phase is Phase.DISCARD or record.outcome is Outcome.OVERWHELMED
        phase = Phase.DISCARD if owing else Phase.PLAY
    return {
        "rules": record.rules,
        "turn": record.turn,
        "phase": phase,
        "outcome": Outcome.WON if enemy is None else None,
        "enemy": enemy,
        "yielded": record.yielded,
        "flips_left": record.flips_left,
        "castle": named.add(record.castle),
        "table": named.add_layers("table", record.table),
        "discard": named.add(record.discard),
    }


def _demand_equal(saved: Any, rebuilt: Any, path: str = "") -> None:
    if saved == rebuilt:
        return
    if type(saved) is type(rebuilt) and attrs.has(type(saved)) and not isinstance(saved, CardSet):
        for name in attrs.fields_dict(type(saved)):
            _demand_equal(getattr(saved, name), getattr(rebuilt, name), f"{path}.{name}")
    raise FormatError(f"{path.lstrip('.')}: it does not agree with the rest of the position")
