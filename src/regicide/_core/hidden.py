"""From a state to a view, and from a view back to a state that could have given it."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice

from regicide._checks import check_range, check_type
from regicide._core.board import DISCARD, PLAY, Outcome
from regicide._core.cards import BITS, Card, cards_of
from regicide._core.chance import random_index
from regicide._core.drafts import replace
from regicide._core.hooks import MAX_DEALS
from regicide._core.legality import can_act
from regicide._core.rules import cheapest_first, tavern_cards, worth
from regicide._core.state import State, StateDraft
from regicide._core.view import View
from regicide._errors import InvalidSetup

# A guessed hand must fit the evidence, such as being able to pay. Dealing again until one fits is
# quick when most hands do. After this many tries, the hands that fit are counted instead.
_TRIES_BEFORE_COUNTING = 200
# Under a variant that forbids or offers actions, the hands cannot be counted.
# At most this many are tried.
_MOST_TRIES = 20_000
_NO_HAND = "no hand of the seat to act fits the phase and the outcome"

# For each pool that a hand has cards of: the cards that those could be, and how many they are.
_Shares = list[tuple[list[Card], int]]


def observe(state: State | View, seat: int | None) -> View:
    """What one seat, or a spectator (`None`), may know. It holds no reference to the state.

    A view in place of the state gives a spectator's view. Added in 1.2.

    >>> view = rg.observe(rg.position(hands=["2C 9H", "KD"], enemy="JS"), 0)
    >>> view.hand, view.hand_sizes
    (CardSet('2C 9H'), (2, 1))

    Raises:
        InvalidSetup: The game has no such seat.
    """
    if isinstance(state, View) and seat is None:
        return replace(state, seat=None, hand=0)
    state = check_type("state", state, State)
    return state._view_of(None if seat is None else check_range("seat", seat, 0, state.players - 1))


def determinize(view: View, rng: random.Random) -> State:
    """Guess the hidden cards. Every state that gives this view is equally likely.

    The guess fits all that card counting knows, and also what the phase tells. A seat that is
    asked to discard can pay or has a flip left, and a seat that was overwhelmed cannot pay.
    The new state's seed comes from `rng`.

    Under a variant that forbids or offers actions, the guess has a legal action exactly when the
    game goes on. If very few hands fit that, they are not all equally likely.

    Until a card of the first Tavern is drawn or shown, the view tells which cards were dealt. Until
    then, the guess also fits `accepts_deal`, unless none of 1,000 guesses does.

    >>> import random
    >>> view = rg.observe(rg.new_game(players=2, seed=7), 0)
    >>> rg.observe(rg.determinize(view, random.Random(1)), 0) == view
    True
    """
    check_type("view", view, View)
    check_type("rng", rng, random.Random)
    dealt_pool = pool_of_deal(view)
    for _ in range(MAX_DEALS):
        hands = _guess_hands(view, rng)
        if not (dealt_pool and view.rules._hooks.rejecter(_deal_of(view, dealt_pool, hands, rng))):
            break
    seed = "".join([f"{random_index(1 << 32, rng):08x}" for _ in range(4)])
    return fill_in(view, hands, seed)


def _guess_hands(view: View, rng: random.Random) -> list[int]:
    # However the acting hand turns out, the others can be dealt in equally many ways. So a
    # uniform choice of that hand, and then of the rest, is uniform over all.
    acting_hand = view._hand if view.seat == view.turn else _guess_acting_hand(view, rng)
    hands = [0] * view.players
    hands[view.turn] = acting_hand
    if view.seat is not None:
        hands[view.seat] = view._hand
    for pool, in_hands, _ in view._pools:
        unseen = cards_of(pool & ~view._hand & ~acting_hand)
        for seat, count in enumerate(in_hands):
            if seat != view.seat and seat != view.turn:
                hands[seat] |= _take(unseen, count, rng)
    return hands


def pool_of_deal(view: View) -> int:
    """The pool that the hands were dealt from, while a guess must fit `accepts_deal`, or else 0."""
    if view.rules._hooks.users["accepts_deal"] and sum(view.hand_sizes) > len(view.hand):
        tavern, sizes = tavern_cards(view.players, view.rules), _dealt_sizes(view)
        for pool, in_hands, in_tavern in view._pools:
            is_undrawn = in_tavern == tavern.bit_count() - sum(sizes) and not pool & ~tavern
            if is_undrawn and any(in_hands) and all(map(int.__le__, in_hands, sizes)):
                return pool
    return 0


def _dealt_sizes(view: View) -> list[int]:
    return [view.rules._hooks.draw_limit(view, seat) for seat in range(view.players)]


def _deal_of(view: View, pool: int, hands: list[int], rng: random.Random) -> list[int]:
    """The hands as they were dealt. A view does not tell who held each card that is spent."""
    spent = cards_of(tavern_cards(view.players, view.rules) & ~pool)
    return [
        hand & pool | _take(spent, size - (hand & pool).bit_count(), rng)
        for hand, size in zip(hands, _dealt_sizes(view), strict=True)
    ]


def best_case(view: View) -> State:
    """The state of this view in which the other seats hold the cheapest cards that they can.

    That leaves the most valuable cards to be drawn. The state has no seed.
    """
    hands = [view._hand if seat == view.seat else 0 for seat in range(view.players)]
    for pool, in_hands, _ in view._pools:
        unseen = iter(cheapest_first(pool & ~view._hand))
        for seat, count in enumerate(in_hands):
            if seat != view.seat:
                for _ in range(count):
                    hands[seat] |= BITS[next(unseen)]
    return fill_in(view, hands, None)


def fill_in(view: View, hands: list[int], seed: str | None) -> State:
    """The state with these hands, and the rest of each pool in the Tavern."""
    state, held = view._copy_to(StateDraft()), sum(hands)
    state.seed, state._hands = seed, tuple(hands)
    state._tavern = tuple([pool & ~held for pool, _, in_tavern in view._pools if in_tavern])
    state._pools = tuple(sorted([pool for pool, _, _ in view._pools]))
    state._heals = state._redeals = state._random_discards = state._rolls = 0
    state._gaps = ()
    state.__class__ = State
    return state  # type: ignore[no-any-return]


def _take(cards: list[Card], count: int, rng: random.Random) -> int:
    """Remove `count` random cards from the list, and return them as a mask."""
    mask = 0
    for _ in range(count):
        mask |= cards.pop(random_index(len(cards), rng))._bit
    return mask


def _guess_acting_hand(view: View, rng: random.Random) -> int:
    shares = [
        (cards_of(pool & ~view._hand), in_hands[view.turn])
        for pool, in_hands, _ in view._pools
        if in_hands[view.turn]
    ]
    hooks = view.rules._hooks
    if not shares:
        return 0
    if not (hooks.can_forbid_every_action or hooks.offers) or view.won:
        return _hand_by_total(view, shares, rng)

    phase = DISCARD if view.phase is DISCARD or view.outcome is Outcome.OVERWHELMED else PLAY
    acting = replace(view, seat=view.turn, phase=phase, outcome=None)

    def acts(hand: int) -> bool:
        return can_act(replace(acting, hand=hand))

    def hands() -> Iterator[int]:
        """Hands to try: first at random, and then in ways that find the rare ones."""
        if view.is_over or hooks.offers:
            yield from (_any_hand(shares, rng) for _ in range(_TRIES_BEFORE_COUNTING))
        if view.is_over:
            mixed = [(sorted(cards, key=lambda _: rng.random()), count) for cards, count in shares]
            yield from filter(None, islice(_barred_hands(0, mixed, acts), _MOST_TRIES))
        with suppress(InvalidSetup):  # no hand has a total that fits
            yield from (_hand_by_total(view, shares, rng) for _ in range(_MOST_TRIES))
        if hooks.offers:
            yield from (_any_hand(shares, rng) for _ in range(_MOST_TRIES))

    for hand in hands():
        if acts(hand) != view.is_over:
            return hand
    raise InvalidSetup(_NO_HAND)


def _barred_hands(hand: int, shares: _Shares, acts: Callable[[int], bool]) -> Iterator[int]:
    """Build the hands that have no legal action, a card at a time. A dead end gives 0."""
    if shares:
        (cards, count), *others = shares
        cards = [card for card in cards if not acts(hand | card._bit)]
        for index in range(len(cards) - count + 1):
            rest = [(cards[index + 1 :], count - 1)] if count > 1 else []
            yield from _barred_hands(hand | cards[index]._bit, rest + others, acts)
    yield 0 if shares else hand


def _any_hand(shares: _Shares, rng: random.Random) -> int:
    return sum([_take(cards.copy(), count, rng) for cards, count in shares])


def _hand_by_total(view: View, shares: _Shares, rng: random.Random) -> int:
    fits = _evidence(view)
    for _ in range(_TRIES_BEFORE_COUNTING):
        hand = _any_hand(shares, rng)
        if fits(worth(hand, view.rules)):
            return hand
    return _count_out(shares, view.rules.value, fits, rng)


def _evidence(view: View) -> Callable[[int], bool]:
    """Which totals the acting seat's hand can have, given that the game did or did not end."""
    attack = view.enemy.attack if view.enemy else 0
    if view.outcome is Outcome.OVERWHELMED:
        return lambda total: total < attack
    if view.phase is DISCARD and not view.flips_left:
        return lambda total: total >= attack
    return lambda _: True


