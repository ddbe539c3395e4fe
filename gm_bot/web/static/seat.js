// A player's page: it shows what the server draws, and sends what is tapped.
import { askToNotify, switchSound, tellOfTurn, wakeSound } from "./alerts.js";
import { reveal } from "./board.js";
import { markChanges } from "./changes.js";
import { askedAt, back, catchUp, chosen, close, holdOff, isChoosing, labelOf, lastStep, markTheBoard, open, openAlone, original, pick } from "./choosing.js";
import { all, element, make } from "./dom.js";
import { commandOf, keepInStep, step } from "./forms.js";
import { parsed, show } from "./parts.js";
import { address, claim, command, hasLink, headers, post } from "./requests.js";
import { follow, notice, server } from "./stream.js";
import { showTalk, startTalk } from "./talk.js";

const REPORT_MS = 10000;
const ARRIVAL_MS = 700; // a tap that was on its way as the page changed was not meant for what is there now
const REPLY_MS = 1500; // a reply older than this is about an earlier position
const places = new Map(); // the column of each kind of move that needs no prompt
let repliedAt = 0;
let reporting;

const isBusy = () => element("desk").hasAttribute("aria-busy");
const promptOf = (button) => button?.dataset.prompt ?? element("controls").dataset.position;

function say(lines, isRefusal = false) {
  repliedAt = performance.now();
  element("reply").replaceChildren(...lines.map((line) => make("p", {}, line)));
  element("reply").className = isRefusal ? "refused" : "";
}

async function busy(work) {
  element("desk").setAttribute("aria-busy", "true");
  try {
    return await work;
  } finally {
    element("desk").removeAttribute("aria-busy");
  }
}

// A refusal leaves the open step, and all that was entered, as it is.
async function send(text, prompt, isTyped = false) {
  const answer = await busy(command(text, prompt, () => say(["No answer yet. Still trying; your move cannot count twice."])));
  if (!answer) return say(["The bot has not answered. Once it is back, the log will show whether your move stood."], true);
  const lines = answer.page?.lines ?? [answer.error];
  if (answer.offers && (isTyped || answer.asks !== "suggestion")) {
    const { label, preview } = answer.page;
    const isGrave = answer.asks === "confirmation";
    const words = [...lines, ...(preview && !lines.join().includes(preview) ? [preview] : [])];
    return openAlone({ content: lastStep(words, `${isGrave ? "Confirm: " : ""}${label}`, answer.offers, isGrave), prompt });
  }
  if (answer.error) return say(lines.length ? lines : ["That cannot be done as it stands."], true);
  if (text === "rematch") return location.assign(answer.game && `?game=${answer.game}` !== location.search ? `seat?game=${answer.game}` : "home");
  close();
  holdOff(all("#controls .item"));
  say(lines);
  keepFocusOnDesk();
}

async function review(form, button) {
  const text = commandOf(form);
  const answer = await busy(post("seat/preview", { text }).catch(() => ({ error: "No connection to the bot. Nothing was done." })));
  if (answer.error) return say([answer.error], true);
  if (!form.isConnected) return;
  const words = [answer.preview, [...button.lastChild.cloneNode(true).childNodes]].filter(Boolean);
  const label = `Confirm: ${labelOf(button)}${form.querySelector(".value").textContent}`;
  open({ content: lastStep(words, label, text, button.matches(".grave")), parent: button.dataset.key });
}

// When the button that had the focus has gone, Tab goes on from the new choices.
function keepFocusOnDesk() {
  if (document.activeElement !== document.body) return;
  element("controls").tabIndex = -1;
  element("controls").focus({ preventScroll: true });
}

function report() {
  const prompts = element("controls").dataset.prompts?.split(" ") ?? [];
  post("seat/presence", { prompts, in_view: !document.hidden && !server.isCutOff }).catch(() => {});
}

// A kind of move keeps its column until the player's own next move, whatever comes or goes beside it.
function keepColumns(hasMoved) {
  const buttons = all("#standing > .item");
  const kinds = buttons.map((button) => button.dataset.kind);
  for (const kind of places.keys()) if (hasMoved || !kinds.includes(kind)) places.delete(kind);
  for (const button of buttons) {
    const free = buttons.map((_, at) => at + 1).find((column) => ![...places.values()].includes(column));
    places.set(button.dataset.kind, places.get(button.dataset.kind) ?? free);
    button.style.gridColumn = places.get(button.dataset.kind);
  }
  if (buttons.length) element("desk").classList.add("has-standing");
  else if (hasMoved) element("desk").classList.remove("has-standing");
}

// Each button in sight, by where it is and what it would do.
function buttonsInSight() {
  return all("#desk .item, #desk .go").filter((each) => each.offsetParent).map((each) => {
    const { x, y } = each.getBoundingClientRect();
    return [`${Math.round(x)} ${Math.round(y)} ${each.dataset.key} ${each.textContent}`, each];
  });
}

