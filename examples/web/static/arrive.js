// From the page's address to a place at a table. The address is one of these:
//
//   (nothing)             the start page
//   #table=T              this browser's own seat, or else a place to watch from
//   #table=T&invite=I     an invitation to take a free seat
//   #table=T&seat=TOKEN   a private link, which brings a seat to another device
import { linkTo, lookAt, request, tablePath } from "./api.js";
import { listGames, showFailure, showForm, showMessage } from "./lobby.js";
import { notify } from "./notices.js";
import { keepInTab, newToken, storedToken, storeToken, tabToken } from "./storage.js";
import { words } from "./words.js";

/**
 * Resolves to a place, or to null if the table cannot be shown. A player's place is
 * `{table, token}`. A spectator's has no token, but may have `invite`, `hadSeat` and `takeBack`.
 */
export async function arrive() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (address.table) return visit(address);
  listGames();
  return settle(await showForm(null, (fields) => request("api/tables", fields)));
}

async function visit({ table, invite, seat }) {
  const tokens = [...new Set([seat, tabToken(), storedToken(table)].filter(Boolean))];
  const answers = await Promise.all([...tokens, null].map((token) => lookAt(table, token, invite)));
  const failure = answers.find((answer) => answer.code);
  if (failure) {
    showFailure(failure);
    return null;
  }
  const about = answers.at(-1);
  const working = tokens.filter((_, n) => answers[n].seat !== null);
  if (seat && !working.includes(seat)) notify("warning", () => words.deadLink);

  const [token] = working;
  if (token) {
    // If this browser has another seat here already, it keeps it, and only this tab gets the new one.
    const place = settle({ table, token }, working.includes(storedToken(table)));
    if (!answers[tokens.indexOf(token)].bot_has_seat) return place;
    return { table, token: null, takeBack: () => request(tablePath(table, "seats"), { name: "", invite: "", token }) };
  }
  if (invite !== undefined) {
    const place = await answerInvitation(table, invite, about);
    if (place.token) return settle(place);
  }
  keepInTab(null, linkTo(about.is_invited ? { table, invite } : { table }));
  return { table, token: null, invite: about.is_invited, hadSeat: tokens.length > 0 };
}

async function answerInvitation(table, invite, about) {
  let problem = "full";
  if (about.is_over) problem = "over";
  else if (!about.is_invited) problem = "badInvite";
  else if (about.names.includes(null)) {
    const place = await showForm(about.host, ({ name }) => takeSeat(table, invite, name));
    if (place.token) return place;
  }
  await showMessage(() => words[problem](about.host), "watch");
  return { token: null };
}

/** The token is saved before it is sent. So a second try, or a second tab, gets the same seat. */
async function takeSeat(table, invite, name) {
  const token = storedToken(table) ?? tabToken() ?? newToken();
  storeToken(table, token);
  keepInTab(token, location.href);
  const answer = await request(tablePath(table, "seats"), { name, invite, token });
  if (answer.code !== "no_free_seat") return answer;
  storeToken(table, null); // someone else was quicker
  return { token: null };
}

/** Save the token, and leave an address that is safe to show to others. */
function settle({ table, token }, isStored = false) {
  keepInTab(token, linkTo({ table }));
  if (!isStored && !storeToken(table, token)) notify("warning", () => words.noStorage, { lasting: true });
  return { table, token };
}
