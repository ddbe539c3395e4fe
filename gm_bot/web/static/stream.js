// Follows a stream of server-sent events. It uses fetch, which can send a header and can see the keep-alives.
const STALL_MS = 20000;
const RETRY_MS = 3000;
const POLL_MS = 2500;
const MOST_OPEN = 3; // a browser allows a site six connections, so further tabs look in and hang up
const tab = Math.random().toString(36).slice(2);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const server = { aheadMs: 0, isCutOff: false };

export function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return value ?? null; // storage may be forbidden
  }
}

const otherTabs = () => (stored("tabs") ?? []).filter((each) => each !== tab);
const mayStayOpen = () => (stored("tabs") ?? [tab]).includes(tab) || otherTabs().length < MOST_OPEN;
const takeATurn = () => stored("tabs", [...otherTabs(), tab].slice(-MOST_OPEN));

export function notice(text) {
  server.isCutOff = Boolean(text);
  document.body.classList.toggle("cut-off", server.isCutOff);
  document.getElementById("connection").textContent = text;
}

async function read(response, onEvent, onLife) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  for (let text = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) return;
    onLife();
    const events = (text + decoder.decode(value, { stream: true })).split("\n\n");
    text = events.pop();
    for (const lines of events.map((event) => event.split("\n"))) {
      const data = lines.filter((line) => line.startsWith("data: ")).map((line) => line.slice(6));
      if (data.length) onEvent(data.join("\n"), lines.includes("event: over"));
    }
  }
}

// `onRefused` is given a 401 or a 404, after which there is no more to follow.
export async function follow(address, { headers = {}, onEvent, onRefused }) {
  takeATurn();
  addEventListener("focus", takeATurn);
  addEventListener("pagehide", () => stored("tabs", otherTabs()));
  for (;;) {
    const connection = new AbortController();
    let watchdog, hasEvent, hungUp;
    const makeRoom = () => {
      hungUp = hasEvent && !mayStayOpen();
      if (hungUp) connection.abort();
    };
    const onLife = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => connection.abort(), STALL_MS);
    };
    addEventListener("storage", makeRoom);
    try {
      onLife();
      const response = await fetch(address, { headers, signal: connection.signal, cache: "no-store" });
      if ([401, 404].includes(response.status)) return onRefused(response);
      if (response.ok) {
        server.aheadMs = 1000 * response.headers.get("X-Time") - Date.now();
        await read(response, (html, isOver) => {
          hasEvent = true;
          notice("");
          onEvent(html, isOver);
          makeRoom();
        }, onLife);
      }
    } catch {
      // cut off, or hung up
    } finally {
      clearTimeout(watchdog);
      removeEventListener("storage", makeRoom);
    }
    if (!hungUp) notice("No connection to the bot, so this page may be behind. Reconnecting…");
    await pause(hungUp ? POLL_MS : hasEvent ? RETRY_MS / 6 : RETRY_MS);
  }
}
