"""The grammar of a typed move and of a list of cards, for every language.

How to read it:

    name = ...    A rule. It goes on until the next rule. No rule may contain itself.
    ROLE          One word or sign in that role. Most roles are fields of `Vocabulary`, and
                  `lexicon` describes the others.
    a b           a, and then b.
    a | b         a or b.
    a?  a*  a+    At most one a; any number of them; at least one.
    &ROLE  !ROLE  The next word must be able, or must not be able, to have that role.
    <mark>        A phrase begins here. `meaning` says what each kind of phrase stands for.

Two marks weaken the whole reading. A `<doubt>` reading is never acted on by itself, but it is
offered as a choice. An `<if_legal>` reading is far-fetched, so it counts only if its move is legal.
A `<certain>` reading sets all others aside.
"""

GRAMMAR = """
move        = opening (cards_move | jester_move | yield_move | flip_move) closing END
card_list   = (COMMA | STOP)* END
            | list_start* ((LIST_NUMBER cards joiner?)+ | DASH? cards) list_end
list_start  = (COURTESY | OPENER | AND | THEN | THE? NEXT CARDS?) (COMMA | COLON)?
list_end    = (COMMA | STOP | COURTESY | CLOSER | <question> QUESTION)* END

# ---- Courtesy: words that change nothing. They may stand before and after the move.

pause       = COMMA | STOP | DASH | COLON | ELLIPSIS
opening     = (BULLET | ARROW)? list_number? lead* (hesitation lead*)? (actor lead*)?
lead        = pause | COURTESY | OPENER | AND | THEN | I | INTENT | IT | <question> QUESTION
hesitation  = HESITATION pause* (COURTESY | I | INTENT | &VERB | &YIELD | &FLIP)  # "k, I pass"
actor       = <actor> seat (COLON | &INTENT | &VERB | &YIELD | &FLIP)            # "Ana plays ..."
            | <actor> !CARD seat COMMA? &CARD                     # "Ana 7c"
closing     = (pause | COURTESY | CLOSER | <question> QUESTION | <doubt> BULLET)*

list_number = LIST_NUMBER                                         # "1. 7c"
            | SLOT? NUMBER pause* (&VERB | &YIELD | &FLIP | &I)   # "1 play 7c"
            | <certain> SLOT NUMBER (COLON | STOP | DASH) !NUMBER # "turn 3: 7c"
            | <doubt> SLOT NUMBER                                 # "#1 7c"
            | maybe_label
maybe_label = <if_legal> NUMBER (COLON | STOP | DASH !NUMBER)     # "1 - 7c"

# ---- Playing and paying. The cards come once, with prefaces before them and afterwords after.

cards_move  = preface* (WITH pause*)? total? cards afterword*
            | preface* verb maybe_label cards afterword*          # "play 1: 7c"
            | preface* verb <if_legal> <total> COUNT (COLON | pause? &CARD) cards afterword*
            | preface* WITH? <everything> EVERYTHING afterword*
            | preface* INFINITIVE? before_object cards afterword*
            | preface* INFINITIVE? no_cards afterword*
before_object = !ATTACK !PAY VERB (PERSONAL !NUMBER | !RANK PERSONAL)  # "tiro a la reina"
            | DISCARD FROM                                        # "me descarto del 7"
no_cards    = ATTACK gap <no_cards> enemy                         # "attack the jack"
            | PAY gap <no_cards> &THE enemy
            | !DISCARD VERB gap <no_cards> AT enemy
verb        = INFINITIVE? VERB gap
gap         = (pause | ARROW | COURTESY | CLOSER | I | IT | LIST_NUMBER)*
fight       = INFINITIVE? (ATTACK | PAY) gap
link        = pause* (WITH (COMMA | COLON)? | (AND | BY)? I? &VERB)

preface     = verb
            | fight <object> (FROM | AT)? enemy (pause* amount)? link  # "hit the jack with"
            | fight <maybe_object> MY? enemy pause* WITH?         # "attack jack, 7c"
            | INFINITIVE? PAY gap <owed> NUMBER link              # "pay 10 by discarding"
            | INFINITIVE? (PAY | DISCARD) gap <owed> NUMBER (pause* WITH COMMA? | COLON | EQUALS)
            | INFINITIVE? (PAY | DISCARD) gap <maybe_amount> NUMBER (pause | ARROW)?  # "pay 10 4c"
            | verb? <maybe_amount> (THE | THESE)? NUMBER source? link  # "pay the 10 with"
            | verb FOR? unnumbered pause*                         # "pay the damage with"
            | INFINITIVE? purpose (link | pause+)                 # "deal 14 with"
            | (amount | <target> AT enemy) pause* (I INTENT*)?    # "for 10:", "against the jack"

afterword   = pause* (amount | <target> (AT | ARROW) enemy | FOR unnumbered | CLOSER | COURTESY)
            | <aside> ASIDE                                       # "4c 6h (10)"
            | pause* <total> NUMBER CARDS                         # "4c 6h, 2 cards"
            | (COLON | DASH | pause* AND? PAY) <maybe_amount> NUMBER  # "4c 6h, pay 10"
            | pause* (INFINITIVE | AND | FOR THE?)? I? purpose    # "7c to kill the jack"
            | pause* INFINITIVE (PAY | ATTACK) (<amount> THESE? NUMBER | <target> enemy)
            | pause* INFINITIVE VERB unnumbered                   # "to cover the damage"
            | pause* AND? I? (ATTACK <object> | PAY <maybe_object>) enemy  # "and hit the jack"
            | pause* (I | INTENT | IT | THE | THESE)* INFINITIVE? VERB  # "el 7 lo juego"
purpose     = KILL (<target> AT? enemy)?
            | (DEAL | TAKE) (<amount> (THE | THESE)? NUMBER unit* | unnumbered)
              (<target> (AT | FROM) enemy)?
            | EFFECT ((NUMBER | A)? (CARDS | UNIT) | NUMBER)?     # "draw 2 cards"

# ---- Amounts and targets. Each is checked against the view, and neither is ever a card.

amount      = <amount> ((THE | THESE)? NUMBER unit+ | (FOR | EQUALS | ARROW) THE? NUMBER unit*
                       | (A | THE | FOR A)? UNIT (OF | COLON | EQUALS)? NUMBER) source?
unnumbered  = THE? (UNIT | BLOW) (<amount> OF NUMBER)? source?    # "the attack"
            | <target> THE? ROYALS_OWN (<amount> NUMBER unit* | unit)  # "the jack's attack"
unit        = OF? (UNIT | BLOW)
source      = <target> FROM enemy
enemy       = THE? ENEMY | (THE | A)? ENEMY? ROYAL (OF? SUIT)? (ENEMY | CARDS)?

# ---- Cards

cards       = (item | <doubt> <group> !CARD SHORT_PLURAL) (joiner? item)*  # "7's" may be "7s"
joiner      = COMMA | STOP | DASH
            | (pause | COURTESY)* (AND | WITH | <then> THEN)+ (COMMA | COLON | COURTESY)?
            | pause* AND (I? VERB WITH? | FROM | PERSONAL !NUMBER) # "discard 3 and discard 7"
            | <doubt> (ELLIPSIS | COLON | ASIDE | pause? COURTESY pause? | COMMA VERB)
total       = <total> (THE | THESE | MY)? NUMBER CARDS pause?     # "two cards: 4c 6h"
            | <total> (THE | A)? SET (COLON? | OF !RANK) !SHORT_PLURAL  # "both the 7 and the ace"
            | <certain> <total> THESE COUNT COLON
            | (THE | THESE | MY | A)? COMBO (OF | COLON)?
article     = (THE | MY)+ | A
item        = (!THE_CARD article)? card
            | THE_CARD (THE | MY)* (whole_card | !NUMBER bare_rank)
            | THESE !SHORT_PLURAL whole_card
            | <if_legal> ONE card                                 # "1 jack"
            | (article | THESE)? CARDS (OF | COLON)? article? (whole_card | !NUMBER bare_rank)
            | <doubt> (article | THESE)? (CARDS | SLOT)+ COLON? bare_rank  # "card 2"
            | <slot> THE_CARD (THE | MY)* bare_rank               # "la 2"
            | !THE_CARD (THE | MY) !ONE bare_rank ONE_CARD        # "my 7 card"
            | article <card> ONE_SUIT !RANK                       # "a spade"
            | group
card        = whole_card CARDS?
            | !NUMBER bare_rank CARDS?
            | !COUNT_WORD &NUMBER bare_rank !PLURAL !CARDS        # a number before those is a count
            | &COUNT_WORD bare_rank !PLURAL !SHORT_PLURAL !CARDS
whole_card  = <card> (CARD | RANK of suits | SUIT (DASH | COLON)? RANK | COLOUR RANK | RANK COLOUR)
bare_rank   = <card> RANK !SUIT !COLOUR
of          = (COMMA | DASH | COLON | STOP)? (OF (DASH | THE)?)?
suits       = SUIT ((COMMA? AND | COMMA | DASH)? (THE? OF)? SUIT)*  # "5 of clubs and hearts"

group       = (article | THESE (THE | MY)*)? <group> (
                  quantity? COLOUR? PLURAL which? COLON?          # "fives", "two red fives"
                | (quantity | THESE) COLOUR? SHORT_PLURAL which? COLON?  # "both 5s", "2 8s"
                | (ALL OF? (THE | MY | THESE)? | sized) RANK COLOUR? !SUIT  # "pair of 5"
                | (&COUNT_WORD COUNT | COUNT &SPELLED | COUNT OF THESE)
                  RANK COLOUR? !SUIT                              # "dos 5"
                | COUNT TIMES (RANK | PLURAL | SHORT_PLURAL)      # "2 x 5"
                | (RANK | PLURAL) (TIMES COUNT | TIMES_COUNT)     # "5 x2"
                | SHORT_PLURAL &OF which                          # "5s of clubs and hearts"
                | (ALL OF? (THE | MY | THESE)? | sized) SUIT      # "both hearts"
              )
            | article? <group> (RANK | PLURAL | SHORT_PLURAL) SET !OF !RANK !PLURAL !SHORT_PLURAL
              !CARD !THE !MY                                      # "5 pair"
            | THESE <group> COUNT RANK COLOUR? !SUIT              # "los 2 5"
            | <doubt> <group> !ONE COUNT RANK !SUIT               # "2 5" is seldom two 5s
            | THESE <group> !COUNT RANK COLOUR? !SUIT             # "los 5"
            | <doubt> THESE <group> &COUNT RANK !SUIT !RANK !PLURAL !SHORT_PLURAL  # "los dos"
            | (THE | MY) <group> !CARD SHORT_PLURAL               # "my 7's"
            | <if_legal> (THE | <mine> MY) <several> !CAPITAL SHORT_PLURAL  # "my 5s"
            | <if_legal> <doubt> <no_spade> !CAPITAL SHORT_PLURAL  # "5s", from a hand without 5S
            | <if_legal> <group> SHORT_PLURAL TIMES_COUNT         # "5s x2"
            | <if_legal> <doubt> article? <suit_count> COUNT &SPELLED SUIT  # "two hearts"
quantity    = ALL OF? (THE | MY | THESE)? COUNT? | sized | !ONE COUNT | COUNT OF (THE | MY | THESE)?
sized       = SET OF? (THE | MY | THESE)?
which       = of suits | COLOUR

# ---- The Jester, and the seat that it names

jester_move = preface* WITH? jester (<target> AT enemy)? next_seat
            | INFINITIVE? HAND_OVER jester &TO next_seat          # "pass the jester to Ana"
            | <seat_first> (seat | NUMBER) (pause+ (I? VERB)?)? jester  # "Ana, jester"
            | (<seat> (seat | ME) NEXT+ | (NEXT | TO)+ <seat> seat) lead* (VERB WITH?)? jester
            | PLAY <card> CARD <seat> !CARD SEAT                  # not a Jester, as the rules say
jester      = (article | ONE)? (CARDS OF?)? <card> JESTER CARDS?
seat        = NAME | SEAT | THE? PLAYER (SLOT | DASH)? NUMBER
next_seat   = before_seat* WITH? <seat> (seat | ME | SOMEONE) after_seat
            | (pause | COURTESY | THEN | EQUALS)* SLOT? <seat> NUMBER after_seat
            | before_seat* (TO | ARROW | THEN | NEXT | HAND_OVER) pause? THE?
              <seat> NUMBER after_seat
            | before_seat* WITH? THE? <seat> NUMBER (&NEXT | &PLAY) after_seat
            | <doubt> before_seat* WITH? THE? <seat> NUMBER       # "jester and the 2"
before_seat = pause | COURTESY | AND | THEN | TO | ARROW | EQUALS | IT | THE? NEXT | SOMEONE
            | (I INTENT*)? INFINITIVE? HAND_OVER
            | (pause | AND | THEN) INFINITIVE? PLAY !NUMBER       # "bromista y juega Ana"
after_seat  = (COMMA? AND? THEN? <seat> (seat | NUMBER | ME))?    # two seats: it asks which
              (pause* (NEXT | INTENT | INFINITIVE? (NEXT | PLAY) | SOMEONE | TO? <seat> ME))*

# ---- Yielding and flipping

yield_move  = <yield> INFINITIVE? YIELD (I | IT | YIELD | pause* YIELD)? ((OF | article)? TURN)?
flip_move   = <flip> (verb? any_jester (pause | AND | FOR)*)? flip
              ((WITH | VERB | PERSONAL)? any_jester | (OF | article)? HAND | IT)?
              ((pause | AND | FOR)* flip)?
flip        = INFINITIVE? (TAKE | EFFECT | VERB)? article? FLIP
any_jester  = (article | ONE)? &ANY_JESTER JESTER CARDS?
"""
