// The page knows no rules: it asks game.py what to show. The game's code is kept in the address.
import { download, start } from "./start.js";
import { lang, words } from "./words.js";

const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const say = (text) => void Object.assign($("said"), { textContent: text, scrollTop: 0 });
const source = await (await download("game.py")).text();
const respond = (await start()).runPython(`${source}\nrespond`);
let game = null; // the answer that is on screen
let undone = []; // the codes that Redo returns to, the nearest last
let reasonTimer;

// Shows the answer to a request, and returns it unless the request was refused.
function update(request) {
  clearTimeout(reasonTimer);
  const answer = JSON.parse(respond(JSON.stringify({ code: game?.code, lang, solo_name: words.hero, ...request })));
  if (answer.error) return refuseLink(answer.error); // all else that is sent came from game.py
  if (request.undo) undone.push(game.code);
  else if (answer.code === undone.at(-1)) undone.pop();
  else if (answer.code !== game?.code) undone = [];
  game = answer;
  // A new game gets its own entry in the history, so that Back returns to the old one.
  history[request.code === "" && location.hash ? "pushState" : "replaceState"](null, "", `#${game.code}`);
  show(game);
  say(message(game, request));
  return game;
}

function refuseLink(why) {
  if (!game) return say(words.badLink(why));
  history.replaceState(null, "", `#${game.code}`);
  ask(`${words.badLink(why)} ${words.kept}`);
}

function message({ hinted, reason, withCards, picked, worth, owed, lastMove, over }, request) {
  if (hinted) return reason || `${hinted}…`;
  if (withCards.length) return withCards[0].preview;
  if (picked.length && owed) return words.paying(worth, owed);
  const next = over ? "" : owed ? words.pay(owed) : words.pick;
  return `${request.undo ? words.undone : lastMove} ${next}`.trim();
}

function show({ table, hand, picked, owed, withCards, withoutCards, moves, solo, over }) {
  const focused = document.activeElement.id;
  const toggled = (card) => (picked.includes(card) ? picked.filter((c) => c !== card) : [...picked, card]);
  $("table").innerHTML = table;
  $("hand").replaceChildren(...hand.map(({ card, picture, why }) => make("button", {
    id: card, innerHTML: picture, title: why, ariaDisabled: why !== "", ariaPressed: picked.includes(card),
    onclick: () => (why ? say(why) : update({ picked: toggled(card).join(" ") })),
  })));
  $("move").textContent = owed ? words.discard : words.play;
  $("other").textContent = withoutCards[1] ? words.others : (withoutCards[0]?.label ?? (solo ? words.flip : words.yield));
  const usable = {
    move: withCards.length, other: withoutCards.length, hint: !over,
    undo: moves, redo: undone.length, rules: true, share: true,
  };
  for (const id in usable) $(id).disabled = !usable[id];
  if (focused) ($(focused)?.disabled ? $("hand").firstChild : $(focused))?.focus({ preventScroll: true });
}

// Each answer is a label and a request. Cancel has the focus, so a second Enter changes nothing.
function ask(text, answers = []) {
  $("asked").textContent = text;
  $("answers").replaceChildren(...answers.map(([label, request]) => make("button", {
    textContent: label,
    onclick: () => {
      $("question").close();
      update(request);
    },
  })));
  $("cancel").textContent = answers.length ? words.cancel : words.close;
  $("question").showModal();
  $("asked").scrollTop = 0;
}

function choose(moves) {
  const explained = moves.map(({ label, preview }) => `${label} — ${preview}`);
  ask(explained.join("\n"), moves.map(({ label, action }) => [label, { action }]));
}

$("move").onclick = () => {
  const [first, ...others] = game.withCards; // a Jester has one move for each player who may go next
  if (first.doomed || others.length || first.action.type === "use") choose(game.withCards);
  else update({ action: first.action });
};
$("other").onclick = () => choose(game.withoutCards);
$("cancel").onclick = () => $("question").close();
$("hint").onclick = () => {
  update({ hint: true });
  // The reason takes a moment, so the browser first gets time to draw the picked cards.
  reasonTimer = setTimeout(() => update({ hint: true, why: true }), 100);
};
$("undo").onclick = () => update({ undo: true });
$("redo").onclick = () => update({ code: undone.at(-1) });
$("rules").onclick = () => ask(game.rules);
$("fresh").onclick = () => (game && !game.over ? ask(words.leave, [[words.fresh, { code: "" }]]) : update({ code: "" }));
$("share").onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    say(words.copied);
  } catch { // the browser refused, or the page is on plain HTTP and has no clipboard
    say(`${words.notCopied} ${location.href}`);
  }
};

// A held Enter counts once. So does a double tap, whatever has come under the finger meanwhile.
// But two quick taps on neighbouring cards pick both.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
let lastTap = null;
addEventListener("click", (tap) => {
  if (!tap.detail) return; // it came from the keyboard
  const { x, y, timeStamp } = tap, card = tap.target.closest("#hand button")?.id;
  const repeats = lastTap && Math.hypot(x - lastTap.x, y - lastTap.y) < 24 && timeStamp - lastTap.timeStamp < 500;
  if (repeats && !(card && lastTap.card && card !== lastTap.card)) tap.stopPropagation();
  else lastTap = { x, y, timeStamp, card };
}, { capture: true });

onhashchange = () => {
  $("question").close(); // it was about the game before
  const opened = update({ code: location.hash.slice(1) });
  if (opened?.houseRules) ask(`${words.houseRules}\n${opened.houseRules}`);
};
onhashchange();
$("starting").hidden = true;
$("game").hidden = false;
