"""English."""

from regicide._core.cards import Rank, Suit
from regicide._core.errors import MISREADINGS, REFUSALS
from regicide._text.language import Language, Vocabulary

_VOCABULARY = Vocabulary(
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

_SENTENCES = {
    "card": "{rank} of {suit}",
    "the": "the {name}",
    "no_cards": "no cards",
    # Actions
    "Play": "Play {cards:the}",
    "PlayJester": "Play {card:the}, and {next_seat} goes next",
    "Yield": "Yield",
    "Discard": "Discard {cards:the}",
    "FlipJester": "Flip a Jester",
    # Events
    "Played": "{seat} plays {cards:the}, worth {value}.",
    "JesterPlayed": "{seat} plays a Jester: the enemy is not immune, and {next_seat} goes next.",
    "Yielded": "{seat} yields.",
    "JesterFlipped": "{seat} flips a Jester and discards {discarded:the}.",
    "JesterFlipped.empty": "{seat} flips a Jester.",
    "Discarded": "{seat} discards {cards:the}.",
    "PowerBlocked": "The enemy is immune to the power of {suit}.",
    "Healed": "Hearts put {cards:the} under the Tavern.",
    "Drew": "{seat} draws {card:the}.",
    "Drew.hidden": "{seat} draws a card.",
    "Shielded": "Spades shield for {amount}: the enemy's attack is now {attack}.",
    "Damaged": "The enemy takes {amount} damage and has {health} health left.",
    "EnemyDefeated": "The {card:name} is defeated.",
    "EnemyDefeated.exact": "The {card:name} is defeated exactly, and goes on top of the Tavern.",
    "EnemyRevealed": "The next enemy is {card:the}.",
    "Attacked": "The enemy attacks {seat} for {amount}.",
    "Attacked.harmless": "The enemy's attack does {seat} no harm.",
    "TurnStarted": "It is {seat}'s turn.",
    # The end
    "outcome.won": "Victory! The last King has fallen.",
    "outcome.overwhelmed": "Defeat: the enemy's attack was more than the hand could pay.",
    "outcome.stuck": "Defeat: there was no card to play, and no way to go on.",
    "medal.gold": "Gold medal: no Jester was flipped.",
    "medal.silver": "Silver medal: one Jester was flipped.",
    "medal.bronze": "Bronze medal: two or more Jesters were flipped.",
    # Previews
    "preview.nothing": "No damage, and nothing more to pay.",
    "preview.damage": "Deals {amount} damage.",
    "preview.blocked": "Immunity stops {suit}.",
    "preview.healed": "Heals {count} {count:card|cards}.",
    "preview.drawn": "Draws {count} {count:card|cards}.",
    "preview.draws": "{seat} draws {count}",
    "preview.shield": "Shields {amount}.",
    "preview.defeats": "Defeats the enemy.",
    "preview.exact": "Defeats the enemy exactly.",
    "preview.to_discard": "Leaves {amount} to pay.",
    # Views
    "view.enemy": (
        "The enemy is {enemy.card:the}, with {enemy.health} of {enemy.max_health} health and an"
        " attack of {enemy.attack}."
    ),
    "view.immune": "It is immune to {card.suit}.",
    "view.exposed": "It has lost its immunity.",
    "view.table": "Played against it: {cards:name}.",
    "view.piles": (
        "{view.defeated} of 12 enemies {view.defeated:is|are} defeated. The Tavern has"
        " {view.tavern_size} {view.tavern_size:card|cards}, and the discard pile {discards}."
    ),
    "view.holds": "{seat} holds {count} {count:card|cards}",
    "view.hand": "Your hand: {cards:name}.",
    "view.no_hand": "Your hand is empty.",
    "view.flips": "{count} {count:Jester is|Jesters are} left to flip.",
    "view.play": "{seat} is to play.",
    "view.discard": "{seat} must discard cards worth {enemy.attack} or more.",
    # Rules
    "rules.hand_limits": "With 1, 2, 3 and 4 players, the hand limit is {value}.",
    "rules.jesters": "With 1, 2, 3 and 4 players, the Jesters in the Tavern number {value}.",
    "rules.solo_flips": "A solo player may flip {value} {value:Jester|Jesters} for a new hand.",
    "rules.solo_flips.off": "A solo player has no Jesters to flip.",
    "rules.enemy_health": "Jacks, Queens and Kings have {value} health.",
    "rules.enemy_attack": "Jacks, Queens and Kings attack for {value}.",
    "rules.combo_limit": "Cards of one number may be played together, up to a total of {value}.",
    "rules.combo_limit.off": "Cards of one number may not be played together.",
    "rules.companion_value": "An Ace (Animal Companion) is worth {value}, and may join one card.",
    "rules.draw_one_each": "Diamonds give each player with room one card.",
    "rules.draw_one_each.off": "Diamonds draw as many cards as the play is worth.",
    "rules.free_yield": "A player may always yield.",
    "rules.free_yield.off": "A player may not yield when all the others just have, nor solo.",
    "rules.overpay": "A payment may be any cards that cover the attack.",
    "rules.overpay.off": "Discarding stops as soon as the attack is covered.",
    # A reason alone, without the numbers of a refusal
    "reason.stale": "The game has moved on since that move was chosen.",
    "reason.not_your_turn": "It is another player's turn.",
    "reason.wrong_phase": "That move does not belong to this step of the turn.",
    "reason.not_in_hand": "You can only use cards that you hold.",
    "reason.not_a_jester": "Only a Jester names who goes next.",
    "reason.no_such_seat": "There is no such player.",
    "reason.combo_too_high": "That combo is worth too much.",
    "reason.yield_barred": "You cannot yield now.",
    "reason.no_flips_left": "There is no Jester to flip.",
    "reason.pays_too_little": "Those cards do not cover the attack.",
    "reason.pays_too_much": "Those cards cover the attack even without the highest of them.",
    **{f"refusal.{key}": sentence for key, sentence in REFUSALS.items()},
    # Typed input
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

LANGUAGE = Language(
    vocabulary=_VOCABULARY,
    rank_names={rank: rank.name.title() for rank in Rank if not Rank.TWO <= rank <= Rank.TEN},
    suit_names={suit: suit.title() for suit in Suit},
    genders={},
    plural=lambda count: int(count != 1),
    conjunction=lambda word, _: word,
    sentences=_SENTENCES,
)
