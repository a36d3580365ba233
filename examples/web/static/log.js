// What has happened: the whole game in the log, and a partner's last turn beside the hand.
import { $, h, setText } from "./dom.js";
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

/** A move's first event says who did what. A payment is shown together with the play before it. */
export function drawLastTurn({ frame: { view }, moves }) {
  const last = moves.findLastIndex(([first]) => first.seat !== view.seat);
  const isPayment = moves[last]?.[0].type === "discarded";
  const turn = moves.slice(Math.max(isPayment ? last - 1 : last, 0), last + 1);
  const events = turn.flatMap(([first, ...rest]) => [first, ...rest.filter(isKill)]);
  $("last-turn").hidden = view.players === 1 && view.seat !== null;
  setText($("last-turn"), events.map((event) => event.text).join(" "));
}
