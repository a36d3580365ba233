// The player's own part: choosing cards, the preview and the buttons.
//
// The server decides what is legal. For each set of chosen cards, a frame's `choices` say
// which cards may be added and which actions use exactly that set.
// What this file does know is how to show each type of action, and a label for each suit's power,
// which it strikes out while the enemy is immune to that suit.
import { showDamage } from "./board.js";
import { drawCard, suitOf } from "./cards.js";
import { ask, confirm } from "./dialogs.js";
import { $, h, onSingleClick, setText } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { drawOffersButton, isOffer, nameOffers, showOffers } from "./offers.js";
import { words } from "./words.js";

const CARDLESS = ["yield", "flip_jester"]; // each is a type of action, and the id of its button
const isDoomed = (preview) => preview.doomed;
const isSameAction = (one, other) => JSON.stringify(one.action) === JSON.stringify(other.action);

export class Hand {
  #chosen = []; // always in the order of the hand
  #hint = null; // the hint that the chosen cards come from
  #wantsHint = false;
  #isAsking = false;

  constructor(game) {
    this.game = game;
    onSingleClick($("confirm"), () => this.#playChosen());
    for (const type of CARDLESS) onSingleClick($(type), () => this.#playCardless(type));
    $("open-offers").onclick = () => this.#showOffers();
    $("hint").onclick = () => {
      this.#wantsHint = true;
      game.request({ type: "hint" });
    };
  }

  /** After a move, the chosen cards and any question about them are out of date. */
  reset() {
    [this.#chosen, this.#hint] = [[], null];
    if (this.#isAsking) $("question").close();
    $("offers").close();
    dismiss("refusal");
  }

  forgetHint() {
    this.#hint = null;
  }

  /** A hint that arrives after the player has begun to choose is not shown. */
  suggest(hint) {
    if (!this.#wantsHint) return;
    this.choose(hint.cards, hint);
    $("mine").focus({ preventScroll: true }); // so that Enter follows the hint
  }

  choose(cards, hint = null) {
    this.#chosen = this.game.frame.view.hand.filter((card) => cards.includes(card));
    [this.#hint, this.#wantsHint] = [hint, false];
    dismiss("refusal");
    this.#refresh();
  }

  /** What Enter does: play the chosen cards, or else follow a hint that chose none. */
  confirm() {
    if (this.#chosen.length) this.#playChosen();
    else if (this.#hint) this.#play(this.#hintedOption());
  }

  #toggle(card) {
    if (this.#chosen.includes(card)) this.choose(this.#chosen.filter((other) => other !== card));
    else if (this.#selection().addable.includes(card)) this.choose([...this.#chosen, card]);
    else this.game.request({ type: "why", chosen: this.#chosen, card });
  }

  #selection(cards = this.#chosen) {
    return this.game.frame.choices[cards.join(" ")];
  }

  /** The legal actions, each with its preview. */
  #options() {
    const { view, previews } = this.game.frame;
    return view.legal.map((action, n) => ({ action, preview: previews[n] }));
  }

  /** The legal actions that use exactly these cards, without the offers. */
  #optionsWith(cards) {
    const options = this.#options();
    return this.#selection(cards).actions.map((n) => options[n]).filter((option) => !isOffer(option));
  }

  #cardOptions() {
    return this.#chosen.length ? this.#optionsWith(this.#chosen) : [];
  }

  #cardlessOption(type) {
    return this.#optionsWith([]).find(({ action }) => action.type === type);
  }

  #hintedOption(options = this.#options()) {
    return this.#hint && options.find((option) => isSameAction(option, this.#hint));
  }

  /** The offers that use all of the chosen cards. */
  #offersWithChosen() {
    return this.#options().filter(isOffer).filter(({ action }) => this.#chosen.every((card) => action.cards.includes(card)));
  }

  /** The offers to list. Chosen cards shorten the list, unless they are part of no offer. */
  #offers() {
    const fitting = this.#offersWithChosen();
    return fitting.length ? fitting : this.#options().filter(isOffer);
  }

  /** Whether the chosen cards can only be meant for an offer, or the player has nothing else. */
  #mustUseOffer() {
    const offers = this.#offersWithChosen();
    return offers.length > 0 && (this.#chosen.length > 0 || offers.length === this.game.frame.view.legal.length);
  }

  // Making a move

  #showOffers() {
    const offers = this.#offers();
    const choose = (offer) => {
      $("offers").close();
      this.#play(offer);
    };
    showOffers(offers, { names: this.game.frame.names, hinted: this.#hintedOption(offers), choose });
  }

  async #playChosen() {
    const { view, names } = this.game.frame;
    const options = this.#cardOptions();
    if (!options.length && this.#mustUseOffer()) {
      this.#showOffers();
    } else if (!options.length) {
      notify("refusal", () => (!view.legal.length ? words.refusals.no_hint : this.#chosen.length ? words.chooseMore : words.chooseFirst));
    } else if (options[0].action.type === "play_jester") {
      const suggested = this.#hint?.action.next_seat ?? (view.turn + 1) % view.players;
      const chosen = await this.#waitFor(ask(words.whoIsNext, options.map((value) => {
        const seat = value.action.next_seat;
        const label = seat === view.seat ? `${names[seat]} (${words.you})` : names[seat];
        return { id: `next-${seat}`, label, value, isDefault: seat === suggested };
      })));
      if (chosen) this.#play(chosen);
    } else {
      this.#play(options[0]);
    }
  }

  #playCardless(type) {
    const option = this.#cardlessOption(type);
    if (option) this.#play(option);
    else this.game.request({ type: "move", action: { type }, expect: this.game.moves.length }); // the refusal says why
  }

