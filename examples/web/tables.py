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
from seats import Seat, choose_free, digest, owned_by, person, with_bot
from store import Store, Stored

HOST = 0  # the seat of the person who made the table
MAX_MOVES = 2000  # where yielding is always allowed, a game could go on for ever
MAX_SPECTATORS, MAX_PAGES_A_SEAT = 30, 8


class Table:
    def __init__(self, id: str, stored: Stored, store: Store, bot_pause: float) -> None:
        self.id, self.store, self.bot_pause = id, store, bot_pause
        self.invite, self.game, self.seats, self.played_at = stored
        self.hint, self.review = Job(explain_hint, self.game), Job(review_game, self.game)
        self.rematch: str | None = None  # the id of the table that follows this one
        self.is_deleted = False
        self.changes = 0  # counted, so that a visitor can tell whether it is up to date
        self.used_at = time.monotonic()
        # Each open page has an event that wakes it, and a seat (`None` for a spectator).
        self.visitors: dict[asyncio.Event, int | None] = {}
        self.lock = asyncio.Lock()  # held from checking a change until it is stored
        self._bots: asyncio.Task[None] | None = None

    # Visitors

    async def enter(self, wake: asyncio.Event, token: str | None) -> None:
        """Let a page in. Until it leaves, nobody else can give its seat away."""
        async with self.lock:
            number = owned_by(self.seats, token)
            if token is not None and (number is None or not self.seats[number].is_owner_playing()):
                raise Refused("bad_token")
            # Pages are counted by seat, so that spectators cannot crowd a player out.
            most = MAX_SPECTATORS if number is None else MAX_PAGES_A_SEAT
            if list(self.visitors.values()).count(number) >= most:
                raise Refused("too_many_visitors")
            self.visitors[wake] = number
        self._wake_all()  # the bots too, since a restart may have stopped them

    def leave(self, wake: asyncio.Event) -> None:
        self.visitors.pop(wake, None)
        self.used_at = time.monotonic()
        self._wake_all()

    def is_connected(self, number: int) -> bool:
        return number in self.visitors.values()

    def is_in_use(self) -> bool:
        is_working = self._are_bots_playing() or self.review.state == "waiting"
        return bool(self.visitors or self.lock.locked() or is_working)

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

    async def sit(self, guest: Join, token: str) -> None:
        """Take a free seat. A token that owns a seat gets that one, and no other."""
        async with self.lock:
            if (own := owned_by(self.seats, token)) is not None:
                if not self.seats[own].is_owner_playing():
                    await self._change({own: self.seats[own].given_to("owner")})
            elif self.is_invited(guest.invite):
                number = choose_free(self.seats, guest.seat, guest.name)
                await self._change({number: person(guest.name, token)})
            else:
                raise Refused("bad_invite")

    async def give_away(self, number: int, to: Literal["bot", "nobody"], by: int) -> None:
        """Give the seat of someone who is not connected to a bot, or make it free."""
        async with self.lock:
            if number >= len(self.seats):
                raise Refused("malformed", "seat: there is no such seat")
            if self.is_connected(number):
                raise Refused("seat_in_use")
            if not self.may_manage(by):
                raise Refused("not_host")
            await self._give(number, to)

    async def stand_up(self, wake: asyncio.Event, to: Literal["bot", "nobody"]) -> None:
        """Give a page's own seat away. Every page that is open in that seat loses its place."""
        async with self.lock:
            if (number := self.visitors.get(wake)) is not None:
                await self._give(number, to)
                self.visitors = {page: n for page, n in self.visitors.items() if n != number}

    async def fill_with_bots(self) -> None:
        async with self.lock:
            await self._change({n: with_bot(s, n) for n, s in enumerate(self.seats) if s.free})

    async def _give(self, number: int, to: Literal["bot", "nobody"]) -> None:
        seat = self.seats[number]
        await self._change({number: with_bot(seat, number) if to == "bot" else seat.given_to(to)})

    async def _change(self, changed: dict[int, Seat]) -> None:
        moves = len(self.game.moves)
        seats = [changed.get(n, old).replacing(old, moves) for n, old in enumerate(self.seats)]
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
            self.game, self.played_at = game, time.time()
            self.hint.state = "stale"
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
            await asyncio.sleep(self.bot_pause)
            if not self._is_bots_turn():  # a person took the seat during the pause
                return
            state = self.game.state
            action = expert_bot(rg.observe(state, state.turn), random.Random())
            try:
                await self.play(action, state.turn, len(self.game.moves))
            except rg.IllegalAction:  # the player moved just as they stood up
                continue
            except Refused:  # the move could not be stored, so try again later
                await asyncio.sleep(5)