function update(html) {
  const [before, wereThere] = [{ ...element("controls").dataset }, new Map(buttonsInSight())];
  const [hadTurn, picture] = [Boolean(document.querySelector("#controls .prompt")), () => document.querySelector("#panels .picture")];
  const [top, focused] = [picture()?.getBoundingClientRect().top, document.activeElement.closest("#controls *, #arrivals *")?.dataset.key];
  const changed = show(parsed(html), element("table"));
  const now = element("controls").dataset;
  const [hasMoved, hasTurn] = [now.moves !== before.moves, Boolean(document.querySelector("#controls .prompt"))];
  element("desk").hidden = !now.position;
  element("desk").classList.toggle("finished", !now.playing);
  element("desk").classList.toggle("awaited", Boolean(now.prompts));
  element("undo").disabled = now.moves === "0";
  tellOfTurn(element("heading").dataset.title, Boolean(now.prompts));
  showTalk();
  if (!now.position) return;
  if (now.position !== before.position && performance.now() - repliedAt > REPLY_MS && !isChoosing()) say([]);
  keepColumns(hasMoved);
  // What comes above the board must not move the squares.
  if ((hadTurn || isChoosing() || scrollY) && !hasMoved) scrollBy(0, (picture()?.getBoundingClientRect().top ?? top) - top || 0);
  if (before.playing && !now.playing) scrollTo(0, 0); // to the result
  markChanges();
  hasMoved || !now.playing ? close() : catchUp();
  const needed = markTheBoard();
  if (hasTurn && !isChoosing() && (hasMoved || !hadTurn)) reveal(needed);
  for (const [place, button] of buttonsInSight()) {
    const twin = wereThere.get(place);
    if (hasMoved) holdOff([button]);
    else if (!twin || (twin !== button && twin.hasAttribute("aria-disabled"))) holdOff([button], ARRIVAL_MS);
  }
  if (!changed.includes("controls")) return;
  if (hasTurn && !isChoosing() && !document.querySelector(".prompt .choice, #standing .item")) open({ key: "more" }); // a game need not list its moves
  if (focused && !hasMoved) original(focused)?.focus({ preventScroll: true });
  keepFocusOnDesk();
  report();
}

const actions = {
  back,
  hint: () => send("hint", promptOf()),
  sound: switchSound,
  notify: askToNotify,
  "hide tip": () => element("tip").replaceChildren(),
};

function onTap(event) {
  const button = event.target.closest("button");
  const target = event.target.closest(".tappable");
  wakeSound();
  if (button?.dataset.step) return step(button);
  if (!(button || target)) return;
  if (isBusy() || (button?.hasAttribute("aria-disabled") && event.detail > 0)) return event.preventDefault(); // a key's click has no detail
  if (target) pick(target);
  else if (button.dataset.do) actions[button.dataset.do]();
  else if (button.dataset.opens) openAlone({ key: button.dataset.opens });
  else if (button.matches(".sends")) send(button.dataset.command, askedAt() ?? promptOf(chosen()));
  else if ("acts" in button.dataset) send(button.dataset.command, promptOf(original(button.dataset.key)));
  else if (button.dataset.key) (button.matches(".arrival") ? openAlone : open)({ key: button.dataset.key });
}

function onSubmit(event) {
  const form = event.target;
  if (!form.closest("#chosen")) return;
  event.preventDefault();
  if (isBusy()) return;
  "reviewed" in form.dataset ? review(form, chosen()) : send(commandOf(form), promptOf(chosen()), form.matches(".typed"));
}

function showAlone(title, ...rest) {
  element("heading").replaceChildren(make("h1", {}, title), ...rest);
  document.title = `${title} · gm-bot`;
}

async function refused(response) {
  const { error } = await response.json();
  const home = hasLink ? [] : [make("p", {}, make("a", { href: "home", className: "button" }, "Home"))];
  showAlone("No seat here", make("p", { className: "panel" }, response.status === 404 ? "You have no seat in that game." : error), ...home);
  for (const id of ["table", "log-panel"]) element(id).replaceChildren();
  element("desk").hidden = element("talk").hidden = element("log-panel").hidden = true;
  clearInterval(reporting);
  notice("");
}

function offerTheSeat() {
  return new Promise((onclick) => {
    const words = "Taking it ties the seat to this browser, and the link then works nowhere else.";
    showAlone("A seat waits for you", make("p", {}, words), make("p", {}, make("button", { className: "go", onclick }, "Take this seat")));
  });
}

async function start() {
  document.body.classList.add("seated");
  document.addEventListener("click", onTap);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", ({ target }) => target.closest("#chosen") && (keepInStep(target.form, target), markTheBoard()));
  document.addEventListener("keyup", ({ key, target }) => key === "Tab" && target.closest("#table") && reveal([target]));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat) return event.preventDefault(); // a held key must not confirm as well
    if (event.key === "Escape") back();
    if (event.target.matches(".tappable") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      pick(event.target);
    }
  });
  addEventListener("hashchange", () => location.reload());
  startTalk();
  await claim(offerTheSeat);
  reporting = setInterval(report, REPORT_MS);
  document.addEventListener("visibilitychange", report);
  follow(address("seat/events"), { headers: headers(), onEvent: (html, isOver) => isOver || update(html), onRefused: refused });
}

if (!window.isTooOld) start();
