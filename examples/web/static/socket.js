// The connection to a table. It comes back by itself, and brings an unanswered move along.
import { lang } from "./words.js";

const TURNED_AWAY = 1008;

export class Connection {
  /** The move that was sent and not yet answered. */
  pending = null;
  #socket;

  constructor(table, token, listener) {
    Object.assign(this, { table, token, listener });
    this.#open();
  }

  #open() {
    const url = new URL(`api/tables/${encodeURIComponent(this.table)}/socket`, location.href);
    this.#socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.#socket.onopen = () => {
      this.greet();
      // If it did arrive the first time, `expect` makes the server refuse it as stale.
      if (this.pending) this.send(this.pending);
    };
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      const moved = frame.type === "table" && frame.since + frame.moves.length > this.pending?.expect;
      if (moved || frame.type === "refused") this.pending = null;
      this.listener(frame);
    };
    this.#socket.onclose = ({ code }) => {
      this.listener({ type: code === TURNED_AWAY ? "turned_away" : "offline" });
      if (code !== TURNED_AWAY) setTimeout(() => this.#open(), 500 + Math.random() * 1000);
    };
  }

  greet() {
    this.send({ type: "hello", token: this.token, lang });
  }

  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  move(action, expect) {
    if (this.pending) return;
    this.pending = { type: "move", action, expect };
    this.send(this.pending);
  }
}
