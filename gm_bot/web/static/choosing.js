// Narrows the server's choices down to one command, by way of menus, squares, cards and forms.
// The server's buttons stay in #controls and #arrivals. #chosen shows a copy of the step that is open.
import { showSettings } from "./alerts.js";
import { draw, reveal, squareNamed } from "./board.js";
import { all, element, make } from "./dom.js";
import { keepInStep, listsOfSquares, restore, valuesIn } from "./forms.js";

const DOUBLE_TAP_MS = 350;
const MOST_LISTED = 4; // with more squares than this, the board is the way to choose
// Each open step has the `key` of its button, or the `keys` of a square's, or else `content` of its own.
let steps = [];
let filled = 0; // how many squares have been tapped into the open form

export const original = (key) => document.querySelector(`:is(#controls, #arrivals) [data-key="${CSS.escape(key)}"]`);
const inside = (button) => (button?.nextElementSibling?.matches(".step") ? button.nextElementSibling : null);
const copies = (nodes) => [...nodes].map((node) => node.cloneNode(true));
const squaresOf = (button) => (button.dataset.piece ?? button.dataset.squares)?.split(" ") ?? [];
const marksOf = (button) => JSON.parse(button?.dataset.marks ?? "{}");
export const labelOf = (button) => button.dataset.label ?? button.firstChild.textContent.replace(/…$/, "");
export const askedAt = () => steps[steps.length - 1]?.prompt; // of a step that the bot has put
export const isChoosing = () => steps.length > 0;

// The choice that the open step is about.
export function chosen() {
  const button = original(steps.filter((step) => step.key).pop()?.key ?? "");
  return button?.matches(".choice") ? button : null;
}

// A tap this soon after a button has come was meant for what was there before.
export function holdOff(buttons, ms = DOUBLE_TAP_MS) {
  for (const button of buttons) {
    button.setAttribute("aria-disabled", "true");
    clearTimeout(button.held);
    button.held = setTimeout(() => button.removeAttribute("aria-disabled"), ms);
  }
}

// The last step before a command is sent.
export function lastStep(words, label, command, isGrave) {
  const button = make("button", { type: "button", className: `go sends${isGrave ? " grave" : ""}` }, label);
  button.dataset.command = command;
  return [...words.map((each) => make("p", { className: "asked" }, ...[each].flat())), make("div", { className: "choices" }, button)];
}

function contentOf(step) {
  if (step.content) return step.parent && !original(step.parent) ? null : copies(step.content);
  if (step.keys) {
    const buttons = copies(step.keys.map(original).filter(Boolean));
    for (const button of buttons) {
      button.classList.remove("short", "main", "go");
      if (button.dataset.label) button.firstChild.textContent = `${button.dataset.label}…`;
    }
    return buttons.length ? [make("div", { className: "choices" }, ...buttons)] : null;
  }
  const button = original(step.key);
  if (!button || inside(button)) return button && copies(inside(button).children);
  const label = `${"confirms" in button.dataset ? "Confirm: " : ""}${labelOf(button)}`;
  return lastStep([copies(button.lastChild.childNodes)], label, button.dataset.command, button.matches(".grave"));
}

function show(content) {
  const [step, box] = [steps[steps.length - 1], element("chosen")];
  step.source = sourceOf(content);
  const squares = new Set(content.flatMap((each) => all(":scope > [data-squares]", each)).map((each) => each.dataset.squares));
  const isOnBoard = squares.size > MOST_LISTED;
  box.replaceChildren(...(isOnBoard ? [make("p", { className: "asked" }, "Tap a square on the board, or choose here.")] : []), ...content);
  restore(box, step.values ?? []);
  if (lists().length) box.querySelector(".asked").append(" You can tap the squares on the board.");
  element("desk").classList.toggle("needs-board", isOnBoard);
  showSettings();
  holdOff(all("button:not([data-step])", box));
}