  async #play({ action, preview }) {
    const move = { type: "move", action, expect: this.game.moves.length };
    if ($("actions").contains(document.activeElement)) $("mine").focus({ preventScroll: true });
    const isNeedless = isDoomed(preview) && !this.game.frame.previews.every(isDoomed);
    const question = isNeedless ? confirm(words.sureToLose, words.doItAnyway)
      : action.type === "flip_jester" && confirm(words.sureToFlip, words.flip_jester, preview.text);
    if (!question || (await this.#waitFor(question))) this.game.request(move);
  }

  #waitFor(answer) {
    this.#isAsking = true;
    return answer.finally(() => (this.#isAsking = false));
  }

  // Drawing

  draw() {
    const { view, cards } = this.game.frame;
    const isPaying = view.phase === "discard" && view.legal.length > 0;
    const focused = $("hand").contains(document.activeElement) && document.activeElement.dataset.card;
    const limit = Math.max(view.rules.hand_limits[view.players - 1], view.hand.length);
    $("hand").style.setProperty("--limit", limit);
    $("hand").classList.toggle("large", limit > 6);
    $("hand").classList.toggle("solo", view.players === 1);
    $("hand").replaceChildren(...view.hand.map((card) => {
      const button = drawCard(card, cards[card].name, "button");
      const isBlocked = !isPaying && view.enemy?.immune && suitOf(card) === suitOf(view.enemy.card);
      const label = isPaying ? words.worth(cards[card].value) : words.powers[suitOf(card)];
      button.append(h("span", { className: isBlocked ? "power blocked" : "power" }, label));
      button.onclick = () => this.#toggle(card);
      return button;
    }));
    if (focused) ($("hand").querySelector(`[data-card="${focused}"]`) ?? $("mine")).focus({ preventScroll: true });

    $("actions").hidden = view.is_over;
    $("confirm").textContent = isPaying ? words.discard : words.play;
    $("flip_jester").hidden = view.players > 1 || view.rules.solo_flips === 0;
    $("flip_jester").textContent = `${words.flip_jester} (${view.flips_left})`;
    $("hint").ariaDisabled = view.legal.length === 0;
    this.#refresh();
  }

  #refresh() {
    const { view } = this.game.frame;
    for (const button of $("hand").children) {
      const isChosen = this.#chosen.includes(button.dataset.card);
      const isBarred = !isChosen && !this.#selection().addable.includes(button.dataset.card);
      button.ariaPressed = isChosen;
      button.classList.toggle("dim", isBarred && view.legal.length > 0);
    }
    // A barred button is dimmed but not disabled, so that pressing it can say why.
    const options = this.#cardOptions();
    $("confirm").ariaDisabled = options.length === 0;
    drawOffersButton(this.#offers(), this.#hint ? isOffer(this.#hint) : options.length === 0 && this.#mustUseOffer());
    for (const type of CARDLESS) {
      $(type).ariaDisabled = !this.#cardlessOption(type);
      $(type).classList.toggle("primary", this.#hint?.action.type === type);
    }
    // A Jester may lose only if a certain player goes next. That is asked about later.
    const preview = (options.find((option) => !isDoomed(option.preview)) ?? options[0] ?? this.#hintedOption())?.preview;
    setText($("preview"), this.#previewText(preview));
    $("preview").classList.toggle("loses", Boolean(preview && isDoomed(preview)));
    showDamage(view.enemy, preview?.damage ?? 0);
  }

  #previewText(preview) {
    const { view } = this.game.frame;
    if (this.#hint) return this.#hintLines(preview).filter(Boolean).join("\n");
    if (preview) return preview.text;
    if (this.#chosen.length) return view.phase === "discard" ? words.chosen(this.#selection().value, view.enemy.attack) : "";
    const lines = this.#optionsWith([]).map(({ action, preview: { text } }) => words.labelled(words[action.type], text));
    if (view.legal.length === 1 && view.legal[0].type === "flip_jester") lines.unshift(words.mustFlip);
    return [nameOffers(this.#offers()), ...lines].filter(Boolean).join("\n");
  }

  /** The reason comes later, in a frame. It may favor another move, but it never changes the chosen cards. */
  #hintLines(preview) {
    const { hint: reasoned, hint_state: state } = this.game.frame;
    if (!reasoned) return [words.hinted(this.#hint.text), preview.text, words.reasonIs[state]];
    if (isSameAction(reasoned, this.#hint)) return [words.labelled(words.hint, reasoned.reason), preview.text];
    return [words.adviceChanged, reasoned.reason];
  }
}
