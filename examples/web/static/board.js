// The middle of the table: the enemy, the cards played against it, and the piles.
import { drawCard, shortName, suitOf } from "./cards.js";
import { $, h } from "./dom.js";
import { words } from "./words.js";

export function drawBoard(frame) {
  const { view } = frame;
  const draw = (card) => drawCard(card, frame.cards[card].name);
  $("progress").ariaLabel = words.defeated(view.defeated, frame.enemy_count);
  $("progress").replaceChildren(...Array.from({ length: frame.enemy_count }, (_, n) =>
    h("li", { className: n < view.defeated ? "done" : n === view.defeated ? "now" : "" })));
  $("enemy").hidden = $("stats").hidden = !view.enemy;
  if (view.enemy) drawEnemy(view.enemy, frame.cards[view.enemy.card].name, frame.held_back);
  $("abilities").replaceChildren(...frame.abilities.map((ability) => h("li", {}, ability)));
  const piles = frame.piles.map(([label, cards]) => [label, cards.map(shortName).join(" ")]);
  $("kept").replaceChildren(...[...frame.memory, ...piles].map(([label, what]) => h("li", {}, words.labelled(label, what))));
  const plays = view.table.map((play) => h("div", {}, ...play.map(draw)));
  $("played").replaceChildren(...(plays.length ? plays : [words.played]));
  $("played").scrollLeft = $("played").scrollWidth;
  $("castle").textContent = view.castle.length;
  $("tavern").textContent = view.tavern_size;
  $("discard").textContent = view.discard.length;
  $("discard-cards").replaceChildren(...(view.discard.length ? view.discard.map(draw) : [words.noDiscards]));
}

function drawEnemy(enemy, name, heldBack) {
  $("enemy").querySelector(".card")?.remove();
  $("enemy").prepend(drawCard(enemy.card, name));
  $("enemy-name").textContent = name;
  Object.assign($("health"), { ariaValueNow: enemy.health, ariaValueMax: enemy.max_health });
  $("health-left").style.width = `${(100 * enemy.health) / enemy.max_health}%`;
  $("health-text").textContent = `${words.health} ${enemy.health} / ${enemy.max_health}`;
  $("attack").textContent = enemy.attack;
  $("shield").textContent = heldBack || enemy.shield;
  $("shield-label").textContent = heldBack ? words.heldBack : words.shield;
  $("immunity").textContent = enemy.immune ? words.immune[suitOf(enemy.card)] : words.notImmune;
}

/** Hatch the part of the health bar that a play would take. */
export function showDamage(enemy, damage) {
  if (enemy) $("health-after").style.width = `${(100 * Math.max(enemy.health - damage, 0)) / enemy.max_health}%`;
}
