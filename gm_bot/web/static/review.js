// Follows a review that is being worked out, and lets a member play on from a position.
import { button, call, element, randomText } from "../home/static/calls.js";
import { parsed } from "./parts.js";

const LOOK_MS = 1500;
const awaited = document.getElementById("awaited");
let isBusy = false;

async function lookAgain() {
  try {
    const response = await fetch(location.href);
    const now = response.ok && parsed(await response.text()).getElementById("awaited");
    if (now === null) return location.reload();
    if (now && now.textContent !== awaited.textContent) awaited.replaceChildren(...now.children);
    else if (now) awaited.querySelector("progress")?.setAttribute("value", now.querySelector("progress").value);
  } catch {
    // The bot may be restarting, and the next look orders the review again.
  }
  setTimeout(lookAgain, awaited.querySelector("progress") ? LOOK_MS : 4 * LOOK_MS);
}
if (awaited) setTimeout(lookAgain, LOOK_MS);

function tell(text, choices) {
  document.getElementById("playing-on")?.remove();
  const dialog = element("dialog", "", { id: "playing-on", className: "panel", ariaLabel: "Play on" });
  const actions = element("div", "", { className: "actions" });
  actions.append(...choices, button("Close", () => dialog.close()));
  dialog.append(element("p", text), actions);
  document.body.append(dialog);
  dialog.showModal();
}

async function send(text) {
  if (isBusy) return;
  isBusy = true;
  const reply = await call("../api/me/commands", { text, request: randomText() });
  isBusy = false;
  if (reply.status === 401) {
    const signIn = element("a", "Sign in", { href: "../login", className: "button" });
    tell(`Sign in to play on against computers here, or send the bot "${text}" in chat.`, [signIn]);
  } else if (reply.error) {
    tell(reply.error, (reply.cures ?? []).map((cure) => button(cure, () => send(cure))));
  } else if (text.includes("playon")) location.assign(`../seat?game=${reply.game}`);
  else tell(reply.lines.join(" "), []);
}

document.addEventListener("click", ({ target }) => {
  const command = target.closest("[data-plays-on]")?.dataset.playsOn;
  if (command) send(command);
});
