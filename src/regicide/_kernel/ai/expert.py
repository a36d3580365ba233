"""The expert's decision: score each move that is worth a look, and take the best."""

import attrs

from regicide._kernel.ai.card_counts import CardCounts, count_cards
from regicide._kernel.ai.feature_values import fill_features, fill_rules
from regicide._kernel.ai.features import Features
from regicide._kernel.ai.network import Network, evaluate
from regicide._kernel.bits import count, highest, lowest, mix, scale_to
from regicide._kernel.rules.cards import JESTERS, worth
from regicide._kernel.rules.effect import Effect, foresee
from regicide._kernel.rules.losing import GOES_ON, LOSES, fate_of
from regicide._kernel.rules.moves import (
    DISCARD,
    MAX_MOVES,
    Moves,
    add_flip,
    add_move,
    add_plays,
    list_moves,
    others_yielded,
)
from regicide._kernel.rules.position import (
    PLAYING,
    Position,
    attack,
    cards_in_hands,
    defeated,
    enemy_count,
    full_health,
)
from regicide._kernel.structs import floats

# The scores of a move that wins at once, of one that is certain to lose before another card is
# played, and of one that loses at once. The network's scores lie between the first two.
WIN, DOOMED, LOSS = 1e9, -1e8, -1e9


@attrs.define
class Workspace:
    """The room that a decision needs. It serves many decisions of one game, one at a time."""

    moves: Moves = attrs.Factory(Moves)
    scores: list[float] = floats(MAX_MOVES)
    """The score of each of `moves`."""
    counts: CardCounts = attrs.Factory(CardCounts)
    effect: Effect = attrs.Factory(Effect)
    features: Features = attrs.Factory(Features)


def expert_move(position: Position, network: Network, workspace: Workspace) -> int:
    """The expert's move in a game that is not over. It uses only the acting seat's view."""
    consider(position, workspace)
    if workspace.moves.length > 1:
        score_moves(position, network, workspace)
    return workspace.moves.items[best_index(workspace, 0)]


def rank_moves(position: Position, network: Network, workspace: Workspace, top: int) -> int:
    """Sort the best `top` moves to the front of the workspace's list, and return their number."""
    consider(position, workspace)
    score_moves(position, network, workspace)
    moves, scores = workspace.moves.items, workspace.scores
    top = min(top, workspace.moves.length)
    for place in range(top):
        best = best_index(workspace, place)
        moves[place], moves[best] = moves[best], moves[place]
        scores[place], scores[best] = scores[best], scores[place]
    return top


def consider(position: Position, workspace: Workspace) -> None:
    """Count the cards, and list the moves that are worth a look.

    Those are the legal moves, except for payments with a card to spare, and except for a free
    yield that the players could repeat for ever.
    """
    moves = workspace.moves
    if position.phase == PLAYING:
        list_moves(position, moves)
        if moves.length > 1 and _yield_would_stall(position):
            moves.length -= 1 + (position.flips_left > 0)  # only a flip comes after the yield
            add_flip(position, moves)
    else:
        moves.length = 0
        add_plays(position, moves)  # they are no moves now, but the features tell of them
    count_cards(position, workspace.counts, moves)
    fill_rules(position, workspace.features)
    if position.phase != PLAYING:
        moves.length = 0
        _add_lean_payments(position, moves)
        add_flip(position, moves)


def _yield_would_stall(position: Position) -> bool:
    """Whether a yield would cost nothing, and come after yields by all the other seats.

    To play the team's last card can lose at once, so then the seat may put that off by one round.
    """
    is_free = position.rules.free_yield and not attack(position)
    if not is_free or not others_yielded(position, position.yielded, position.turn):
        return False
    return count(cards_in_hands(position)) > 1 or position.yielded >> position.turn & 1 != 0


def _add_lean_payments(position: Position, moves: Moves) -> None:
    """The payments that need every one of their cards. Each is built from its highest card down."""
    hand, ace = position.hands[position.turn] & ~JESTERS, position.rules.companion_value
    chosen, rest, unpaid = 0, hand, attack(position)
    while True:
        if rest and worth(rest, ace) >= unpaid:
            card = highest(rest)
            rest ^= card
            if worth(card, ace) >= unpaid:
                add_move(moves, DISCARD, chosen | card, 0)
            else:
                chosen |= card
                unpaid -= worth(card, ace)
        elif chosen:  # put the last card back, and go on with the cards below it
            card = lowest(chosen)
            chosen ^= card
            unpaid += worth(card, ace)
            rest = hand & (card - 1)
        else:
            return


def score_moves(position: Position, network: Network, workspace: Workspace) -> None:
    """Score each of the workspace's moves. Call `consider` first."""
    moves = workspace.moves
    for index in range(moves.length):
        workspace.scores[index] = score_move(position, network, workspace, moves.items[index])


def score_move(position: Position, network: Network, workspace: Workspace, move: int) -> float:
    """The score of any legal move, once `consider` has seen the position."""
    foresee(position, move, workspace.effect)
    if workspace.effect.health <= 0 and not position.castle:
        return WIN
    return score_effect(position, network, workspace)


def score_effect(position: Position, network: Network, workspace: Workspace) -> float:
    """The score of a move that does not win, and whose effect is in the workspace."""
    fate = fate_of(position, workspace.effect)
    if fate != GOES_ON:  # of the moves that lose, the best hurts the enemy most
        return (LOSS if fate == LOSES else DOOMED) - max(workspace.effect.health, 0)
    fill_features(position, workspace.counts, workspace.effect, workspace.features)
    return evaluate(network, workspace.features)


def best_index(workspace: Workspace, start: int) -> int:
    """Where the best move is, from `start` on. Of equal scores, the first legal action wins."""
    moves, scores, best = workspace.moves.items, workspace.scores, start
    for index in range(start + 1, workspace.moves.length):
        if scores[index] > scores[best] or (
            scores[index] == scores[best] and moves[index] < moves[best]
        ):
            best = index
    return best


def add_noise(workspace: Workspace, deviation: float, seed_bits: int) -> None:
    for index in range(workspace.moves.length):
        workspace.scores[index] += noise(deviation, seed_bits, index)


def noise(deviation: float, seed_bits: int, index: int) -> float:
    """The noise for one move. It is the sum of three even chances, which is close to normal."""
    series, total = mix(seed_bits, index), 0
    for number in range(3):
        total += scale_to(1001, mix(series, number))
    return deviation * (total - 1500) / 500


def result(position: Position) -> float:
    """What a rating estimates: 1 for a win, and up to 0.6 for a loss, by how far the game got."""
    if not position.enemy:
        return 1.0
    full = full_health(position, position.enemy)
    return worth_of_loss(defeated(position), position.health, full, enemy_count(position))


def worth_of_loss(fallen: int, health: int, full: int, enemies: int) -> float:
    return 0.6 * (fallen + (1 - health / full)) / enemies


def rating(score: float) -> float:
    """The logistic function of a score. Only `WIN` gives 1, and only a sure loss gives 0."""
    if score >= WIN or score <= DOOMED:
        return 1.0 if score > 0 else 0.0
    # This works out exp(-score) as exp(-score / 1024) ** 1024, in the same way on every machine.
    small = -min(max(score, -20.0), 20.0) / 1024
    power = 1 + small * (1 + small / 2 * (1 + small / 3 * (1 + small / 4)))
    for _ in range(10):
        power *= power
    return 1 / (1 + power)
