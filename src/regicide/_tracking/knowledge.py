"""What one observer knows about the face-down cards at a real table.

Theory of operation
-------------------
Plays and payments are face up, so the observer knows every count: how many cards of each layer
of the Tavern each seat has drawn, and how many are left. Call each of those face-down cards a
*place*. What is not known is which card is in which place.

Each layer has *candidates*, the unseen cards that could be in its places. For the first layer,
and for an enemy that was defeated exactly, the candidates are just its cards. For a heal, they are
all the cards that were discarded before it and have not been seen since. So the candidates of a
later heal include those of every earlier heal.

Two simple steps follow from that.

1. When a seat shows a card, the card takes that seat's *oldest* place that it could be in. This
   loses nothing, because the newer places that remain can hold every card that an older one could.
2. The remaining places can all be filled if, for each layer, that layer and the ones before it
   have no more places than candidates. (This is Hall's condition for a bipartite matching.)

A report is possible exactly when both steps succeed, and no history has to be kept.

No rule of the game is stated here. To follow a move, `guess` fills every place with a card that
fits, the real turn runs on that state, and the new counts are read from its result.
"""

from collections.abc import Sequence
from typing import NamedTuple

from regicide._core.actions import Action
from regicide._core.board import DISCARD, Outcome
from regicide._core.cards import BITS, Card
from regicide._core.chance import any_cards, shuffled
from regicide._core.drafts import replace
from regicide._core.enemy import enemy_of
from regicide._core.rules import cheapest_first
from regicide._core.soundness import finish_if_lost
from regicide._core.state import State
from regicide._core.turn import TurnRunner


class Layer(NamedTuple):
    """One layer of the Tavern, with the cards that have been drawn from it."""

    candidates: int
    places: tuple[int, ...]
    """How many of its cards are still unseen: in each seat's hand, and last in the Tavern."""
    seen: int
    """Its cards that are known to be in a hand."""
    is_sure: bool = True
    """False if it had more candidates than places, as after a heal of part of the discard pile."""


