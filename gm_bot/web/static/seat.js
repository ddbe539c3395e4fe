// A player's page. The token stays in the address's fragment, and reaches the server only in a header.
import { parsed, show } from "./parts.js";
import { follow, notice, server, stored } from "./stream.js";

const REPORT_MS = 10000;
const SETTLE_MS = 350; // a second tap that lands on new buttons this soon was meant for the old ones
const element = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
let token = location.hash.slice(1).replace(/[^0-9a-z]+$/, "");
let isSending = false;
let changedAt = 0;
let wasMyTurn = false;

function post(path, body, bearer = token) {
  const headers = { Authorization: `Bearer ${bearer}`, "Content-Type": "application/json" };
  return fetch(path, { method: "POST", headers, body: JSON.stringify(body), keepalive: true, signal: AbortSignal.timeout(10000) });
}

function make(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function row(...buttons) {
  const box = make("div", "", { className: "choices" });
  box.append(...buttons);
  return box;
}

// Shows something in place of the usual choices until it is answered or cancelled.
function ask(text, buttons, prompt) {
  const cancel = make("button", "Cancel", { type: "button", onclick: stopAsking });
  element("chosen").replaceChildren(make("p", text, { className: "asked" }), row(...buttons, cancel));
  element("chosen").dataset.prompt = prompt;
  element("chosen").hidden = false;
  element("desk").scrollTop = 0;
  element("chosen").querySelector("button, input").focus({ preventScroll: true });
}

function stopAsking() {
  element("chosen").hidden = true;
  element("chosen").replaceChildren();
  all(".picked").forEach((each) => each.classList.remove("picked"));
}

async function send(text, prompt) {
  if (isSending) return;
  isSending = true;
  element("desk").setAttribute("aria-busy", "true");
  let answer;
  try {
    // Its prompt's id makes a move safe to send twice.
    const attempt = () => post("api/seat/commands", { text, prompt });
    answer = await (await attempt().catch(attempt)).json();
  } catch {
    answer = { error: true, lines: ["No answer came. If the log does not show your move, make it again."] };
  }
  isSending = false;
  element("desk").removeAttribute("aria-busy");
  stopAsking();
  const isInLog = !answer.error && answer.moved;
  element("reply").replaceChildren(...(isInLog ? [] : answer.lines).map((line) => make("p", line)));
  element("reply").className = answer.error && !answer.offers ? "refused" : "";
  if (answer.offers) {
    const yes = make("button", `Yes: ${answer.offers}`, { type: "button", className: "go" });
    yes.onclick = () => send(answer.offers, prompt);
    element("reply").append(row(yes, make("button", "No", { type: "button", onclick: () => element("reply").replaceChildren() })));
  }
  element("desk").scrollTop = 0;
  return !answer.error;
}

function choose(source, command) {
  const prompt = source.closest("[data-prompt]")?.dataset.prompt ?? element("controls").dataset.position;
  if (!source.dataset.preview) return send(command, prompt);
  const confirm = make("button", `Confirm: ${command}`, { type: "button", className: "go confirm" });
  confirm.onclick = () => performance.now() - changedAt > SETTLE_MS && send(command, prompt);
  changedAt = performance.now();
  ask(source.dataset.preview, [confirm], prompt);
}

const choicesFor = (kind, name) => all(`#controls .choice[data-${kind}="${CSS.escape(name)}"]`);

// Tapping a square or a card brings up what can be done with it, each with its preview.
function pick(target) {
  const kind = target.dataset.square ? "square" : "card";
  const choices = choicesFor(kind, target.dataset[kind]);
  const copies = choices.map((choice) => {
    const box = make("div", "", { className: "option" });
    const copy = choice.cloneNode(true);
    box.dataset.prompt = choice.closest("[data-prompt]").dataset.prompt;
    box.append(copy, make("span", copy.dataset.preview, { className: "soft" }));
    copy.dataset.preview = "";
    return box;
  });
  stopAsking();
  target.classList.add("picked");
  ask(target.dataset[kind], copies, element("controls").dataset.position);
}

function markWhatCanBeTapped() {
  for (const target of all("#panels [data-square], #panels [data-card]")) {
    const kind = target.dataset.square ? "square" : "card";
    const labels = choicesFor(kind, target.dataset[kind]).map((choice) => (choice.querySelector(".go") ?? choice).textContent);
    const attributes = { tabindex: 0, ...(kind === "square" && { role: "button", "aria-label": labels.join(", ") }) };
    target.classList.toggle("tappable", labels.length > 0);
    for (const [name, value] of Object.entries(attributes)) labels.length ? target.setAttribute(name, value) : target.removeAttribute(name);
  }
}

function report() {
  const prompts = all("#controls [data-prompt]").map((prompt) => prompt.dataset.prompt);
  post("seat/presence", { prompts, in_view: !document.hidden && !server.isCutOff }).catch(() => {});
}

function update(html) {
  const hadFocus = element("desk").contains(document.activeElement) || Boolean(document.activeElement.closest(".tappable"));
  const page = parsed(html);
  if (element("opening")) element("table").replaceChildren();
  const changed = show(page, element("table"));
  const isMyTurn = all("#controls [data-prompt]").length > 0;
  const title = element("heading").dataset.title;
  element("desk").hidden = !element("controls").dataset.position;
  element("desk").classList.toggle("finished", !element("controls").dataset.playing);
  document.title = `${isMyTurn ? "● Your turn · " : ""}${title} · gm-bot`;
  if (isMyTurn && !wasMyTurn && document.hidden) notify(title);
  wasMyTurn = isMyTurn;
  markWhatCanBeTapped();
  if (!changed.includes("controls")) return;
  changedAt = performance.now();
  if (element("chosen").dataset.prompt !== element("controls").dataset.position) stopAsking();
  if (hadFocus && document.activeElement === document.body) {
    element("controls").tabIndex = -1;
    element("controls").focus({ preventScroll: true });
  }
  report();
}

function notify(title) {
  try {
    if (Notification.permission === "granted") new Notification(`Your turn in ${title}`, { tag: "turn" });
  } catch {
    // some phones allow these only to installed pages
  }
}

function onTap(event) {
  const button = event.target.closest("button");
  const target = event.target.closest(".tappable");
  if (target) return pick(target);
  if (button?.dataset.step) {
    const input = button.parentNode.querySelector("input");
    button.dataset.step > 0 ? input.stepUp() : input.stepDown();
  } else if (button?.dataset.command && !(event.detail > 1 && performance.now() - changedAt < SETTLE_MS)) {
    choose(button, button.dataset.command);
  }
}

async function onSubmit(event) {
  const form = event.target;
  event.preventDefault();
  if (form.id === "typed") {
    if (await send(form.elements.text.value, element("controls").dataset.position)) form.reset();
    return;
  }
  const values = [...form.querySelectorAll("input, select")].map((field) => field.value);
  choose(form, form.dataset.pattern.replace(/\{\}/g, () => values.shift()));
}

// A guest's link is swapped for a token that only this browser knows. It is kept first, in case the reply is lost.
async function claim() {
  const secret = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  const key = `claim ${token.slice(0, -16)}`;
  const own = stored(key) ?? stored(key, `${token.split("x")[0]}x${secret.join("")}`);
  const response = await post("seat/claim", { token: own });
  if (response.status === 401 || (await response.json()).claimed) {
    token = own;
    history.replaceState(null, "", `#${own}`);
  }
}

async function refused(response) {
  const { error } = await response.json();
  element("table").replaceChildren(make("h1", "No seat here"), make("p", error, { className: "panel" }));
  element("desk").hidden = true;
  document.title = "No seat here · gm-bot";
  clearInterval(reporting);
  notice("");
}

const reporting = setInterval(report, REPORT_MS);
document.addEventListener("click", onTap);
document.addEventListener("submit", onSubmit);
document.addEventListener("visibilitychange", report);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") stopAsking();
  if (event.target.matches(".tappable") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    pick(event.target);
  }
});
addEventListener("hashchange", () => location.reload());
element("more").onclick = () => {
  element("more-tools").hidden = !element("more-tools").hidden;
  element("more").setAttribute("aria-expanded", !element("more-tools").hidden);
  element("more-tools").scrollIntoView({ block: "nearest" });
};
element("notify").hidden = window.Notification?.permission !== "default";
element("notify").onclick = () => Notification.requestPermission().then(() => (element("notify").hidden = true));

for (let isClaimed = false; !isClaimed; ) {
  isClaimed = await claim().then(() => true, () => new Promise((resolve) => setTimeout(resolve, 3000, false)));
  if (!isClaimed) notice("No connection to the bot. Trying again…");
}
follow("seat/events", { headers: { Authorization: `Bearer ${token}` }, onEvent: (html, isOver) => isOver || update(html), onRefused: refused });
