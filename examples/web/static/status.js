// The line above the hand that says what the table is waiting for, and a spectator's own part.
import { linkTo, sitDown } from "./api.js";
import { $, setText } from "./dom.js";
import { notify } from "./notices.js";
import { stateOf } from "./people.js";
import { refusalText, words } from "./words.js";

export function drawStatus(game) {
  const { view, names, seats } = game.frame;
  const state = stateOf(game, view.turn);
  let [text, className] = [words.waitingFor(names[view.turn]), ""];
  if (view.is_over) text = view.won ? words.won : words.lost;
  else if (state === "free") text = words.waitingForSeats(seats.filter((seat) => seat === "free").length);
  else if (state === "absent") text = words.waitingForAbsent(names[view.turn]);
  else if (view.legal.length && view.legal.every(({ type }) => type === "use")) [text, className] = [words.chooseOffer, "mine"];
  else if (view.legal.length && view.phase === "play") [text, className] = [words.yourTurn, "mine"];
  else if (view.legal.length) [text, className] = [words.youOwe(view.enemy.attack), "owing"];
  setText($("status"), text);
  $("status").className = className;

  const isHeldUp = !view.is_over && ["free", "absent"].includes(state);
  $("held-up").hidden = !isHeldUp || view.seat === null;
  $("held-up").textContent = state === "free" ? words.inviteSomeone : game.presence.may_give[view.turn] ? words.youCanGive : words.hostCanGive;
  $("player").hidden = view.seat === null;
  $("spectator").hidden = view.seat !== null;
  if (view.seat === null) drawSpectator(game);
}

/** A spectator may own a seat that is free or that a bot plays, or may hold the invitation. */
function drawSpectator({ frame: { view, seats, own }, place: { table, token, invite } }) {
  const hasSeat = own !== null;
  const canSit = hasSeat || (invite && seats.includes("free") && !view.is_over);
  let advice = canSit ? words.seatIsFree : invite ? words.waitForSeat : words.askForSeat;
  if (hasSeat) advice = seats[own] === "bot" ? words.botHasYourSeat : words.yourSeatIsFree;
  else if (token) advice = `${words.seatGone} ${advice}`;
  setText($("spectator-text"), view.is_over ? words.youWatch : `${words.youWatch} ${advice}`);
  $("sit").hidden = !canSit;
  $("sit").textContent = hasSeat ? words.takeBack : words.sitDown;
  $("sit").onclick = async () => {
    if (!hasSeat) return location.assign(linkTo({ table, invite }));
    const answer = await sitDown(table, { token });
    // "bad_invite" means that someone has just taken the seat. The next frame says so.
    if (answer.code && answer.code !== "bad_invite") notify("refusal", () => refusalText(answer));
  };
}
