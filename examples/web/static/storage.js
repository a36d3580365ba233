// What this browser remembers: a name, a language, and a token for each of its seats.
// A browser may block site data, and then every use of `localStorage` throws.

export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Store a value, or remove it if it is null. Returns whether the browser allowed it. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** Every `{table, token}` in this browser. People who share it may have several at one table. */
export function storedSeats() {
  try {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith("token "));
    return entries.map(([key, token]) => ({ key, table: key.split(" ")[1], token }));
  } catch {
    return [];
  }
}

export const storedTokens = (table) => storedSeats().filter((seat) => seat.table === table).map((seat) => seat.token);
export const storeToken = (table, token) => storedTokens(table).includes(token) || remember(`token ${table} ${token}`, token);

export function forgetToken(table, token) {
  for (const seat of storedSeats()) if (seat.table === table && seat.token === token) remember(seat.key, null);
}

// A tab also keeps its place in its own history, which outlasts a reload even without site data.
export const tabPlace = () => history.state ?? {};
export const keepInTab = (place, address) => history.replaceState(place, "", address);

export function newToken() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
