// The form that makes a new table, or takes a seat at a friend's.
import { insist, lookAt, request } from "./api.js";
import { drawCard } from "./cards.js";
import { confirm } from "./dialogs.js";
import { $, h } from "./dom.js";
import { showScreen } from "./screens.js";
import { recall, remember } from "./storage.js";
import { lang, refusalText, say, words } from "./words.js";

const fields = $("form").elements;

export async function showNewTable() {
  const { players, bots, rules } = fields;
  const differences = await insist("api/rules");
  rules.append(...Object.keys(differences.en).map((value) => say(h("option", { value }), () => words.ruleNames[value] ?? value)));
  rules.onchange = () => say($("differences"), () => differences[lang][rules.value].join("\n"));
  rules.onchange();
  players.onchange = () => {
    for (const option of bots.options) option.disabled = option.index >= players.value;
    bots.value = Math.min(bots.value, players.value - 1);
  };
  players.onchange();
  $("new-table").hidden = false;
  return showForm(() => words.newTable, "deal", (name) =>
    request("api/tables", { name, players: +players.value, bots: +bots.value, rules: rules.value }));
}

/** `about` is the table's summary. `takeSeat` gets the name and the chosen seat. */
export function showInvitation(table, about, takeSeat) {
  drawSeats(about);
  $("join-table").hidden = false;
  return showForm(() => words.invited(about.host), "sitDown", async (name) => {
    const twin = about.names.find((seated) => seated?.toLowerCase() === name.trim().toLowerCase());
    if (twin && !(await confirm(words.alreadySeated(twin), words.anotherSeat, words.moveDevice))) return null;
    const chosen = new FormData($("form")).get("seat") ?? "new";
    const answer = await takeSeat({ name, seat: chosen === "new" ? chosen : +chosen });
    const now = answer.code === "choose_seat" && (await lookAt(table, null));
    if (now?.names) drawSeats((about = now));
    return answer;
  });
}

/** List the seats. If a free one is somebody's, the guest must choose, and none is chosen for them. */
function drawSeats({ names, owners }) {
  const mustChoose = names.some((name, seat) => name === null && owners[seat] !== null);
  $("seat-choices").replaceChildren(...names.map((name, seat) => {
    const owner = owners[seat];
    const text = say(h("span"), () => words.seatOf(seat + 1, name ?? (owner === null ? words.states.free : words.freeButOwned(owner))));
    const radio = h("input", { type: "radio", name: "seat", value: owner === null ? "new" : seat, required: true });
    return h("li", {}, name === null && mustChoose ? h("label", {}, radio, text) : text);
  }));
  say($("seats-title"), () => (mustChoose ? words.chooseSeat : words.atThisTable));
}

/** The form stays until `submit` gives an answer that has no `code`. */
function showForm(title, buttonWord, submit) {
  $("fan").replaceChildren(...["JC", "KH", "QS"].map((card) => drawCard(card)));
  say($("lobby-title"), title);
  say($("start"), () => words[buttonWord]);
  fields.name.value = recall("name") ?? "";
  showScreen("lobby");

  return new Promise((resolve) => {
    $("form").onsubmit = async (event) => {
      event.preventDefault();
      $("start").disabled = true;
      say($("form-status"), () => words.asking);
      remember("name", fields.name.value);
      const answer = await submit(fields.name.value);
      $("start").disabled = false;
      say($("form-status"), () => (answer?.code ? refusalText(answer) : ""));
      if (answer && !answer.code) resolve(answer);
    };
  });
}
