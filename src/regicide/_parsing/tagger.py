"""Give each word of a text the tokens that it can be, from the lexicon and the players' names."""

from collections.abc import Iterator, Sequence

from regicide._parsing.lexer import Word, split
from regicide._parsing.lexicon import Token, lexicon
from regicide._text import Voice

_LONGEST_NAME = 100
_CARD_ROLES = {"RANK", "CARD"}
# What a run of one sign, such as "!!!", counts as.
_REPEATED = {".": "...", "-": "--", ",": ",,"} | {sign: sign for sign in "!¡?¿>&+="}


def tag(text: str, voice: Voice) -> tuple[list[Word], list[list[Token]]]:
    """The words of a text, and for each the tokens that can begin there. `END` comes last."""
    known = lexicon(voice.code)
    seats = list(_spellings_of(voice.names))
    in_names = {key for keys, _ in seats for key in keys}
    words = [
        part
        for word in split(text)
        for part in ([word] if word.key in in_names else known.unglued(word))
    ]
    keys = [_usual_form(words, index) for index in range(len(words))]
    owners = [word.key.removesuffix("'s") for word in words]
    has_small_letters = text != text.upper()
    options = []
    for index, word in enumerate(words):
        tokens = list(known.by_form(word))
        for end in range(index + 1, min(index + known.longest_phrase, len(words)) + 1):
            found = known.entries.get(tuple(keys[index:end]), ())
            tokens += [token._replace(length=end - index) for token in found]
        tokens += [
            Token("NAME", number=seat + 1, length=len(name))
            for name, seat in seats
            if name[0] == owners[index] and name == owners[index : index + len(name)]
        ]
        if tokens and word.text[-1].isupper() and has_small_letters:
            tokens.append(Token("CAPITAL"))
        options.append(
            [
                token._replace(text=" ".join(w.text for w in words[index:][: token.length]))
                for token in tokens
            ]
        )
    options.append([Token("END")])
    _weigh_neighbours(words, options)
    return words, options


def _weigh_neighbours(words: list[Word], options: list[list[Token]]) -> None:
    """Take from a one-letter word the roles that the words beside it rule out."""
    roles = [{token.role for token in tokens} for tokens in options] + [set()]
    # After "and", an Ace would be followed by another "and". So "a 7 and a 3" has two articles.
    uses_articles = any(
        word.text == "a" and words[n - 1].key.isalpha() and "AND" in roles[n - 1]
        for n, word in enumerate(words)
        if n and roles[n + 1] & _CARD_ROLES
    )
    for index, tokens in enumerate(options):
        if {"OF", "SUIT"} <= roles[index] and {"SUIT", "SPELLED"} <= roles[index + 1]:
            options[index] = [token for token in tokens if token.role != "SUIT"]  # "7 d corazones"
        elif index == 0 and "HESITATION" in roles[0] and roles[1] & {"COURTESY", "VERB"}:
            # In "ah ok" and "q juego" ("what do I play"), the first word is seldom a card.
            options[0] = [token._replace(doubtful=bool(token.cards)) for token in tokens]
        elif {"A", "RANK"} <= roles[index]:
            is_ace = _is_ace(words, roles, index, uses_articles)
            if is_ace is not None:
                unwanted = ("A", "PERSONAL", "AT") if is_ace else ("RANK",)
                options[index] = [token for token in tokens if token.role not in unwanted]
            elif words[index].text == "A" and roles[index + 1] & _CARD_ROLES:
                # "A K" from a hand without an Ace is a slip, and must not play the King unasked.
                options[index] = [token._replace(doubtful=token.role == "A") for token in tokens]


def _is_ace(
    words: list[Word], roles: list[set[str]], index: int, uses_articles: bool
) -> bool | None:
    """Whether "a" is an Ace and not a small word. It is `None` if it can be either."""
    if index + 1 == len(words) or not words[index + 1].gap:  # "a+7"
        return True
    after, later = roles[index + 1], roles[index + 2]
    if not after & _CARD_ROLES:  # "a la reina", "a pair"
        return False if after & {"THE", "MY", "THESE", "SET", "VERB", "NAME"} else None
    capital = index > 0 and "CAPITAL" in roles[index]
    is_word = "SPELLED" in after or ("ANY_JESTER" in after and words[index + 1].key != "x")
    if is_word or ("OF" in later and "SUIT" in roles[index + 3]):  # "a 7 of hearts"
        follows_card = index > 0 and roles[index - 1] & {"SUIT", *_CARD_ROLES}
        return None if capital or follows_card else False
    in_a_row = all("RANK" in here or "VERB" in here for here in roles[: len(words)])  # "A 2 7"
    in_a_row &= sum("RANK" in here for here in roles) > 2
    if capital or (words[index].text == "A" and in_a_row):
        return True
    return False if uses_articles else None


def _usual_form(words: list[Word], index: int) -> str:
    """The key to look a word up by. Only some signs have another."""
    word = words[index]
    touches_next = index + 1 < len(words) and not words[index + 1].gap
    if word.key == "_" and index and not word.gap and touches_next:  # "queen_of_spades"
        return "-"
    if word.key in (".", "!", "~") and word.gap and not touches_next and index + 1 < len(words):
        return "..."  # by itself between words, it marks a gap
    if word.key == "." and index == 1 and words[0].key == "a":
        return "..."  # "a. 7c" may be an entry of a list, so the Ace must be asked about
    if len(word.key) > 1 and word.key[0] in _REPEATED and not word.key[-1].isalnum():
        return "->" if word.key[-1] == ">" else _REPEATED[word.key[0]]
    return word.key


def _spellings_of(names: Sequence[str]) -> Iterator[tuple[list[str], int]]:
    """The keys of each name's words, with its signs and without them, and its seat."""
    for seat, name in enumerate(names):
        keys = [word.key.removesuffix("'s") for word in split(name[:_LONGEST_NAME])]
        plain = [key for key in keys if key[:1].isalnum()]
        yield from ((spelling, seat) for spelling in (keys, plain * (plain != keys)) if spelling)
