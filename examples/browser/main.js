// The page knows no rules: it asks game.py what to show. The game's code is kept in the address.
import { start } from "./start.js";

const WORDS = {
  en: { hint: "Hint", fresh: "New game", share: "Share", shared: "Send this link:" },
  es: { hint: "Pista", fresh: "Nueva partida", share: "Compartir", shared: "Envía este enlace:" },
};
const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const [python, source] = await Promise.all([start(), fetch("game.py").then((file) => file.text())]);
const respond = python.runPython(`${source}\nrespond`);
let code = "";

function ask(request) {
  const usual = { code, languages: navigator.languages.join(":"), picked: [], action: null, hint: false };
  const answer = JSON.parse(respond(JSON.stringify({ ...usual, ...request })));
  const words = WORDS[answer.lang] ?? WORDS.en;
  document.documentElement.lang = answer.lang;
  for (const id of ["hint", "fresh", "share"]) $(id).textContent = words[id];
  $("share").onclick = () => {
    $("said").textContent = `${words.shared} ${new URL(`#${code}`, location)}`;
    navigator.clipboard?.writeText(new URL(`#${code}`, location)).catch(() => {});
  };
  $("said").textContent = answer.error ?? answer.said;
  $("fresh").hidden = false;
  if (answer.error) return;
  code = answer.code;
  history[request.code === "" && location.hash ? "pushState" : "replaceState"](null, "", `#${code}`);
  show(answer);
}

function show({ table, hand, picked, actions, over }) {
  const focused = document.activeElement.id;
  $("table").innerHTML = table;
  $("hand").replaceChildren(...hand.map(({ card, picture, dim }) => make("button", {
    id: card, innerHTML: picture, disabled: dim, ariaPressed: picked.includes(card),
    onclick: () => ask({ picked: picked.includes(card) ? picked.filter((c) => c !== card) : [...picked, card] }),
  })));
  $("actions").replaceChildren(...actions.map(([label, action]) => make("button", {
    id: action.type, textContent: label,
    onclick: (click) => click.detail < 2 && ask({ action }), // a double click makes one move
  })));
  $("share").hidden = false;
  $("hint").hidden = over;
  if (focused) ($(focused) ?? $("hand").querySelector(":enabled"))?.focus({ preventScroll: true });
}

$("hint").onclick = () => ask({ hint: true });
$("fresh").onclick = () => ask({ code: "" });
onhashchange = () => ask({ code: location.hash.slice(1) });
onhashchange();
