"""Say why a text was not read: which word is in the way, or what has to be chosen."""

import difflib
from collections.abc import Sequence

from regicide._languages.messages import quote, seat_label
from regicide._parsing.hand import Misfit, Wanted
from regicide._parsing.lexer import Word, fold
from regicide._parsing.lexicon import JESTERS, Token, lexicon
from regicide._parsing.matcher import Match
from regicide._parsing.meaning import Meaning
from regicide._text import Voice

THE_CHOICES = object()
"""Stands in the facts of a question for its first `MAX_SHOWN` choices, until they are written."""
MAX_SHOWN = 4
_CARD_ROLES = {"CARD", "RANK", "PLURAL", "SHORT_PLURAL"}


def unknown_word(words: Sequence[Word], options: Sequence[Sequence[Token]]) -> Word | None:
    """The first word that has no role, and is not part of a phrase that has one."""
    covered = 0
    for index, word in enumerate(words):
        covered = max([covered, *(index + token.length for token in options[index])])
        if covered <= index:
            return word
    return None


def near_words(word: Word, voice: Voice) -> list[str]:
    """The known words and the names that a misspelt word is closest to."""
    if not word.key.isalpha():
        return []
    known = {key: key for key in lexicon(voice.code).known_words()}
    known |= {fold(name[:40]): name for name in voice.names}
    return [known[key] for key in difflib.get_close_matches(word.key[:40], known, 2, 0.7)]


def why_no_reading(
    text: str, words: Sequence[Word], options: Sequence[Sequence[Token]], found: Match, voice: Voice
) -> Misfit:
    """What is wrong with a text that does not fit the grammar."""
    for tokens in options:
        for token in tokens:
            if token.role == "OBJECTION":
                return Misfit("objection", text=quote(token.text))
    if word := unknown_word(words, options):
        if near := near_words(word, voice):
            return Misfit("misspelt", text=quote(word.text), choices=tuple(map(quote, near)))
        looks_like_a_card = any(map(str.isdigit, word.key))
        return Misfit("not_a_card" if looks_like_a_card else "unknown", text=quote(word.text))
    if found.gave_up:
        return Misfit("too_vague", text=quote(text))

    roles = {token.role for tokens in options for token in tokens}
    moves = [t for tokens in options for t in tokens if t.role in ("VERB", "YIELD", "FLIP")]
    if len({token.role for token in moves}) > 1:
        return Misfit("two_moves", choices=tuple(dict.fromkeys(quote(t.text) for t in moves)))
    if roles & {"YIELD", "FLIP"} and roles & _CARD_ROLES:
        return Misfit("takes_no_cards", text=quote(text))
    if found.reached < len(words):
        stuck_at = {token.role for token in options[found.reached]}
        word = words[found.reached]
        before = words[max(found.reached - 1, 0)]
        if not before.key[0].isalnum() and stuck_at & _CARD_ROLES:  # the "?" of "AH ? 2S"
            return Misfit("out_of_place", text=quote(before.text))
        if "SUIT" in stuck_at:
            return Misfit("no_rank", text=quote(word.text))
        if stuck_at & {"NUMBER", "SEAT"} and not stuck_at & _CARD_ROLES:
            return Misfit("not_a_card", text=quote(word.text))
        return Misfit("out_of_place", text=quote(word.text))
    if words and words[-1].key.isdigit() and not any(t.cards for t in options[-2]):
        return Misfit("not_a_card", text=quote(words[-1].text))
    if roles & _CARD_ROLES:
        return Misfit("unfinished", text=quote(text))
    if "SUIT" in roles:
        return Misfit("no_rank", text=quote(text))
    if roles & {"VERB", "KILL", "DEAL", "TAKE", "EFFECT", "NUMBER"}:
        return Misfit("no_cards", text=quote(text))
    return Misfit("empty")


def what_to_choose(text: str, meanings: Sequence[Meaning], voice: Voice) -> Misfit:
    """The question to ask about readings that leave more than one move, or a doubtful one."""
    doubts = [meaning.doubt for meaning in meanings if meaning.doubt]
    if "jester_or_flip" in doubts:
        return Misfit("jester_or_flip", text=quote(text))
    seats = sorted({seat for meaning in meanings for seat in meaning.seats})
    if len(seats) > 1:
        return Misfit("who_next", text=quote(text), choices=tuple(_seat(s, voice) for s in seats))
    aces = {sum(one.text.lower() == "a" for one in meaning.wanted) for meaning in meanings}
    if len(aces) > 1:
        return Misfit("ace_or_article", text=quote(text))
    if all(meaning.wanted == meanings[0].wanted for meaning in meanings):
        sets = [frozenset(action.cards) for meaning in meanings for action in meaning.actions]
        open_cards = frozenset.union(*sets) - frozenset.intersection(*sets)
        for one in meanings[0].wanted:
            if one.cards & open_cards and one.size == 1:
                return which_card(one._replace(cards=one.cards & open_cards))
    key = next((doubt for doubt in doubts if doubt != "unsure"), "unsure")
    if key == "no_verb":
        return Misfit(key, text=quote(text))
    return Misfit(key, text=quote(text), choices=THE_CHOICES)


def which_card(one: Wanted) -> Misfit:
    if one.cards == JESTERS:
        return Misfit("which_jester", text=quote(one.text))
    return Misfit("which_card", text=quote(one.text), choices=sorted(one.cards))


def _seat(seat: int, voice: Voice) -> str:
    label, name = seat_label(seat), voice.seat(seat)
    return name if name.partition(" ")[0] == label else f"{label} ({name})"
