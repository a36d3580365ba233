// All that everyone sees: the seats, the enemy, the piles, the log and the end.
import { drawCard, suitOf } from "./cards.js";
import { $, h } from "./dom.js";
import { words } from "./words.js";

export const nameOf = (frame, seat) => frame.seats[seat]?.name || `P${seat + 1}`;

export function drawBoard(frame) {
  const { view } = frame;
  const draw = (card) => drawCard(card, frame.cards[card].name);
  $("seats").hidden = view.players === 1;
  $("seats").replaceChildren(...frame.seats.map((_, seat) => drawSeat(frame, seat)));
  $("progress").ariaLabel = words.defeated(view.defeated);
  $("progress").replaceChildren(...Array.from({ length: 12 }, (_, n) =>
    h("li", { className: n < view.defeated ? "done" : n === view.defeated ? "now" : "" })));
  $("fight").style.visibility = view.enemy ? "" : "hidden";
  if (view.enemy) drawEnemy(view.enemy, frame.cards[view.enemy.card].name);
  const plays = view.table.map((play) => h("div", {}, ...play.map(draw)));
  $("played").replaceChildren(...(plays.length ? plays : [words.played]));
  $("castle").textContent = view.castle.length;
  $("tavern").textContent = view.tavern_size;
  $("discard").textContent = view.discard.length;
  $("discard-cards").replaceChildren(...view.discard.map(draw));
  $("outcome").textContent = frame.ending[0] ?? "";
  $("score").textContent = [`${words.defeated(view.defeated)}.`, frame.ending[1] ?? ""].join(" ");
  $("ending").classList.toggle("won", view.won);
}

function drawSeat(frame, seat) {
  const { view } = frame;
  const name = frame.seats[seat] ? nameOf(frame, seat) : words.freeSeat;
  const size = view.hand_sizes[seat];
  return h("li", { className: seat === view.turn && !view.is_over ? "acting" : "" },
    h("b", {}, seat === view.seat ? words.you(name) : name),
    ...Array.from({ length: size }, () => h("i")),
    h("span", {}, view.yielded[seat] ? `${size}, ${words.yielded}` : size));
}

function drawEnemy(enemy, name) {
  $("enemy").querySelector(".card")?.remove();
  $("enemy").prepend(drawCard(enemy.card, name));
  $("enemy-name").textContent = name;
  Object.assign($("health"), { ariaValueNow: enemy.health, ariaValueMax: enemy.max_health });
  $("health-left").style.width = `${(100 * enemy.health) / enemy.max_health}%`;
  $("health-text").textContent = `${words.health} ${enemy.health} / ${enemy.max_health}`;
  $("attack").textContent = enemy.attack;
  $("shield").textContent = enemy.spades;
  $("shield-label").textContent = enemy.spades > enemy.shield ? words.heldBack : words.shield;
  $("immunity").textContent = enemy.immune ? words.immune(words.suits[suitOf(enemy.card)]) : words.notImmune;
}

/** Hatch the part of the health bar that a play would take. */
export function showDamage(enemy, damage) {
  if (enemy) $("health-after").style.width = `${(100 * Math.max(enemy.health - damage, 0)) / enemy.max_health}%`;
}

export function writeLog(frame, afresh) {
  if (afresh) $("log").replaceChildren(...(frame.since ? [] : [h("li", {}, words.begun)]));
  for (const events of frame.moves) {
    const item = h("li");
    const draws = events.filter((event) => event.type === "drew");
    for (const event of events) {
      if (event.type === "drew") {
        const own = draws.filter((draw) => draw.seat === event.seat);
        if (event === own[0]) item.append(words.draws(nameOf(frame, event.seat), own.length), " ");
      } else if (event.type !== "turn_started") {
        const standsOut = ["enemy_defeated", "game_ended"].includes(event.type);
        item.append(h(standsOut ? "b" : "span", {}, event.text), " ");
      }
    }
    $("log").append(item);
  }
  $("log").scrollTop = $("log").scrollHeight;
}
