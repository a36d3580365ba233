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
  rules.onchange = () => say($("differences"), () => differences[lang][rules.value]);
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

export const hostOf = (about) => about.owners.find((owner) => owner !== null);

/** `about` is the table's summary. `takeSeat` gets the name and the chosen seat. */
export function showInvitation(table, about, takeSeat) {
  drawSeats(about);
  $("join-table").hidden = false;
  return showForm(() => words.invited(hostOf(about)), "sitDown", async (name) => {
    const chosen = new FormData($("form")).get("seat") ?? "new";
    const seat = chosen === "new" ? chosen : +chosen;
    if (!(await isSure(about, name, seat))) return null;
    const answer = await takeSeat({ name, seat });
    const now = answer.code === "choose_seat" && (await lookAt(table, null));
    if (now?.seats) drawSeats((about = now));
    return answer;
  });
}

/** Ask before a player takes a second seat, or sees the hand that was a friend's. */
async function isSure({ seats, owners }, name, seat) {
  const isNamed = (owner) => owner?.localeCompare(name.trim(), lang, { sensitivity: "accent" }) === 0;
  const twin = owners.find((owner, n) => seats[n] !== "free" && isNamed(owner));
  if (twin && !(await confirm(words.alreadySeated(twin), words.someoneElse, words.moveDevice))) return false;
  const owner = owners[seat];
  return !owner || isNamed(owner) || confirm(words.sureToTake(owner), words.sitDown, words.takingMeans(owner));
}

/** List the seats. If a free one is somebody's, the guest must choose, and none is chosen for them. */
function drawSeats({ seats, names, owners }) {
  const mustChoose = owners.some((owner, seat) => seats[seat] === "free" && owner !== null);
  $("seat-choices").replaceChildren(...owners.map((owner, seat) => {
    const isFree = seats[seat] === "free";
    const who = () => (!isFree ? names[lang][seat] : owner === null ? words.states.free : words.freeButOwned(owner));
    const text = say(h("span"), () => words.seatOf(seat + 1, who()));
    const radio = h("input", { type: "radio", name: "seat", value: owner === null ? "new" : seat, required: true });
    return h("li", {}, isFree && mustChoose ? h("label", {}, radio, text) : text);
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
