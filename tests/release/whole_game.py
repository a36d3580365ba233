"""What tools/check_release.py runs from each install, and freezes. All must print the same.

It uses every data file of the package. Its argument is "base", or "fast" where Numba must work.
"""

import random
import sys
from importlib import resources
from xml.etree import ElementTree

import regicide as rg
from regicide import analysis, svg
from regicide._kernel.ai.games import play_match
from regicide._kernel.jit.backend import choose_backend
from regicide.bots import expert_bot, play_out, simulate
from regicide.variants import Trait

assert rg.__file__.startswith(sys.prefix)
assert all((resources.files("regicide") / name).is_file() for name in ("py.typed", "schema.json"))

for players, variants in [(1, [Trait(armor=1)]), (2, []), (3, []), (4, [])]:
    start = rg.new_game(players, seed=1, rules=rg.Rules(variants=variants))
    game = play_out(start, expert_bot, random.Random(0))
    assert game.state.is_over
    rg.save(game, "game.json")
    assert rg.load("game.json") == rg.from_code(rg.to_code(game)) == game
    print(game.state.outcome, len(game.moves), end=", ")

view, action = rg.observe(game.start, 0), game.moves[0].action
assert {"en", "es", "fr", "zh"} <= set(rg.languages())
for lang in rg.languages():
    assert rg.parse_action(rg.describe(action, lang=lang), view, lang=lang) == action
    assert ElementTree.fromstring(svg.table(view, lang=lang)).tag.endswith("svg")

ending = play_out(game.at(len(game.moves) - 4).state, expert_bot, random.Random(0))
assert ElementTree.fromstring(analysis.review(ending, games=4)._repr_svg_()).tag.endswith("svg")

# Once this entry point is compiled, even a short simulation uses it.
assert choose_backend(play_match).compiled == (sys.argv[1] == "fast")
print("defeated", *simulate(expert_bot, games=8, players=2).defeated)
