"""`Tracker`: following a game that is played with real cards, from what one seat can see."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple, TypeAlias, final

import attrs

from regicide._checks import check_range, check_type
from regicide._core.actions import Action, Discard
from regicide._core.board import DISCARD, Outcome
from regicide._core.cards import OF_RANK, Cards, CardSet, cards_of, mask_of, set_of
from regicide._core.chance import CardRequest, NeedCard, Pile
from regicide._core.drafts import replace
from regicide._core.hidden import observe
from regicide._core.legality import first_reason
from regicide._core.lookahead.preview import Preview, preview
from regicide._core.refusals import IllegalAction, Reason, refusal
from regicide._core.rules import RULEBOOK, Rules
from regicide._core.setup import new_game
from regicide._core.state import State
from regicide._core.variant import refuse_variants
from regicide._core.view import View
from regicide._errors import InvalidSetup, translatable
from regicide._languages.messages import Message
from regicide._tracking.jesters import Namings, distinct, fitting, meanings_of, meanings_of_card
from regicide._tracking.knowledge import Knowledge
from regicide._tracking.reports import best_guess, checked, drawn, is_doomed, shown

TableReport: TypeAlias = CardSet | Action | None
"""What a tracker was told: cards by `tell`, an action by `play`, or `None` by `cannot_pay`."""

# Each naming that an action fits, with the action as that naming names its Jester.
_Fits: TypeAlias = list[tuple[Knowledge, Action]]
_LOSSES = (Outcome.OVERWHELMED, Outcome.STUCK)


class _Moment(NamedTuple):
    """What a tracker knows after some reports."""

    own: Namings
    public: Namings
    """The same, as a spectator knows it."""
    enemies: int
    """The cards that the new enemy could be, or 0 once it has been told."""


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class Tracker:
    """Follows a game with real cards, from what one seat can see. Added in 1.1.

    You tell it each new enemy, the cards that its own seat draws, and every seat's moves. You
    never tell it a partner's hand, or which cards Hearts healed. It is immutable: each method
    returns another tracker.

    The two Jesters of a real deck look alike, so you may call either of them `X1` or `X2`.

    >>> tracker = rg.Tracker(players=3, seat=None).tell("JH").play(rg.Play("8S"))
    >>> tracker.view.enemy.attack, tracker.view.hand_sizes
    (2, (5, 6, 6))

    Args:
        players: 1 to 4.
        seat: The seat whose hand it is told, or `None` for no hand. A solo game needs seat 0.
        rules: A preset, or house rules. Use `overpay=True` if people pay with cards to spare.
        first: The seat that begins, from 0.
        reports: What has happened so far: a `CardSet` for each `tell`, an action for each `play`,
            and `None` for `cannot_pay`. So `attrs.evolve` follows the same game under other rules.
            Added in 1.3.

    Raises:
        InvalidSetup: There is no such player count or seat, or a variant deals again or has a
            hook in play.
    """

    players: int
    """The number of seats at the table."""
    seat: int | None
    """The seat whose hand it is told, if any."""
    rules: Rules
    """Fixed for the whole game."""
    _first: int
    _reports: tuple[TableReport, ...]
    # What was known after each number of reports, from 0.
    _moments: tuple[_Moment, ...] = attrs.field(eq=False, init=False)

    def __init__(
        self,
        players: int,
        seat: int | None,
        *,
        rules: Rules = RULEBOOK,
        first: int = 0,
        reports: Sequence[CardSet | Action | None] = (),
    ) -> None:
        check_type("rules", rules, Rules)
        refuse_variants("Tracker", [*rules._hooks.in_play, *rules._hooks.users["accepts_deal"]])
        start = new_game(players, rules=rules, first=first, seed=0)
        if seat is not None:
            seat = check_range("seat", seat, 0, start.players - 1)
        elif start.players == 1:
            raise InvalidSetup("a solo game needs seat=0, because a flip discards the whole hand")
        known = Knowledge.of_deal(start)
        moment = _Moment((known,), (known,), _could_be_enemy(start))
        self.__attrs_init__(start.players, seat, rules, start.turn, ())
        told = reduce(_told, reports, replace(self, moments=(moment,)))
        object.__setattr__(self, "_reports", told._reports)
        object.__setattr__(self, "_moments", told._moments)

    @property
    def needs(self) -> tuple[CardRequest, ...]:
        """The cards that it must be told before play goes on: a new enemy, then its own draws."""
        own, _, enemies = self._moments[-1]
        each = [] if self.seat is None else [known.candidates_for(self.seat) for known in own]
        draws = [reduce(or_, masks) for masks in zip(*each, strict=True)]
        requests = [CardRequest(Pile.CASTLE, set_of(enemies), None)] if enemies else []
        return (*requests, *[CardRequest(Pile.TAVERN, set_of(mask), self.seat) for mask in draws])

    @property
    def view(self) -> View:
        """The game as its seat sees it, for bots, `select`, `describe` and the analysis.

        Every count is exact, and so are the enemy, the Castle, the table, the turn and the own
        hand. After a heal that took only part of the discard pile, `discard` and `pools` are one
        possibility that fits all that was seen, and `guessed` is true. Do not show them as facts.

        Raises:
            NeedCard: `needs` is not empty.
        """
        view = observe(self._guess(), self.seat)
        [known, *others] = self._moments[-1].own
        return view if known.is_sure and not others else replace(view, guessed=True)

    def tell(self, cards: Cards) -> "Tracker":
        """Give some or all of the cards that it `needs`, in any order.

        Raises:
            DealError: A card cannot be one of those. The message says why.
        """
        told = mask_of(cards)
        own, public, enemies = self._moments[-1]
        for card in cards_of(told):
            if card._bit & enemies:
                own = tuple([known.with_enemy(card) for known in own])
                public, enemies = tuple([known.with_enemy(card) for known in public]), 0
            else:
                found = fitting(own, meanings_of_card(card), partial(drawn, self.seat, enemies))
                own = distinct([known for known, _ in found])
        return self._and(set_of(told), _Moment(own, public, enemies)) if told else self

    def play(self, action: Action) -> "Tracker":
        """Report what the seat to act did, whichever seat that is.

        If the move is certain to have lost, the tracker ends the game by itself.

        Raises:
            IllegalAction: The action breaks a rule, or names a card that cannot be in that hand.
            NeedCard: `needs` is not empty.
        """
        own_fits, public_fits = self._held(action)
        own = public = distinct([known.after(meant) for known, meant in own_fits])
        if public_fits is not own_fits:
            public = distinct([known.after(meant) for known, meant in public_fits])
        is_new_enemy = own[0].board._castle != self._moments[-1].own[0].board._castle
        enemies = _could_be_enemy(own[0].board) if is_new_enemy else 0
        return self._and(action, _Moment(own, public, enemies))

    def preview(self, action: Action) -> Preview:
        """What an action of the seat to act would do, such as who draws how many cards.

        `loses` and `doomed` are true only when the loss is certain from what the tracker was told.
        For a partner's move they do not use the tracker's own hand, so they reveal no secret.

        Raises:
            IllegalAction: `play` would refuse the action.
            NeedCard: `needs` is not empty.
        """
        own, public = self._held(action)
        known, meant = own[0]
        judged = own if known.board.turn == self.seat else public
        loses = all(best_guess(known.after(meant)).outcome in _LOSSES for known, meant in judged)
        doomed = loses or all(is_doomed(known, meant) for known, meant in judged)
        return replace(preview(best_guess(known), meant), loses=loses, doomed=doomed)

    def cannot_pay(self) -> "Tracker":
        """Report that a partner could not pay for an attack, so the game is lost.

        Raises:
            IllegalAction: Nobody owes a payment, or the seat that does can certainly go on.
            NeedCard: `needs` is not empty.
        """
        state, nothing = self._guess(), Discard("")
        if state.phase is not DISCARD:
            raise refusal(state, nothing, Reason.GAME_OVER if state.is_over else Reason.WRONG_PHASE)
        moment = self._moments[-1]
        hands = [known.with_worst_hand() for known in moment.own]
        if not (worst := tuple([known for known in hands if known.guess().is_over])):
            facts = {"seat": state.turn, "owed": state.enemy and state.enemy.attack}
            raise IllegalAction(Reason.PAYS_TOO_LITTLE, nothing, Message("report.can_pay", facts))
        return self._and(None, moment._replace(own=worst))

    def undo(self) -> "Tracker":
        """Take back the last `tell`, `play` or `cannot_pay`.

        Raises:
            InvalidSetup: Nothing has been reported.
        """
        if not self._reports:
            raise translatable(InvalidSetup, "undo.nothing")
        return replace(self, reports=self._reports[:-1], moments=self._moments[:-1])

    def _demand_cards(self) -> None:
        if needs := self.needs:
            raise NeedCard(needs[0], "tell the tracker which card it is")

    def _guess(self) -> State:
        self._demand_cards()
        states = [best_guess(known) for known in self._moments[-1].own]
        return min(states, key=lambda state: state.is_over)

    def _held(self, action: Action) -> tuple[_Fits, _Fits]:
        """Check an action, and give the own and the public namings once its cards are seen."""
        self._demand_cards()
        own, public, _ = self._moments[-1]
        first_reason(own[0].board, action)  # it refuses what is no action at all
        meanings = meanings_of(action)
        fits = fitting(own, meanings, partial(checked, self.seat))
        # With one player, nothing is judged by what a spectator knows.
        return fits, fits if self.players == 1 else fitting(public, meanings, partial(shown, None))

    def _and(self, report: TableReport, moment: _Moment) -> "Tracker":
        return replace(self, reports=(*self._reports, report), moments=(*self._moments, moment))

    def __repr__(self) -> str:
        counts = f"reports={len(self._reports)} needs={len(self.needs)}"
        return f"<Tracker players={self.players} seat={self.seat} {counts}>"


def _told(tracker: Tracker, report: TableReport) -> Tracker:
    if isinstance(report, CardSet):
        return tracker.tell(report)
    return tracker.cannot_pay() if report is None else tracker.play(report)


def history_of(tracker: Tracker) -> tuple[int, Sequence[TableReport]]:
    """The seat that began, and all that the tracker was told. This is what has to be saved."""
    return tracker._first, tracker._reports


def _could_be_enemy(board: State) -> int:
    """The turn has just revealed some enemy. The real one could be any other of its rank."""
    assert board.enemy is not None
    return (board._castle | board.enemy.card._bit) & OF_RANK[board.enemy.card.rank]
