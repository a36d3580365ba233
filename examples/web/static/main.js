// From the address to the lobby or a table, and from each frame to the page.
import { drawBoard, writeLog } from "./board.js";
import { $, h, notify } from "./dom.js";
import { animate } from "./effects.js";
import { Hand } from "./hand.js";
import { visitLobby } from "./lobby.js";
import { Connection } from "./socket.js";
import { codes, lang, refusalText, setLanguage, words } from "./words.js";

let connection;
let latest; // the last table frame
let moves = -1;
let isOffline = false;
const hand = new Hand((action) => connection.move(action, moves), () => connection.send({ type: "hint" }));

function onFrame(frame) {
  if (frame.type === "table") showTable(frame);
  else if (frame.type === "hint" && frame.at === moves) hand.suggest(frame);
  else if (frame.type === "refused" && frame.code !== "stale") notify(refusalText(frame), !latest);
  else if (frame.type === "offline") notify(words.offline, (isOffline = true));
}

function showTable(frame) {
  const before = latest;
  const hasMoved = frame.since + frame.moves.length !== moves;
  const isLive = frame.since === moves; // else it brings the history, as after a greeting
  [latest, moves] = [frame, frame.since + frame.moves.length];
  if (isOffline) notify("");
  isOffline = false;
  $("game").hidden = $("open-invite").hidden = false;
  $("game").dataset.moves = moves;
  drawBoard(frame);
  hand.update(frame, hasMoved);
  writeLog(frame, !isLive || frame.since === 0);
  if (isLive) animate(frame.moves.at(-1) ?? []);
  drawInvite(frame);
  if (frame.view.is_over && !before?.view.is_over) setTimeout(() => $("ending").showModal(), before ? 900 : 0);
  if (!before && moves === 0 && frame.view.seat === 0 && frame.seats.includes(null)) $("invite").showModal();
}

function drawInvite({ invite, seats }) {
  const link = `${location.origin}${location.pathname}#table=${connection.table}`;
  $("watch-link").value = link;
  $("seat-link").value = `${link}&invite=${invite}`;
  $("seat-link-row").hidden = $("fill").hidden = !invite || !seats.includes(null);
  $("local-only").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

function showHelp() {
  const small = [latest?.rules ?? "", words.keys].map((text) => h("p", { className: "small" }, text));
  $("help-text").replaceChildren(...words.help.map((text) => h("p", {}, text)), ...small);
  $("help").showModal();
  $("help").scrollTop = 0;
}

$("open-help").onclick = showHelp;
$("open-invite").onclick = () => $("invite").showModal();
$("discard").onclick = () => $("discards").showModal();
$("fill").onclick = () => connection.send({ type: "fill" });
for (const link of [$("seat-link"), $("watch-link")]) link.onfocus = () => link.select();
$("lang").onchange = ({ target }) => {
  setLanguage((localStorage.lang = target.value));
  connection?.greet();
};
addEventListener("hashchange", () => location.reload());

// What follows "#" is never sent to a server, and the token is never in the address at all.
const address = new URLSearchParams(location.hash.slice(1));
let table = address.get("table");
let token = localStorage.getItem(`token ${table}`);
const seated = !table || (address.has("invite") && !token) ? visitLobby(table, address.get("invite")) : null;
setLanguage();
$("lang").append(...codes.map((code) => new Option(code.toUpperCase(), code, false, code === lang)));
if (seated) ({ table, token } = await seated);
if (token) localStorage.setItem(`token ${table}`, token);
history.replaceState(null, "", `#table=${encodeURIComponent(table)}`);
connection = new Connection(table, token, onFrame);
