// Starts the page: the language, the help, and then the table that the address names.
import { arrive } from "./arrive.js";
import { openDialog } from "./dialogs.js";
import { $, h } from "./dom.js";
import { Game } from "./game.js";
import { dismiss, drawNotices } from "./notices.js";
import { remember } from "./storage.js";
import { codes, lang, setLanguage, words } from "./words.js";

let game;

$("open-help").onclick = () => {
  const sections = [...words.help, ...(game?.frame ? [[words.thisTable, game.frame.rules]] : [])];
  $("help-text").replaceChildren(...sections.flatMap(([title, text]) => [h("h3", {}, title), h("p", {}, text)]));
  openDialog("help");
};

$("lang").onchange = ({ target }) => {
  remember("lang", target.value);
  setLanguage(target.value);
  dismiss("refusal"); // the server may have worded it, in the other language
  drawNotices();
  game?.changeLanguage();
};

$("notice").onclick = () => ["warning", "refusal", "news", "arrival"].forEach(dismiss);
addEventListener("hashchange", () => location.reload());

setLanguage();
$("lang").append(...codes.map((code) => new Option(code.toUpperCase(), code, false, code === lang)));
document.querySelector("header nav").hidden = false;
const place = await arrive();
if (place) game = new Game(place);
