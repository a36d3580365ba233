// Cards on the page. The pictures come from the library's `regicide.svg`.
import { insist } from "./api.js";
import { h } from "./dom.js";

const pictures = await insist("api/cards");

export const suitOf = (card) => (card.startsWith("X") ? "X" : card.at(-1));

/** `card` is in the library's notation, such as "10H". `name` is what a screen reader says. */
export function drawCard(card, name = "", tag = "span") {
  const src = `data:image/svg+xml,${encodeURIComponent(pictures[card])}`;
  const element = h(tag, { className: "card", title: name }, h("img", { src, alt: name, draggable: false }));
  element.dataset.card = card;
  return element;
}
