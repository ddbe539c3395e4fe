// A player's page. The token stays in the address's fragment, and reaches the server only in a header.
import { all, ask, commandOf, element, keepInStep, make, markWhatCanBeTapped, open, pick, promptOf, reveal, row, step, stopAsking } from "./choosing.js";
import { parsed, show } from "./parts.js";
import { follow, notice, server, stored } from "./stream.js";

const REPORT_MS = 10000;
const DOUBLE_TAP_MS = 350; // a second tap this soon was meant for what was there before
const REPLY_MS = 1500; // a reply older than this is about an earlier position
let token = location.hash.slice(1).replace(/[^0-9a-z]+$/, "");
let isSending = false;
let tappedAt = -Infinity;
let repliedAt = 0;
let wasMyTurn = false;

function post(path, body, bearer = token) {
  const headers = { Authorization: `Bearer ${bearer}`, "Content-Type": "application/json" };
  return fetch(path, { method: "POST", headers, body: JSON.stringify(body), keepalive: true, signal: AbortSignal.timeout(10000) });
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
  repliedAt = performance.now();
  const isInLog = !answer.error && answer.moved;
  element("reply").replaceChildren(...(isInLog ? [] : answer.lines).map((line) => make("p", line)));
  element("reply").className = answer.error && !answer.offers ? "refused" : "";
  if (answer.offers) {
    const yes = make("button", `Yes: ${answer.offers}`, { type: "button", className: "go" });
    Object.assign(yes.dataset, { command: answer.offers, prompt });
    element("reply").append(row(yes, make("button", "No", { type: "button", onclick: () => element("reply").replaceChildren() })));
  }
  element("tray").scrollTop = 0;
  keepFocusOnDesk();
  return !answer.error;
}

function choose(source, command) {
  if (!source.dataset.preview) return send(command, promptOf(source));
  const label = source.dataset.pattern ? command : source.textContent;
  const confirm = make("button", `Confirm: ${label}`, { type: "button", className: "go confirm" });
  confirm.dataset.command = command;
  ask(source.dataset.preview, [confirm], promptOf(source));
}

// When the button that had the focus has gone, Tab goes on from the new choices.
function keepFocusOnDesk() {
  if (document.activeElement !== document.body) return;
  element("controls").tabIndex = -1;
  element("controls").focus({ preventScroll: true });
}

function report() {
  const prompts = all("#controls [data-prompt]").map((prompt) => prompt.dataset.prompt);
  post("seat/presence", { prompts, in_view: !document.hidden && !server.isCutOff }).catch(() => {});
}

// While a player is choosing, news or a clock that appears above the board must not move the squares.
function keepingTheBoardStill(change) {
  const top = () => element("panels")?.getBoundingClientRect().top;
  const before = top();
  const result = change();
  if (!element("chosen").hidden) scrollBy(0, top() - before);
  return result;
}

function update(html) {
  const before = element("controls").dataset.position;
  const changed = keepingTheBoardStill(() => show(parsed(html), element("table")));
  const isMyTurn = all("#controls [data-prompt]").length > 0;
  const title = element("heading").dataset.title;
  element("desk").hidden = !element("controls").dataset.position;
  element("desk").classList.toggle("finished", !element("controls").dataset.playing);
  document.title = `${isMyTurn ? "● Your turn · " : ""}${title} · gm-bot`;
  if (isMyTurn && !wasMyTurn && document.hidden) notify(title);
  wasMyTurn = isMyTurn;
  if (!all("#controls [data-prompt]").some((each) => each.dataset.prompt === element("chosen").dataset.prompt)) stopAsking();
  markWhatCanBeTapped();
  if (!changed.includes("controls")) return;
  if (element("controls").dataset.position !== before) {
    if (performance.now() - repliedAt > REPLY_MS) element("reply").replaceChildren();
    if (!all("#controls .choices > .go").length) reveal(all("svg .marked"), false);
  }
  if (isMyTurn && !all("#controls .choice").length) showMore(true); // a game need not list its moves
  keepFocusOnDesk();
  report();
}

function showMore(isShown) {
  element("more-tools").hidden = !isShown;
  element("more").setAttribute("aria-expanded", isShown);
}

function notify(title) {
  try {
    if (Notification.permission === "granted") new Notification(`Your turn in ${title}`, { tag: "turn" });
  } catch {
    // some phones allow these only to installed pages
  }
}

function isSecondTap(event) {
  const before = tappedAt;
  tappedAt = performance.now();
  return event.detail > 0 && tappedAt - before < DOUBLE_TAP_MS; // a key's click has no detail
}

function onTap(event) {
  const button = event.target.closest("button");
  const target = event.target.closest(".tappable");
  if (button?.dataset.step) return step(button);
  if (!(button || target)) return;
  if (isSecondTap(event)) return event.preventDefault();
  if (target) pick(target);
  else if (button.id === "back") stopAsking();
  else if (button.matches(".opens")) open(button.parentNode);
  else if (button.dataset.command) choose(button, button.dataset.command);
}

async function onSubmit(event) {
  const form = event.target;
  event.preventDefault();
  if (form.id === "typed") {
    if (await send(form.elements.text.value, element("controls").dataset.position)) form.reset();
    return;
  }
  choose(form, commandOf(form));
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
  element("heading").replaceChildren(make("h1", "No seat here"), make("p", error, { className: "panel" }));
  for (const id of ["table", "log-panel"]) element(id).replaceChildren();
  element("desk").hidden = element("log-panel").hidden = true;
  document.title = "No seat here · gm-bot";
  clearInterval(reporting);
  notice("");
}

const reporting = setInterval(report, REPORT_MS);
document.addEventListener("click", onTap);
document.addEventListener("submit", onSubmit);
document.addEventListener("input", (event) => keepInStep(event.target));
document.addEventListener("focusin", ({ target }) => target.matches("#table :focus-visible, #log:focus-visible") && reveal([target]));
document.addEventListener("visibilitychange", report);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) return event.preventDefault(); // a held key must not confirm as well
  if (event.key === "Escape") stopAsking();
  if (event.target.matches(".tappable") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    pick(event.target);
  }
});
addEventListener("hashchange", () => location.reload());
element("more").onclick = () => showMore(element("more-tools").hidden);
element("notify").hidden = window.Notification?.permission !== "default";
element("notify").onclick = () => Notification.requestPermission().then(() => (element("notify").hidden = true));

for (let isClaimed = false; !isClaimed; ) {
  isClaimed = await claim().then(() => true, () => new Promise((resolve) => setTimeout(resolve, 3000, false)));
  if (!isClaimed) notice("No connection to the bot. Trying again…");
}
follow("seat/events", { headers: { Authorization: `Bearer ${token}` }, onEvent: (html, isOver) => isOver || update(html), onRefused: refused });
