// What has happened: the whole game in the log, and the partners' latest turns beside the hand.
import { shortName } from "./cards.js";
import { $, h, setText } from "./dom.js";
import { words } from "./words.js";

const isKill = (event) => event.type === "enemy_defeated";
const deedOf = ({ type, card, cards = card ? [card] : [] }) => words.deeds[type](cards.map(shortName).join(" "));

export function writeLog({ since, moves }) {
  const log = $("log");
  const place = log.scrollTop;
  const wasAtEnd = log.scrollHeight - place - log.clientHeight < 20;
  if (since === 0) log.replaceChildren(h("li", {}, words.begun));
  log.append(...moves.map(({ events, text }) => h("li", { className: events.some(isKill) ? "kill" : "" }, text)));
  log.scrollTop = wasAtEnd ? log.scrollHeight : place;
}

/** One short line for each of the latest turns of the others, as many as there are other seats. */
export function drawLastTurns({ frame: { view }, moves }) {
  const turns = [];
  for (const { seat, name, label, events: [first, ...rest] } of moves) { // a move's first event says what was done
    if (name !== turns.at(-1)?.name) turns.push({ seat, name, deeds: [] });
    turns.at(-1).deeds.push(label ?? deedOf(first), ...rest.filter(isKill).map(deedOf));
  }
  const lines = view.seat === null ? Math.min(view.players, 3) : view.players - 1;
  const shown = turns.filter((turn) => turn.seat !== view.seat).slice(-lines);
  $("last-turns").hidden = lines === 0;
  $("last-turns").style.setProperty("--lines", lines);
  $("last-turns").replaceChildren(...shown.map(({ name, deeds }) => h("li", {}, h("b", {}, name), h("span", {}, deeds.join(words.comma)))));
  for (const deeds of $("last-turns").querySelectorAll("span")) deeds.scrollLeft = deeds.scrollWidth;
}

/** What a variant has done since this player's last move that was not a payment. A phone does not show the log. */
export function drawSideEffects({ frame: { view }, moves }) {
  const since = moves.findLastIndex(({ seat, events }) => seat === (view.seat ?? seat) && events[0].type !== "discarded");
  const texts = moves.slice(Math.max(since, 0)).map((move) => move.side_effects);
  setText($("side-effects"), texts.filter(Boolean).join(" "));
  $("side-effects").scrollTop = $("side-effects").scrollHeight;
}
