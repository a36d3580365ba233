"""A short campaign, played by the expert: three fights that share their hands and piles.

Each fight is stronger than the last, and three Jacks are on the players' side from the start.
"""

import random

import attrs

import regicide as rg
from regicide.bots import expert_bot, play_out
from regicide.variants import Castle, Stronger, Variant


@attrs.frozen
class Veterans(Variant):
    """Some royals are on your side: they start in the Tavern."""

    name = "veterans"
    royals: rg.CardSet

    def tavern(self, cards: rg.CardSet) -> rg.CardSet:
        return cards | self.royals


def campaign(players: int, seed: int) -> list[rg.Game]:
    """The fights, up to the first that is lost."""
    fights, end, veterans = [], None, Veterans(rg.CardSet("JC JD JH"))
    for level, enemies in enumerate(["JS QH KC", "QC QD KD", "QS KH KS"]):
        rules = rg.Rules(variants=[Castle(enemies), Stronger(health=5 * level), veterans])
        start = rg.new_game(players, seed=f"{seed}/{level}", rules=rules, carry=end)
        fights.append(play_out(start, expert_bot, random.Random(seed)))
        end = fights[-1].state
        if not end.won:
            break
    return fights


if __name__ == "__main__":
    for number, fight in enumerate(campaign(players=2, seed=7), start=1):
        end = fight.state
        print(
            f"Fight {number}: {end.outcome}, {end.defeated} of {end.enemy_count} enemies defeated"
        )
