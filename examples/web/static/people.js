// The people at the table: the row of seats, the Players dialog, and news of who comes and goes.
import { linkTo } from "./api.js";
import { confirm } from "./dialogs.js";
import { $, h, onSingleClick } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { words } from "./words.js";

/** "free", "bot", "asked", "connected" or "absent". Each is a class in the CSS and a key of `words.states`. */
export function stateOf({ frame, presence }, seat) {
  if (frame.seats[seat] !== "person") return frame.seats[seat];
  return presence.asked[seat] ? "asked" : presence.connected[seat] ? "connected" : "absent";
}

/** A seat's number, name and "you" mark are apart, so that cutting a long name loses no other. */
function drawName(game, seat) {
  const { frame } = game;
  const state = stateOf(game, seat);
  const name = state === "free" ? words.freeSeat : frame.names[seat];
  return h("p", { className: `who ${state}`, title: `${name}: ${words.states[state]}` },
    h("span", { className: "number" }, seat + 1),
    h("b", {}, name),
    seat === frame.view.seat ? h("em", {}, words.you) : "");
}

export function drawSeats(game) {
  const { view, seats } = game.frame;
  $("seats").hidden = view.players === 1 && view.seat !== null;
  $("seats").replaceChildren(...seats.map((_, seat) => {
    const state = stateOf(game, seat);
    const note = state === "absent" && !view.is_over ? words.away : view.yielded[seat] ? words.yielded : state === "bot" ? words.states.bot : "";
    const item = h("li", {}, drawName(game, seat),
      h("p", { className: "holds" }, h("i", { role: "img", ariaLabel: words.cardsHeld }), [view.hand_sizes[seat], note].filter(String).join(words.comma)));
    item.classList.toggle("acting", seat === view.turn && !view.is_over);
    item.classList.toggle("own", seat === view.seat);
    return item;
  }));
}

export function drawPeople(game) {
  const { frame, presence, place: { table } } = game;
  const token = frame.view.seat !== null && game.place.token;
  const focused = $("people").contains(document.activeElement) && document.activeElement.id;
  $("people").replaceChildren(...frame.seats.map((_, seat) => drawPerson(game, seat)));
  if (focused) $(focused)?.focus();
  $("watching").textContent = presence.watching ? words.spectators(presence.watching) : "";
  $("host-only").hidden = !token || presence.may_give.every(Boolean) || frame.view.is_over;

  const canInvite = token && frame.seats.includes("free") && !frame.view.is_over;
  setLink("watch-link", linkTo({ table, watch: "" }));
  setLink("seat-link", canInvite && linkTo({ table, invite: frame.invite }));
  setLink("private-link", token && linkTo({ table, seat: token }));
  $("private").hidden = !token;
  $("local-only").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

function setLink(id, link) {
  $(id).closest(".copy").hidden = !link;
  if (link && $(id).value !== link) $(id).value = link;
}

function drawPerson(game, seat) {
  const { view, owners } = game.frame;
  const state = stateOf(game, seat);
  const mayGive = !view.is_over && game.presence.may_give[seat] && state !== "asked";
  const button = (to, label) => onSingleClick(h("button", { id: `give-${seat}-${to}` }, label), async () => {
    const [question, detail] = questionAbout(game, seat, to);
    if (await confirm(question, label, detail)) game.request({ type: "give_seat", seat, to });
  });
  const note = state !== "free" ? words.states[state] : owners[seat] === null ? "" : words.wasOwnedBy(owners[seat]);
  return h("li", {}, drawName(game, seat), h("span", { className: "small" }, note),
    h("div", {},
      mayGive && state !== "bot" ? button("bot", words.giveToBot) : "",
      mayGive && state !== "free" ? button("nobody", seat === view.seat ? words.leaveSeat : words.openSeat) : ""));
}

/** What to ask before a seat is given away, and what would follow. */
function questionAbout(game, seat, to) {
  const { frame: { view, owners, taken_from: takenFrom }, presence } = game;
  const goesBack = to === "nobody" && takenFrom[seat] !== null && words.goesBackTo(takenFrom[seat]);
  if (seat === view.seat) return [words.sureToStand[to], goesBack || words.youCanReturn];
  if (owners[seat] === null) return [words.sureToChange[to](seat + 1), ""];
  const isAskedFirst = presence.connected[seat] && words.askedFirst(presence.answer_seconds);
  return [words.sureToGive[to](owners[seat]), isAskedFirst || goesBack || words.theyCanReturn];
}

/** Someone wants to give this player's seat away. Any tap or key shows that the player is here. */
export function askIfHere({ frame, presence }) {
  if (presence.asked[frame.view.seat]) notify("question", () => words.areYouHere, { lasting: true });
  else dismiss("question");
}

/** Say who has arrived or left, by comparing the table with how it was before the last frame. */
export function announceChanges(before, now) {
  if (now.frame.view.is_over) return; // people now leave for the rematch
  const news = now.frame.seats.flatMap((_, seat) => {
    const [was, is] = [stateOf(before, seat), stateOf(now, seat)];
    if (was === is || seat === now.frame.own) return [];
    // A newcomer takes the seat a moment before their page connects.
    const change = is === "absent" && before.frame.seats[seat] !== "person" ? "connected" : is;
    const name = (is === "free" ? before : now).frame.names[seat];
    return [() => words.changes[change](name, seat + 1)];
  });
  if (news.length) notify("arrival", () => news.map((text) => text()).join(" "));
}
