"""The closed list of shapes that a command or a list of cards can have, in every language.

Each rule is a pattern: see `table`. A placeholder is another rule, a key of the `[typed]` table,
or one of these, which `grammar` finds:

    {rank} {plural} {suit} {colour}    "7" or "seven", "sevens", "h" or "hearts", "red"
    {sign} {short} {card}              "7" or "q", "7s", "7h"
    {jester_card} {royal} {suit_name}  "jester" or "x1", "jack" or "js", "hearts"
    {number} {count} {many} {numeral}  any number; 1 to 4; 2 to 4; 1 to 4 as a word
    {no_count}                         a rank that is not a {numeral} too
    {one} {set} {times}                "a", "both" or "2x", "x2"
    {name} {seat_label} {end}          a player's name, "p2", the end of the text
    {offer}                            the label or the name of something that a variant offers
    {!name} {&name}                    no word: what follows must not be, or must be, a {name}

The marks `<card>`, `<group>`, `<amount>`, `<total>`, `<enemy>`, `<seat>`, `<actor>` and `<place>`
say what the ranks, suits and numbers in their phrase stand for. These marks keep a match from
being taken as it stands. They are how a likely mistake is noticed.

    <rare>     It counts only if its move is legal.
    <ask>      It raises a question, unless its move is illegal and that of another match is not.
    <unclear>  It raises a question. With <request>, it does so even if another match agrees.
"""

