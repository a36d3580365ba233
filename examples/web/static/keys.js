// Playing from the keyboard. Tab and Space need no code, since the cards are buttons.
import { $ } from "./dom.js";

export function listenToKeys(hand) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    // A held key repeats. It must not answer the question that its first press brought up.
    if (event.repeat && (key === "Enter" || (key === " " && target.matches("button")))) return event.preventDefault();
    const isElsewhere = $("game").hidden || document.querySelector("dialog[open]") || target.matches("input, select");
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;

    const cards = [...$("hand").children];
    const at = cards.indexOf(target);
    if (key === "ArrowRight") cards.at((at + 1) % cards.length)?.focus();
    else if (key === "ArrowLeft") cards.at(Math.max(at, 0) - 1)?.focus();
    else if (event.repeat) return;
    else if (/^[0-9]$/.test(key)) {
      $("mine").focus({ preventScroll: true }); // Enter must now play the cards, wherever the focus was
      cards[(+key || 10) - 1]?.click();
    } else if (key === "Escape") hand.choose([]);
    else if (key.toLowerCase() === "h") $("hint").click();
    // On any other button, or on a card that is not chosen, Enter presses that one as usual.
    else if (key === "Enter" && target.matches("body, #mine, #log, .card[aria-pressed=true]")) {
      event.preventDefault();
      hand.confirm();
    }
  });
}
