"""One table: its seats, its bots and its moves. A change is stored before anyone hears of it."""

import asyncio
import random
import secrets
import time
from typing import Literal

import regicide as rg
from coach import Job, explain_hint, review_game
from messages import Join
from refusals import Refused
from regicide.bots import expert_bot
from seats import Seat, choose_free, digest, owned_by, with_bot
from store import Store, Stored

HOST = 0  # the seat of the person who made the table
MAX_MOVES = 2000  # where yielding is always allowed, a game could go on for ever
MAX_SPECTATORS, MAX_PAGES_A_SEAT = 30, 8
ANSWER_SECONDS = 30  # for a connected player to show that they are there


class Table:
    def __init__(self, id: str, stored: Stored, store: Store, bot_pause: float) -> None:
        self.id, self.store, self.bot_pause = id, store, bot_pause
        self.invite, self.game, self.seats, self.played_at = stored
        self.hint, self.review = Job(explain_hint, self.game), Job(review_game, self.game)
        self.rematch: str | None = None  # the id of the table that follows this one
        self.is_deleted = False
        self.changes = 0  # counted, so that a visitor can tell whether it is up to date
        self.used_at = time.monotonic()
        # Each open page has an event that wakes it, and the token that it gave, if any.
        self.visitors: dict[asyncio.Event, str | None] = {}
        # The seats that will be given away unless their players answer.
        self.asked: dict[int, asyncio.Task[None]] = {}
        self.lock = asyncio.Lock()  # held from checking a change until it is stored
        self._bots: asyncio.Task[None] | None = None

    # Visitors

    def seat_of(self, token: str | None) -> int | None:
        """The seat in which a token plays now. Without one, its pages watch."""
        own = owned_by(self.seats, token)
        return own if own is not None and self.seats[own].is_owner_playing() else None

    def pages_in(self, number: int | None) -> int:
        """How many pages are open in a seat. `None` counts the spectators."""
        return [self.seat_of(token) for token in self.visitors.values()].count(number)

    def enter(self, wake: asyncio.Event, token: str | None) -> None:
        """Let a page in. Pages are counted by seat, so spectators cannot crowd a player out."""
        number = self.seat_of(token)
        if self.pages_in(number) >= (MAX_SPECTATORS if number is None else MAX_PAGES_A_SEAT):
            raise Refused("too_many_visitors")
        self.visitors[wake] = token
        self._wake_all()  # the bots too, since a restart may have stopped them

    def leave(self, wake: asyncio.Event) -> None:
        self.visitors.pop(wake, None)
        self.used_at = time.monotonic()
        self._wake_all()

    def is_in_use(self) -> bool:
        is_working = self._are_bots_playing() or self.review.state == "waiting"
        return bool(self.visitors or self.asked or self.lock.locked() or is_working)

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

    def may_give(self, number: int, by: int | None) -> bool:
        """The host may give away any seat, and so may any player while the host is absent.

        Otherwise a player may give away their own seat, and the host's, since the host may have
        left a page open and gone.
        """
        return by is not None and (by == HOST or number in (by, HOST) or not self.pages_in(HOST))

    async def sit(self, guest: Join) -> None:
        """Take a free seat. A token that owns a seat gets that one, and no other."""
        async with self.lock:
            if (own := owned_by(self.seats, guest.token)) is not None:
                if not self.seats[own].is_owner_playing():
                    await self._change(own, self.seats[own].given_to("owner"))
            elif self.is_invited(guest.invite):
                number = choose_free(self.seats, guest.seat)
                await self._change(number, self.seats[number].taken_by(guest.name, guest.token))
            else:
                raise Refused("bad_invite")

    async def give_away(self, number: int, to: Literal["bot", "nobody"], by: int) -> None:
        """Give a seat to a bot, or make it free. Another player who is connected is asked first."""
        async with self.lock:
            if number >= len(self.seats):
                raise Refused("malformed", "seat: there is no such seat")
            if not self.may_give(number, by):
                raise Refused("not_host")
            if number == by or not self.pages_in(number):
                await self._give(number, to)
            elif number not in self.asked:
                self.asked[number] = asyncio.create_task(self._give_if_silent(number, to))
                self._wake_all()

    def stop_asking(self, number: int) -> None:
        if waiting := self.asked.pop(number, None):
            waiting.cancel()
            self._wake_all()

    async def _give_if_silent(self, number: int, to: Literal["bot", "nobody"]) -> None:
        await asyncio.sleep(ANSWER_SECONDS)
        async with self.lock:
            del self.asked[number]  # from here on, nothing cancels this task
            try:
                await self._give(number, to)
            except Refused:  # it could not be stored, so the seat stays as it is
                self._wake_all()

    async def _give(self, number: int, to: Literal["bot", "nobody"]) -> None:
        seat = self.seats[number]
        await self._change(number, with_bot(seat, number) if to == "bot" else seat.given_to(to))

    async def _change(self, number: int, seat: Seat) -> None:
        seats = self.seats.copy()
        seats[number] = seat.replacing(seats[number], len(self.game.moves))
        await self.store.set_seats(self.id, seats)
        self.seats = seats
        self.stop_asking(number)
        self.announce()

    # Moves

    async def play(self, action: rg.Action, seat: int | None, expect: int) -> None:
        """Make a move. The library refuses one that is out of turn, or that is sent twice."""
        async with self.lock:
            game = self.game.play(action, seat=seat, expect=expect)
            if expect >= MAX_MOVES:
                raise Refused("too_many_moves")
            if (mover := self.seats[self.game.state.turn]).taken_from:  # now it is theirs for good
                kept = mover.model_copy(update={"taken_from": None})
                await self._change(self.game.state.turn, kept)
            await self.store.add_move(self.id, expect, action)
            self.game, self.played_at = game, time.time()
            self.hint.drop()
            self.hint, self.review = Job(explain_hint, game), Job(review_game, game)
            self.announce()

    def _are_bots_playing(self) -> bool:
        return self._bots is not None and not self._bots.done()

    def _is_bots_turn(self) -> bool:
        seat = self.seats[self.game.state.turn]
        has_ended = self.game.state.is_over or len(self.game.moves) >= MAX_MOVES or self.is_deleted
        return seat.bot and not has_ended

    async def _play_bots(self) -> None:
        while self._is_bots_turn():
            state, expect = self.game.state, len(self.game.moves)
            view = rg.observe(state, state.turn)
            # Under a variant this can take a second, in which the other tables must play on.
            action = await asyncio.to_thread(expert_bot, view, random.Random())
            await asyncio.sleep(self.bot_pause)
            if not self._is_bots_turn():  # a person took the seat meanwhile
                return
            try:
                await self.play(action, state.turn, expect)
            except rg.IllegalAction:  # the player moved just as they stood up
                continue
            except Refused:  # the move could not be stored, so try again later
                await asyncio.sleep(5)
