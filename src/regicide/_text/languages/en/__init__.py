"""English."""

from regicide._core.cards import Rank, Suit
from regicide._languages.messages import ENGLISH
from regicide._parsing.words import en as typed
from regicide._text.language import Language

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
    "draws": "{seat} draws {cards:the}.",
    "draws.hidden": "{seat} draws {count} cards.",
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
    "preview.paid": "Pays {amount}.",
    "preview.ends_immunity": "Ends the enemy's immunity.",
    "preview.damage": "Deals {amount} damage.",
    "preview.blocked": "Immunity stops {suit}.",
    "preview.healed": "Heals {count} {count:card|cards}.",
    "preview.drawn": "Draws {count} {count:card|cards}.",
    "preview.draws": "{seat} draws {count}",
    "preview.shield": "Shields {amount}.",
    "preview.defeats": "Defeats the enemy.",
    "preview.exact": "Defeats the enemy exactly.",
    "preview.to_discard": "Leaves {amount} to pay.",
    "preview.loses": "Loses the game.",
    # Views
    "view.enemy": (
        "The enemy is {enemy.card:the}, with {enemy.health} of {enemy.max_health} health and an"
        " attack of {enemy.attack}."
    ),
    "view.immune": "It is immune to {card.suit}.",
    "view.exposed": "It has lost its immunity.",
    "view.held_back": "A Jester would free a shield of {amount}.",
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
    "rules.companion_value": "An Ace (Animal Companion) is worth {value}.",
    "rules.draw_one_each": "Diamonds give each player with room one card.",
    "rules.draw_one_each.off": "Diamonds draw as many cards as the play is worth.",
    "rules.free_yield": "A player may always yield.",
    "rules.free_yield.off": (
        "A player cannot yield if every other player has just yielded. A solo player never can."
    ),
    "rules.overpay": "A payment may be any cards that cover the attack.",
    "rules.overpay.off": "Discarding stops as soon as the attack is covered.",
    "rules.no_yield": "Nobody may yield.",
    "rules.companion_limit": "The highest card that an Ace may join: {value}.",
    "rules.companion_limit.off": "An Ace may not join another card.",
    # A reason alone, without the numbers of a refusal
    "reason.stale": "The game has moved on since that move was chosen.",
    "reason.not_your_turn": "It is another player's turn.",
    "reason.wrong_phase": "That move does not belong to this step of the turn.",
    "reason.not_in_hand": "You can only use cards that you hold.",
    "reason.not_a_jester": "Only a Jester names who goes next.",
    "reason.no_such_seat": "There is no such player.",
    "reason.companion_too_high": "In this game an Ace cannot join that card.",
    "reason.combo_too_high": "That combo is worth too much.",
    "reason.yield_barred": "You cannot yield now.",
    "reason.no_flips_left": "There is no Jester to flip.",
    "reason.pays_too_little": "Those cards do not cover the attack.",
    "reason.pays_too_much": "Those cards cover the attack even without the highest of them.",
    **ENGLISH,
    **typed.SENTENCES,
}

LANGUAGE = Language(
    rank_names={rank: rank.name.title() for rank in Rank if not Rank.TWO <= rank <= Rank.TEN},
    suit_names={suit: suit.title() for suit in Suit},
    genders={},
    plural=lambda count: int(count != 1),
    conjunction=lambda word, _: word,
    sentences=_SENTENCES,
)
