// A table on the page. It passes each frame from the server to the parts that draw it.
import { drawBoard } from "./board.js";
import { openDialog } from "./dialogs.js";
import { $ } from "./dom.js";
import { animate } from "./effects.js";
import { Ending } from "./ending.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keys.js";
import { drawLastTurns, drawSideEffects, writeLog } from "./log.js";
import { dismiss, notify } from "./notices.js";
import { announceChanges, askIfHere, drawPeople, drawSeats } from "./people.js";
import { showFailure, showScreen } from "./screens.js";
import { Connection } from "./socket.js";
import { drawStatus } from "./status.js";
import { refusalText, words } from "./words.js";

export class Game {
  frame; // the latest `table` frame
  presence; // the latest `presence` frame
  moves = []; // every move so far
  #isOffline = false;

  constructor(place) {
    this.place = place;
    this.hand = new Hand(this);
    this.ending = new Ending(this);
    this.connection = new Connection(place.table, place.token, (frame) => this.#receive(frame));
    listenToKeys(this.hand);
    showScreen("loading");
    $("open-invite").onclick = () => openDialog("invite");
    $("discard").onclick = () => openDialog("discards");
    for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => this.#answerIfAsked());
  }

  /** Send a request. While one of the same type is on its way, say so and send no other. */
  request(message) {
    dismiss("refusal");
    const isRepeat = ["move", "hint", "rematch"].includes(message.type) && this.connection.isWaitingFor(message.type);
    if (!isRepeat) this.connection.request(message);
    if (this.#isOffline) this.#showOffline();
    else if (isRepeat) notify("sending", () => words.sending);
  }

  changeLanguage() {
    this.hand.forgetHint();
    this.#draw();
    this.request(this.connection.hello());
  }

  #answerIfAsked() {
    const isAsked = this.frame && this.presence.asked[this.frame.view.seat];
    if (isAsked && !this.connection.isWaitingFor("here")) this.request({ type: "here" });
  }

  #receive(frame) {
    const isCurrent = frame.at === this.moves.length;
    switch (frame.type) {
      case "table":
        return this.#receiveTable(frame);
      case "presence":
        return this.#receivePresence(frame);
      case "hint":
        return isCurrent && this.hand.suggest(frame);
      case "why":
        return isCurrent && frame.text && notify("refusal", () => frame.text);
      case "done":
        return dismiss("sending");
      case "refused":
        dismiss("sending");
        // A stale move is a second copy of one that is shown.
        return frame.code !== "stale" && notify("refusal", () => refusalText(frame));
      case "offline":
        return this.#showOffline();
      case "turned_away":
        ["offline", "refusal"].forEach(dismiss);
        return showFailure(frame.refusal);
    }
  }

  #showOffline() {
    this.#isOffline = true;
    const isHolding = this.connection.unanswered.length > 0;
    dismiss("sending");
    notify("offline", () => (isHolding ? `${words.offline} ${words.willSend}` : words.offline), { lasting: true });
  }

  #receivePresence(presence) {
    const before = { frame: this.frame, presence: this.presence };
    this.presence = presence;
    if (!this.frame) return;
    announceChanges(before, this);
    this.#drawPeople();
  }

  #receiveTable(frame) {
    const before = { frame: this.frame, presence: this.presence };
    const seen = this.moves.length;
    this.frame = frame;
    this.moves.splice(frame.since, Infinity, ...frame.moves);
    this.#isOffline = false;
    dismiss("offline");
    if (this.moves.length !== seen || frame.view.seat !== before.frame?.view.seat) this.hand.reset();
    showScreen("game");
    this.#draw();
    writeLog(frame);
    if (before.frame) {
      animate(frame, this.moves.slice(seen));
      announceChanges(before, this);
    } else if (frame.view.won) {
      animate(frame, this.moves.slice(-1));
    } else if (this.moves.length === 0 && frame.view.seat === 0 && frame.seats.includes("free")) {
      openDialog("invite");
    }
    this.ending.follow(before.frame);
  }

  #draw() {
    if (!this.frame) return;
    $("game").dataset.moves = this.moves.length;
    drawBoard(this.frame);
    drawLastTurns(this);
    drawSideEffects(this);
    this.hand.draw();
    this.ending.draw();
    this.#drawPeople();
  }

  #drawPeople() {
    drawSeats(this);
    drawPeople(this);
    drawStatus(this);
    askIfHere(this);
  }
}
