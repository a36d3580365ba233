// The connection to a table. When it closes or goes silent, it opens again by itself.
//
// The server answers every request, in order, with `done` or `refused`. A request is kept until
// then, and is sent again after a reconnection. That is safe: a move carries the number of moves
// before it, so the server refuses a second copy, and the other requests do no harm twice.
import { tablePath } from "./api.js";
import { lang } from "./words.js";

const TURNED_AWAY = 1008;

export class Connection {
  unanswered = [];
  #socket;
  #watchdog;
  #lastRefusal;
  #timeout = 10_000; // the server says something at least this often

  /** `listener` gets each frame, and also `{type: "offline"}` and `{type: "turned_away"}`. */
  constructor(table, token, listener) {
    Object.assign(this, { table, token, listener });
    this.#open();
  }

  request(message) {
    this.unanswered.push(message);
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (this.unanswered.length === 1) this.#expectNews();
  }

  isWaitingFor(type) {
    return this.unanswered.some((message) => message.type === type);
  }

  hello() {
    return { type: "hello", token: this.token, lang };
  }

  #open() {
    const url = new URL(tablePath(this.table, "socket"), location.href);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => {
      for (const message of [this.hello(), ...this.unanswered]) socket.send(JSON.stringify(message));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (code === TURNED_AWAY ? this.#giveUp() : this.#reopen());
    this.#reopenAfter(this.#timeout);
  }

  #receive(frame) {
    if (frame.type === "presence") this.#timeout = 1000 * frame.timeout;
    if (frame.type === "refused") this.#lastRefusal = frame;
    if (frame.type === "refused" || frame.type === "done") this.unanswered.shift();
    this.#expectNews();
    this.listener(frame);
  }

  #expectNews() {
    this.#reopenAfter(this.#timeout * (this.unanswered.length ? 0.5 : 2.5));
  }

  #reopenAfter(milliseconds) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#reopen(), milliseconds);
  }

  #reopen() {
    this.#drop();
    this.listener({ type: "offline" });
    setTimeout(() => this.#open(), 500 + Math.random() * 1000);
  }

  #giveUp() {
    this.#drop();
    this.listener({ type: "turned_away", refusal: this.#lastRefusal ?? { code: "unreachable" } });
  }

  /** A dead socket can take minutes to report that it has closed, so we stop listening to it. */
  #drop() {
    clearTimeout(this.#watchdog);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}
