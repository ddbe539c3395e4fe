// What a seat's page sends. A link's token stays in the address's fragment, and reaches the server only in a header.
import { notice, pause, stored } from "./stream.js";

const PATIENCE_MS = 10000;
const RETRY_MS = 2000;
const MOST_TRIES = 30;
let token = location.hash.slice(1).replace(/[^0-9a-z]+$/, "");

export const hasLink = Boolean(token);
export const address = (path) => (hasLink ? path : path + location.search);
export const headers = (bearer = token) => (hasLink ? { Authorization: `Bearer ${bearer}` } : { "X-Page": "1" });
const random = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// Gives the JSON with its `status`, and throws if the bot's own answer did not come.
export async function post(path, body, bearer = token) {
  const attempt = new AbortController();
  const watchdog = setTimeout(() => attempt.abort(), PATIENCE_MS);
  try {
    const sent = { method: "POST", headers: { ...headers(bearer), "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(address(path), { ...sent, keepalive: true, signal: attempt.signal });
    return { ...(await response.json()), status: response.status };
  } finally {
    clearTimeout(watchdog);
  }
}

// Its `request` makes a command safe to send again, so it is sent until it is answered. Null if it never is.
export async function command(text, prompt, onDelay) {
  const body = { text, prompt, request: random() };
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return await post("api/seat/commands", body);
    } catch {
      if (tries) onDelay();
      await pause(tries ? RETRY_MS : 0);
    }
  }
  return null;
}

async function insisting(path, body, bearer) {
  for (;;) {
    try {
      const answer = await post(path, body, bearer);
      notice("");
      return answer;
    } catch {
      notice("No connection to the bot. Trying again…");
      await pause(RETRY_MS);
    }
  }
}

// A guest's link is swapped, on a tap, for a token that only this browser knows. That is kept first, in case the reply is lost.
export async function claim(tapped) {
  if (!hasLink) return;
  const key = `claim ${token.slice(0, -16)}`;
  const link = await insisting("seat/claim", {});
  if (link.unclaimed) {
    await tapped();
    await insisting("seat/claim", { token: stored(key) ?? stored(key, `${token.split("x")[0]}x${random()}`) });
  }
  if ((link.unclaimed || link.status === 401) && stored(key)) {
    token = stored(key);
    history.replaceState(null, "", `#${token}`);
  }
}
