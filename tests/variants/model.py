"""The plain model, with the ready-made variants and the examples written out as the docs tell them.

It reads the names and the fields of variants, and calls none of their hooks.
"""

from tests.core.model import DECK, Model, rank, shuffled, text


def names(cards):
    return [str(card) for card in cards]


class VariantModel(Model):
    rage = 0  # what variants have added to this enemy's attack
    owed = None  # what is owed at this step 4
    random_discards = 0

    def active(self, *wanted):
        """The variants, in their order, but without those that are for other enemies."""
        return [
            variant
            for variant in self.rules["variants"]
            if variant.name in (wanted or [variant.name])
            and (not hasattr(variant, "enemies") or self.enemy in names(variant.enemies))
        ]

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
        self.check_loss()

    def reveal(self):
        self.rage = 0
        super().reveal()

    def strength(self):
        health, attack = super().strength()
        for variant in self.active("stronger"):
            health, attack = max(health + variant.health, 1), max(attack + variant.attack, 0)
        return health, attack + self.rage

    def attack(self):
        return super().attack() if self.owed is None else self.owed

    def step_four(self):
        self.moment("attack")
        self.owed = self.number("owed", self.attack())
        super().step_four()

    def step_one(self, seat):
        self.owed = None
        super().step_one(seat)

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
            amount = max(amount, 0)
        return amount

    def legal(self):
        return [move for move in super().legal() if not self.is_forbidden(*move.split())]

    def is_forbidden(self, verb, *words):
        if verb == "yield":
            return self.active("no_second_yield") and self.yielded[self.turn]
        if verb == "play" and rank(words[0]) == "X":
            return self.active("modest_jester") and words[1] == f"P{self.turn + 1}"
        return verb == "play" and len(words) > 1 and any(t.no_combos for t in self.active("trait"))

    def moment(self, name, *facts):
        for variant in self.active():
            told = len(self.events)
            match variant.name, name:
                case "trait", "reveal":
                    self.lose(None, self.tavern, self.tavern[: variant.mill])
                    for seat, hand in enumerate(self.hands):
                        if variant.discard and hand:
                            self.random_discards += 1
                            order = shuffled(hand, self.seed, f"hand{self.random_discards}")
                            self.lose(seat, hand, order[: variant.discard])
                case "trait", "attack":
                    self.change(variant.regenerate, variant.rage)
                case "charming_hearts", "play" if "H" in text(facts[0]):
                    self.change(0, -3)
                case "recruit", "defeat" if facts[0]:
                    self.give(self.turn)
                case "spoils", "defeat":
                    for seat in range(len(self.hands)):
                        self.give(seat)
                case "relic", "attack":
                    self.memory["attacks"] = self.memory.get("attacks", 0) + 1
            if len(self.events) > told:
                self.events.insert(told, ("Triggered", variant.name))

    def lose(self, seat, pile, cards):
        for card in cards:
            pile.remove(card)
        self.discard += cards
        if cards:
            self.say("CardsLost", seat, text(cards))

    def change(self, health, attack):
        before = self.damage, self.rage
        self.damage = max(self.damage - health, 0)
        self.rage += max(attack, -self.strength()[1])
        if (self.damage, self.rage) != before:
            self.say("EnemyChanged", self.health(), self.attack())
