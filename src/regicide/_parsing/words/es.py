"""Typed moves in Spanish: the words that may be typed, and what is said about them."""

from regicide._core.cards import Rank, Suit
from regicide._parsing.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    ranks={
        Rank.ACE: "as uno compañero compañero_animal animal_de_compañía mascota",
        Rank.TWO: "dos",
        Rank.THREE: "tres",
        Rank.FOUR: "cuatro",
        Rank.FIVE: "cinco",
        Rank.SIX: "seis",
        Rank.SEVEN: "siete",
        Rank.EIGHT: "ocho",
        Rank.NINE: "nueve",
        Rank.TEN: "diez",
        Rank.JACK: "jota sota jack",
        Rank.QUEEN: "reina reyna dama caballo cuina qüina r",
        Rank.KING: "rey káiser r",
        Rank.JESTER: "bromista comodín bufón joker jóquer jester guasón arlequín",
    },
    plurals={
        Rank.ACE: "ases compañeros compañeros_animales mascotas",
        Rank.TWO: "doses",
        Rank.THREE: "treses",
        Rank.FOUR: "cuatros",
        Rank.FIVE: "cincos",
        Rank.SIX: "seises",
        Rank.SEVEN: "sietes",
        Rank.EIGHT: "ochos",
        Rank.NINE: "nueves",
        Rank.TEN: "dieces",
        Rank.JACK: "jotas sotas",
        Rank.QUEEN: "reinas damas caballos",
        Rank.KING: "reyes",
        Rank.JESTER: "bromistas comodines bufones jokers",
    },
    suits={
        Suit.CLUBS: "tréboles bastos t",
        Suit.DIAMONDS: "diamantes rombos oros cocos",
        Suit.HEARTS: "corazones copas corazones_rojos coras cora cor co c",
        Suit.SPADES: "picas espadas piques corazones_negros p",
    },
    singular_suits={
        Suit.CLUBS: "trébol basto",
        Suit.DIAMONDS: "diamante rombo oro",
        Suit.HEARTS: "corazón copa corazón_rojo",
        Suit.SPADES: "pica espada pique corazón_negro",
    },
    red="rojo roja rojos rojas",
    black="negro negra negros negras",
    lookalikes="ha da pa ta ca sa pq tq tk dr sr atas atad asad asas acas adas ahah",
    of="de d",
    the="el la este esta ese esa otro otra",
    the_card="la esta esa",
    my="mi su último última único única",
    a="a un una",
    these="los las mis sus estos estas esos esas",
    cards="carta cartas naipe naipes",
    one_card="carta naipe",
    slot="número opción posición jugada turno",
    numbers={
        0: "cero",
        1: "uno una",
        11: "once",
        12: "doce",
        13: "trece",
        14: "catorce",
        15: "quince",
        16: "dieciséis",
        17: "diecisiete",
        18: "dieciocho",
        19: "diecinueve",
        20: "veinte",
        30: "treinta",
        40: "cuarenta",
    },
    sets={2: "ambos ambas par pareja doble", 3: "trío triple tercia", 4: "póker póquer cuarteto"},
    all="todos todas",
    everything="todo todas todas_mis_cartas todas_las_cartas toda_la_mano toda_mi_mano mi_mano",
    combo="combo combinación",
    play="jugar juego juega jugá jugamos jugué jugó jugaré jugando juegue",
    attack=(
        "atacar ataco ataca atacamos atacaré atacando golpear golpeo golpea pegar pego pega le_doy"
    ),
    kill="matar mato mata matarlo matarla rematar remato derrotar derroto",
    deal="hacer hago hace haciendo",
    effect="robar robo roba robando curar curo cura curando escudo",
    discard=(
        "descartar descarto descarta descartamos descarté descartaré descartando descartarme"
        " desechar desecho deshago sacrificar sacrifico"
    ),
    pay=(
        "pagar pago paga pagamos pagué pagaré pagando defender defiendo defiende defenderme"
        " bloquear bloqueo bloquea cubrir cubro cubre"
    ),
    take="recibir recibo sufrir sufro debo pido",
    either=(
        "tirar tiro tira tiré tirando soltar suelto suelta lanzar lanzo lanza sacar saco saca"
        " gastar gasto gasta aventar aviento meter meto"
    ),
    usually_play=(
        "usar uso usa usé usando utilizar utilizo poner pongo pone pon puse echar echo echa eché"
        " echando bajar bajo baja"
    ),
    usually_pay="botar boto bota boté botando",
    yield_=(
        "pasar paso pasa pasamos pasaré rendirse rendirme rendir rindo rinde ríndete ceder cedo"
        " cede no_juego_nada no_tiro_nada"
    ),
    turn="turno ronda",
    flip=(
        "voltear volteo voltea girar giro gira mano_nueva nueva_mano otra_mano cartas_nuevas"
        " cambiar_de_mano cambio_de_mano cambiar_la_mano cambio_la_mano cambiar_mano cambio_mano"
        " renovar renuevo dar_la_vuelta doy_la_vuelta dar_vuelta doy_vuelta"
    ),
    hand="mano",
    and_="y e más también además",
    with_="con usando junto_con junto_a junto_al",
    then="luego después",
    by="",
    infinitive="a para pa que q",
    for_="por para son suman valen que_vale q_vale",
    unit="daño daños puntos punto pts vida total en_total",
    blow="ataque golpe",
    at="a al a_por contra vs sobre hacia para",
    from_="de del",
    personal="a al",
    enemy="enemigo enemiga jefe monstruo ella",
    player="jugador jugadora j asiento",
    me="yo mí me mismo misma sigo repito mi_turno",
    someone="tú te ti vos usted mi_compañero mi_compañera",
    to="a al para pa",
    next="sigue siga sigues siguiente toca va vas voy turno turno_de es empieza que otra_vez",
    hand_over="paso pasa pasar cedo ceder doy dar elijo escojo quiero",
    i="yo me nos",
    it="se le lo",
    intent="voy va vamos quiero quisiera prefiero elijo tengo debo toca creo_que creo_q",
    courtesy=(
        "por_favor x_favor x_fa porfa porfis xfa pls gracias vale ok oki dale venga ahora ya jaja"
        " jajaja jeje xd creo este_turno esta_vez de_mi_mano de_la_mano"
    ),
    opener=(
        "sí a_ver bueno bien pues entonces hola eh mmm mm va listo mejor perdón solo primero"
        " ahí_va mi_turno mi_jugada mi_jugada_es sigue siguiente"
    ),
    closer="juntos juntas también entonces pues primero nomás y_ya y_listo perdón luego yo",
    hesitation="ah q k",
    objection=(
        "no ni nunca sin menos excepto salvo pero guardo o u quizá quizás tal_vez cuál cómo espera"
        " digo en_vez en_lugar deshacer cancelar"
    ),
)