// A prompt's id changes with the player's other moves, which leaves a step as it was.
const sourceOf = (content) => content.map((each) => each.outerHTML.replace(/ (data-prompt|aria-disabled)="[^"]*"/g, "")).join("");

function moveOn(change) {
  const opener = steps[0]?.opener;
  if (steps.length) steps[steps.length - 1].values = valuesIn(element("chosen"));
  change();
  while (steps.length && !contentOf(steps[steps.length - 1])) steps.pop();
  filled = 0;
  element("reply").replaceChildren();
  element("chosen").hidden = element("back").hidden = !steps.length;
  element("desk").classList.toggle("choosing", isChoosing());
  element("desk").classList.toggle("answering", Boolean(original(steps[0]?.key ?? "")?.matches(".arrival")));
  element("desk").classList.remove("needs-board", "gone");
  if (steps.length) show(contentOf(steps[steps.length - 1]));
  else element("chosen").replaceChildren();
  holdOff(all("#controls .item, #arrivals .item").filter((each) => each.offsetParent));
  element("tray").scrollTop = 0;
  const focused = steps.length ? element("chosen").querySelector(".go, .item") : opener?.isConnected ? opener : original(opener?.dataset.key ?? "");
  focused?.focus({ preventScroll: true });
  const needed = markTheBoard();
  if (element("desk").matches(".needs-board")) reveal([needed[0]?.ownerSVGElement]);
  reveal(needed);
}

export const open = (step) => moveOn(() => steps.push({ ...step, opener: document.activeElement }));
export const openAlone = (step) => moveOn(() => (steps = [{ ...step, opener: document.activeElement }]));
export const back = () => steps.length && moveOn(() => steps.pop());
export const close = () => steps.length && moveOn(() => (steps = []));

// After news from the server. An open step is left alone unless it has changed, and stays in place even if it has gone.
export function catchUp() {
  const step = steps[steps.length - 1];
  const content = step && contentOf(step);
  const [isGone, wasGone] = [Boolean(step && !content), element("desk").matches(".gone")];
  element("desk").classList.toggle("gone", isGone);
  if (content && (wasGone || sourceOf(content) !== step.source)) {
    step.values = valuesIn(element("chosen"));
    show(content);
  }
  if (isGone) all("button, input, select", element("chosen")).forEach((each) => (each.disabled = true));
  if (isGone !== wasGone) element("reply").replaceChildren(...(isGone ? [make("p", {}, "That is no longer open. Back shows what is.")] : []));
}

const lists = () => listsOfSquares(element("chosen"), squareNamed);
const isMenu = (step) => step.key && !original(step.key)?.matches(".choice");
const openMenu = () => original(steps.filter(isMenu).pop()?.key ?? "");

// What a square or a card can stand for. On a board with pieces, the piece and the order come before the square.
function candidates() {
  const menu = openMenu();
  const hasOrder = menu && !menu.dataset.piece;
  const found = menu ? all(".item", inside(menu)) : all("#controls .item, #arrivals .item");
  const isTwin = (each) => each.matches(".main") && found.some((other) => other !== each && other.dataset.command === each.dataset.command && other.firstChild.textContent.startsWith(labelOf(each)));
  return found.filter((each) => (hasOrder || !each.dataset.actor) && !isTwin(each));
}

const standsFor = (target) => (button) => (target.dataset.square ? squaresOf(button).includes(target.dataset.square) : button.dataset.forCard === target.dataset.card);

export function pick(target) {
  const list = lists()[filled % (lists().length || 1)];
  if (list) {
    list.value = target.dataset.square;
    filled++;
    keepInStep(list.form);
    return markTheBoard();
  }
  const keys = candidates().filter(standsFor(target)).map((each) => each.dataset.key);
  moveOn(() => {
    steps = steps.slice(0, steps.map(isMenu).lastIndexOf(true) + 1);
    steps.push({ ...(keys.length > 1 ? { keys } : { key: keys[0] }), opener: target, target: target.dataset.square });
  });
}

// Returns what should be in view, the most needed first.
export function markTheBoard() {
  const [buttons, squareLists, step] = [candidates(), lists(), steps[steps.length - 1]];
  const offered = [...(squareLists[filled % (squareLists.length || 1)]?.options ?? [])].map((option) => option.value);
  const choice = step ? chosen() : document.querySelector("#controls .main");
  const badges = {};
  for (const target of all("#panels [data-square], #panels [data-card]")) {
    const { square } = target.dataset;
    const found = squareLists.length ? [] : buttons.filter(standsFor(target));
    const [best] = found.filter((each) => !each.matches(".idle"));
    const isTappable = found.length > 0 || offered.includes(square);
    if (square && best && (step ? !choice : best.parentNode.matches(".prompt > *"))) badges[square] = marksOf(best)[square];
    target.classList.toggle("tappable", isTappable);
    target.classList.toggle("marked", Boolean(best));
    const attributes = { tabindex: 0, ...(square && { role: "button", "aria-label": found.map(labelOf).join(", ") || square }) };
    for (const [name, value] of Object.entries(attributes)) isTappable ? target.setAttribute(name, value) : target.removeAttribute(name);
  }
  const aims = squareLists.length ? squareLists.map((list) => list.value) : choice ? squaresOf(choice) : [step?.target].filter(Boolean);
  const outcome = { ...Object.fromEntries(aims.map((square) => [square, ""])), ...marksOf(choice) };
  const within = step ? inside(openMenu()) : element("controls");
  const actor = choice?.dataset.actor ?? within?.querySelector("[data-actor]")?.dataset.actor;
  draw({ badges, outcome, actor, aims });
  const [concerned, pieces] = [Object.keys(outcome).map(squareNamed), actor ? [squareNamed(actor)] : []];
  const marked = choice && step ? offered.map(squareNamed) : all("svg .marked");
  const cards = all("#panels [data-card]").filter((card) => choice && standsFor(card)(choice));
  return step ? [...concerned, ...marked, ...pieces] : [...pieces, ...concerned, ...cards.filter((card) => card.getBoundingClientRect().top < innerHeight), ...(actor || concerned.length ? marked : [])];
}
