// From the page's address to a place at a table. The address is one of these:
//
//   (nothing)             the start page
//   #table=T              this browser's own seat, or else a place to watch from
//   #table=T&as=N         the same, for a browser that has several seats there
//   #table=T&watch=       a place to watch from, even for a player
//   #table=T&invite=I     an invitation to take a free seat
//   #table=T&seat=TOKEN   a private link, which brings a seat to another device
import { linkTo, lookAt, sitDown } from "./api.js";
import { keepRematch, listGames } from "./games.js";
import { hostOf, showInvitation, showNewTable } from "./lobby.js";
import { notify } from "./notices.js";
import { showFailure, showMessage } from "./screens.js";
import { forgetToken, keepInTab, newToken, storedTokens, storeToken, tabPlace } from "./storage.js";
import { words } from "./words.js";

/**
 * Resolves to a place, or to null if the table cannot be shown. A place is `{table, token, invite}`.
 * The last two may be null. The server says whether the token plays a seat, since that can change.
 */
export async function arrive() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if ("watch" in address) return { table: address.table, token: null, invite: null };
  if (address.table) return visit(address);
  listGames();
  return settle({ ...(await showNewTable()), invite: null });
}

async function visit({ table, invite, seat, as }) {
  const known = [tabPlace().token, ...storedTokens(table)].filter(Boolean);
  const tokens = [...new Set([seat, ...known].filter(Boolean))];
  const answers = await Promise.all([...tokens, null].map((token) => lookAt(table, token, invite)));
  const failure = answers.find((answer) => answer.code);
  if (failure) {
    showFailure(failure);
    return null;
  }
  const about = answers.at(-1);
  if (about.is_invited && about.rematch) { // an invitation leads to the table's latest game
    keepRematch(table, about.rematch);
    return visit({ table: about.rematch, invite, seat });
  }
  const owned = tokens.map((token, n) => ({ token, seat: answers[n].own })).filter((own) => own.seat !== null);
  const lost = known.filter((token) => !owned.some((own) => own.token === token));
  if (seat && owned[0]?.token !== seat) notify("warning", () => words.deadLink);

  const named = owned.find((own) => own.token === (seat ?? tabPlace().token) || String(own.seat) === as);
  const isOnlyOne = tokens.length === 1 && !as;
  let token = (named ?? (isOnlyOne ? owned[0] : await askWho(owned, about)))?.token;
  // One who comes by the invitation wants to play. Anyone else gets a button to sit down again.
  if (invite !== undefined && token) await sitDown(table, { token });
  else if (invite !== undefined) token = await answerInvitation(table, invite, about, known, lost);
  return settle({ table, token: token ?? lost[0] ?? null, invite: about.is_invited ? invite : tabPlace().invite ?? null });
}

/** Never guess between tokens: the wrong one would show a friend's hand. */
function askWho(owned, about) {
  if (!owned.length) return null;
  const choices = owned.toSorted((a, b) => a.seat - b.seat).map((own) => [() => words.seatOf(own.seat + 1, about.owners[own.seat]), own]);
  return showMessage(() => words.whoAreYou, [...choices, [() => words.someoneElse, null]]);
}

/** Resolves to the token of a new seat, or to null. */
async function answerInvitation(table, invite, about, known, lost) {
  let problem = "full";
  if (about.is_over) problem = "over";
  else if (!about.is_invited) problem = "badInvite";
  else if (about.seats.includes("free")) {
    const { token } = await showInvitation(table, about, (fields) => takeSeat(table, { ...fields, invite }, known));
    if (token) {
      for (const old of lost) forgetToken(table, old);
      return token;
    }
  }
  const advice = () => (problem === "full" ? words.moveDevice : "");
  return showMessage(() => `${words[problem](hostOf(about))} ${advice()}`, [[() => words.watch, null]]);
}

/**
 * The token is saved before it is sent. So a second try, or a second tab, gets the same seat.
 * None that was `known` on arrival is used: it is a friend's, or someone else may have a copy.
 */
async function takeSeat(table, fields, known) {
  const token = [...storedTokens(table), tabPlace().token].find((token) => token && !known.includes(token)) ?? newToken();
  storeToken(table, token);
  keepInTab({ token }, location.href);
  const answer = await sitDown(table, { ...fields, token });
  if (answer.type === "refused") {
    forgetToken(table, token);
    keepInTab({}, location.href);
  }
  return answer.code === "no_free_seat" ? { token: null } : answer; // someone else was quicker
}

/** Save the place, and leave an address that is safe to show to others. */
function settle(place) {
  keepInTab(place, linkTo({ table: place.table }));
  if (place.token && !storeToken(place.table, place.token)) notify("warning", () => words.noStorage, { lasting: true });
  return place;
}