SENTENCES = {
    "parse.not_a_card": "{text} no es una carta. Escribe valor y palo, como 7P, 10T o AD.",
    "parse.card_twice": "Has nombrado dos veces {card:the}.",
    "parse.too_long": "El texto es demasiado largo: el límite es de {limit} caracteres.",
    "parse.empty": "Escribe una jugada, como 'jugar 7P', 'descartar 3D 7P', 'pasar' o 'voltear'.",
    "parse.unknown": "No entiendo {text}. Usa cartas como 7P, y jugar, descartar, pasar o voltear.",
    "parse.misspelt": "No entiendo {text}. ¿Querías decir {choices:or}?",
    "parse.objection": "Con {text} no queda clara la jugada. Escribe solo la que quieres hacer.",
    "parse.out_of_place": "No entiendo {text} en ese lugar. Escribe las cartas como 7P o AD.",
    "parse.unfinished": "{text} no es una jugada completa. Escribe las cartas como 7P o AD.",
    "parse.too_vague": "{text} tiene demasiadas lecturas. Pon el palo de cada carta, como en 7P.",
    "parse.no_cards": "A {text} le falta al menos una carta, como 7P.",
    "parse.no_verb": "{text} puede ser un ataque o un pago: empieza por 'jugar' o 'descartar'.",
    "parse.no_rank": "A {text} le falta el valor de la carta, como en 7P.",
    "parse.two_moves": "Eso es más de una jugada: elige {choices:or}.",
    "parse.takes_no_cards": "{text} mezcla dos jugadas: pasar y voltear no llevan cartas.",
    "parse.which_card": "{text} puede ser {choices:or}. ¿Cuál? Escribe el palo entero.",
    "parse.which_jester": "{text} puede ser X1 o X2. ¿Cuál?",
    "parse.not_held": "{text} puede ser {choices:or}, y no tienes ninguna de esas cartas.",
    "parse.no_other": "Has nombrado {text} más veces de las que tienes esa carta.",
    "parse.too_few": "No tienes cartas suficientes para {text}.",
    "parse.wrong_count": "En {text}, la cantidad no coincide con las cartas nombradas.",
    "parse.wrong_target": "El enemigo no es {text}.",
    "parse.other_player": "{text} habla de un jugador al que no le toca.",
    "parse.ace_or_article": "No está claro si {text} incluye un As: di su palo, o quita la 'a'.",
    "parse.jester_or_flip": "{text} puede ser 'voltear' o 'jugar bromista'. ¿Cuál?",
    "parse.who_next": "{text} debe decir qué jugador sigue: {choices:or}.",
    "parse.unsure": "No está claro qué significa {text}. ¿Querías decir {choices:or}?",
    "parse.question": "{text} es una pregunta. Para seguir adelante, escribe {choices:or}.",
    "parse.amount": "No está claro qué es el número de {text}. ¿Querías decir {choices:or}?",
    "parse.target": "{text} puede nombrar al enemigo o tu carta. ¿Querías decir {choices:or}?",
    # The texts of `ParseError.choices`, which must be understood when they are typed
    "choice.card": "{card:name}",
    "choice.Play": "jugar {cards:the}",
    "choice.PlayJester": "jugar {card} {seat}",
    "choice.Yield": "pasar",
    "choice.Discard": "descartar {cards:the}",
    "choice.FlipJester": "voltear",
}
