// The page's own words. Sentences about the game come from the server, by `describe`.
export const codes = await (await fetch("api/languages")).json();
const modules = await Promise.all(codes.map((code) => import(`./words/${code}.js`)));
export let lang;
export let words;

export function setLanguage(wanted = localStorage.lang ?? navigator.language.slice(0, 2)) {
  lang = codes.includes(wanted) ? wanted : "en";
  words = modules[codes.indexOf(lang)].default;
  document.documentElement.lang = lang;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = words[node.dataset.label];
}

export const refusalText = ({ code, text }) => words.refusals[code] ?? text ?? code;
