"""Typed moves in English: the words that may be typed, and what is said about them."""

from regicide._core.cards import Rank, Suit
from regicide._core.errors import MISREADINGS
from regicide._text.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    play="plays playing played attack attacks attacking hit use uses using lay",
    discard="discards discarding discarded pay pays paying paid drop toss ditch defend block",
    yield_="yields yielding yielded pass passes passing passed skip skips skipping",
    flip="flips flipping flipped refill redraw",
    ranks={
        Rank.ACE: "ace companion",
        Rank.TWO: "two deuce",
        Rank.THREE: "three",
        Rank.FOUR: "four",
        Rank.FIVE: "five",
        Rank.SIX: "six",
        Rank.SEVEN: "seven",
        Rank.EIGHT: "eight",
        Rank.NINE: "nine",
        Rank.TEN: "ten t",
        Rank.JACK: "jack",
        Rank.QUEEN: "queen",
        Rank.KING: "king",
        Rank.JESTER: "jester joker",
    },
    suits={
        Suit.CLUBS: "clubs club",
        Suit.DIAMONDS: "diamonds diamond",
        Suit.HEARTS: "hearts heart",
        Suit.SPADES: "spades spade",
    },
    seat_numbers=["one", "", "", ""],
    player="player seat",
    myself="me myself i i'll",
    of="of",
    fillers=(
        "a an the my and with plus also then now to please pls ok okay thanks just will want"
        " i'm im i'd like let's lets go goes going next turn is card cards together animal"
        " down this"
    ),
)

SENTENCES = {
    **{f"parse.{key}": sentence for key, sentence in MISREADINGS.items()},
    "parse.too_long": "That is too long: the limit is {limit} characters.",
    "parse.empty": "Type a move, such as 'play 7S', 'discard 3H 7S', 'yield' or 'flip'.",
    "parse.unknown": "I do not know {text}. Use cards like 7S, and play, discard, yield or flip.",
    "parse.misspelt": "I do not know {text}. Did you mean {choices:or}?",
    "parse.no_cards": "{text} needs one or more cards after it, like 7S.",
    "parse.no_verb": "{text} could be a play or a payment: put 'play' or 'discard' first.",
    "parse.no_rank": "{text} needs a rank with it, as in 7S.",
    "parse.two_moves": "That is more than one move: choose {choices:or}.",
    "parse.takes_no_cards": "{text} mixes two moves: yielding and flipping take no cards.",
    "parse.which_card": "{text} could be {choices:or}. Which one?",
    "parse.which_jester": "{text} could be X1 or X2. Which one?",
    "parse.not_held": "{text} could be {choices:or}, and you hold none of them.",
    "parse.no_other": "{text} is named more often than you hold it.",
    "parse.ace_or_article": "{text} may or may not include an Ace: give its suit, or drop the 'a'.",
    "parse.jester_or_flip": "{text} could be 'flip' or 'play jester'. Which one?",
    "parse.who_next": "{text} must name one player to go next: {choices:or}.",
}
