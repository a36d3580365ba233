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

export const storedToken = (table) => recall(`token ${table}`);
export const storeToken = (table, token) => remember(`token ${table}`, token);

export function storedTables() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("token ")).map((key) => key.slice(6));
  } catch {
    return [];
  }
}

// A tab also keeps its token in its own history, which outlasts a reload even without site data.
export const tabToken = () => history.state?.token ?? null;
export const keepInTab = (token, address) => history.replaceState({ token }, "", address);

export function newToken() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
