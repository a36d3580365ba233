"""Moving cards between hands and piles: draw, heal, reveal, and what only variants do."""

from functools import lru_cache

from regicide._checks import MAX_HAND
from regicide._core.cards import BITS, DECK, OF_RANK, Card, indexes_of, lowest_card, set_of
from regicide._core.chance import Chooser, Pile, Shuffle, any_cards, shuffled
from regicide._core.events import CardShown, CardsLost, CardsMoved, DieRolled, Drew, Event, Healed
from regicide._core.state import State

_TAVERN, _DISCARD, _CASTLE, _HAND, _DIE = Pile


@lru_cache(maxsize=4096)
def _round_table(sizes: tuple[int, ...], limits: tuple[int, ...], first: int) -> tuple[int, ...]:
    """Who gets each card when they are dealt round the table until every hand is full."""
    seats = [*range(first, len(sizes)), *range(first)]
    laps = range(MAX_HAND)
    return tuple([seat for lap in laps for seat in seats if sizes[seat] + lap < limits[seat]])


class CardMover:
    """A working copy of a state's cards, which lives for one move.

    `choose` picks each card that comes off a face-down pile. When `events` is `None`, no event is
    built, which saves time.
    """

    __slots__ = (
        "aside",
        "castle",
        "choose",
        "discard",
        "events",
        "gaps",
        "hands",
        "heals",
        "pools",
        "random_discards",
        "redeals",
        "rolls",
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
        self.rolls = state._rolls
        self.gaps = state._gaps
        self.aside = state._aside
        self.choose = choose
        self.events = events

    def take_from_hand(self, seat: int, cards: int) -> None:
        self.hands[seat] ^= cards
        self.leave_pools(cards)

    def leave_pools(self, cards: int) -> None:
        """The cards are shown to all, so they leave their pools."""
        pools = self.pools
        if len(pools) == 1 and (left := pools[0] & ~cards):  # as it is until the first heal
            self.pools = (left,)
        else:
            self.pools = tuple(sorted([left for pool in pools if (left := pool & ~cards)]))

    def deal_round_table(self, first: int, count: int) -> None:
        """Deal up to `count` cards, one at a time from seat `first`, passing over full hands."""
        sizes = tuple(map(int.bit_count, self.hands))
        self.draw(_round_table(sizes, self.draw_limits(), first)[:count])

    def deal_to(self, seat: int, count: int) -> None:
        self.draw((seat,) * min(count, self.draw_limits()[seat] - self.hands[seat].bit_count()))

    def seats_with_room(self) -> int:
        return sum(map(int.__lt__, map(int.bit_count, self.hands), self.draw_limits()))

    def draw_limits(self) -> tuple[int, ...]:
        """How far each seat draws."""
        players = len(self.hands)
        return (self.rules.hand_limits[players - 1],) * players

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
        """The shuffle that orders the layer of the Tavern that has this many layers beneath it."""
        return self.number_at(beneath) or (f"deal{self.redeals}" if self.redeals else 0)

    def number_at(self, beneath: int) -> int:
        """Layers are numbered as they go under the Tavern. Those that were there first have 0."""
        number = self.heals - beneath
        for gap in self.gaps:
            number -= gap >= number
        return max(number, 0)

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

    # Only variants do the rest.

    def tell(self, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)

    def roll(self, sides: int) -> int:
        self.rolls += 1
        [index] = self.choose(_DIE, (1 << sides) - 1, [None], f"die{self.rolls}")
        self.tell(DieRolled(index + 1, sides))
        return index + 1

    def take_from_top(self, count: int) -> list[int]:
        """Take up to `count` cards of the Tavern's top layer, and return their bits."""
        layer, beneath = self.tavern[0], self.tavern[1:]
        places = [None] * min(count, layer.bit_count())
        bits = [BITS[i] for i in self.choose(_TAVERN, layer, places, self.shuffle_at(len(beneath)))]
        layer ^= sum(bits)
        self.tavern = (layer, *beneath) if layer else beneath
        return bits

    def mill(self, count: int) -> None:
        """Discard the top `count` cards of the Tavern, or all of it if it is smaller."""
        lost: list[int] = []
        while self.tavern and len(lost) < count:
            lost += self.take_from_top(count - len(lost))
        self.lose(None, sum(lost))

    def show(self, count: int) -> list[Card]:
        """Make each of the top `count` cards of the Tavern a layer and a pool of its own."""
        bits: list[int] = []
        while self.tavern and len(bits) < count:
            bits += self.take_from_top(1)  # one at a time, because their order counts
            self.tell(CardShown(lowest_card(bits[-1])))
        self.tavern = (*bits, *self.tavern)
        self.make_public(sum(bits))
        return list(map(lowest_card, bits))

    def make_public(self, cards: int) -> None:
        """Let everyone know the place of these cards, each of which is in a hand or is a layer."""
        self.leave_pools(cards)
        self.pools = tuple(sorted([*self.pools, *[BITS[index] for index in indexes_of(cards)]]))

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
        if cards:
            self.leave_pools(cards)
            self.discard |= cards
            self.tell(CardsLost(seat, set_of(cards)))

    def take(self, cards: int) -> None:
        """Take cards from wherever they are. The other cards keep their order."""
        others = ~cards
        self.hands = [hand & others for hand in self.hands]
        self.discard &= others
        self.table = tuple([play & others for play in self.table if play & others])
        self.aside = tuple([(name, pile & others) for name, pile in self.aside if pile & others])
        emptied = [n for n, layer in enumerate(reversed(self.tavern)) if not layer & others]
        self.gaps = tuple(sorted({*self.gaps, *map(self.number_at, emptied)} - {0}, reverse=True))
        self.tavern = tuple([layer & others for layer in self.tavern if layer & others])
        self.leave_pools(cards)

    def move(self, cards: list[Card], to: str, seat: int | None = None) -> None:
        """Move cards to one of `PLACES`, or to a pile of `aside`. The first lies uppermost."""
        bits = [card._bit for card in cards]
        if seat is not None:
            hand = self.hands[seat]
            bits = [bit for bit in bits if not bit & hand][: MAX_HAND - hand.bit_count()]
        if not (moved := sum(bits)):
            return
        self.take(moved)
        if seat is not None:
            self.hands[seat] |= moved
        elif to == "top":
            self.tavern = (*bits, *self.tavern)
        elif to == "bottom":
            self.tavern = (*self.tavern, *bits)
            self.heals += len(bits)
        elif to == "discard":
            self.discard |= moved
        else:
            piles = dict(self.aside)
            self.aside = tuple(sorted({**piles, to: piles.get(to, 0) | moved}.items()))
        if to in ("hand", "top", "bottom"):
            self.make_public(moved)
        self.tell(CardsMoved(set_of(moved), to, seat))

    def forget_old_gaps(self) -> None:
        """A gap matters only while a layer of several cards lies above it."""
        mixed = [n for n, layer in enumerate(reversed(self.tavern)) if layer.bit_count() > 1]
        self.gaps = tuple([gap for gap in self.gaps if mixed and gap > self.number_at(mixed[-1])])


def tavern_order(state: State) -> list[int]:
    """The indexes of the Tavern's cards, top first, as the state's seed would deal them."""
    mover, order = CardMover(state, any_cards, None), []
    for beneath, layer in reversed(list(enumerate(reversed(state._tavern)))):
        order += shuffled(layer, state.seed or "", mover.shuffle_at(beneath))
    return order
