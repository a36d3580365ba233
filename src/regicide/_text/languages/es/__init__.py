"""Spanish."""

import re

from regicide._core.cards import Rank, Suit
from regicide._parsing.words import es as typed
from regicide._text.language import Language

_SENTENCES = {
    "card": "{rank} de {suit}",
    "the": "{card:el|la} {name}",
    "no_cards": "ninguna carta",
    # Actions
    "Play": "Jugar {cards:the}",
    "PlayJester": "Jugar {card:the}, y sigue {next_seat}",
    "Yield": "Pasar",
    "Discard": "Descartar {cards:the}",
    "FlipJester": "Voltear un bromista",
    # Events
    "Played": "{seat} juega {cards:the}, con valor {value}.",
    "JesterPlayed": "{seat} juega un bromista: el enemigo queda sin inmunidad y sigue {next_seat}.",
    "Yielded": "{seat} pasa.",
    "JesterFlipped": "{seat} voltea un bromista y descarta {discarded:the}.",
    "JesterFlipped.empty": "{seat} voltea un bromista.",
    "Discarded": "{seat} descarta {cards:the}.",
    "PowerBlocked": "El enemigo es inmune al poder de {suit}.",
    "Healed": "Los corazones curan y ponen {cards:the} bajo la Taberna.",
    "Drew": "{seat} roba {card:the}.",
    "Drew.hidden": "{seat} roba una carta.",
    "draws": "{seat} roba {cards:the}.",
    "draws.hidden": "{seat} roba {count} cartas.",
    "Shielded": "Las picas dan {amount} de escudo: el ataque del enemigo queda en {attack}.",
    "Damaged": "El enemigo recibe {amount} de daño y se queda con {health} de vida.",
    "EnemyDefeated": "{card:El|La} {card:name} cae {card:derrotado|derrotada}.",
    "EnemyDefeated.exact": (
        "{card:El|La} {card:name} cae {card:derrotado|derrotada} con el daño exacto y va encima"
        " de la Taberna."
    ),
    "EnemyRevealed": "El siguiente enemigo es {card:the}.",
    "Attacked": "El enemigo ataca a {seat} con {amount} de daño.",
    "Attacked.harmless": "El ataque del enemigo no hace daño a {seat}.",
    "TurnStarted": "Es el turno de {seat}.",
    # The end
    "outcome.won": "¡Victoria! Ha caído el último Rey.",
    "outcome.overwhelmed": "Derrota: la mano no bastó para pagar el ataque del enemigo.",
    "outcome.stuck": "Derrota: no quedaba carta que jugar ni forma de seguir.",
    "medal.gold": "Medalla de oro: no se volteó ningún bromista.",
    "medal.silver": "Medalla de plata: se volteó un bromista.",
    "medal.bronze": "Medalla de bronce: se voltearon dos o más bromistas.",
    # Previews
    "preview.nothing": "Sin daño y sin nada más que pagar.",
    "preview.paid": "Paga {amount}.",
    "preview.ends_immunity": "Quita la inmunidad al enemigo.",
    "preview.damage": "Hace {amount} de daño.",
    "preview.blocked": "La inmunidad anula el poder de {suit}.",
    "preview.healed": "Cura {count} {count:carta|cartas}.",
    "preview.drawn": "Roba {count} {count:carta|cartas}.",
    "preview.draws": "{seat} roba {count}",
    "preview.shield": "Da {amount} de escudo.",
    "preview.defeats": "Derrota al enemigo.",
    "preview.exact": "Derrota al enemigo con el daño exacto.",
    "preview.to_discard": "{amount:Queda|Quedan} {amount} por pagar.",
    "preview.loses": "Pierde la partida.",
    # Views
    "view.enemy": (
        "El enemigo es {enemy.card:the}, con {enemy.health} de vida (de {enemy.max_health}) y"
        " {enemy.attack} de ataque."
    ),
    "view.immune": "Es inmune a {card.suit}.",
    "view.exposed": "Ha perdido su inmunidad.",
    "view.held_back": "Un bromista liberaría un escudo de {amount}.",
    "view.table": "En la mesa: {cards:name}.",
    "view.piles": (
        "{view.defeated:Ha|Han} caído {view.defeated} de los 12 enemigos. La Taberna tiene"
        " {view.tavern_size} {view.tavern_size:carta|cartas}, y la pila de descarte, {discards}."
    ),
    "view.holds": "{seat} tiene {count} {count:carta|cartas}",
    "view.hand": "Tu mano: {cards:name}.",
    "view.no_hand": "No tienes cartas.",
    "view.flips": "{count:Queda|Quedan} {count} {count:bromista|bromistas} por voltear.",
    "view.play": "Le toca jugar a {seat}.",
    "view.discard": "{seat} debe descartar cartas por valor de {enemy.attack} o más.",
    # Rules
    "rules.hand_limits": "Con 1, 2, 3 y 4 jugadores, el límite de mano es {value}.",
    "rules.jesters": "Con 1, 2, 3 y 4 jugadores, los bromistas de la Taberna son {value}.",
    "rules.solo_flips": (
        "En solitario se {value:puede|pueden} voltear {value} {value:bromista|bromistas} para"
        " cambiar de mano."
    ),
    "rules.solo_flips.off": "En solitario no hay bromistas que voltear.",
    "rules.enemy_health": "Las Jotas, las Reinas y los Reyes tienen {value} de vida.",
    "rules.enemy_attack": "Las Jotas, las Reinas y los Reyes tienen {value} de ataque.",
    "rules.combo_limit": "Se pueden jugar juntas cartas de un mismo número, hasta sumar {value}.",
    "rules.combo_limit.off": "No se pueden jugar juntas cartas de un mismo número.",
    "rules.companion_value": "Un As (compañero animal) vale {value}.",
    "rules.draw_one_each": "Los diamantes dan una carta a cada jugador que tenga sitio.",
    "rules.draw_one_each.off": "Los diamantes hacen robar tantas cartas como vale la jugada.",
    "rules.free_yield": "Siempre se puede pasar.",
    "rules.free_yield.off": "No se puede pasar si los demás acaban de pasar, ni en solitario.",
    "rules.overpay": "Se puede pagar con cualquier grupo de cartas que cubra el ataque.",
    "rules.overpay.off": "Se deja de descartar en cuanto el ataque queda cubierto.",
    "rules.no_yield": "Nadie puede pasar.",
    "rules.companion_limit": "La carta más alta con la que puede ir un As: {value}.",
    "rules.companion_limit.off": "Un As no puede ir con otra carta.",
    # A reason alone, without the numbers of a refusal
    "reason.stale": "La partida ha avanzado desde que se eligió esa jugada.",
    "reason.not_your_turn": "Es el turno de otro jugador.",
    "reason.wrong_phase": "Esa jugada no corresponde a este paso del turno.",
    "reason.not_in_hand": "Solo puedes usar cartas de tu mano.",
    "reason.not_a_jester": "Solo un bromista decide quién sigue.",
    "reason.no_such_seat": "Ese jugador no existe.",
    "reason.companion_too_high": "En esta partida un As no puede ir con esa carta.",
    "reason.combo_too_high": "Esa combinación vale demasiado.",
    "reason.yield_barred": "Ahora no puedes pasar.",
    "reason.no_flips_left": "No hay ningún bromista que voltear.",
    "reason.pays_too_little": "Esas cartas no cubren el ataque.",
    "reason.pays_too_much": "Esas cartas cubren el ataque incluso sin la más alta.",
    # Refusals
    "refusal.stale": "Esa era la jugada {meant}, y la partida va por la {current}.",
    "refusal.game_over.enemy": "El enemigo ya está derrotado.",
    "refusal.game_over": "La partida ha terminado.",
    "refusal.not_your_turn": "Es el turno de {turn}.",
    "refusal.wrong_phase": "Ahora no hay nada que pagar: toca jugar una carta.",
    "refusal.wrong_phase.owing": "Primero el ataque: descarta cartas por valor de {owed} o más.",
    "refusal.no_cards": "Indica al menos una carta.",
    "refusal.not_in_hand": "No tienes {missing:the}.",
    "refusal.not_a_jester": "Solo un bromista decide quién sigue, y {cards:the} no lo es.",
    "refusal.no_such_seat": "Ese jugador no existe: el último es {last_seat}.",
    "refusal.jester_alone": "El bromista se juega solo, y decide quién sigue.",
    "refusal.companion_pairs_only": "Un As solo puede ir con una carta más.",
    "refusal.companion_too_high": (
        "En esta partida un As no puede ir con una carta tan alta como {card:the}."
    ),
    "refusal.companion_too_high.any": "En esta partida un As no puede ir con otra carta.",
    "refusal.mixed_ranks": "Solo van juntas las cartas de un mismo número, o un As y otra carta.",
    "refusal.combo_too_high": "Esa combinación vale {worth}, y el límite es {combo_limit}.",
    "refusal.combo_too_high.royals": "Las Jotas, las Reinas y los Reyes no forman combinaciones.",
    "refusal.yield_barred": "No puedes pasar: todos los demás pasaron en su último turno.",
    "refusal.yield_barred.solo": "En solitario no puedes pasar.",
    "refusal.yield_barred.always": "En esta partida nadie puede pasar.",
    "refusal.no_flips_left": "Solo en solitario hay bromistas que voltear.",
    "refusal.no_flips_left.solo": "No te quedan bromistas que voltear.",
    "refusal.pays_too_little": "Ese pago vale {worth}, y hay que pagar {owed}.",
    "refusal.pays_too_little.hand": "Toda tu mano vale menos que el ataque de {owed}.",
    "refusal.pays_too_much": (
        "Ese pago vale {worth} y cubre el ataque de {owed} incluso sin su carta más alta: quita"
        " una carta."
    ),
    # Reports from a real table that cannot be true
    "report.enemy": "{card:El|La} {card:name} es el enemigo.",
    "report.table": "{card:El|La} {card:name} está en la mesa: ya se jugó contra este enemigo.",
    "report.castle": "{card:El|La} {card:name} sigue en el Castillo.",
    "report.own_hand": "{card:El|La} {card:name} ya está en la mano de {seat}.",
    "report.discard": (
        "{card:El|La} {card:name} está en la pila de descarte: nadie ha podido curar esa carta."
    ),
    "report.not_in_game": "{card:El|La} {card:name} ({card}) no se usa en esta partida.",
    "report.not_drawn": "Por lo visto hasta ahora, {seat} no ha podido robar {card:the}.",
    "report.too_many": "Son más cartas de las que tiene {seat} en la mano ({count}).",
    "report.not_needed": "No hace falta {card:the}: no queda ninguna carta así por indicar.",
    "report.not_next_enemy": "{card:El|La} {card:name} no puede ser el siguiente enemigo.",
    "report.can_pay": "Por lo visto hasta ahora, {seat} puede seguir pese al ataque de {owed}.",
    # Undo
    "undo.nothing": "no hay ninguna jugada que deshacer",
    "undo.seat": "{seat} no tiene ninguna jugada que deshacer",
    # Share codes
    "code.too_long": "un código de partida puede tener {limit} caracteres como máximo",
    "code.not_a_code": (
        "esto no es un código de partida: un código solo tiene letras y cifras, y empieza por R1"
    ),
    "code.damaged": "este código de partida está dañado: falta, sobra o ha cambiado un carácter",
    "code.newer": "este código de partida es de una versión más nueva: actualiza la biblioteca",
    **typed.SENTENCES,
}


def _conjunction(word: str, following: str) -> str:
    """Neither "y" nor "o" may stand before its own sound: "Ana e Inés", "7 u 8"."""
    if word == "and":
        return "e" if re.match("h?[ií](?![aeo])", following.lower()) else "y"
    return "u" if re.match("'?(h?[oó]|8)", following.lower()) else "o"


LANGUAGE = Language(
    rank_names={
        Rank.ACE: "As",
        Rank.JACK: "Jota",
        Rank.QUEEN: "Reina",
        Rank.KING: "Rey",
        Rank.JESTER: "bromista",
    },
    suit_names=dict(zip(Suit, ["tréboles", "diamantes", "corazones", "picas"], strict=True)),
    genders={Rank.JACK: 1, Rank.QUEEN: 1},
    plural=lambda count: int(count != 1),
    conjunction=_conjunction,
    sentences=_SENTENCES,
)
