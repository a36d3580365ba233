"""A user's program with a fan game that offers choices.

It uses every name added in 1.3. It must run, and pass `mypy --strict` and pyright.
"""

# It is written as a user's program is, not as a test.
# ruff: noqa: PT017, PT018

import random
from collections.abc import Iterable, Mapping, Set
from typing import assert_type

import attrs

import regicide as rg
from regicide import analysis, bots, svg, testing, variants


@attrs.frozen
class Wizard(variants.Variant):
    """You have a wand with a few charges. It hurts by a die, and puts a card in your bag."""

    name = "users_wizard"
    charges: int = 2

    def label_for(self, key: str, lang: str = "en") -> str | None:
        return {"zap": "Magic missile", "zaps": "Missiles cast", "bag": "Bag"}.get(key)

    def ability_of(self, card: rg.Card, lang: str = "en") -> str | None:
        return "Fears magic" if card.rank is rg.Rank.JACK else None

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        return [rg.Use("zap")] if view.memory.get("zaps", 0) < self.charges else []

    def on_use(self, turn: variants.Turn, use: rg.Use) -> None:
        turn.remember("zaps", turn.view.memory.get("zaps", 0) + 1)
        turn.set_aside(turn.show(1), "bag")
        turn.hurt(turn.roll(6))

    def on_turn(self, turn: variants.Turn) -> None:
        turn.move(turn.view.aside["bag"], "bottom")

    def play_value(self, view: rg.View, cards: rg.CardSet, amount: int) -> int:
        return amount + 1

    def active_suits(
        self, view: rg.View, cards: rg.CardSet, suits: frozenset[rg.Suit]
    ) -> Set[rg.Suit]:
        return suits - {rg.Suit.HEARTS}

    def draw_limit(self, view: rg.View, seat: int, limit: int) -> int:
        return limit + (seat == 0)


testing.check_variant(Wizard())
rules = rg.Rules(variants=[Wizard()])
start = rg.new_game(2, seed=7, rules=rules)
zap = rg.parse_action("do zap", rg.observe(start, 0))
assert zap == rg.legal_actions(start)[-1] == rg.Use("zap") and start.hand_sizes == (8, 7)
assert "Magic missile" in rg.describe(zap, rules=rules) and not rg.preview(start, zap).certain
assert variants.label_for(rules, "bag") == "Bag"
assert list(variants.abilities_of(rules, rg.Card("JS"))) == ["Fears magic"]
assert rg.preview(start, rg.Play("9H")).stopped == {rg.Suit.HEARTS}
try:
    rg.check_action(start, rg.Use("wish"))
except rg.IllegalAction as error:
    assert error.reason is rg.Reason.NOT_OFFERED
else:
    raise AssertionError("a wish is not offered")

game = rg.Game(start).play(zap)
match game.moves[0].events[:5]:
    case (rg.Used(0, _), _, rg.CardShown(card), rg.CardsMoved(cards, "bag"), rg.DieRolled(5, 6)):
        assert card in cards == assert_type(game.state.aside, Mapping[str, rg.CardSet])["bag"]
    case events:
        raise AssertionError(events)
assert rg.to_code(game).startswith("R3") and rg.from_code(rg.to_code(game)) == game
assert "Missiles cast" in svg.table(rg.observe(game.state, 0))

# Advice within a time limit, and the next fight of a campaign
hint = analysis.explain(rg.observe(start, 0), zap, seconds=0.5)
assert assert_type(hint.games, int) >= 1 and assert_type(hint.is_close, bool) in (True, False)
ended = bots.play_out(start, bots.random_bot, random.Random(0)).state
assert rg.new_game(2, rules=rules, carry=ended).hands == ended.hands
