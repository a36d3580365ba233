"""Telling a tracker about a true game, and a slow, plain judge of what can be true."""

import regicide as rg


def start(state, seat):
    tracker = rg.Tracker(state.players, seat, rules=state.rules, first=state.turn)
    return tracker.tell(rg.CardSet(state.enemy.card) | (() if seat is None else state.hands[seat]))


def news(events, seat):
    """The cards that a seat sees after a move: the new enemy, and its own draws."""
    seen = rg.redact(events, seat)
    return [e.card for e in seen if isinstance(e, rg.EnemyRevealed | rg.Drew) and e.card]


def follow(tracker, move, after):
    tracker = tracker.play(move.action).tell(news(move.events, tracker.seat))
    if after.is_over and not tracker.view.is_over:
        tracker = tracker.cannot_pay()
    return tracker


class Judge:
    """Keeps the whole history, and looks for a matching of cards to face-down slots.

    A *stay* is a card with the slots that it may fill. It is open until the card is seen again.
    """

    def __init__(self, state, seat):
        self.seat = seat
        self.holders, self.tavern = [], []
        cards = [card for cards in (*state.hands, *state.tavern) for card in cards]
        slots = self.new_slots(len(cards))
        self.tavern += slots
        self.open = {card: set(slots) for card in cards}
        self.discarded, self.closed = set(), []
        for holder, hand in enumerate(state.hands):
            for _ in hand:
                self.holders[self.tavern.pop(0)] = holder
        if seat is not None:
            self.see(state.hands[seat], self.slots_of(seat))

    def new_slots(self, count):
        self.holders += [None] * count
        return list(range(len(self.holders) - count, len(self.holders)))

    def slots_of(self, seat):
        return {slot for slot, holder in enumerate(self.holders) if holder == seat}

    def see(self, cards, slots):
        for card in cards:
            self.closed.append(self.open.pop(card) & slots)
            self.discarded.discard(card)

    def discard(self, cards):
        self.open |= {card: set() for card in cards}
        self.discarded |= set(cards)

    def follow(self, before, move):
        drawn = set()
        for event in move.events:
            match event:
                case rg.Played(seat) | rg.JesterPlayed(seat) | rg.Discarded(seat):
                    if seat != self.seat:
                        self.see(move.action.cards, self.slots_of(seat))
                    if isinstance(event, rg.Discarded):
                        self.discard(event.cards)
                case rg.JesterFlipped(_, cards):
                    self.discard(cards)
                case rg.Healed(cards):
                    slots = self.new_slots(len(cards))
                    self.tavern += slots
                    for card in self.discarded:
                        self.open[card] |= set(slots)
                case rg.Drew(seat):
                    self.holders[self.tavern[0]] = seat
                    drawn |= {self.tavern[0]} if seat == self.seat else set()
                    self.tavern.pop(0)
                case rg.EnemyDefeated(card, exact):
                    self.discard([c for play in (*before.table, move.action.cards) for c in play])
                    if exact:
                        self.tavern.insert(0, *self.new_slots(1))
                        self.open[card] = {self.tavern[0]}
                    else:
                        self.discard([card])
        own = [e.card for e in move.events if isinstance(e, rg.Drew) and e.seat == self.seat]
        self.see(own, drawn)

    def could_hold(self, seat, cards):
        if not all(card in self.open for card in cards):
            return False
        stays = self.closed + [self.open[card] & self.slots_of(seat) for card in cards]
        others = [slots for card, slots in self.open.items() if card not in cards]
        filled = {}

        def place(stay, tried):
            for slot in stay - tried:
                if slot not in tried:
                    tried.add(slot)
                    if slot not in filled or place(filled[slot], tried):
                        filled[slot] = stay
                        return True
            return False

        if not all(place(stay, set()) for stay in stays):
            return False
        for stay in others:
            place(stay, set())
        return len(filled) == len(self.holders)


def played(tracker, *reports):
    for report in reports:
        tracker = tracker.play(report) if isinstance(report, rg.Action) else tracker.tell(report)
    return tracker
