"""The variants that the kept files use. Like those files, they must never change."""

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


@attrs.frozen
class Bazaar(Variant):
    """Offers that between them leave every trace that format 4 has to hold."""

    name = "kept_bazaar"
    charges: int = 6

    def on_reveal(self, turn):
        turn.remember("_charges", self.charges)

    def offers(self, view):
        if not view.memory.get("_charges"):
            return
        yield from map(rg.Use, ("gamble", "peek", "expose"))
        for card in list(view.hand)[:2]:
            yield from (rg.Use("stash", card), rg.Use("bury", card))
        known = [pool.cards for pool in view.pools if len(pool.cards) == pool.in_tavern == 1]
        for cards in filter(None, [*known[-2:], view.aside["vault"], list(view.discard)[:3]]):
            yield rg.Use("fetch", cards, (view.turn + 1) % view.players)
        if view.phase is rg.Phase.DISCARD:
            yield rg.Use("haggle")
        elif view.aside["vault"]:
            yield rg.Use("unleash", view.aside["vault"])

    def on_use(self, turn, use):
        turn.remember("_charges", turn.view.memory["_charges"] - 1)
        {
            "gamble": lambda: turn.hurt(turn.roll(6)),
            "peek": lambda: turn.show(2),
            "expose": lambda: turn.change_enemy(expose=True, health=1),
            "stash": lambda: turn.set_aside(use.cards, "vault"),
            "bury": lambda: turn.move(use.cards, "bottom"),
            "fetch": lambda: turn.move(use.cards, use.seat),
            "haggle": lambda: turn.owe(turn.view.enemy.attack // 2),
            "unleash": lambda: turn.play(use.cards),
        }[use.name]()


@attrs.frozen
class Omen(Variant):
    """The first seat holds a card more. Each turn, a die may put a card aside or hurt the enemy."""

    name = "kept_omen"

    def draw_limit(self, view, seat, limit):
        return limit + (seat == 0)

    def on_turn(self, turn):
        number = turn.roll(4)
        if number == 1:
            turn.set_aside(turn.show(1), "_omens")
        elif number == 2:
            turn.hurt(3)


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
    Bazaar(),
    Bazaar(30),
    Omen(),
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
