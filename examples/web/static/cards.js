// Cards on the page. The pictures come from the library's `regicide.svg`.
import { insist } from "./api.js";
import { h, svgAddress } from "./dom.js";
import { words } from "./words.js";

const pictures = await insist("api/cards");

export const suitOf = (card) => (card.startsWith("X") ? "X" : card.at(-1));

const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };
// The invisible mark after the suit asks for a letter, and not for an emoji.
export const shortName = (card) => (suitOf(card) === "X" ? words.powers.X : `${card.slice(0, -1)}${PIPS[suitOf(card)]}\uFE0E`);

/** `card` is in the library's notation, such as "10H". `name` is what a screen reader says. */
export function drawCard(card, name = "", tag = "span") {
  const src = svgAddress(pictures[card]);
  const element = h(tag, { className: "card", title: name }, h("img", { src, alt: name, draggable: false }));
  element.dataset.card = card;
  return element;
}
