"""The plain model under variants, as the docs tell it.

The ready-made variants and the first ten house rules are written out here, and none of their hooks
is called. The hooks of any other variant get a `PlainTurn`, which moves the model's lists of cards.
"""

from collections import defaultdict
from types import SimpleNamespace

import attrs

import regicide as rg
from examples.variants import house_rules
from tests.core import lockstep
from tests.core.model import DECK, SUIT_NAMES, Model, in_order, rank, shuffled, text

WRITTEN_OUT = {"mulligan", "castle", "stronger", "trait"}
WRITTEN_OUT |= {variant.name for variant in house_rules.RULES.variants}


def names(cards):
    return [str(card) for card in ([cards] if isinstance(cards, rg.Card) else cards)]


def model_of(start):
    """The model at a start: a new game, which it deals itself, or a position."""
    rules = attrs.asdict(start.rules, recurse=False)
    for first in range(start.players):  # a hook may have passed the first turn on
        if start == rg.new_game(start.players, seed=start.seed, rules=start.rules, first=first):
            return VariantModel.new(rules, start.seed, start.players, first)
    model = lockstep.model_of(start, VariantModel)
    model.aside |= {name: names(pile) for name, pile in start.aside.items()}
    model.phase, model.outcome = "play", None
    model.check_loss()  # again, since a pile may bring an offer
    return model


def check_against_model(game):
    model = model_of(game.start)
    for number, move in enumerate((None, *game.moves)):
        if move:
            model.move(str(move.action))
            assert lockstep.told(move.events) == model.events
        state = game.at(number).state
        assert lockstep.facts(state) == model.facts()
        assert state.aside == {name: card_set(pile) for name, pile in model.aside.items() if pile}


def card_set(cards):
    return rg.CardSet(text(cards))


