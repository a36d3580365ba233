"""Moving cards between hands and piles: draw, heal, reveal, and what only variants do."""

from functools import lru_cache

from regicide._core.cards import BITS, DECK, OF_RANK, Card, lowest_card, set_of
from regicide._core.chance import Chooser, Pile, Shuffle, any_cards, shuffled
from regicide._core.events import CardsLost, Drew, Event, Healed
from regicide._core.state import State

_TAVERN, _DISCARD, _CASTLE, _HAND = Pile


@lru_cache(maxsize=4096)
def _round_table(sizes: tuple[int, ...], limit: int, first: int) -> tuple[int, ...]:
    """Who gets each card when they are dealt round the table until every hand is full."""
    seats = [*range(first, len(sizes)), *range(first)]
    return tuple([seat for lap in range(limit) for seat in seats if sizes[seat] + lap < limit])


class Piles:
    """A working copy of a state's cards, which lives for one move.

    `choose` picks each card that comes off a face-down pile. When `events` is `None`, no event is
    built, which saves time.
    """

    __slots__ = (
        "castle",
        "choose",
        "discard",
        "events",
        "hands",
        "heals",
        "pools",
        "random_discards",
        "redeals",
        "rules",
        "table",
        "tavern",
    )

    def __init__(self, state: State, choose: Chooser, events: list[Event] | None) -> None:
        self.rules = state.rules
        self.hands = list(state._hands)
        self.tavern = state._tavern
        self.castle = state._castle
        self.table = state._table
        self.discard = state._discard
        self.pools = state._pools
        self.heals = state._heals
        self.redeals = state._redeals
        self.random_discards = state._random_discards
        self.choose = choose
        self.events = events

    def take_from_hand(self, seat: int, cards: int) -> None:
        self.hands[seat] ^= cards
        self.show(cards)

    def show(self, cards: int) -> None:
        """The cards are shown to all, so they leave their pools."""
        pools = []
        for pool in self.pools:
            if left := pool & ~cards:
                pools.append(left)
        pools.sort()
        self.pools = tuple(pools)

    def deal_round_table(self, first: int, count: int) -> None:
        """Deal up to `count` cards, one at a time from seat `first`, passing over full hands."""
        sizes = tuple(map(int.bit_count, self.hands))
        self.draw(_round_table(sizes, self.hand_limit(), first)[:count])

    def deal_to(self, seat: int, count: int) -> None:
        self.draw((seat,) * min(count, self.hand_limit() - self.hands[seat].bit_count()))

    def seats_with_room(self) -> int:
        limit = self.hand_limit()
        return sum([hand.bit_count() < limit for hand in self.hands])

    def hand_limit(self) -> int:
        return self.rules.hand_limits[len(self.hands) - 1]

    def draw(self, seats: tuple[int, ...]) -> None:
        """Give each of `seats` in turn the Tavern's top card, for as long as it has one."""
        hands, events = self.hands, self.events
        while seats and self.tavern:
            layer, beneath = self.tavern[0], self.tavern[1:]
            size = layer.bit_count()
            served, seats = seats[:size], seats[size:]
            chosen = self.choose(_TAVERN, layer, served, self.shuffle_at(len(beneath)))
            for seat, index in zip(served, chosen, strict=True):
                hands[seat] |= BITS[index]
                layer ^= BITS[index]
                if events is not None:
                    events.append(Drew(seat, DECK[index]))
            self.tavern = (layer, *beneath) if layer else beneath

    def shuffle_at(self, beneath: int) -> Shuffle:
        """The shuffle that orders the layer of the Tavern which has this many layers beneath it.

        Each later heal made one of those. Layers older than the first heal follow the deal.
        """
        if self.heals > beneath:
            return self.heals - beneath
        return f"deal{self.redeals}" if self.redeals else 0

    def heal(self, count: int) -> None:
        """Put `count` random discards under the Tavern, or the whole pile if it is smaller."""
        if not count or not self.discard:
            return
        self.heals += 1
        layer = self.discard
        if count < layer.bit_count():
            chosen = self.choose(_DISCARD, layer, [None] * count, self.heals)
            layer = sum([BITS[index] for index in chosen])
        self.discard ^= layer
        self.tavern = (*self.tavern, layer)
        self.add_pool(layer)
        if self.events is not None:
            self.events.append(Healed(set_of(layer)))

    def mill(self, count: int) -> None:
        """Discard the top `count` cards of the Tavern, or all of it if it is smaller."""
        lost = 0
        while self.tavern and (missing := count - lost.bit_count()):
            layer, beneath = self.tavern[0], self.tavern[1:]
            places = [None] * min(missing, layer.bit_count())
            chosen = self.choose(_TAVERN, layer, places, self.shuffle_at(len(beneath)))
            lost |= sum([BITS[index] for index in chosen])
            self.tavern = (layer & ~lost, *beneath) if layer & ~lost else beneath
        self.lose(None, lost)

    def discard_random(self, seat: int, count: int) -> None:
        """Discard `count` random cards of a hand, or all of it if it is smaller."""
        hand = self.hands[seat]
        if count and hand:
            self.random_discards += 1
            places = [None] * min(count, hand.bit_count())
            chosen = self.choose(_HAND, hand, places, f"hand{self.random_discards}")
            lost = sum([BITS[index] for index in chosen])
            self.hands[seat] ^= lost
            self.lose(seat, lost)

    def lose(self, seat: int | None, cards: int) -> None:
        self.show(cards)
        self.discard |= cards
        if cards and self.events is not None:
            self.events.append(CardsLost(seat, set_of(cards)))

    def put_on_tavern(self, card: Card) -> None:
        self.tavern = (card._bit, *self.tavern)
        self.add_pool(card._bit)

    def add_pool(self, layer: int) -> None:
        self.pools = tuple(sorted((*self.pools, layer)))

    def take_from_castle(self) -> Card:
        """Jacks lie over Queens, and Queens over Kings."""
        top_layer = self.castle & OF_RANK[lowest_card(self.castle).rank]
        [index] = self.choose(_CASTLE, top_layer, [None], 0)
        self.castle ^= BITS[index]
        return DECK[index]


def tavern_order(state: State) -> list[int]:
    """The indexes of the Tavern's cards, top first, as the state's seed would deal them."""
    piles, order = Piles(state, any_cards, None), []
    for beneath, layer in reversed(list(enumerate(reversed(state._tavern)))):
        order += shuffled(layer, state.seed or "", piles.shuffle_at(beneath))
    return order
