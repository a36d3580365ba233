// The screens that come before a table: the form, the list of games, and a message that stays.
import { linkTo, lookAt } from "./api.js";
import { drawCard } from "./cards.js";
import { closeDialogs } from "./dialogs.js";
import { $, h } from "./dom.js";
import { recall, remember, storedTables, storedToken, storeToken } from "./storage.js";
import { refusalText, say, words } from "./words.js";

const DAY_MS = 86_400_000;

export function showScreen(id) {
  for (const screen of ["loading", "lobby", "message", "game"]) $(screen).hidden = screen !== id;
  $("open-invite").hidden = id !== "game";
}

/** Show a message in place of the table. If it has a button, resolve when that is pressed. */
export function showMessage(text, buttonWord = null) {
  closeDialogs();
  say($("message-text"), text);
  say($("go-on"), () => words[buttonWord] ?? "").hidden = !buttonWord;
  showScreen("message");
  return new Promise((resolve) => ($("go-on").onclick = resolve));
}

/** Say why a table cannot be shown, and offer another try where that could help. */
export function showFailure(refusal) {
  const isFinal = ["no_such_table", "damaged"].includes(refusal.code);
  showMessage(() => refusalText(refusal), isFinal ? null : "tryAgain").then(() => location.reload());
}

/**
 * Show the form for a new table, or for a seat at the table of `host`.
 * `submit` gets the fields. The form stays until it gives an answer that has no `code`.
 */
export function showForm(host, submit) {
  const { name, players, bots, rules } = $("form").elements;
  $("fan").replaceChildren(...["JC", "KH", "QS"].map((card) => drawCard(card)));
  say($("lobby-title"), () => (host ? words.invited(host) : words.newTable));
  say($("start"), () => (host ? words.sitDown : words.deal));
  $("new-table").hidden = Boolean(host);
  name.value = recall("name") ?? "";
  players.onchange = () => {
    for (const option of bots.options) option.disabled = option.index >= players.value;
    bots.value = Math.min(bots.value, players.value - 1);
  };
  players.onchange();
  showScreen("lobby");

  return new Promise((resolve) => {
    $("form").onsubmit = async (event) => {
      event.preventDefault();
      $("start").disabled = true;
      say($("form-status"), () => words.asking);
      remember("name", name.value);
      const answer = await submit({ name: name.value, players: +players.value, bots: +bots.value, rules: rules.value });
      $("start").disabled = false;
      say($("form-status"), () => (answer.code ? refusalText(answer) : ""));
      if (!answer.code) resolve(answer);
    };
  });
}

/** List the unfinished games in which this browser has a seat. */
export function listGames() {
  for (const table of storedTables()) listGame(table);
}

async function listGame(table) {
  const token = storedToken(table);
  const about = await lookAt(table, token);
  if (about.code === "no_such_table") return forgetInTime(table);
  if (!about.code) remember(`missing ${table}`, null);
  if (about.seat === null) return;
  if (about.is_over) {
    // The others may have started a rematch, in which the same token holds the same seat.
    if (about.rematch && !storedToken(about.rematch) && storeToken(about.rematch, token)) listGame(about.rematch);
    return;
  }
  const title = () => (about.code ? words.aGame : about.names.map((name) => name ?? words.freeSeat).join(", "));
  const detail = () => (about.code ? refusalText(about)
    : `${words.defeated(about.defeated)}. ${about.turn === about.seat ? words.yourMove : ""}`);
  const link = h("a", { href: linkTo({ table }), className: "button" }, say(h("b"), title), say(h("span"), detail));
  $("game-list").append(h("li", {}, link));
  $("games").hidden = false;
}

/** Keep an unknown table's token for 30 days, in case the server was started on the wrong folder. */
function forgetInTime(table) {
  const since = recall(`missing ${table}`) ?? Date.now();
  const isLate = Date.now() - since > 30 * DAY_MS;
  remember(`missing ${table}`, isLate ? null : since);
  if (isLate) storeToken(table, null);
}
