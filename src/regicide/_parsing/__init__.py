"""Typed moves and cards.

Theory of operation
-------------------

A wrong reading costs the player cards, while a question costs only a moment. So no word is ever
skipped, and no reading is preferred to another without a stated rule. A text takes five steps:

1. `lexer` cuts it into words and signs, and removes paired markup such as `**bold**`.
2. `tagger` lists the roles that each word can have. "2" can be a rank, a count, an amount or a
   seat. It looks them up in a `lexicon`, which is made from the language's `typed.VOCABULARY`.
3. `matcher` finds every *reading*: a way to give each word exactly one role, in an order that
   `grammar` allows. The grammar is the same for all languages.
4. `meaning` works out which moves each reading can stand for, and `hand` which cards. They use the
   view to rule readings out: "2 8s" is not two 8s in a hand that holds only one.
5. `parser` returns the move if exactly one is left. Otherwise it raises a `ParseError`, which
   `questions` puts into words, with the moves that are left as its choices.

Each step takes time in proportion to the length of the text, because the number of readings that
are followed at once has a fixed limit.
"""
