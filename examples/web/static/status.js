// The line above the hand that says what the table is waiting for, and a spectator's own part.
import { $, setText } from "./dom.js";
import { notify } from "./notices.js";
import { stateOf } from "./people.js";
import { refusalText, words } from "./words.js";

export function drawStatus(game) {
  const { view, names, seats } = game.frame;
  const state = stateOf(game, view.turn);
  let [text, className] = [words.waitingFor(names[view.turn]), ""];
  if (view.is_over) text = view.won ? words.won : words.lost;
  else if (state === "free") text = words.waitingForSeats(seats.filter((seat) => !seat).length);
  else if (state === "absent") text = words.waitingForAbsent(names[view.turn]);
  else if (view.legal.length && view.phase === "play") [text, className] = [words.yourTurn, "mine"];
  else if (view.legal.length) [text, className] = [words.youOwe(view.enemy.attack), "owing"];
  setText($("status"), text);
  $("status").className = className;

  const isHeldUp = !view.is_over && ["free", "absent"].includes(state);
  $("held-up").hidden = !isHeldUp;
  $("held-up").textContent = state === "free" ? words.inviteSomeone : game.presence.may_manage ? words.youCanGive : words.hostCanGive;
  $("player").hidden = view.seat === null;
  $("spectator").hidden = view.seat !== null;
  if (view.seat === null) drawSpectator(game);
}

function drawSpectator({ frame: { view, seats }, place: { own, invite, hadSeat } }) {
  const ownSeat = own && seats[own.seat];
  const canSit = own ? !ownSeat || ownSeat.bot : invite && seats.includes(null);
  let advice = invite ? words.waitForSeat : words.askForSeat;
  if (canSit) advice = !own ? words.seatIsFree : ownSeat ? words.botHasYourSeat : words.yourSeatIsFree;
  else if (hadSeat) advice = `${words.seatGone} ${advice}`;
  setText($("spectator-text"), view.is_over ? words.youWatch : `${words.youWatch} ${advice}`);
  $("sit").hidden = !canSit || (view.is_over && !own);
  $("sit").textContent = own ? words.takeBack : words.sitDown;
  $("sit").onclick = async () => {
    const answer = await own?.takeBack();
    // "bad_invite" means that the seat is no longer ours. Arriving again explains that.
    if (answer?.code && answer.code !== "bad_invite") notify("refusal", () => refusalText(answer));
    else location.reload();
  };
}
