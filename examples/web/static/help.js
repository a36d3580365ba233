// "How to play". The library words the whole rules, for this table or for the rules on the form.
import { request } from "./api.js";
import { openDialog } from "./dialogs.js";
import { $, h } from "./dom.js";
import { lang, refusalText, words } from "./words.js";

export async function showHelp() {
  const table = new URLSearchParams(location.hash.slice(1)).get("table");
  $("help-text").textContent = words.asking;
  openDialog("help");
  const answer = await request("api/manual", { lang, table, rules: $("form").elements.rules.value || undefined });
  const paragraphs = answer.code ? [refusalText(answer)] : answer.text.split("\n\n");
  $("help-text").replaceChildren(...[...paragraphs, words.keys].map((text) => h("p", {}, text)));
}
