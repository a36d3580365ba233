// The page shows one screen at a time: the form, the table, or a message that stays.
import { closeDialogs } from "./dialogs.js";
import { $, h } from "./dom.js";
import { refusalText, say, words } from "./words.js";

export function showScreen(id) {
  for (const screen of ["loading", "lobby", "message", "game"]) $(screen).hidden = screen !== id;
  $("open-invite").hidden = id !== "game";
}

/** Show a message. Each choice is `[label, value]`. Resolves to the value of the one that is pressed. */
export function showMessage(text, choices) {
  closeDialogs();
  say($("message-text"), text);
  showScreen("message");
  return new Promise((resolve) => $("choices").replaceChildren(...choices.map(([label, value]) =>
    say(h("button", { className: "primary", onclick: () => resolve(value) }), label))));
}

/** Say why a table cannot be shown, and offer another try where that could help. */
export function showFailure(refusal) {
  const isFinal = ["no_such_table", "damaged"].includes(refusal.code);
  showMessage(() => refusalText(refusal), isFinal ? [] : [[() => words.tryAgain]]).then(() => location.reload());
}