SHAPES = {
    # A command is one move, with courtesies around it.
    "command": "{polite} | (¶ | * | ->) {polite} | {count} [{pause}] {order}"
    " | <rare> {count} (- | :) {!number} {polite} | <ask> a . {polite}",  # "1 - 7c"
    "polite": "{move} | ({pause} | {before} | ☺ | {chatter}) {polite}"
    " | {actor} (: {move} | {order}) | <actor> {name} {&card} {cards}"
    " | <unclear> ({chatter} | [{i}] [{discard}] {numeral}) {close}",
    "close": "{end} | ({pause} | {after} | ☺ | {chatter}) {close}",
    "pause": ", | . | - | : | ...",
    "chatter": "<ask> <chatter> ({ordinary} | {name} | 1)",  # the "ah" of "ah 7c" may be no card
    "actor": "<actor> ({name} | {seat_label} | {player})",
    "move": "[{i}] {order} | [{with}] {object} | {detail} [{pause} | {and}] [{i}] {&verb} {order}"
    " | <ask> <total> {numeral} [{pause}] {cards} | <rare> <discard> {owed}",
    "order": "{verb} [: | , [{chatter} ,] | -> | ¶] {object} | <yield> {yield} {close}"
    " | <flip> {flip} {close} | <unclear> {unclear} {tail}"
    " | {verb} {tally} {cards} | <rare> <discard> {discard} ({owed} | {amount} [,] {cards})"
    " | {offer_move}",
    "verb": "<play> <verb> {play} | <discard> <verb> {discard} | <verb> {use}",
    "owed": "[{the} | {all}] {amount} {with} {cards}",  # "10 with 4c 6h"
    "tally": "<ask> <total> ({numeral} [{pause}] | {count} ({pause} | {&card}))",
    "object": "{cards} | {jester} [{detail} {&pause}] {naming} | {heading} {cards} | {alone} {tail}"
    " | <unclear> {all} {count} {close}"  # "all 3"
    " | {detail} (: | {with}) {cards} | <everything> {everything} {tail}"
    " | <ask> {seat} [{pause}] [{verb}] {jester} {close} | {next} {pause} [{verb}] {jester} {close}"
    " | <card> {card} {!card} {to_seat} {close}",  # not a Jester, as the rules will say
    "to_seat": "<seat> {seat_label}",
    # Cards, and then the details that are checked: an amount, a target or a count.
    "cards": "{item} ({tail} | [{joiner}] {cards})",
    "tail": "{close} | [{pause}] {detail} {tail} | {late} {close}",
    "late": "<rare> <discard> - {amount} | <ask> <total> {pause} {numeral}",
    "joiner": ", [{chatter} ,] | - | [, [{chatter} [,]]] {and} [[{i}] {verb}] | <with> [,] {with}"
    " | <then> [, | {and}] {then} | <ask> (. | : | ...) | <unclear> , {verb}",
    "detail": "(= | ->) {amount} | -> {enemy} | {how_many}",
    "amount": "<amount> {number}",
    "short": "{sign} 's",
    "total": "<total> {number}",
    "place": "<place> {number}",
    "enemy": "<enemy> [{the} | {one}] ({royal} [[{of}] {suit}] | {suit} {royal})",
    "heading": "<total> [{the} | {one}] {set} [: | {of}] {!short} {!plural} {!sign}"
    " | <total> [{the} | {all}] {quantity} ({plural} | {short}) [:] | {how_many} [{pause}]",
    "item": "[{the} | {one} | 1] {single} | {several} | <unclear> {unclear}"
    " | <unclear> <card> ({one} | <rare> <request> 1) {suit_name}",  # "a diamond, please"
    "single": "<card> ({card} | {jester_card} | {rank} [- | . | :] {suits}"
    " | ({no_count} | {rank} {!short}) {!plural} {!suit} | <ask> {rank} {&suit}"
    " | {suit} [- | :] {rank} | {colour} {rank} | {rank} {colour})",
    "suits": "[{of} [-]] {suit} | [{of} [-]] {suit} (, | [,] {and}) [{the} {&of}] {suits}",
    "quantity": "{many} | [{one}] {set} [{of}] | {count} {of} ({the} | {all})",
    "several": "<group> ([{the} | {all}] [{quantity} [{the} | {all}] | {count}] {kind}"
    " | ([{the} | {all}] {quantity} [{the} | {all}] | {all}) {short} [{suits} | {colour}]"
    " | ([{the} | {all}] {quantity} | {all}) {colour} {short} | {short} {&of} {suits}"
    " | ([{the} | {one}] {set} [{of}] | {all} {count}) {rank} [{colour}]"
    " | {numeral} {sign} {!suit} | {all} {sign} ({!plural} {!short} | {suits} | {colour})"
    " | ({all} | {set}) {suit_name}"
    " | {count} (x | ×) ({rank} | {plural} | {short})"
    " | ({rank} | {plural} | {short}) ((x | ×) {count} | {times}))"
    " | <group> <rare> <several> {the} {short}",  # "my 5s"
    "kind": "[{colour}] {plural} [{suits} | {colour}]",
    "alone": "<group> {rank} {set} | <group> <ask> ({count} {rank} | {sign} 's)"
    " | <group> <ask> <exactly> {count} {suit_name}",
    # A Jester, and who goes next.
    "jester": "[{the} | {one}] <card> {jester_card}",
    "seat": "<seat> ({name} | {seat_label} | [{the}] {player} | [#] {number} | {me})",
    "naming": "[-> | = | @] {seat} {close} | {pause} {!name} {seat} {close}"
    " | [{pause}] [{and}] ({next} | <seat> {me}) {close} | [{pause} | {and}] {then} {seat} {close}"
    " | <ask> ({pause} | [{pause}] ({and} | {then}) [{the}] | {seat} [{and}]) {seat} {close}",
    # An offer, with its cards and its seat in either order.
    "offer_move": "[({do} | {use}) [:]] [{the} | {one}] <offer> {offer} ({close} | [:] {naming}"
    " | [: | {with}] {offer_cards} | [:] ({seat} | {next}) [: | ,] {offer_cards}"
    " | ({enemy} | {detail}) {close})",
    "offer_cards": "{item} ({close} | {naming} | [{joiner}] {offer_cards})",
    # A list of cards, for `parse_cards`.
    "list": "[, | .] {end} | [- | ¶] {entries} | ({before} | {and} | {then}) [, | :] {list}",
    "entries": "{item} ({list_end} | [, | - | . | [,] ({and} | {then})] [¶] {entries})",
    "list_end": "{end} | (, | . | ☺ | {after}) {list_end}",
}
