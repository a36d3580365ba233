// The form that makes a table, or takes a seat at one.
import { drawCard } from "./cards.js";
import { $, notify } from "./dom.js";
import { refusalText } from "./words.js";

/** Resolves to `{table, token}`. The token is null for a guest who can only watch. */
export function visitLobby(table, invite) {
  const form = $("lobby");
  const { name, players, bots, rules } = form.elements;
  $("fan").replaceChildren(...["JC", "KH", "QS"].map((card) => drawCard(card)));
  $("lobby-title").dataset.word = table ? "invited" : "newTable";
  $("start").dataset.word = table ? "sitDown" : "deal";
  $("new-table").hidden = Boolean(table);
  name.value = localStorage.name ?? "";
  players.onchange = () => {
    for (const option of bots.options) option.disabled = option.index >= players.value;
    bots.value = Math.min(bots.value, players.value - 1);
  };
  players.onchange();
  form.hidden = false;

  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      $("start").disabled = true;
      localStorage.name = name.value;
      const answer = table
        ? await post(`api/tables/${encodeURIComponent(table)}/seats`, { name: name.value, invite })
        : await post("api/tables", { name: name.value, players: +players.value, bots: +bots.value, rules: rules.value });
      $("start").disabled = false;
      if (answer.code) notify(refusalText(answer));
      if (answer.code && answer.code !== "no_free_seat") return;
      form.hidden = true;
      resolve({ table, token: null, ...answer });
    };
  });
}

async function post(path, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    return await (await fetch(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  } catch {
    return { code: "unreachable" };
  }
}
