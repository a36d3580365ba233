"""A user's program with a variant, a bot and a language of its own.

It uses every name added in 1.2. It must run, and pass `mypy --strict` and pyright.
"""

# It is written as a user's program is, not as a test.
# ruff: noqa: PT018

import random
import sys
import tempfile
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import assert_type

import attrs
import numpy as np

import regicide as rg
from regicide import analysis, bots, envs, svg, testing, variants

rng = random.Random(0)


# A variant
@attrs.frozen
class Tremor(variants.Variant):
    """Each attack shakes cards off the Tavern, and nobody may yield after the third."""

    name = "users_tremor"
    cards: int = 1

    def on_attack(self, turn: variants.Turn) -> None:
        turn.mill(self.cards)
        turn.change_enemy(attack=1)
        turn.remember("tremors", turn.view.memory.get("tremors", 0) + 1)

    def forbids(self, view: rg.View, action: rg.Action) -> bool:
        return isinstance(action, rg.Yield) and view.memory.get("tremors", 0) >= 3


testing.check_variant(Tremor())
armored = variants.Trait("KS KH", armor=2, immune=rg.Suit.CLUBS)
ready_made = [variants.Mulligan(), variants.Castle("JS KH"), variants.Stronger(health=-5), armored]
rules = rg.Rules(variants=[*ready_made, Tremor(cards=2)])
start = rg.new_game(np.int64(2), seed=np.int64(7), rules=rules)
assert (start.enemy_count, len(armored.abilities())) == (2, 2)
game = rg.Game(start).play(rg.Yield())
match game.moves[0].events[1:4]:
    case (rg.Triggered(name), rg.CardsLost(None, lost), rg.EnemyChanged(health, attack)):
        assert (name, len(lost), health, attack) == ("users_tremor", 2, 15, 11)
    case events:
        raise AssertionError(events)
assert assert_type(game.state.memory, Mapping[str, int]) == {"tremors": 1}
assert rg.from_code(f"**{rg.to_code(game)}**,") == rg.from_dict(rg.to_dict(game), rg.Game) == game
tired = rg.position(hands=["2C", "3C"], enemy="KH", rules=rules, memory={"tremors": 3})
assert rg.why_illegal(tired, rg.Yield()) is rg.Reason.FORBIDDEN
last_card = rg.preview(rg.position(hands=["10S", ""], enemy="JH"), rg.Play("10S"))
assert (last_card.loses, assert_type(last_card.doomed, bool)) == (False, True)
assert not rg.observe(tired, 0).guessed and rg.Pile.HAND in rg.Pile
assert "shakes cards off the Tavern" in rg.describe(rules, full=True)


# A bot, as a function and as a program
def bold(view: rg.View, rng: random.Random) -> rg.Action:
    return max(rg.legal_actions(view), key=lambda action: rg.preview(view, action).damage)


PROGRAM = """
import json, sys
for line in sys.stdin:
    question = json.loads(line)
    damage = [preview["damage"] for preview in question["previews"]]
    print(json.dumps(question["view"]["legal"][damage.index(max(damage))]), flush=True)
"""
assert_type(bots.warm_up(), bool)
with bots.ProgramBot([sys.executable, "-c", PROGRAM], timeout=60) as program:
    assert bots.play_out(start, program, rng) == bots.play_out(start, bold, rng)
assert len(bots.simulate([bold, bots.expert_bot], games=2, players=2, rules=rules).defeated) == 3

# A language
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "pirate.toml")
    path.write_text('[card]\nname = "{rank} o\' {suit}"\n[typed]\nyield = "belay"\n', "utf-8")
    pirate = assert_type(rg.add_language(path), str)
assert rg.describe(rg.Card.parse("7S"), lang=pirate) == "7 o' Spades"
assert rg.parse_action("belay", rg.observe(start, 0), lang=pirate) == rg.Yield()
assert "King of Hearts" in rg.describe(rg.observe(start, 0), full=True)
assert {"fr", "zh", pirate} <= set(rg.languages())

# Why a move is better
ending = rg.position(hands=["3H 10C"], enemy="KS", damage=20, castle="", flips_left=0, seed=1)
view, kill, slip = rg.observe(ending, 0), rg.Play("10C"), rg.Play("3H")
[(won, chance)] = rg.successors(ending, kill)
assert won.won and assert_type(chance, Fraction) == 1
assert analysis.forced_wins(ending, plays=1) == ((kill, 1),)
why: analysis.Explanation = analysis.explain(view, slip, versus=kill, games=4, seed=0, bot=bold)
assert (why.action, why.chance, why.versus, why.versus_chance) == (slip, 0, kill, 1)
point: analysis.Point = why.points[0]
assert (point.cause, point.value, point.versus_value) == (analysis.Cause.FORCED_WIN, 0, 1)
assert rg.describe(why, lang="fr")
assert analysis.analyze(view, actions=[slip], games=4, bot=bold)[0][0] == slip
review = analysis.review(rg.Game(ending).play(slip), games=4, bot=bots.casual_bot)
assert review.moves[0].view == view and review.moves[0].explanation is not None
assert "<svg" in svg.chart(review, lang="zh")
seat: analysis.SeatStats = analysis.stats(rg.Game(ending).play(kill))[0]
assert (seat.damage, seat.kills, seat.exact_kills) == (20, 1, 1)
assert (seat.cards_paid, seat.cards_drawn, seat.healed, seat.shield) == (0, 0, 0, 0)

# Environments
observation, _ = envs.solo_env().reset(options={"state": ending})
encoded, mask = envs.encode(view)
assert (observation == encoded).all() and mask.any()
many: envs.BatchEnv = envs.vector_env(2)
many.reset(seed=[1, 2])
assert len(many.step(many.expert_actions())[0]) == 2
