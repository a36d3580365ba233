"""The grammar and the vocabularies fit together, and no text makes the work explode."""

import contextlib

import pytest

import regicide as rg
from regicide._parsing import matcher
from regicide._parsing.lexicon import lexicon
from regicide._parsing.tagger import tag
from regicide._text import Voice


def test_the_grammar_and_the_words_use_the_same_roles():
    symbols = {
        symbol.lstrip("&!")
        for alternatives in matcher.rules().values()
        for alternative in alternatives
        for symbol in alternative
    }
    in_grammar = {symbol for symbol in symbols - matcher.rules().keys() if symbol[0] != "<"}
    entries = [tokens for code in rg.languages() for tokens in lexicon(code).entries.values()]
    entries += tag("1 7H p2 Ana (10) queen", Voice("en", ["Ana"]))[1]
    of_words = {token.role for tokens in entries for token in tokens}
    assert in_grammar == of_words - {"OBJECTION"}


@pytest.mark.parametrize("lang", rg.languages())
def test_no_word_that_objects_to_a_move_can_stand_beside_one(lang):
    view = rg.observe(rg.position(hands=["7S 2D X1", "", ""], enemy="JS"), 0)
    entries = lexicon(lang).entries.items()
    words = [" ".join(key) for key, tokens in entries if "OBJECTION" in {t.role for t in tokens}]
    assert len(words) > 10
    for word in words:
        for text in (
            f"{word} 7♠",
            f"7♠ {word}",
            f"7♠, {word} 2♦",
            f"x1 {word} p2",
            f"{word} yield",
        ):
            with pytest.raises(rg.ParseError):
                rg.parse_action(text, view, lang=lang)


@pytest.mark.parametrize("piece", ["2 ", "a 5, ", "twos ", "2 2s ", "c 7 ", "1. ", "ok ", "7h"])
def test_the_work_is_in_proportion_to_the_length(piece, monkeypatch):
    """Steps through the grammar are counted, because a time would depend on the machine."""
    steps, real = [], matcher._steps
    monkeypatch.setattr(matcher, "_steps", lambda place: steps.append(place) or real(place))
    view = rg.observe(rg.position(hands=["AD 2C 2D 2H 2S 5D"], enemy="JS"), 0)

    def work(length):
        steps.clear()
        with contextlib.suppress(rg.ParseError):
            rg.parse_action(piece * (length // len(piece)), view)
        return len(steps)

    assert 0 < work(480) <= 5 * work(120)
