"""A short campaign, played by the expert: three fights, each stronger than the last.

The royals that were defeated join the Tavern of the next fight.
"""

import random

import attrs

import regicide as rg
from regicide.bots import expert_bot, play_out
from regicide.variants import Castle, Stronger, Variant


@attrs.frozen
class Veterans(Variant):
    """The royals that you defeated in earlier fights are in the Tavern."""

    name = "veterans"
    royals: rg.CardSet

    def tavern(self, cards: rg.CardSet) -> rg.CardSet:
        return cards | self.royals


def campaign(players: int, seed: int) -> list[rg.Game]:
    """The fights, up to the first that is lost."""
    fights, defeated = [], rg.CardSet()
    for level, enemies in enumerate(["JC JD QH KS", "JH QC QS KD", "JS QD KC KH"]):
        variants = [Castle(enemies), Stronger(health=5 * level, attack=level), Veterans(defeated)]
        start = rg.new_game(players, seed=f"{seed}/{level}", rules=rg.Rules(variants=variants))
        fights.append(play_out(start, expert_bot, random.Random(seed)))
        if not fights[-1].state.won:
            break
        defeated |= enemies
    return fights


if __name__ == "__main__":
    for number, fight in enumerate(campaign(players=2, seed=7), start=1):
        end = fight.state
        print(
            f"Fight {number}: {end.outcome}, {end.defeated} of {end.enemy_count} enemies defeated"
        )
