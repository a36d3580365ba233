// The player's own part: choosing cards, the preview and the buttons.
// It knows no rule. All comes from matching the chosen cards against the view's legal actions.
import { nameOf, showDamage } from "./board.js";
import { drawCard, powerLabel, suitOf } from "./cards.js";
import { $, h } from "./dom.js";
import { words } from "./words.js";

const cardsOf = (action) => action.cards ?? (action.card ? [action.card] : []);

export class Hand {
  #chosen = [];
  #hint = null;
  #frame;

  constructor(onMove, onHint) {
    Object.assign(this, { onMove, onHint });
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  update(frame, hasMoved) {
    if (hasMoved) [this.#chosen, this.#hint] = [[], null];
    this.#frame = frame;
    const { enemy, hand, phase } = frame.view;
    const focus = $("hand").contains(document.activeElement) && document.activeElement.dataset.card;
    $("hand").replaceChildren(...hand.map((card) => {
      const button = drawCard(card, frame.cards[card].name, "button");
      const blocked = enemy?.immune && suitOf(card) === suitOf(enemy.card);
      const owing = phase === "discard" && frame.view.legal.length;
      button.append(owing ? h("span", { className: "power" }, frame.cards[card].value) : powerLabel(card, blocked));
      button.onclick = () => this.#toggle(card);
      return button;
    }));
    if (focus) ($("hand").querySelector(`[data-card="${focus}"]`) ?? $("hand").firstChild)?.focus();
    this.#refresh();
  }

  suggest(hint) {
    [this.#chosen, this.#hint] = [cardsOf(hint.action), hint];
    this.#refresh();
  }

  #mayJoin(card) {
    const wanted = [...this.#chosen, card];
    return this.#frame.view.legal.some((action) => wanted.every((c) => cardsOf(action).includes(c)));
  }

  #toggle(card) {
    if (this.#chosen.includes(card)) this.#choose(this.#chosen.filter((other) => other !== card));
    else if (this.#mayJoin(card)) this.#choose([...this.#chosen, card]);
  }

  #choose(cards) {
    [this.#chosen, this.#hint] = [cards, null];
    this.#refresh();
  }

  #refresh() {
    const { view, previews, cards } = this.#frame;
    const chosen = this.#chosen;
    for (const button of $("hand").children) {
      const isChosen = chosen.includes(button.dataset.card);
      const isBarred = !isChosen && !this.#mayJoin(button.dataset.card);
      Object.assign(button, { ariaPressed: isChosen, ariaDisabled: isBarred });
      button.classList.toggle("dim", isBarred && view.legal.length > 0);
    }
    const matches = view.legal.filter((action) => chosen.length > 0
      && cardsOf(action).length === chosen.length && chosen.every((c) => cardsOf(action).includes(c)));
    const preview = previews[view.legal.indexOf(matches[0])];
    let text = preview?.text ?? "";
    if (view.phase === "discard" && view.legal.length) {
      text = words.chosen(chosen.reduce((sum, card) => sum + cards[card].value, 0), view.enemy.attack);
    }
    if (view.legal[0]?.type === "flip_jester") text = words.mustFlip;
    $("preview").textContent = this.#hint ? `${words.hinted(this.#hint.text)} ${preview?.text ?? ""}` : text;
    showDamage(view.enemy, preview?.damage ?? 0);
    this.#drawStatus();
    this.#drawButtons(matches);
  }

  #drawStatus() {
    const { view, seats, ending } = this.#frame;
    let [text, className] = [words.waitingFor(nameOf(this.#frame, view.turn)), ""];
    if (view.is_over) text = ending[0];
    else if (!seats[view.turn]) text = words.waitingForSeat;
    else if (view.legal.length && view.phase === "play") [text, className] = [words.yourTurn, "mine"];
    else if (view.legal.length) [text, className] = [words.youOwe(view.enemy.attack), "owing"];
    Object.assign($("status"), { textContent: text, className });
  }

  #drawButtons(matches) {
    const { view, previews } = this.#frame;
    const button = (id, label, action, isMain) => h("button", {
      id,
      disabled: !action,
      className: isMain ? "primary" : "",
      title: previews[view.legal.indexOf(action)]?.text ?? "",
      // The second half of a double click must not land on the next decision's button.
      onclick: (event) => event.detail < 2 && this.onMove(action),
    }, label);
    const hinted = this.#hint?.action;
    const buttons = matches[0]?.type === "play_jester"
      ? matches.map((action) => button(`next-${action.next_seat}`, words.next(nameOf(this.#frame, action.next_seat)),
        action, !hinted || hinted.next_seat === action.next_seat))
      : [button("confirm", words[view.phase], matches[0], true)];
    for (const [type, label] of [["yield", words.yield], ["flip_jester", words.flip(view.flips_left)]]) {
      const action = view.legal.find((legal) => legal.type === type);
      if (action) buttons.push(button(type, label, action, hinted?.type === type));
    }
    buttons.push(h("button", { id: "hint", onclick: this.onHint }, words.hint));
    const hadFocus = $("actions").contains(document.activeElement);
    $("actions").replaceChildren(...(view.legal.length ? buttons : []));
    if (hadFocus) (this.#mainButtons()[0] ?? $("hand").firstChild)?.focus();
  }

  #mainButtons() {
    return $("actions").querySelectorAll(".primary:enabled");
  }

  #onKey(event) {
    const isElsewhere = document.querySelector("dialog[open]") || event.target.matches("input, select");
    if (!this.#frame || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const cards = [...$("hand").children];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) cards.at((cards.indexOf(event.target) + step) % cards.length)?.focus();
    else if (/^[1-9]$/.test(event.key)) cards[event.key - 1]?.click();
    else if (event.key === "Escape") this.#choose([]);
    else if (event.key.toLowerCase() === "h") $("hint")?.click();
    else if (event.key === "Enter" && event.target.matches("body, .card") && this.#mainButtons().length) {
      event.preventDefault();
      const [first, second] = this.#mainButtons();
      if (second) first.focus(); // a Jester: the player still has to say who goes next
      else if (!event.repeat) first.click();
    }
  }
}
