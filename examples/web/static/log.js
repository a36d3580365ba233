// What has happened: the whole game in the log, and the partners' latest turns beside the hand.
import { shortName } from "./cards.js";
import { $, h } from "./dom.js";
import { notify } from "./notices.js";
import { words } from "./words.js";

const isKill = (event) => event.type === "enemy_defeated";

export function writeLog({ since, moves, log: lines }) {
  const log = $("log");
  const place = log.scrollTop;
  const wasAtEnd = log.scrollHeight - place - log.clientHeight < 20;
  if (since === 0) log.replaceChildren(h("li", {}, words.begun));
  log.append(...lines.map((line, n) => h("li", { className: moves[n].some(isKill) ? "kill" : "" }, line)));
  log.scrollTop = wasAtEnd ? log.scrollHeight : place;
}

/** One short line for each of the latest turns of the others, as many as there are other seats. */
export function drawLastTurns({ frame: { view }, moves, movers }) {
  const turns = [];
  moves.forEach(([first, ...rest], n) => { // a move's first event says who did what
    if (n === 0 || movers[n] !== movers[n - 1]) turns.push({ seat: first.seat, name: movers[n], events: [] });
    turns.at(-1).events.push(first, ...rest.filter(isKill));
  });
  const lines = view.seat === null ? Math.min(view.players, 3) : view.players - 1;
  const shown = turns.filter((turn) => turn.seat !== view.seat).slice(-lines);
  $("last-turns").hidden = lines === 0;
  $("last-turns").style.setProperty("--lines", lines);
  $("last-turns").replaceChildren(...shown.map(({ name, events }) => {
    const deeds = events.map(({ type, card, cards = card ? [card] : [] }) => words.deeds[type](cards.map(shortName).join(" ")));
    return h("li", {}, h("b", {}, name), h("span", {}, deeds.join(words.comma)));
  }));
  for (const deeds of $("last-turns").querySelectorAll("span")) deeds.scrollLeft = deeds.scrollWidth;
}

/** A variant may take cards from a hand. The log says so too, but a phone does not show it. */
export function announceLosses(seat, moves) {
  const cards = moves.flat().flatMap((event) => (event.type === "cards_lost" && event.seat === seat ? event.cards : []));
  if (seat !== null && cards.length) notify("warning", () => words.youLost(cards.map(shortName).join(" ")));
}
