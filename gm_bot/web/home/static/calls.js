// Asks the bot something. The header makes the cookie count, and no other site can send it.
export const HEADERS = { "X-Page": "1" };
export const byId = (id) => document.getElementById(id);
export const randomText = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const WAIT_MS = 15000;

// Gives the reply's fields with its `status`, which is 0 if none came.
export async function call(path, body) {
  const connection = new AbortController();
  const watchdog = setTimeout(() => connection.abort(), WAIT_MS);
  try {
    const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
    const response = await fetch(path, { ...request, headers: HEADERS, signal: connection.signal, cache: "no-store" });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const fields = isJson ? await response.json() : { error: "The bot is busy or out of reach. Try again in a moment." };
    return { ...fields, status: response.status };
  } catch {
    return { error: "There is no connection to the bot. Try again in a moment.", status: 0 };
  } finally {
    clearTimeout(watchdog);
  }
}

export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

export const button = (text, onclick, isMain = false) =>
  element("button", text, { type: "button", onclick, className: isMain ? "main" : "" });

// A page on plain HTTP has no clipboard, so there the text is only selected.
export async function copy(source, pressed) {
  source.select ? source.select() : getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    pressed.textContent = "Copied";
  } catch {
    pressed.textContent = "Selected: copy it";
  }
}
