"""A slow, plain Regicide with lists of strings and really shuffled piles.

It imports nothing from the engine. It follows the rules and the seeded algorithm as the docs give
them, so agreement with the engine tests the docs as well.
"""

import hashlib
from itertools import combinations

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = [rank + suit for rank in RANKS for suit in "CDHS"] + ["X1", "X2"]
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def rank(card):
    return "X" if card.startswith("X") else card[:-1]


def in_order(cards):
    return sorted(cards, key=DECK.index)


def text(cards):
    return " ".join(in_order(cards))


def shuffled(cards, seed, number):
    digest = hashlib.shake_256(f"regicide/{number}/{seed}".encode()).digest(8 * 54)
    return sorted(in_order(cards), key=lambda card: digest[8 * DECK.index(card) :][:8])


class Model:
    def __init__(self, rules, seed, hands, layers, castle, turn, flips, discard=()):
        self.rules, self.seed, self.turn, self.flips = rules, seed, turn, flips
        self.hands, self.discard = hands, list(discard)
        self.tavern = [card for layer in layers for card in shuffled(layer, seed, 0)]
        self.castle = sorted(shuffled(castle, seed, 0), key=lambda c: "JQK".index(rank(c)))
        # Which face-down batch each hidden card came with.
        self.batch = {card: "hands" for hand in hands for card in hand}
        self.batch |= {card: number for number, layer in enumerate(layers) for card in layer}
        self.yielded = [False] * len(hands)
        self.limit = rules["hand_limits"][len(hands) - 1]
        self.phase, self.outcome, self.table, self.heals, self.events = "play", None, [], 0, []
        self.enemy, self.damage, self.spades, self.immune = None, 0, 0, True
        self.memory = {}

    @classmethod
    def new(cls, rules, seed, players, first):
        tavern = DECK[:40] + ["X1", "X2"][: rules["jesters"][players - 1]]
        flips = rules["solo_flips"] if players == 1 else 0
        hands = [[] for _ in range(players)]
        game = cls(rules, seed, hands, [tavern], cls.royals(rules), first, flips)
        game.reveal()
        game.deal()
        return game

    @staticmethod
    def royals(rules):
        return DECK[40:52]

    def deal(self):
        self.draw(0, 99)

    # The model of variants overrides these two.

    def number(self, name, amount):
        return amount

    def moment(self, name, *facts):
        pass

    def value(self, cards):
        special = {"A": self.rules["companion_value"], "J": 10, "Q": 15, "K": 20, "X": 0}
        return sum(special[rank(c)] if rank(c) in special else int(rank(c)) for c in cards)

    def strength(self):
        tier = "JQK".index(rank(self.enemy))
        return self.rules["enemy_health"][tier], self.rules["enemy_attack"][tier]

    def health(self):
        return self.strength()[0] - self.damage

    def attack(self):
        shield = 0 if self.immune and self.enemy.endswith("S") else self.spades
        return max(0, self.strength()[1] - shield)

    def may_yield(self):
        others = [flag for seat, flag in enumerate(self.yielded) if seat != self.turn]
        return not self.rules["no_yield"] and (self.rules["free_yield"] or False in others)

    def is_play(self, cards):
        ranks = [rank(card) for card in cards]
        if "X" in ranks:
            return False
        if len(cards) == 1:
            return True
        if len(cards) == 2 and "A" in ranks:
            return set(ranks) <= set(RANKS[: self.rules["companion_limit"]])
        one_number = len(set(ranks)) == 1 and ranks[0].isdigit()
        return one_number and self.value(cards) <= self.rules["combo_limit"]

    def is_payment(self, cards):
        total, highest = self.value(cards), max(self.value([card]) for card in cards)
        return total >= self.attack() and (self.rules["overpay"] or total - highest < self.attack())

    def legal(self):
        if self.outcome:
            return []
        hand = in_order(self.hands[self.turn])
        sets = [cards for n in range(1, len(hand) + 1) for cards in combinations(hand, n)]
        sets.sort(key=lambda cards: [DECK.index(card) for card in reversed(cards)])
        if self.phase == "play":
            moves = [f"play {text(cards)}" for cards in sets if self.is_play(cards)]
            jesters = [card for card in hand if rank(card) == "X"]
            moves += [f"play {x} P{seat + 1}" for x in jesters for seat in range(len(self.hands))]
            moves += ["yield"] * self.may_yield()
        else:
            moves = [f"discard {text(cards)}" for cards in sets if self.is_payment(cards)]
        return moves + ["flip"] * (self.flips > 0)

    def move(self, notation):
        self.events = []
        verb, *cards = notation.split()
        hand = self.hands[self.turn]
        named = cards.pop() if cards and cards[-1].startswith("P") else None
        for card in cards:
            hand.remove(card)
        if verb == "play":
            self.table.append(cards)
            self.yielded[self.turn] = False
            self.jester(cards[0], int(named[1:]) - 1) if named else self.play(cards)
        elif verb == "yield":
            self.yielded[self.turn] = True
            self.say("Yielded", self.turn)
            self.step_four()
        elif verb == "discard":
            self.discard += cards
            self.say("Discarded", self.turn, text(cards))
            self.step_one((self.turn + 1) % len(self.hands))
        else:
            self.say("JesterFlipped", self.turn, text(hand))
            self.flips -= 1
            self.discard += hand
            hand.clear()
            self.draw(self.turn, 99)
        self.check_loss()

    def jester(self, card, seat):
        self.say("JesterPlayed", self.turn, card, seat)
        frees_spades = self.immune and self.enemy.endswith("S") and self.spades
        self.immune = False
        if frees_spades:
            self.say("Shielded", self.spades, self.attack())
        self.moment("jester")
        self.step_one(seat)

    def play(self, cards):
        value = self.value(cards)
        self.say("Played", self.turn, text(cards), value)
        suits = {card[-1] for card in cards}
        shield = self.number("S", value) if "S" in suits else 0
        self.spades += shield
        if self.immune and self.enemy[-1] in suits:
            suits.remove(self.enemy[-1])
            self.say("PowerBlocked", SUIT_NAMES[self.enemy[-1]])
        if "H" in suits:
            self.heal(self.number("H", value))
        if "D" in suits:
            with_room = sum(len(hand) < self.limit for hand in self.hands)
            self.draw(
                self.turn, self.number("D", with_room if self.rules["draw_one_each"] else value)
            )
        if "S" in suits and shield:
            self.say("Shielded", shield, self.attack())
        damage = value + self.number("C", value) if "C" in suits else value
        self.moment("play", cards)
        damage = self.number("damage", damage)
        self.damage += damage
        self.say("Damaged", damage, max(0, self.health()))
        self.step_four() if self.health() > 0 else self.kill()

    def heal(self, count):
        if count and self.discard:
            self.heals += 1
            pile = shuffled(self.discard, self.seed, self.heals)
            healed, self.discard = pile[:count], pile[count:]
            self.tavern += healed
            self.batch |= dict.fromkeys(healed, f"heal {self.heals}")
            self.say("Healed", text(healed))

    def kill(self):
        exact = self.health() == 0
        self.say("EnemyDefeated", self.enemy, exact)
        if exact:
            self.tavern.insert(0, self.enemy)
            self.batch[self.enemy] = self.enemy
        else:
            self.discard.append(self.enemy)
        while self.table:
            self.discard += self.table.pop()
        if self.castle:
            self.moment("defeat", exact)
            self.reveal()
            self.moment("reveal")
            self.step_one(self.turn)
        else:
            self.enemy = None
            self.end("won")

    def reveal(self):
        self.enemy, self.damage, self.spades, self.immune = self.castle.pop(0), 0, 0, True
        self.say("EnemyRevealed", self.enemy)

    def draw(self, first, count):
        for step in range(10 * len(self.hands)):
            count -= count and self.give((first + step) % len(self.hands))

    def give(self, seat):
        """Whether the seat got a card."""
        if not self.tavern or len(self.hands[seat]) == self.limit:
            return False
        self.hands[seat].append(self.tavern.pop(0))
        self.say("Drew", seat, self.hands[seat][-1])
        return True

    def step_one(self, seat):
        self.turn, self.phase = seat, "play"
        self.say("TurnStarted", seat)

    def step_four(self):
        self.say("Attacked", self.turn, self.attack())
        if self.attack() == 0:
            self.step_one((self.turn + 1) % len(self.hands))
        else:
            self.phase = "discard"

    def check_loss(self):
        if self.outcome:
            return
        nothing_to_play = self.rules["free_yield"] and not self.flips and not any(self.hands)
        if self.phase == "discard" and not self.legal():
            self.end("overwhelmed")
        elif self.phase == "play" and (nothing_to_play or not self.legal()):
            self.end("stuck")

    def end(self, outcome):
        self.phase, self.outcome = "over", outcome
        self.say("GameEnded", outcome)

    def say(self, *event):
        self.events.append(tuple(map(str, event)))

    def pools(self):
        held = in_order(card for hand in self.hands for card in hand)
        pools = []
        for batch in dict.fromkeys(self.batch[card] for card in self.tavern + held):
            cards = {card for card in self.tavern + held if self.batch[card] == batch}
            in_hands = tuple(len(cards & set(hand)) for hand in self.hands)
            pools.append((text(cards), in_hands, len(cards & set(self.tavern))))
        return pools

    def facts(self):
        return {
            "hands": [text(hand) for hand in self.hands],
            "tavern": text(self.tavern),
            "castle": text(self.castle),
            "discard": text(self.discard),
            "table": [text(play) for play in self.table],
            "enemy": self.enemy and (self.enemy, self.health(), self.attack(), self.immune),
            "turn": (self.turn, self.phase, self.outcome, tuple(self.yielded), self.flips),
            "pools": self.pools(),
            "memory": self.memory,
            "legal": self.legal(),
        }
