// Short animations, made from the events of a move. The board already shows where they end.
import { drawCard } from "./cards.js";
import { $, h } from "./dom.js";
import { say, words } from "./words.js";

const FALLEN_MS = 1800;
let fallenTimer;

const pulse = (element) => element?.animate({ scale: [1, 1.25, 1] }, 450);
const enter = (element, from, delay = 0) => element?.animate(
  { translate: [from, "0 0"], opacity: [0, 1] }, { duration: 300, delay, fill: "backwards", easing: "ease-out" });
const find = (events, type) => events.find((event) => event.type === type);

export function animate(frame, newMoves) {
  const moves = newMoves.map((move) => move.events);
  const kill = moves.findLast((events) => find(events, "enemy_defeated"));
  if (kill) showFallen(kill, frame.view.won);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const events = moves.at(-1) ?? [];
  // After a kill, the board shows the next enemy, to which nothing has happened yet.
  events.forEach((event, index) => (events === kill ? animatePiles : animateAll)(event, index));
}

/** Cover the next enemy for a moment with the one that fell, and the cards that killed it. */
function showFallen(events, stays) {
  const fall = events.findIndex((event) => event.type === "enemy_defeated");
  const { card, exact } = events[fall];
  const blows = events.slice(0, fall).filter((event) => event.type === "damaged");
  const blow = h("span", { className: "blow" }, `−${blows.reduce((sum, { amount }) => sum + amount, 0)}`);
  $("fallen-enemy").replaceChildren(drawCard(card), blow);
  $("fallen-cards").replaceChildren(...(find(events, "played")?.cards ?? []).map((played) => drawCard(played)));
  say($("fallen-text"), () => (exact ? words.fallenExactly : words.fallen));
  $("fallen").hidden = false;
  clearTimeout(fallenTimer);
  if (!stays) fallenTimer = setTimeout(() => ($("fallen").hidden = true), FALLEN_MS);
}

function animatePiles(event, index) {
  switch (event.type) {
    case "drew":
      return enter($("hand").querySelector(`[data-card="${event.card}"]`), "60px -90px", 50 * index);
    case "healed":
      return pulse($("tavern"));
    case "discarded":
    case "cards_lost":
    case "jester_flipped":
      return pulse($("discard"));
  }
}

function animateAll(event, index) {
  switch (event.type) {
    case "played":
    case "jester_played":
      return enter($("played").lastElementChild, "0 40px");
    case "shielded":
      return pulse($("shield").parentElement);
    case "power_blocked":
      return pulse($("immunity"));
    case "damaged": {
      const blow = $("enemy").appendChild(h("span", { className: "blow", ariaHidden: true }, `−${event.amount}`));
      blow.animate({ translate: ["0 0", "0 -40px"], opacity: [1, 1, 0] }, 900).onfinish = () => blow.remove();
      return $("enemy").querySelector(".card").animate({ rotate: ["0deg", "-4deg", "3deg", "0deg"] }, 300);
    }
    case "attacked":
      return event.amount && pulse($("attack").parentElement);
    default:
      return animatePiles(event, index);
  }
}
