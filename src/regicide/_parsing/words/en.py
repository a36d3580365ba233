"""Typed moves in English: the words that may be typed, and what is said about them."""

from regicide._core.cards import Rank, Suit
from regicide._parsing.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    ranks={
        Rank.ACE: "ace companion animal_companion pet",
        Rank.TWO: "two deuce",
        Rank.THREE: "three",
        Rank.FOUR: "four",
        Rank.FIVE: "five",
        Rank.SIX: "six",
        Rank.SEVEN: "seven",
        Rank.EIGHT: "eight",
        Rank.NINE: "nine",
        Rank.TEN: "ten t",
        Rank.JACK: "jack knave",
        Rank.QUEEN: "queen",
        Rank.KING: "king",
        Rank.JESTER: "jester joker",
    },
    plurals={
        Rank.ACE: "aces companions animal_companions pets",
        Rank.TWO: "twos deuces",
        Rank.THREE: "threes",
        Rank.FOUR: "fours",
        Rank.FIVE: "fives",
        Rank.SIX: "sixes",
        Rank.SEVEN: "sevens",
        Rank.EIGHT: "eights",
        Rank.NINE: "nines",
        Rank.TEN: "tens",
        Rank.JACK: "jacks",
        Rank.QUEEN: "queens",
        Rank.KING: "kings",
        Rank.JESTER: "jesters jokers",
    },
    suits=dict(zip(Suit, ["clubs", "diamonds", "hearts", "spades"], strict=True)),
    singular_suits=dict(zip(Suit, ["club", "diamond", "heart", "spade"], strict=True)),
    red="red",
    black="black",
    lookalikes="ha acts ahas ahah",
    of="of o",
    the="the this teh other",
    the_card="",
    my="my our his her their first last only",
    a="a an one another a_single my_one",
    these="these those",
    cards="card cards",
    one_card="card",
    slot="number slot option position move turn step",
    numbers={
        0: "zero",
        1: "one",
        11: "eleven",
        12: "twelve",
        13: "thirteen",
        14: "fourteen",
        15: "fifteen",
        16: "sixteen",
        17: "seventeen",
        18: "eighteen",
        19: "nineteen",
        20: "twenty",
        30: "thirty",
        40: "forty",
    },
    sets={2: "both pair couple double", 3: "trio triple trip trips", 4: "quad quads quadruple"},
    all="all every",
    everything="everything all all_my_cards my_hand my_whole_hand whole_hand",
    combo="combo",
    play="plays playing played lead leads leading",
    attack="attack attacks attacking attacked atk hit hits hitting strike strikes smack swing",
    kill="kill kills killing finish finish_off defeat beat slay",
    deal="deal deals dealing do does doing",
    effect="draw draws drawing heal heals healing shield shields shielding",
    discard="discards discarding discarded disc ditch dump sacrifice get_rid_of throw_away",
    pay=(
        "pay pays paying paid payment defend defends defending block blocks blocking cover covers"
        " covering absorb soak pay_off"
    ),
    take="take takes taking took owe suffer get",
    either="throw throws throwing threw put puts putting spend spends spending chuck burn",
    usually_play="use uses using used lay lays laying",
    usually_pay="drop drops dropping toss tosses tossing",
    yield_=(
        "yields yielding yielded pass passes passing passed skip skips skipping play_nothing"
        " play_no_card play_no_cards"
    ),
    turn="turn go round one",
    flip=(
        "flips flipping flipped flip_over refill redraw refresh mulligan new_hand fresh_hand"
        " new_cards"
    ),
    hand="hand cards",
    and_="and n plus also as_well_as",
    with_="with w using along_with together_with paired_with",
    then="then",
    by="by",
    infinitive="to 2 4 as",
    for_="for worth makes making that's thats equals totalling totaling",
    unit="damage dmg points point pts hp health total in_total",
    blow="attack hit blow",
    at="at on onto into to against v vs versus for",
    from_="from of",
    personal="",
    enemy="enemy boss monster royal him her it them",
    player="player seat",
    me="me myself self i i'll i'm im i'd my_turn my_go",
    someone="you u your you're ur him her partner my_partner next_player",
    to="to for back_to over_to",
    next="next go goes going turn is up it's its again starts",
    hand_over="pass passes passing yield give gives giving pick choose name want let hand send",
    i="i i'll ill i'm im i'd we we'll let's lets let_me lemme imma ima me",
    it="it",
    intent=(
        "will want wants wanna would like am gonna going go goes shall choose pick guess think"
        " have_to need_to must gotta try"
    ),
    courtesy=(
        "please pls plz ok okay kk thanks thx ty thank_you cheers just now lol haha xd i_think"
        " i_guess this_turn this_time this_round for_now 4_now from_my_hand from_hand"
    ),
    opener=(
        "yes yeah yep yup sure fine alright right well so hmm hm um uh oh hi hey cool actually"
        " sorry first next here_goes here's time"
        " my_turn my_move my_move_is my_play_is next_is"
    ),
    closer=(
        "down out together too also as_well then next first again instead it_is go goes"
        " done sorry myself your_turn"
    ),
    hesitation="ah k",
    objection=(
        "no not nope don't dont can't cant cannot won't wont never without except but keep or"
        " either maybe if unless should could what which why how wait oops mean meant undo cancel"
        " instead_of rather"
    ),
)

