// The actions that a variant offers, such as spells. Each offer is `{action, preview}`.
import { shortName } from "./cards.js";
import { openDialog } from "./dialogs.js";
import { $, h, onSingleClick } from "./dom.js";
import { words } from "./words.js";

const FEW_KINDS = 4; // as many as can be named above the hand
const MANY_OFFERS = 10;

export const isOffer = ({ action }) => action.type === "use";

export function drawOffersButton(offers, isUrged) {
  $("open-offers").hidden = offers.length === 0;
  $("open-offers").textContent = `${words.offers} (${offers.length})`;
  $("open-offers").classList.toggle("primary", isUrged);
}

/** A line that names each kind of offer once, if there are only a few kinds. */
export function nameOffers(offers) {
  const kinds = [...new Set(offers.map(({ preview }) => preview.kind))];
  return kinds.length && kinds.length <= FEW_KINDS ? words.labelled(words.offers, kinds.join(words.comma)) : "";
}

/** List the offers. Those that share a name are folded into one line, so a hundred stay usable. */
export function showOffers(offers, { names, hinted, choose }) {
  const button = (offer, text) => {
    const { label, text: effect, doomed } = offer.preview;
    const element = h("button", { className: offer === hinted ? "primary" : "", title: label },
      h("b", {}, text),
      effect ? h("span", { className: doomed ? "loses" : "" }, effect) : "");
    return onSingleClick(element, () => choose(offer));
  };
  // Under the name that they share, offers need only their cards and their seat.
  const shortLabel = ({ action: { cards, seat }, preview }) =>
    [...cards.map(shortName), ...(seat === null ? [] : ["→", names[seat]])].join(" ") || preview.label;

  const groups = [...Map.groupBy(offers, ({ action }) => action.name).values()];
  $("offer-list").replaceChildren(...groups.map((group) => (group.length === 1
    ? button(group[0], group[0].preview.label)
    : h("details", { open: groups.length === 1 || group.includes(hinted) },
      h("summary", {}, `${group[0].preview.kind} (${group.length})`),
      h("div", {}, ...group.map((offer) => button(offer, shortLabel(offer))))))));
  $("offers-kept").replaceChildren(...$("kept").cloneNode(true).children); // the dialog may cover them
  $("offers-advice").hidden = offers.filter(({ action }) => action.cards.length).length < MANY_OFFERS;
  openDialog("offers");
  $("offer-list").querySelector(".primary")?.focus();
}
