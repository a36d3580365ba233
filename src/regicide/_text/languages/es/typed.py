"""Typed moves in Spanish: the words that may be typed, and what is said about them."""

from regicide._core.cards import Rank, Suit
from regicide._text.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    play=(
        "jugar juego juega jugamos jugué jugaré jugando atacar ataco ataca usar uso usa"
        " poner pongo echar echo bajar bajo"
    ),
    discard=(
        "descartar descarto descarta descartamos descarté descartaré descartando descartarme"
        " pagar pago paga pagamos pagué pagaré pagando defender defiendo"
    ),
    yield_="rendirse rendirme rendir rindo rinde ríndete pasar paso pasa pasamos ceder cedo",
    flip="voltear volteo voltea girar giro gira",
    ranks={
        Rank.ACE: "as compañero",
        Rank.TWO: "dos",
        Rank.THREE: "tres",
        Rank.FOUR: "cuatro",
        Rank.FIVE: "cinco",
        Rank.SIX: "seis",
        Rank.SEVEN: "siete",
        Rank.EIGHT: "ocho",
        Rank.NINE: "nueve",
        Rank.TEN: "diez",
        Rank.JACK: "jota sota",
        Rank.QUEEN: "reina dama r",
        Rank.KING: "rey r",
        Rank.JESTER: "bromista comodín bufón joker",
    },
    suits={
        Suit.CLUBS: "tréboles trébol t",
        Suit.DIAMONDS: "diamantes diamante rombos rombo",
        Suit.HEARTS: "corazones corazón cor co c",
        Suit.SPADES: "picas pica espadas p",
    },
    seat_numbers=["uno", "", "", ""],
    player="jugador jugadora j",
    myself="yo mí me mismo misma sigo",
    of="de",
    fillers=(
        "a al el la los las un una mis y e con más también luego ahora por favor porfa vale ok"
        " gracias voy quiero se le toca sigue siguiente va turno para carta cartas animal"
        " tirar tiro tira"  # said of playing and of discarding alike, so the phase decides
    ),
)

SENTENCES = {
    "parse.not_a_card": "{text} no es una carta. Escribe valor y palo, como 7P, 10T o AD.",
    "parse.card_twice": "Has nombrado dos veces {card:the}.",
    "parse.too_long": "El texto es demasiado largo: el límite es de {limit} caracteres.",
    "parse.empty": "Escribe una jugada, como 'jugar 7P', 'descartar 3D 7P', 'pasar' o 'voltear'.",
    "parse.unknown": "No entiendo {text}. Usa cartas como 7P, y jugar, descartar, pasar o voltear.",
    "parse.misspelt": "No entiendo {text}. ¿Querías decir {choices:or}?",
    "parse.no_cards": "A {text} le falta al menos una carta, como 7P.",
    "parse.no_verb": "{text} puede ser un ataque o un pago: empieza por 'jugar' o 'descartar'.",
    "parse.no_rank": "A {text} le falta el valor de la carta, como en 7P.",
    "parse.two_moves": "Eso es más de una jugada: elige {choices:or}.",
    "parse.takes_no_cards": "{text} mezcla dos jugadas: rendirse y voltear no llevan cartas.",
    "parse.which_card": "{text} puede ser {choices:or}. ¿Cuál? Escribe el palo entero.",
    "parse.which_jester": "{text} puede ser X1 o X2. ¿Cuál?",
    "parse.not_held": "{text} puede ser {choices:or}, y no tienes ninguna de esas cartas.",
    "parse.no_other": "Has nombrado {text} más veces de las que tienes esa carta.",
    "parse.ace_or_article": "No está claro si {text} incluye un As: di su palo, o quita la 'a'.",
    "parse.jester_or_flip": "{text} puede ser 'voltear' o 'jugar bromista'. ¿Cuál?",
    "parse.who_next": "{text} debe decir qué jugador sigue: {choices:or}.",
}
