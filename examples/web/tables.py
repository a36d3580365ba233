"""One table: its seats, its bots and its moves. A change is stored before anyone hears of it."""

import asyncio
import random
import secrets
import time

import regicide as rg
from refusals import Refused
from regicide.bots import expert_bot
from seats import Seat, Seats, bot, digest, owned_by, person
from store import Store, Stored

HOST = 0  # the seat of the person who made the table
MAX_MOVES = 2000  # where yielding is always allowed, a game could go on for ever
MAX_SPECTATORS, MAX_PAGES_A_SEAT = 30, 8


class Table:
    def __init__(self, id: str, stored: Stored, store: Store, bot_pause: float) -> None:
        self.id, self.store, self.bot_pause = id, store, bot_pause
        self.invite, self.game, self.seats = stored
        self.rematch: str | None = None  # the id of the table that follows this one
        self.is_deleted = False
        self.changes = 0  # counted, so that a visitor can tell whether it is up to date
        self.used_at = time.monotonic()
        # Each open page has an event that wakes it, and a seat (`None` for a spectator).
        self.visitors: dict[asyncio.Event, int | None] = {}
        self.lock = asyncio.Lock()  # held from checking a change until it is stored
        self._bots: asyncio.Task[None] | None = None

    # Visitors

    async def enter(self, wake: asyncio.Event, token: str | None) -> int | None:
        """Let a page in, and return its seat. The seat cannot be given away until it leaves."""
        async with self.lock:
            number = None
            if token is not None:
                own = owned_by(self.seats, token)
                if own is None or own[1].bot:
                    raise Refused("bad_token")
                number = own[0]
            # Pages are counted by seat, so that spectators cannot crowd a player out.
            most = MAX_SPECTATORS if number is None else MAX_PAGES_A_SEAT
            if list(self.visitors.values()).count(number) >= most:
                raise Refused("too_many_visitors")
            self.visitors[wake] = number
        self._wake_all()  # the bots too, since a restart may have stopped them
        return number

    def leave(self, wake: asyncio.Event) -> None:
        del self.visitors[wake]
        self.used_at = time.monotonic()
        self._wake_all()

    def is_connected(self, number: int) -> bool:
        return number in self.visitors.values()

    def is_in_use(self) -> bool:
        return bool(self.visitors or self.lock.locked() or self._are_bots_playing())

    def announce(self) -> None:
        self.changes += 1
        self._wake_all()

    def _wake_all(self) -> None:
        for wake in self.visitors:
            wake.set()
        if self._is_bots_turn() and not self._are_bots_playing():
            self._bots = asyncio.create_task(self._play_bots())

    # Seats

    def is_invited(self, invite: str) -> bool:
        return secrets.compare_digest(digest(invite), digest(self.invite))

    def may_manage(self, number: int | None) -> bool:
        """The host may give seats away. While the host is absent, any player may."""
        return number == HOST or (number is not None and not self.is_connected(HOST))

    async def sit(self, invite: str, name: str, token: str) -> None:
        """Take the first free seat. A token that already has a seat gets that seat again."""
        async with self.lock:
            if own := owned_by(self.seats, token):
                number, seat = own
                if seat.bot:
                    await self._set_seat(number, person(seat.name, token))
            elif not self.is_invited(invite):
                raise Refused("bad_invite")
            elif None not in self.seats:
                raise Refused("no_free_seat")
            else:
                await self._set_seat(self.seats.index(None), person(name, token))

    async def give_away(self, number: int, to_bot: bool, by: int) -> None:
        """Give a seat to a bot, or make it free. Its owner can take it back from a bot."""
        async with self.lock:
            if number >= len(self.seats):
                raise Refused("malformed", "seat: there is no such seat")
            if self.is_connected(number):
                raise Refused("seat_in_use")
            if not self.may_manage(by):
                raise Refused("not_host")
            seat = self.seats[number] or bot(number)
            await self._set_seat(number, seat.model_copy(update={"bot": True}) if to_bot else None)

    async def fill_with_bots(self) -> None:
        async with self.lock:
            await self._set_seats([seat or bot(number) for number, seat in enumerate(self.seats)])

    async def _set_seat(self, number: int, seat: Seat | None) -> None:
        await self._set_seats([*self.seats[:number], seat, *self.seats[number + 1 :]])

    async def _set_seats(self, seats: Seats) -> None:
        await self.store.set_seats(self.id, seats)
        self.seats = seats
        self.announce()

    # Moves

    async def play(self, action: rg.Action, seat: int | None, expect: int) -> None:
        """Make a move. The library refuses one that is out of turn, or that is sent twice."""
        async with self.lock:
            game = self.game.play(action, seat=seat, expect=expect)
            if expect >= MAX_MOVES:
                raise Refused("too_many_moves")
            await self.store.add_move(self.id, expect, action)
            self.game = game
            self.announce()

    def _are_bots_playing(self) -> bool:
        return self._bots is not None and not self._bots.done()

    def _is_bots_turn(self) -> bool:
        seat = self.seats[self.game.state.turn]
        has_ended = self.game.state.is_over or len(self.game.moves) >= MAX_MOVES or self.is_deleted
        return seat is not None and seat.bot and not has_ended

    async def _play_bots(self) -> None:
        while self._is_bots_turn():
            await asyncio.sleep(self.bot_pause)
            if not self._is_bots_turn():  # a person took the seat during the pause
                return
            state = self.game.state
            action = expert_bot(rg.observe(state, state.turn), random.Random())
            try:
                await self.play(action, state.turn, len(self.game.moves))
            except Refused:  # the move could not be stored, so try again later
                await asyncio.sleep(5)