class VariantModel(Model):
    rage = 0  # what variants have added to this enemy's attack
    owed = None  # what is owed at this step 4, if that is not the usual amount
    random_discards = rolls = 0
    played, suits, dealt = (), (), 0  # this move's play

    def __init__(self, *facts):
        super().__init__(*facts)
        self.aside = defaultdict(list)

    def active(self, *wanted):
        """The variants, in their order, but without those that are for other enemies."""
        return [
            variant
            for variant in self.rules["variants"]
            if variant.name in (wanted or [variant.name])
            and (not hasattr(variant, "enemies") or self.enemy in names(variant.enemies))
        ]

    def called(self):
        return [variant for variant in self.active() if variant.name not in WRITTEN_OUT]

    def view(self, hand=()):
        return PlainView(self, hand)

    # Set-up

    @staticmethod
    def royals(rules):
        castles = [variant for variant in rules["variants"] if variant.name == "castle"]
        return names(castles[-1].cards) if castles else DECK[40:52]

    def deal(self):
        cards, deals = list(self.tavern), 0
        super().deal()
        while self.active("mulligan") and "D" not in "".join(map(text, self.hands)):
            deals += 1
            self.hands = [[] for _ in self.hands]
            self.tavern = shuffled(cards, self.seed, f"deal{deals}")
            super().deal()
        self.moment("reveal")
        self.step_one(self.turn)
        self.check_loss()

    # The enemy

    def reveal(self):
        self.rage, self.owed = 0, None
        super().reveal()

    def strength(self):
        health, attack = super().strength()
        for variant in self.active("stronger"):
            health, attack = max(health + variant.health, 1), max(attack + variant.attack, 0)
        return health, attack + self.rage

    def attack(self):
        return super().attack() if self.owed is None else self.owed

    def set_owed(self, amount):
        self.owed = None if amount == super().attack() else amount

    def shielded(self):
        return 0 if self.immune and self.enemy.endswith("S") else self.spades

    def owe_more(self, amount):
        if self.owed is not None:
            self.set_owed(max(self.owed + amount, 0))

    def shield(self, amount, *, expose=False):
        before = self.shielded()
        self.spades += amount
        self.immune &= not expose
        if gained := self.shielded() - before:
            self.owe_more(-gained)
            self.say("Shielded", gained, self.attack())

    def add_attack(self, amount):
        amount = max(amount, -self.strength()[1])
        self.rage += amount
        self.owe_more(amount)

    def change(self, health, attack, expose=False):
        if self.health() > 0:
            before = self.damage, self.rage, self.immune
            self.damage = min(max(self.damage - health, 0), self.strength()[0] - 1)
            self.add_attack(attack)
            self.shield(0, expose=expose)
            if (self.damage, self.rage, self.immune) != before:
                self.say("EnemyChanged", self.health(), self.attack())

    def hurt(self, amount):
        self.damage += amount
        self.say("Damaged", amount, max(0, self.health()))

    # The turn

    def offers(self):
        """Each offer's notation, in order, with the offer and the first variant that makes it."""
        view, found = self.view(self.hands[self.turn]), {}
        for variant in self.called():
            for use in variant.offers(view):
                found.setdefault(use, variant)

        def order(use):
            mask = sum(2 ** DECK.index(card) for card in names(use.cards))
            return use.name, mask, use.seat is not None, use.seat

        return {str(use): (use, found[use]) for use in sorted(found, key=order)}

    def legal(self):
        if self.outcome:
            return []
        moves = [move for move in super().legal() if not self.is_forbidden(*move.split())]
        view, plain = self.view(self.hands[self.turn]), rg.Yield()  # these tell only a `Use` apart
        if any(variant.forbids(view, plain) for variant in self.called()):
            moves = []
        return moves + list(self.offers())

    def is_forbidden(self, verb, *words):
        if verb == "yield":
            return self.active("no_second_yield") and self.yielded[self.turn]
        if verb == "play" and rank(words[0]) == "X":
            return self.active("modest_jester") and words[1] == f"P{self.turn + 1}"
        return verb == "play" and len(words) > 1 and any(t.no_combos for t in self.active("trait"))

    def check_loss(self):
        if not (self.outcome or self.offers()):
            super().check_loss()

    def move(self, notation):
        self.played, self.suits, self.dealt = (), (), 0
        self.use(*self.offers()[notation]) if notation.startswith("do ") else super().move(notation)

    def use(self, use, variant):
        seat, owed, self.events = self.turn, self.attack(), []
        self.batch |= {card: card for card in names(use.cards) if card in self.hands[seat]}
        self.say("Used", seat, use)
        self.act(variant, "use", use)
        if self.played:
            self.play(self.played)
        elif self.health() <= 0:
            self.kill()
        elif self.phase == "discard" and (self.turn, self.attack()) != (seat, owed):
            super().step_four()
        elif self.turn != seat:
            self.say("TurnStarted", self.turn)
        self.check_loss()

    def step_one(self, seat):
        self.turn, self.phase, self.owed = seat, "play", None
        if self.health() > 0:
            self.moment("turn")
        super().step_one(self.turn) if self.health() > 0 else self.kill()

    def play(self, cards):
        self.played, own = cards, {card[-1] for card in cards if rank(card) != "X"}
        value = self.number("value", self.value(cards))
        self.say("Played", self.turn, text(cards), value)
        suits = frozenset(rg.Suit(SUIT_NAMES[s]) for s in own - {self.immune and self.enemy[-1]})
        for variant in self.called():
            suits = frozenset(variant.active_suits(self.view(), card_set(cards), suits))
        self.suits = {suit.name[0] for suit in suits}
        for suit in sorted(own - self.suits):
            self.say("PowerBlocked", SUIT_NAMES[suit])
        if "H" in self.suits:
            self.heal(self.power("H", value))
        if "D" in self.suits:
            with_room = sum(len(h) < self.limit_of(seat) for seat, h in enumerate(self.hands))
            count = with_room if self.rules["draw_one_each"] else value
            self.draw(self.turn, self.power("D", count))
        if not (self.immune and self.enemy.endswith("S")):
            self.shield(self.power("S", value) if "S" in self.suits else 0)
        elif "S" not in self.suits:
            self.shield(self.power("S", value) if "S" in own else 0)
        elif (amount := self.power("S", value)) and self.health() > 0:
            self.add_attack(-amount)
            self.say("Shielded", amount, self.attack())
        self.dealt = value + self.power("C", value) if "C" in self.suits else value
        if self.health() > 0:
            self.moment("play", card_set(cards))
        if self.health() > 0:
            self.hurt(self.number("damage", self.dealt))
        self.step_four() if self.health() > 0 else self.kill()

    def power(self, suit, amount):
        changed = self.number(suit, amount)
        if amount and not changed and suit in self.suits:
            self.say("PowerBlocked", SUIT_NAMES[suit])
        return changed

    def kill(self):
        self.phase = "play"
        super().kill()

    def step_four(self):
        self.moment("attack")
        if self.health() > 0:
            self.set_owed(self.number("owed", self.attack()))
            super().step_four()
        else:
            self.kill()

    # The variants

    def number(self, name, amount):
        for variant in self.active():
            match variant.name, name:
                case "trait", "damage":
                    amount -= variant.armor
                case "trait", _ if variant.immune and name == variant.immune.name[0]:
                    amount = 0 if self.immune and name != self.enemy[-1] else amount
                case "half_shields", "S":
                    amount //= 2
                case "few_draws", "D":
                    amount = min(amount, variant.most)
                case "costly_yield", "owed":
                    amount += 5 * self.yielded[self.turn]
                case "specialist", _ if (self.turn, name) == (variant.seat, variant.suit.name[0]):
                    amount += 2
                case "charming_hearts", "H":
                    amount = 0
                case "relic", "owed":
                    amount -= 4 * (self.memory["attacks"] <= 3)
                case other, "value" | "damage" if other not in WRITTEN_OUT:
                    ask = variant.play_value if name == "value" else variant.damage
                    amount = ask(self.view(), card_set(self.played), amount)
            amount = max(amount, 0)
        return amount

    def moment(self, name, *facts):
        for variant in self.active():
            self.act(variant, name, *facts)

    def act(self, variant, name, *facts):
        def enemy():
            return self.damage, self.rage, self.spades, self.immune, self.attack()

        turn, told, before = PlainTurn(self), len(self.events), enemy()
        match variant.name, name:
            case "trait", "reveal":
                turn.mill(variant.mill)
                for seat in range(len(self.hands)):
                    turn.discard_random(seat, variant.discard)
            case "trait", "attack":
                self.change(variant.regenerate, variant.rage)
            case "charming_hearts", "play" if "H" in str(facts[0]):
                self.change(0, -3)
            case "recruit", "defeat" if facts[0]:
                turn.draw(self.turn, 1)
            case "spoils", "defeat":
                for seat in range(len(self.hands)):
                    turn.draw(seat, 1)
            case "relic", "attack":
                self.memory["attacks"] = self.memory.get("attacks", 0) + 1
            case other, _ if other not in WRITTEN_OUT:
                royal = [rg.Card.parse(self.enemy)] if name == "defeat" else []
                getattr(variant, f"on_{name}")(turn, *royal, *facts)
        if len(self.events) > told or enemy() != before:
            self.events.insert(told, ("Triggered", variant.name))

    # Cards

    def limit_of(self, seat):
        limit = self.limit
        for variant in self.called():
            limit = min(max(variant.draw_limit(self.view(), seat, limit), 0), 10)
        return limit

    def draw(self, first, count):
        self.limits = list(map(self.limit_of, range(len(self.hands))))
        super().draw(first, count)

    def give(self, seat):
        if not self.tavern or len(self.hands[seat]) >= self.limits[seat]:
            return False
        self.hands[seat].append(self.tavern.pop(0))
        self.say("Drew", seat, self.hands[seat][-1])
        return True

    def take(self, cards):
        for pile in (*self.hands, self.tavern, self.discard, *self.table, *self.aside.values()):
            pile[:] = [card for card in pile if card not in cards]
        self.table = [play for play in self.table if play]