class Knowledge(NamedTuple):
    """The public facts of a game, and what is known about the other cards."""

    board: State
    """Only its public facts and counts are true. Its hidden cards are an earlier guess."""
    layers: tuple[Layer, ...]
    """Heals are always in the order in which they happened."""
    hands: tuple[int, ...]
    """The cards that each seat is known to hold."""
    discarded: int
    """The cards that went to the discard pile, and have not been seen since."""

    @classmethod
    def of_deal(cls, start: State) -> "Knowledge":
        """What everybody knows when the cards have just been dealt."""
        layers = [Layer(cards, (*held, left), 0) for cards, held, left in start._count_pools()]
        return cls(start, tuple(layers), (0,) * start.players, 0)

    @property
    def is_sure(self) -> bool:
        """Whether every guess has the true discard pile and the true pools."""
        return all(layer.is_sure for layer in self.layers)

    def with_enemy(self, card: Card) -> "Knowledge":
        """The enemy that was really turned up, in place of the one that the turn chose."""
        board = self.board
        assert board.enemy is not None
        castle = (board._castle | board.enemy.card._bit) ^ card._bit
        enemy = enemy_of(card, board.rules)
        return self._replace(board=replace(board, enemy=enemy, castle=castle))

    def with_card(self, seat: int, bit: int) -> "Knowledge | None":
        """The knowledge once a seat is seen to hold a card, or `None` if it cannot hold it."""
        for number, layer in enumerate(self.layers):
            if layer.places[seat] and layer.candidates & bit:
                return self._with_card_in(number, seat, bit)
        return None

    def candidates_for(self, seat: int) -> list[int]:
        """For each unseen card of a seat's hand, the cards that it could be."""
        found = []
        for number, layer in enumerate(self.layers):
            if layer.places[seat]:
                possible = sum(
                    cards
                    for cards in self._alike(layer.candidates)
                    if self._with_card_in(number, seat, cards & -cards)
                )
                found += [possible] * layer.places[seat]
        return found

    def must_be_discarded(self, bit: int) -> bool:
        """Whether a card is certain to be in the discard pile."""
        in_no_layer = not any(layer.candidates & bit for layer in self.layers if any(layer.places))
        return bool(self.discarded & bit) and in_no_layer

    def with_best_hand(self) -> "Knowledge":
        """Suppose that the seat to act has the most valuable hand that it could have."""
        return self._with_hand(self._cheapest_first()[::-1])

    def with_worst_hand(self) -> "Knowledge":
        """Suppose that the seat to act has the least valuable hand that it could have."""
        return self._with_hand(self._cheapest_first())

    def guess(self) -> State:
        """A state that fits all that is known. If it is lost, it comes back finished."""
        state = self._state(self._fill())
        return state if state.is_over else finish_if_lost(state)

    def after(self, action: Action) -> "Knowledge":
        """The knowledge after a legal action, whose cards are already known to be in the hand."""
        filled = self._fill()
        before = self._state(filled)
        turn = TurnRunner(before, any_cards, None)
        turn.perform(action)
        state = turn.freeze()

        pools = [
            (layer, _meeting(state._pools, layer.seen | sum(cards)))
            for layer, cards in zip(self.layers, filled, strict=True)
        ]
        for pool in state._pools:
            if not pool & sum(before._pools):  # a heal, or an enemy that was defeated exactly
                candidates = self.discarded if pool & before._discard else pool
                pools.append((Layer(candidates, (), 0, candidates == pool), pool))
        # Layers that have left the Tavern stay first, and the others take the Tavern's order.
        depth = {_meeting(state._pools, cards): n for n, cards in enumerate(state._tavern)}
        pools.sort(key=lambda pair: depth.get(pair[1], -1))
        holders = (*state._hands, sum(state._tavern))
        layers = [
            Layer(
                layer.candidates,
                tuple([(pool & ~layer.seen & holder).bit_count() for holder in holders]),
                pool & layer.seen,
                layer.is_sure,
            )
            for layer, pool in pools
            if pool
        ]
        hands = [known & hand for known, hand in zip(self.hands, state._hands, strict=True)]
        discarded = self.discarded | state._discard & ~before._discard
        return Knowledge(state, tuple(layers), tuple(hands), discarded)

    def _with_card_in(self, number: int, seat: int, bit: int) -> "Knowledge | None":
        layers = []
        all_candidates = all_places = 0
        for index, (candidates, places, seen, is_sure) in enumerate(self.layers):
            if index == number:
                places, seen = _replaced(places, seat, places[seat] - 1), seen | bit
            layers.append(Layer(candidates & ~bit, places, seen, is_sure))
            all_candidates |= candidates & ~bit
            all_places += sum(places)
            if all_places > all_candidates.bit_count():
                return None
        hands = _replaced(self.hands, seat, self.hands[seat] | bit)
        return Knowledge(self.board, tuple(layers), hands, self.discarded & ~bit)

    def _alike(self, cards: int) -> list[int]:
        """Split cards into groups whose members are candidates of the very same layers."""
        groups = [cards]
        for layer in self.layers:
            mask = layer.candidates
            groups = [part for group in groups for part in (group & mask, group & ~mask) if part]
        return groups

    def _cheapest_first(self) -> bytes:
        cards = 0
        for layer in self.layers:
            cards |= layer.candidates
        return cheapest_first(cards)

    def _with_hand(self, preferred: bytes) -> "Knowledge":
        """Take each card that still fits. The possible hands form a matroid, so this is best."""
        known = self
        for index in preferred:
            known = known.with_card(self.board.turn, BITS[index]) or known
        return known

    def _fill(self) -> list[list[int]]:
        """For each layer, a card for each of its places.

        They are taken from a fixed shuffle, so that a guess does not favour high or low cards.
        """
        filled = []
        used = 0
        for number, layer in enumerate(self.layers):
            order = shuffled(layer.candidates & ~used, "guess", number)
            filled.append([BITS[index] for index in order[: sum(layer.places)]])
            used |= sum(filled[-1])
        return filled

    def _state(self, filled: list[list[int]]) -> State:
        hands, tavern, pools = list(self.hands), [], []
        for layer, cards in zip(self.layers, filled, strict=True):
            pools.append(layer.seen | sum(cards))
            for seat, count in enumerate(layer.places[:-1]):
                hands[seat] |= sum(cards[:count])
                cards = cards[count:]
            if cards:
                tavern.append(sum(cards))
        board = self.board
        # Whether a hand can pay depends on the guess, so that has to be judged again.
        overwhelmed = board.outcome is Outcome.OVERWHELMED
        return replace(
            board,
            phase=DISCARD if overwhelmed else board.phase,
            outcome=None if overwhelmed else board.outcome,
            discard=self.discarded & ~sum(pools),
            hands=tuple(hands),
            tavern=tuple(tavern),
            pools=tuple(sorted(pools)),
        )


def _meeting(pools: Sequence[int], cards: int) -> int:
    """The pool that holds some of these cards, or 0."""
    return next((pool for pool in pools if pool & cards), 0)


def _replaced(items: tuple[int, ...], index: int, item: int) -> tuple[int, ...]:
    return (*items[:index], item, *items[index + 1 :])
