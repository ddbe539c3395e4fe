// Sends a command, and shows what comes of it.
import { button, byId, call, copy, element, randomText } from "./calls.js";

const dialog = byId("answer");
const TRIES = 3;
let isBusy = false;

// Only this site's own addresses become links.
function paragraph(text) {
  const own = new URL(".", location).href;
  const line = element("p", "");
  line.append(...text.split(/(\s+)/).map((word) => (word.startsWith(own) ? element("a", word, { href: word }) : word)));
  return line;
}

export function tell(lines, buttons = [], link = "") {
  byId("answer-text").replaceChildren(...lines.map((line) => paragraph(line.replace(link, "").trim())));
  byId("answer-buttons").replaceChildren(...buttons);
  byId("close").textContent = buttons.length ? "Cancel" : "Close";
  byId("answer-link").hidden = !link;
  byId("link").value = link;
  byId("copy").textContent = "Copy";
  byId("share").hidden = !navigator.share;
  byId("qr").replaceChildren();
  if (!dialog.open) dialog.showModal();
  if (link) call("home/qr", { link }).then(({ svg }) => (byId("qr").innerHTML = svg ?? ""));
}

export function ask(question, yes, then) {
  tell([question], [button(yes, () => (dialog.close(), then()), true)]);
}

const begun = (me) => (me.games ?? []).filter((game) => game.state === "playing").map((game) => game.id);

// A tap that worked needs no words, since the page shows what it did.
export async function send(text, { channel, isTyped = false } = {}) {
  if (isBusy) return false;
  isBusy = true;
  const body = { text, channel, request: randomText() };
  const before = [...document.querySelectorAll("#mine a")].map((link) => Number(link.search.split("=")[1]));
  let reply = { status: 0 };
  for (let tries = 0; !reply.status && tries < TRIES; tries++) reply = await call("api/me/commands", body);
  const hasBegun = !reply.error && !before.includes(reply.game) && begun(await call("api/me")).includes(reply.game);
  isBusy = false;
  const again = (command) => () => (dialog.close(), send(command, { channel, isTyped }));
  if (reply.status === 401) location.replace("login");
  else if (!reply.status) tell(["No answer came, so that may or may not have been done. This page will show which."]);
  else if (reply.error) {
    const yes = reply.offers ? [button("Yes", again(reply.offers), true)] : [];
    tell([reply.error], [...yes, ...(reply.cures ?? []).map((cure) => button(cure, again(cure)))]);
  } else if (reply.link) tell(reply.lines.filter((line) => line.includes(reply.link)), [], reply.link);
  else if (hasBegun) location.assign(`seat?game=${reply.game}`);
  else if (reply.lines.length && isTyped) tell(reply.lines);
  else if (reply.page.lines.length && !reply.moved) tell(reply.page.lines);
  else scrollTo(0, 0);
  return !reply.error;
}

byId("copy").onclick = (event) => copy(byId("link"), event.target);
byId("share").onclick = () => navigator.share({ url: byId("link").value }).catch(() => {});
dialog.addEventListener("close", () => dialog.open || (byId("link").value = ""));
