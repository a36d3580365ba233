// Brief animations, from a move's events alone. The board already shows where they end.
import { $, h } from "./dom.js";

const pulse = (element) => element?.animate({ scale: [1, 1.25, 1] }, 450);
const enter = (element, from, delay = 0) => element?.animate(
  { translate: [from, "0 0"], opacity: [0, 1] }, { duration: 300, delay, fill: "backwards", easing: "ease-out" });

function float(text) {
  const label = $("enemy").appendChild(h("span", { className: "floater", ariaHidden: true }, text));
  label.animate({ translate: ["0 0", "0 -50px"], opacity: [1, 1, 0] }, 900).onfinish = () => label.remove();
}

export function animate(events) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const enemy = $("enemy").querySelector(".card");
  events.forEach((event, index) => {
    switch (event.type) {
      case "played":
      case "jester_played":
        return enter($("played").lastElementChild, "0 70px");
      case "drew":
        return enter($("hand").querySelector(`[data-card="${event.card}"]`), "60px -90px", 50 * index);
      case "healed":
        return pulse($("tavern"));
      case "discarded":
      case "jester_flipped":
        return pulse($("discard"));
      case "shielded":
        return pulse($("shield").parentElement);
      case "power_blocked":
        return pulse($("immunity"));
      case "damaged":
        float(`−${event.amount}`);
        return enemy?.animate({ rotate: ["0deg", "-4deg", "3deg", "0deg"] }, 300);
      case "enemy_revealed":
        return enemy?.animate({ transform: ["rotateY(90deg)", "none"] }, { duration: 400, delay: 350, fill: "backwards" });
      case "attacked":
        return event.amount && pulse($("attack").parentElement);
    }
  });
}
