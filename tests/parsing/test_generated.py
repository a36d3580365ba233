"""A generated command gives its move or a question, and other talk about a move never gives one."""

import random
import re

import pytest
from hypothesis import settings

import regicide as rg
from tests.parsing.speakers import NAMES, WORDS, remark, sample

SENTENCES = 4 * settings().max_examples
# With one of these words, even a plain command could be a remark or another move.
TWO_FACED = re.compile(
    r"\b(ah|as|k|q|1|king|queen|jack|rey|reina|roi|dame|two|three|four|dos|tres|cuatro|deux|trois"
    r"|quatre|then [1-4]|vale [0-9]+)\b|[二三四]",
    re.IGNORECASE,
)
pytestmark = pytest.mark.slow


@pytest.mark.parametrize("lang", WORDS)
def test_the_seat_to_act_is_understood_or_asked(lang):
    rng, plain, asked = random.Random(0), 0, 0
    for _ in range(SENTENCES):
        text, action, state, is_plain = sample(rng, lang)
        view = rg.observe(state, 0)
        read, error = attempt(text, view, lang)
        assert read in (action, None), (text, view)
        offered = [attempt(choice, view, lang)[0] for choice in error.choices] if error else []
        assert None not in offered, (text, view)
        if is_plain and read is None:
            assert TWO_FACED.search(text), (text, view, error)
            assert action in offered, (text, view, error)
        plain, asked = plain + (is_plain and read is not None), asked + (read is None)
    # The generator must make both kinds, or one of the two checks above would be idle.
    assert plain > SENTENCES / 2
    assert asked > SENTENCES / 100


@pytest.mark.parametrize("lang", WORDS)
def test_a_move_is_not_misread_without_the_hand_that_made_it(lang):
    rng, understood = random.Random(1), 0
    for _ in range(SENTENCES // 2):
        text, action, state, _ = sample(rng, lang)
        onlooker = rg.observe(state, rng.choice([None, *range(1, state.players)]))
        read, _ = attempt(text, onlooker, lang)
        assert read in (action, None), (text, onlooker)
        understood += read is not None
        # With no view, "use" is a play even when the speaker was paying. The cards must be right.
        read, _ = attempt(text, None, lang)
        assert read is None or read.cards == action.cards, text
    assert understood > SENTENCES / 6


@pytest.mark.parametrize("lang", WORDS)
def test_a_question_a_remark_or_a_report_is_never_a_move(lang):
    rng, offered = random.Random(2), 0
    for _ in range(SENTENCES // 2):
        text, action, state, _ = remark(rng, lang)
        view = rg.observe(state, 0)
        read, error = attempt(text, view, lang)
        assert read is None, (text, view)
        first = error.choices and attempt(error.choices[0], view, lang)[0]
        offered += bool(first) and first.cards == action.cards
    assert offered > SENTENCES / 3


def attempt(text, view, lang):
    try:
        return rg.parse_action(text, view, lang=lang, names=NAMES), None
    except rg.ParseError as error:
        return None, error