SENTENCES = {
    "parse.too_long": "That is too long: the limit is {limit} characters.",
    "parse.empty": "Type a move, such as 'play 7S', 'discard 3H 7S', 'yield' or 'flip'.",
    "parse.unknown": "I do not know {text}. Use cards like 7S, and play, discard, yield or flip.",
    "parse.misspelt": "I do not know {text}. Did you mean {choices:or}?",
    "parse.objection": "With {text} I cannot be sure of the move. Type only the move you want.",
    "parse.out_of_place": "I do not understand {text} there. Write the cards like 7S or AD.",
    "parse.unfinished": "{text} is not a whole move. Write the cards like 7S or AD.",
    "parse.too_vague": "{text} can be read in too many ways. Give each card its suit, like 7S.",
    "parse.no_cards": "{text} needs one or more cards after it, like 7S.",
    "parse.no_verb": "{text} could be a play or a payment: put 'play' or 'discard' first.",
    "parse.no_rank": "{text} needs a rank with it, as in 7S.",
    "parse.two_moves": "That is more than one move: choose {choices:or}.",
    "parse.takes_no_cards": "{text} mixes two moves: yielding and flipping take no cards.",
    "parse.which_card": "{text} could be {choices:or}. Which one?",
    "parse.which_jester": "{text} could be X1 or X2. Which one?",
    "parse.not_held": "{text} could be {choices:or}, and you hold none of them.",
    "parse.no_other": "{text} is named more often than you hold it.",
    "parse.too_few": "You do not hold enough cards for {text}.",
    "parse.wrong_count": "The count in {text} does not match the cards that it names.",
    "parse.wrong_target": "The enemy is not {text}.",
    "parse.other_player": "{text} is about a player whose turn it is not.",
    "parse.ace_or_article": "{text} may or may not include an Ace: give its suit, or drop the 'a'.",
    "parse.jester_or_flip": "{text} could be 'flip' or 'play jester'. Which one?",
    "parse.who_next": "{text} must name one player to go next: {choices:or}.",
    "parse.unsure": "I am not sure what {text} means. Did you mean {choices:or}?",
    "parse.question": "{text} is a question. To go ahead, type {choices:or}.",
    "parse.amount": "I am not sure what the number in {text} is. Did you mean {choices:or}?",
    "parse.target": "{text} may name the enemy or your own card. Did you mean {choices:or}?",
    # The texts of `ParseError.choices`, which must be understood when they are typed
    "choice.card": "{card}",
    "choice.Play": "play {cards}",
    "choice.PlayJester": "play {card} {seat}",
    "choice.Yield": "yield",
    "choice.Discard": "discard {cards}",
    "choice.FlipJester": "flip",
}