class PlainView:
    """What the hooks read of a view."""

    def __init__(self, model, hand):
        self.model, self.hand, self.memory = model, card_set(hand), dict(model.memory)
        self.players, self.turn, self.phase = len(model.hands), model.turn, rg.Phase(model.phase)
        self.tavern_size = len(model.tavern)

    rules = property(lambda self: rg.Rules(**self.model.rules))
    castle = property(lambda self: card_set(self.model.castle))
    discard = property(lambda self: card_set(self.model.discard))
    table = property(lambda self: list(map(card_set, self.model.table)))

    @property
    def enemy(self):
        card, model = rg.Card.parse(self.model.enemy), self.model
        return SimpleNamespace(card=card, attack=model.attack(), immune=model.immune)

    @property
    def defeated(self):
        model = self.model
        return len(model.royals(model.rules)) - len(model.castle) - (model.health() > 0)

    @property
    def pools(self):
        return [rg.Pool(rg.CardSet(cards), *counts) for cards, *counts in self.model.pools()]

    @property
    def aside(self):
        return defaultdict(rg.CardSet, {n: card_set(pile) for n, pile in self.model.aside.items()})


class PlainTurn:
    def __init__(self, model):
        self.model = model

    view = property(lambda self: self.model.view())
    played = property(lambda self: card_set(self.model.played))
    suits = property(lambda self: {rg.Suit(SUIT_NAMES[suit]) for suit in self.model.suits})
    damage = property(lambda self: self.model.dealt)

    def draw(self, seat, count):
        self.model.limits = {seat: self.model.limit_of(seat)}
        for _ in range(count):
            self.model.give(seat)

    def heal(self, count):
        self.model.heal(count)

    def mill(self, count):
        self._lose(None, self.model.tavern[:count])

    def discard_random(self, seat, count):
        model = self.model
        if count and model.hands[seat]:
            model.random_discards += 1
            order = shuffled(model.hands[seat], model.seed, f"hand{model.random_discards}")
            self._lose(seat, order[:count])

    def _lose(self, seat, cards):
        if cards:
            self.model.take(cards)
            self.model.discard += cards
            self.model.say("CardsLost", seat, text(cards))

    def show(self, count):
        for card in self.model.tavern[:count]:
            self.model.batch[card] = card
            self.model.say("CardShown", card)
        return tuple(map(rg.Card.parse, self.model.tavern[:count]))

    def roll(self, sides):
        model = self.model
        model.rolls += 1
        number = DECK.index(shuffled(DECK[:sides], model.seed, f"die{model.rolls}")[0]) + 1
        model.say("DieRolled", number, sides)
        return number

    def move(self, cards, to):
        model, cards, seat = self.model, names(cards), None
        if isinstance(to, int):
            seat, to, hand = to, "hand", model.hands[to]
            cards = [card for card in cards if card not in hand][: 10 - len(hand)]
        if cards:
            model.take(cards)
            model.batch |= {card: card for card in cards}
            if to == "top":
                model.tavern[:0] = cards
            elif to == "bottom":
                model.tavern += cards
                model.heals += len(cards)
            elif to == "hand":
                hand += cards
            else:
                (model.discard if to == "discard" else model.aside[to]).extend(cards)
            model.say("CardsMoved", text(cards), to, seat)

    set_aside = move

    def shield(self, amount):
        if amount > 0 and self.model.health() > 0:
            self.model.shield(amount)

    def hurt(self, amount):
        if amount > 0 and self.model.health() > 0:
            self.model.hurt(amount)

    def change_enemy(self, health=0, attack=0, expose=False):
        self.model.change(health, attack, expose)

    def remember(self, key, number):
        self.model.memory[key] = number

    def pass_to(self, seat):
        self.model.turn = seat

    def play(self, cards):
        model = self.model
        model.played = in_order(names(cards))
        model.take(model.played)
        model.table.append(list(model.played))
        model.yielded[model.turn] = False

    def owe(self, amount):
        self.model.set_owed(max(amount, 0))