def _count_out(
    shares: _Shares,
    value: Callable[[Card], int],
    fits: Callable[[int], bool],
    rng: random.Random,
) -> int:
    """A uniform choice among the hands that have each share's count and a total that fits."""
    # Each card, with how many of its share follow it, and how many the next share must give.
    counts = [count for _, count in shares] + [0]
    steps = [
        (card, len(cards) - 1 - index, counts[number + 1])
        for number, (cards, _) in enumerate(shares)
        for index, card in enumerate(cards)
    ]

    def after(step: int, needed: int, total: int) -> int:
        """How many hands fit, once this card is decided and its share needs `needed` more."""
        _, following, next_count = steps[step]
        if not 0 <= needed <= following:
            return 0
        return ways(step + 1, needed if following else next_count, total)

    @cache
    def ways(step: int, needed: int, total: int) -> int:
        if step == len(steps):
            return int(fits(total))
        return after(step, needed - 1, total + value(steps[step][0])) + after(step, needed, total)

    hand, needed, total = 0, counts[0], 0
    if not ways(0, needed, total):
        raise InvalidSetup(_NO_HAND)
    choice = random_index(ways(0, needed, total), rng)
    for step, (card, following, next_count) in enumerate(steps):
        with_card = after(step, needed - 1, total + value(card))
        if choice < with_card:
            hand, needed, total = hand | card._bit, needed - 1, total + value(card)
        else:
            choice -= with_card
        if not following:
            needed = next_count
    return hand
