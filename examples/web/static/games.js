// The start page's list of the games in which this browser has a seat.
import { linkTo, lookAt } from "./api.js";
import { confirm } from "./dialogs.js";
import { $, h } from "./dom.js";
import { forgetToken, recall, remember, storedSeats, storedTokens, storeToken } from "./storage.js";
import { lang, refusalText, say, words } from "./words.js";

const DAY_MS = 86_400_000;

export function listGames() {
  storedSeats().forEach(listGame);
}

/** A rematch has the same tokens as its table. Keep them all, once, and return the new ones. */
export function keepRematch(table, rematch) {
  const tokens = recall(`followed ${table}`) ? [] : storedTokens(table).filter((token) => !storedTokens(rematch).includes(token));
  remember(`followed ${table}`, rematch); // so that a rematch that was forgotten does not come back
  return tokens.filter((token) => storeToken(rematch, token));
}

async function listGame({ table, token }) {
  const about = await lookAt(table, token);
  if (about.code === "no_such_table") return forgetInTime(table, token);
  if (!about.code) remember(`missing ${table}`, null);
  if (about.own === null) return;
  if (about.rematch) for (const token of keepRematch(table, about.rematch)) listGame({ table: about.rematch, token });

  const link = h("a", { href: linkTo(about.code ? { table } : { table, as: about.own }), className: "button" },
    say(h("b"), () => (about.code ? words.aGame : titleOf(about))),
    say(h("span"), () => (about.code ? refusalText(about) : detailOf(about))));
  const forget = say(h("button"), () => words.forget);
  const item = h("li", {}, link, forget);
  forget.onclick = async () => {
    if (!(await confirm(words.sureToForget, words.forget, words.forgetMeans))) return;
    forgetGame(table, token);
    item.remove();
    $("games").hidden = !$("game-list").children.length;
  };
  item.playedAt = about.played_at ?? 0;
  $("game-list").replaceChildren(...[...$("game-list").children, item].sort((a, b) => b.playedAt - a.playedAt));
  $("games").hidden = false;
}

function titleOf({ seats, names, owners, own }) {
  const title = (name, n) => (n === own ? `${owners[n]} (${words.you})` : seats[n] === "free" ? words.freeSeat : name);
  return names[lang].map(title).join(words.comma);
}

function detailOf(about) {
  const date = new Date(1000 * about.played_at).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
  const state = about.is_over ? (about.won ? words.won : words.lost) : about.turn === about.own ? words.yourMove : "";
  return `${date}\n${words.defeated(about.defeated, about.enemy_count)} ${state}`;
}

/** Keep an unknown table's token for 30 days, in case the server was started on the wrong folder. */
function forgetInTime(table, token) {
  const since = recall(`missing ${table}`) ?? Date.now();
  remember(`missing ${table}`, since);
  if (Date.now() - since > 30 * DAY_MS) forgetGame(table, token);
}

function forgetGame(table, token) {
  forgetToken(table, token);
  if (!storedTokens(table).length) for (const key of ["missing", "followed"]) remember(`${key} ${table}`, null);
}
