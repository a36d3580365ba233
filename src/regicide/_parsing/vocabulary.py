"""The words that a language offers for typing a move."""

from collections.abc import Mapping
from typing import NamedTuple

from regicide._core.cards import Rank, Suit


class Vocabulary(NamedTuple):
    """The words that may be typed besides the notation, listed by role.

    Each string lists words with spaces between them. Underscores join the words of a phrase, as in
    `new_hand`. Case and accents make no difference. A word may be listed under several roles.
    `typed/grammar.py` says where each role may stand, and calls it by the field's name in capitals.
    """

    # Cards
    ranks: Mapping[Rank, str]
    plurals: Mapping[Rank, str]
    suits: Mapping[Suit, str]
    singular_suits: Mapping[Suit, str]
    red: str
    black: str
    lookalikes: str
    """Ordinary words that happen to spell cards, such as "ha". They are asked about."""
    of: str
    """What joins a rank to its suit."""
    the: str
    the_card: str
    """Articles after which a number may be a place in the hand, such as the "la" of "la 2"."""
    my: str
    a: str
    these: str
    """Articles that are used only with a plural."""
    cards: str
    one_card: str
    """Those of `cards` that are singular."""
    slot: str
    """What comes before the number of an entry in a list."""

    # Counts
    numbers: Mapping[int, str]
    """The numbers that are not listed under `ranks`."""
    sets: Mapping[int, str]
    """Words for that many cards of a kind, such as "pair"."""
    all: str
    everything: str
    """The whole hand."""
    combo: str

    # Verbs
    play: str
    attack: str
    """Verbs of playing whose object may be the enemy."""
    kill: str
    """Verbs of playing whose object can only be the enemy."""
    deal: str
    """Verbs of playing whose object is an amount."""
    effect: str
    """What a suit's power does."""
    discard: str
    pay: str
    """Verbs of paying whose object may be the enemy."""
    take: str
    """Verbs of paying whose object is an amount."""
    either: str
    """Verbs for playing and paying alike. The phase decides, so they need a view."""
    usually_play: str
    """Like `either`, but they mean a play when there is no view."""
    usually_pay: str
    """Like `either`, but they mean a payment when there is no view."""
    yield_: str
    turn: str
    """What may be yielded."""
    flip: str
    hand: str
    """What a flip replaces."""

    # Joiners
    and_: str
    with_: str
    then: str
    by: str
    """What leads to a second verb, as in "pay by discarding"."""
    infinitive: str
    """What may come just before a verb, such as "to"."""

    # Amounts and targets
    for_: str
    """What leads to an amount."""
    unit: str
    """What an amount is measured in."""
    blow: str
    """Nouns for the enemy's attack."""
    at: str
    """What leads to the target."""
    from_: str
    personal: str
    """What may come between a verb and a card that shows a person: "juego a la reina"."""
    enemy: str

    # Seats
    player: str
    """What may come before a seat's number."""
    me: str
    """The typist, as the one who goes next."""
    someone: str
    """A player who is not named."""
    to: str
    """What leads to a seat."""
    next: str
    """Words that say whose turn it is."""
    hand_over: str
    """Verbs for giving the turn to someone."""

    # Courtesy
    i: str
    """The typist, as the one who moves."""
    it: str
    intent: str
    """What may come between "I" and the verb."""
    courtesy: str
    """Words that change nothing, before or after the move."""
    opener: str
    """Words that change nothing before the move. After a card they could take it back."""
    closer: str
    """Words that change nothing after the move."""
    hesitation: str
    """Openers that spell a card too, such as "ah"."""
    objection: str
    """Words that deny, correct or question a move. The grammar has no place for them."""
