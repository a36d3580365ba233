"""The variants that the kept files of format 3 use. Like those files, they must never change."""

import random

import attrs
from hypothesis import strategies as st

import regicide as rg
from regicide.variants import Castle, Mulligan, Stronger, Trait, Variant
from tests.helpers import EASY, lowest

SEVEN = rg.Card.parse("7S")


@attrs.frozen
class Toll(Variant):
    """Each attack costs more than the last, and each play with this suit costs a card."""

    name = "kept_toll"
    suit: rg.Suit = rg.Suit.CLUBS

    def on_play(self, turn, cards):
        if any(card.suit is self.suit for card in cards):
            turn.discard_random(turn.view.turn, 1)

    def on_attack(self, turn):
        turn.remember("tolls", turn.view.memory.get("tolls", 0) + 1)

    def owed(self, view, amount):
        return amount + view.memory.get("tolls", 0) // 2


@attrs.frozen
class Ban(Variant):
    """These cards can be neither played nor paid, and nobody may yield or flip."""

    name = "kept_ban"
    cards: rg.CardSet

    def forbids(self, view, action):
        if isinstance(action, rg.Play | rg.Discard):
            return bool(action.cards & self.cards)
        return not isinstance(action, rg.PlayJester)


@attrs.frozen
class Fields(Variant):
    """A field of every kind."""

    name = "kept_fields"
    numbers: tuple[int, float, bool, None] = (-3, 0.5, True, None)
    text: str = "7S"
    card: rg.Card | None = SEVEN
    hands: tuple[rg.CardSet, ...] = (rg.CardSet("2C X1"), rg.CardSet())
    anything: object = ("7S", SEVEN, rg.CardSet("7S"), rg.Suit.HEARTS, ("ñ",))


VARIANTS = [
    Mulligan(),
    Castle("JS QS QH KS"),
    Castle("KH"),
    Stronger("JS QS", health=3, attack=-1),
    Trait(armor=1, regenerate=1, rage=1),
    Trait(mill=3, discard=1, immune="hearts", no_combos=True),
    Toll(),
    Ban(rg.CardSet(card for card in rg.DECK if card.suit is not rg.Suit.DIAMONDS)),
    Ban(rg.CardSet("2C 3C 4C 5C 9H 10H")),
    Fields(),
]


@st.composite
def games_with_variants(draw, dealers=(None, None, lowest)):
    variants = draw(st.lists(st.sampled_from(VARIANTS), min_size=1, max_size=4))
    rules = attrs.evolve(draw(st.sampled_from([EASY, rg.RULEBOOK])), variants=variants)
    rng = random.Random(seed := draw(st.integers(0, 10**6)))
    game = rg.Game(rg.new_game(rng.randint(1, 4), seed=seed, rules=rules))
    dealer, length = rng.choice(dealers), rng.randrange(40)
    while not game.state.is_over and len(game.moves) < length:
        game = game.play(rng.choice(rg.legal_actions(game.state)), dealer=dealer)
    return game
