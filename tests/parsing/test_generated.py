"""Generated sentences for a legal move give that move or a question, and never another move."""

import random

import pytest
from hypothesis import settings

import regicide as rg
from tests.parsing.speakers import NAMES, sample

SENTENCES = 6 * settings().max_examples


@pytest.mark.parametrize("lang", rg.languages())
def test_the_seat_to_act_is_understood_or_asked(lang):
    rng, plain, asked = random.Random(0), 0, 0
    for _ in range(SENTENCES):
        text, action, state, is_plain = sample(rng, lang)
        view = rg.observe(state, 0)
        read, error = attempt(text, view, lang)
        assert read in (action, None), (text, view)
        assert read is not None or not is_plain, (text, view, error)
        for choice in error.choices if error else ():
            assert attempt(choice, view, lang)[0] is not None, (text, view, choice)
        plain, asked = plain + is_plain, asked + (read is None)
    # The generator must make both kinds, or one of the two checks above would be idle.
    assert plain > SENTENCES / 2
    assert asked > SENTENCES / 100


@pytest.mark.parametrize("lang", rg.languages())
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


def attempt(text, view, lang):
    try:
        return rg.parse_action(text, view, lang=lang, names=NAMES), None
    except rg.ParseError as error:
        return None, error
