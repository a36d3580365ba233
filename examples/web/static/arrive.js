// From the page's address to a place at a table. The address is one of these:
//
//   (nothing)             the start page
//   #table=T              this browser's own seat, or else a place to watch from
//   #table=T&as=N         the same, for a browser that has several seats there
//   #table=T&watch=       a place to watch from, even for a player
//   #table=T&invite=I     an invitation to take a free seat
//   #table=T&seat=TOKEN   a private link, which brings a seat to another device
import { linkTo, lookAt, request, tablePath } from "./api.js";
import { listGames } from "./games.js";
import { showInvitation, showNewTable } from "./lobby.js";
import { notify } from "./notices.js";
import { showFailure, showMessage } from "./screens.js";
import { forgetToken, keepInTab, newToken, storedTokens, storeToken, tabToken } from "./storage.js";
import { words } from "./words.js";

/**
 * Resolves to a place, or to null if the table cannot be shown. A player's place is
 * `{table, token}`. A spectator's has no token, but may have `invite`, `hadSeat` and `own`.
 */
export async function arrive() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if ("watch" in address) return { table: address.table, token: null };
  if (address.table) return visit(address);
  listGames();
  return settle(await showNewTable());
}

async function visit({ table, invite, seat, as }) {
  const tokens = [...new Set([seat, tabToken(), ...storedTokens(table)].filter(Boolean))];
  const answers = await Promise.all([...tokens, null].map((token) => lookAt(table, token, invite)));
  const failure = answers.find((answer) => answer.code);
  if (failure) {
    showFailure(failure);
    return null;
  }
  const about = answers.at(-1);
  const owned = tokens.map((token, n) => ({ token, ...answers[n] })).filter((own) => own.seat !== null);
  if (seat && owned[0]?.token !== seat) notify("warning", () => words.deadLink);

  if (owned.length) {
    const named = owned.find((own) => own.token === (seat ?? tabToken()) || String(own.seat) === as);
    const own = named ?? (tokens.length === 1 && !as ? owned[0] : await askWho(owned, about));
    const place = settle({ table, token: own.token });
    if (!own.bot_has_seat && about.names[own.seat] !== null) return place;
    // One who comes by the invitation wants to play. Anyone else gets a button to sit down again.
    const takeBack = () => request(tablePath(table, "seats"), { name: "", invite: "", token: own.token });
    if (invite !== undefined && !(await takeBack()).code) return place;
    return { table, token: null, own: { seat: own.seat, takeBack } };
  }
  if (invite !== undefined) {
    const place = await answerInvitation(table, invite, about, tokens);
    if (place) return settle(place);
  }
  keepInTab(null, linkTo(about.is_invited ? { table, invite } : { table }));
  return { table, token: null, invite: about.is_invited, hadSeat: tokens.length > 0 };
}

/** Never guess between tokens: the wrong one would show a friend's hand. */
function askWho(owned, about) {
  const choices = owned.toSorted((a, b) => a.seat - b.seat);
  return showMessage(() => words.whoAreYou, choices.map((own) => [() => words.seatOf(own.seat + 1, about.owners[own.seat]), own]));
}

async function answerInvitation(table, invite, about, deadTokens) {
  let problem = "full";
  if (about.is_over) problem = "over";
  else if (!about.is_invited) problem = "badInvite";
  else if (about.names.includes(null)) {
    const place = await showInvitation(table, about, (fields) => takeSeat(table, { ...fields, invite }, deadTokens));
    if (place.token) return place;
  }
  const advice = () => (problem === "full" ? words.moveDevice : "");
  return showMessage(() => `${words[problem](about.host)} ${advice()}`, [[() => words.watch, null]]);
}

/**
 * The token is saved before it is sent. So a second try, or a second tab, gets the same seat.
 * A token that has lost its seat is not used again, since someone else may have a copy.
 */
async function takeSeat(table, fields, deadTokens) {
  const token = [...storedTokens(table), tabToken()].find((token) => token && !deadTokens.includes(token)) ?? newToken();
  for (const dead of deadTokens) forgetToken(table, dead);
  storeToken(table, token);
  keepInTab(token, location.href);
  const answer = await request(tablePath(table, "seats"), { ...fields, token });
  if (answer.code !== "no_free_seat") return answer;
  forgetToken(table, token); // someone else was quicker
  return { token: null };
}

/** Save the token, and leave an address that is safe to show to others. */
function settle({ table, token }) {
  keepInTab(token, linkTo({ table }));
  if (!storeToken(table, token)) notify("warning", () => words.noStorage, { lasting: true });
  return { table, token };
}
