// The page's own words. Sentences about the game come from the server, by `describe`.
import en from "./words/en.js";
import es from "./words/es.js";

const LANGUAGES = { en, es };
export let lang;
export let words;

export function setLanguage(wanted = localStorage.lang ?? navigator.language.slice(0, 2)) {
  lang = Object.hasOwn(LANGUAGES, wanted) ? wanted : "en";
  words = LANGUAGES[lang];
  document.documentElement.lang = lang;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = words[node.dataset.label];
}

export const refusalText = ({ code, text }) => words.refusals[code] ?? text ?? code;
