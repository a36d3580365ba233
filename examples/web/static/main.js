// Starts the page: the language, the help, and then the table that the address names.
import { arrive } from "./arrive.js";
import { $ } from "./dom.js";
import { Game } from "./game.js";
import { showHelp } from "./help.js";
import { dismiss, drawNotices } from "./notices.js";
import { remember } from "./storage.js";
import { codes, lang, nameOf, setLanguage } from "./words.js";

let game;

$("open-help").onclick = showHelp;

$("lang").onchange = ({ target }) => {
  remember("lang", target.value);
  setLanguage(target.value);
  dismiss("refusal"); // the server may have worded it, in the other language
  drawNotices();
  game?.changeLanguage();
  $("mine").focus({ preventScroll: true }); // or the keys would go to the selector
};

$("notice").onclick = () => ["warning", "refusal", "news", "arrival"].forEach(dismiss);
addEventListener("hashchange", () => location.reload());

setLanguage();
$("lang").append(...codes.map((code) => new Option(nameOf(code), code, false, code === lang)));
document.querySelector("header nav").hidden = false;
const place = await arrive();
if (place) game = new Game(place);
