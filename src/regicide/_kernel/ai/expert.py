"""The expert's decision: score each move that is worth a look, and take the best."""

import attrs

from regicide._kernel.ai.card_counts import Outlook, look
from regicide._kernel.ai.feature_values import describe
from regicide._kernel.ai.features import Features
from regicide._kernel.ai.network import Network, evaluate
from regicide._kernel.bits import below, highest, lowest, mix
from regicide._kernel.rules.cards import JESTERS, worth
from regicide._kernel.rules.effect import Effect, foresee
from regicide._kernel.rules.moves import (
    DISCARD,
    FLIP,
    MAX_MOVES,
    YIELD,
    Moves,
    add_jesters,
    add_move,
    may_yield,
    others_yielded,
)
from regicide._kernel.rules.position import (
    ENEMIES,
    PLAYING,
    Position,
    attack,
    defeated,
    full_health,
)
from regicide._kernel.structs import floats

# The scores of a move that wins at once, and of one that leaves too little to pay with.
WIN, LOSS = 1e9, -1e9
# The standard deviation of the noise that the casual bot adds to each score, with 1 to 4 players.
# Each is chosen so that it wins about half its games.
CASUAL_NOISE = (0.33, 0.32, 0.41, 0.24)


@attrs.define
class Mind:
    """The room that a decision needs. One mind serves any number of decisions, one at a time."""

    moves: Moves = attrs.Factory(Moves)
    scores: list[float] = floats(MAX_MOVES)
    """The score of each of `moves`."""
    outlook: Outlook = attrs.Factory(Outlook)
    effect: Effect = attrs.Factory(Effect)
    features: Features = attrs.Factory(Features)


def expert_move(position: Position, network: Network, mind: Mind) -> int:
    """The expert's move in a game that is not over. It uses only the acting seat's view."""
    consider(position, mind)
    if mind.moves.length == 1:
        return mind.moves.items[0]
    score_moves(position, network, mind)
    return mind.moves.items[best_index(mind, 0)]


def casual_move(position: Position, network: Network, mind: Mind, luck: int) -> int:
    """The expert's move after noise has been added to its scores."""
    consider(position, mind)
    score_moves(position, network, mind)
    add_noise(mind, CASUAL_NOISE[position.players - 1], luck)
    return mind.moves.items[best_index(mind, 0)]


def rank_moves(position: Position, network: Network, mind: Mind, top: int) -> int:
    """Sort the best `top` moves to the front of the mind's list, and return how many there are."""
    consider(position, mind)
    score_moves(position, network, mind)
    moves, scores = mind.moves.items, mind.scores
    top = min(top, mind.moves.length)
    for place in range(top):
        best = best_index(mind, place)
        moves[place], moves[best] = moves[best], moves[place]
        scores[place], scores[best] = scores[best], scores[place]
    return top


def consider(position: Position, mind: Mind) -> None:
    """Count the cards, and list the moves that are worth a look.

    Those are the legal moves, except for payments with a card to spare, and except for a free
    yield that the players could repeat for ever.
    """
    moves = mind.moves
    look(position, mind.outlook, moves)  # this leaves the plays in the list
    if position.phase == PLAYING:
        add_jesters(position, moves)
        if may_yield(position, position.yielded, position.turn):
            stalls = others_yielded(position, position.yielded, position.turn)
            if attack(position) or not stalls or not moves.length + position.flips_left:
                add_move(moves, YIELD, 0, 0)
    else:
        moves.length = 0
        _add_lean_payments(position, moves)
    if position.flips_left:
        add_move(moves, FLIP, 0, 0)


def _add_lean_payments(position: Position, moves: Moves) -> None:
    """The payments that need every one of their cards. Each is built from its highest card down."""
    hand, ace = position.hands[position.turn] & ~JESTERS, position.rules.companion_value
    chosen, rest, unpaid = 0, hand, attack(position)
    while True:
        if worth(rest, ace) >= unpaid:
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


def score_moves(position: Position, network: Network, mind: Mind) -> None:
    """Score each of the mind's moves. Call `consider` first."""
    for index in range(mind.moves.length):
        mind.scores[index] = score_move(position, network, mind, mind.moves.items[index])


def score_move(position: Position, network: Network, mind: Mind, move: int) -> float:
    """The score of any legal move, once `consider` has seen the position."""
    effect = mind.effect
    foresee(position, move, effect)
    if effect.health <= 0 and not position.castle:
        return WIN
    has_hope = effect.flips_left + effect.drawn[position.turn] > 0
    if not has_hope and worth(effect.hand, position.rules.companion_value) < effect.owed:
        return LOSS
    describe(position, mind.outlook, effect, mind.features)
    return evaluate(network, mind.features)


def best_index(mind: Mind, start: int) -> int:
    """Where the best move is, from `start` on. Of equal scores, the first legal action wins."""
    moves, scores, best = mind.moves.items, mind.scores, start
    for index in range(start + 1, mind.moves.length):
        if scores[index] > scores[best] or (
            scores[index] == scores[best] and moves[index] < moves[best]
        ):
            best = index
    return best


def add_noise(mind: Mind, deviation: float, luck: int) -> None:
    """Add noise to each score. It is the sum of three even chances, which is close to normal."""
    for index in range(mind.moves.length):
        series, total = mix(luck, index), 0
        for number in range(3):
            total += below(1001, mix(series, number))
        mind.scores[index] += deviation * (total - 1500) / 500


def result(position: Position) -> float:
    """What a rating estimates: 1 for a win, and up to 0.6 for a loss, by how far the game got."""
    if not position.enemy:
        return 1.0
    hurt = 1 - position.health / full_health(position, position.enemy)
    return 0.6 * (defeated(position) + hurt) / ENEMIES


def rating(score: float) -> float:
    """The logistic function of a score. Only `WIN` gives 1, and only `LOSS` gives 0."""
    if score >= WIN or score <= LOSS:
        return 1.0 if score > 0 else 0.0
    # This works out exp(-score) as exp(-score / 1024) ** 1024, in the same way on every machine.
    small = -min(max(score, -20.0), 20.0) / 1024
    power = 1 + small * (1 + small / 2 * (1 + small / 3 * (1 + small / 4)))
    for _ in range(10):
        power *= power
    return 1 / (1 + power)
