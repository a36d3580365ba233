// The page's own words. Sentences about the game come from the server, which uses `describe`.
import { insist } from "./api.js";
import { recall } from "./storage.js";

export const codes = await insist("api/languages");
const modules = await Promise.all(codes.map((code) => import(`./words/${code}.js`)));
const shown = new Map(); // for each element filled by `say`, the function that gives its text
export let lang;
export let words;

export const nameOf = (code) => modules[codes.indexOf(code)].default.ownName;

/** `navigator.languages` is the list in the browser's settings, with the highest q-value first. */
function preferred() {
  const wanted = navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]);
  return [recall("lang"), ...wanted].find((code) => codes.includes(code)) ?? "en";
}

export function setLanguage(code = preferred()) {
  lang = code;
  words = modules[codes.indexOf(lang)].default;
  document.documentElement.lang = lang;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = words[node.dataset.label];
  for (const [element, text] of shown) element.textContent = text();
}

/** Fill an element with `text()`, now and again whenever the language changes. */
export function say(element, text) {
  shown.set(element, text);
  element.textContent = text();
  return element;
}

export const refusalText = ({ code, text }) => words.refusals[code] ?? text ?? code;
