"""Scoring the moves of one view in one call. The core may have played some of them already.

That is how the expert follows a variant, of which the kernel knows nothing. `_search/scores.py`
writes the numbers that this module reads.
"""

from regicide._kernel.ai.card_counts import CardCounts, count_cards
from regicide._kernel.ai.expert import Workspace, score_effect, score_move
from regicide._kernel.ai.feature_values import fill_rules
from regicide._kernel.ai.network import Network
from regicide._kernel.rules.cards import CLUBS, SPADES
from regicide._kernel.rules.effect import Effect
from regicide._kernel.rules.moves import PLAY, add_move, add_plays, kind_of, pack_move
from regicide._kernel.rules.position import MAX_PLAYERS, Position, Rules, blocked_cards
from regicide._kernel.rules.setup import unpack_view
from regicide._kernel.rules.turn import cards_spent

# In place of a number, this says that the usual rules hold.
USUAL = -1
# This comes before a move that was tried in the core.
TRIED = -2


def score_view(rules: Rules, network: Network, numbers: list[int], scores: list[float]) -> None:
    """Fill `scores`. The numbers have three parts:

    1. A view of the seat to act, for `unpack_view`.
    2. `USUAL`, or how many plays its hand has. Each then has its cards, its damage (or `USUAL`)
       and its shield.
    3. For each score: a move, or else `TRIED`, a move and the effect that `_read_effect` reads.
    """
    position, workspace = Position(), Workspace()
    at = _count_cards(position, workspace, numbers, unpack_view(rules, numbers, position))
    fill_rules(position, workspace.features)
    for index in range(len(scores)):
        if numbers[at] == TRIED:
            at = _read_effect(position, numbers, at + 1, workspace.effect)
            scores[index] = score_effect(position, network, workspace)
        else:
            scores[index] = _score_untried(position, network, workspace, numbers[at])
            at += 1


def _score_untried(position: Position, network: Network, workspace: Workspace, move: int) -> float:
    """A play that deals less damage than usual is a usual play against more health."""
    counts, health = workspace.counts, position.health
    for index in range(counts.play_count):
        if pack_move(PLAY, counts.play_cards[index], 0) == move:
            position.health += counts.play_loss[index]
    score = score_move(position, network, workspace, move)
    position.health = health
    return score


def _count_cards(position: Position, workspace: Workspace, numbers: list[int], at: int) -> int:
    plays = max(numbers[at], 0)
    if numbers[at] == USUAL:
        add_plays(position, workspace.moves)
    for index in range(plays):
        add_move(workspace.moves, PLAY, numbers[at + 1 + 3 * index], 0)
    count_cards(position, workspace.counts, workspace.moves)
    for index in range(plays):
        damage, shield = numbers[at + 2 + 3 * index], numbers[at + 3 + 3 * index]
        if damage != USUAL:
            _correct_play(blocked_cards(position), workspace.counts, index, damage, shield)
    return at + 1 + 3 * plays


def _correct_play(blocked: int, counts: CardCounts, index: int, damage: int, shield: int) -> None:
    """Expect a play to do on a later turn what it does now."""
    doubled, single = counts.play_damage[index], counts.play_damage_without_clubs[index]
    lost = (single if blocked & CLUBS else doubled) - damage
    counts.play_damage[index] = max(doubled - lost, 0)
    counts.play_damage_without_clubs[index] = max(single - lost, 0)
    counts.play_loss[index] = lost
    counts.lost_damage = max(counts.lost_damage, lost) if index else lost
    if not blocked & SPADES:
        counts.play_shield[index] = shield


def _read_effect(position: Position, numbers: list[int], at: int, effect: Effect) -> int:
    effect.kind, effect.spent = kind_of(numbers[at]), cards_spent(position, numbers[at])
    effect.hand, effect.flips_left = numbers[at + 1], numbers[at + 2]
    effect.owed, effect.next_turn = numbers[at + 3], numbers[at + 4]
    effect.health, effect.attack = numbers[at + 5], numbers[at + 6]
    effect.blocked = blocked_cards(position) if numbers[at + 7] else 0
    effect.held_back = numbers[at + 8]
    effect.next_damage, effect.next_extra_attack = numbers[at + 9], numbers[at + 10]
    effect.healed, effect.draws = numbers[at + 11], numbers[at + 12]
    for seat in range(MAX_PLAYERS):
        effect.drawn[seat], effect.gained[seat] = numbers[at + 13 + seat], numbers[at + 17 + seat]
    return at + 21
