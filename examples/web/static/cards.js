// Cards, drawn from a few SVG paths.
import { h } from "./dom.js";
import { words } from "./words.js";

const STEM = "M47 60h6q1 26 14 36H33q13-10 14-36z";
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 0 1 ${2 * r} 0a${r} ${r} 0 0 1 ${-2 * r} 0z`;
const PIPS = {
  C: ring(50, 26, 22) + ring(26, 58, 22) + ring(74, 58, 22) + ring(50, 52, 12) + STEM,
  D: "M50 2Q66 30 88 50Q66 70 50 98Q34 70 12 50Q34 30 50 2z",
  H: "M50 94C30 72 5 56 5 32C5 4 42 0 50 28C58 0 95 4 95 32C95 56 70 72 50 94z",
  S: "M50 2C68 26 93 38 93 59C93 82 60 84 50 62C40 84 7 82 7 59C7 38 32 26 50 2z" + STEM,
  X: "M50 4 62 36 96 38 69 59 78 93 50 74 22 93 31 59 4 38 38 36z",
};
const [GOLD, SKIN, OWN] = ["#dba62e", "#f1d2ad", "currentColor"];
const FACE = [
  ["M8 100Q10 74 38 70h24Q90 74 92 100z", OWN],
  ["M38 70 50 92 62 70z", GOLD],
  ["M33 34h34v20a17 19 0 0 1-34 0z", SKIN],
  [ring(43, 48, 2.2) + ring(57, 48, 2.2) + "M38 41l9 2v2l-9-2zM62 41l-9 2v2l9-2zM45 61h10v2H45z", "#33261c"],
];
const FIGURES = {
  J: [...FACE, ["M52 24Q62 0 88 6Q78 24 52 26z", GOLD], ["M27 39Q28 16 50 16T73 39z", OWN]],
  Q: [["M30 34h40l8 42H22z", "#6b4226"], ...FACE,
    ["M31 37 26 18l14 9 10-16 10 16 14-9-5 19z" + ring(26, 16, 3) + ring(50, 9, 3) + ring(74, 16, 3), GOLD]],
  K: [...FACE, ["M33 54q8 6 17 1q9 5 17-1q2 22-17 32q-19-10-17-32z", "#b9b6ae"],
    ["M30 38 25 8l13 13 12-19 12 19 13-13-5 30z", GOLD], [ring(50, 28, 4), OWN]],
  X: [...FACE, ["M31 38Q26 24 10 30Q18 8 42 24Q42 8 50 4Q58 8 58 24Q82 8 90 30Q74 24 69 38z", OWN],
    [ring(10, 33, 4) + ring(50, 5, 4) + ring(90, 33, 4), GOLD]],
};

function picture(className, paths) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = make("svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.classList.add(className);
  for (const [outline, fill] of paths) {
    const path = svg.appendChild(make("path"));
    path.setAttribute("d", outline);
    path.setAttribute("fill", fill);
  }
  return svg;
}

export const suitOf = (card) => (card.startsWith("X") ? "X" : card.at(-1));

/** `card` is the library's notation, such as "10H", and `name` what a screen reader says. */
export function drawCard(card, name = "", tag = "span") {
  const suit = suitOf(card);
  const rank = suit === "X" ? "X" : card.slice(0, -1);
  const pip = [[PIPS[suit], OWN]];
  const element = h(tag, { className: `card ${suit}`, ariaLabel: name, title: name },
    h("span", { className: "rank" }, rank),
    picture("corner", pip),
    FIGURES[rank] ? picture("figure", FIGURES[rank]) : picture("pip", pip));
  if (tag === "span") element.role = "img";
  element.dataset.card = card;
  return element;
}

export function powerLabel(card, blocked) {
  return h("span", { className: blocked ? "power blocked" : "power" }, words.powers[suitOf(card)]);
}
