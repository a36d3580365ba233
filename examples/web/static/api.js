// Requests over HTTP, and the links to a table.

const PATIENCE_MS = 10_000;

/** GET a path, or POST a body to it. This never throws: any failure is an answer with a `code`. */
export async function request(path, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, { ...post, signal: giveUp.signal });
    const answer = await response.json();
    return response.ok || answer.type === "refused" ? answer : { code: "unreachable" };
  } catch {
    return { code: "unreachable" };
  } finally {
    clearTimeout(timer);
  }
}

/** GET something that the page cannot start without. Meanwhile, `index.html` shows a message. */
export async function insist(path) {
  for (;;) {
    const answer = await request(path);
    if (!answer.code) return answer;
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}

export const tablePath = (table, end) => `api/tables/${encodeURIComponent(table)}/${end}`;
export const sitDown = (table, guest) => request(tablePath(table, "seats"), guest);
export const lookAt = (table, token, invite) => request(tablePath(table, "summary"), { token, invite: invite ?? "" });

/** The parts go after "#", which a browser never sends to a server. */
export const linkTo = (parts) => `${location.origin}${location.pathname}#${new URLSearchParams(parts)}`;
