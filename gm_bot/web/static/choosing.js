// Narrows the server's choices down to one command, by way of menus, squares, cards and amounts.
const MOST_MARKED = 40; // a menu that would mark more of the board than this does so only while it is open
const MOST_EXPLAINED = 8;
export const element = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let openMenu = null;
let opener = null;

export function make(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

export function row(...buttons) {
  const box = make("div", "", { className: "choices" });
  box.append(...buttons);
  return box;
}

export const promptOf = (source) => source.closest("[data-prompt]")?.dataset.prompt ?? element("controls").dataset.position;

// Shows something in place of the usual choices until it is answered or the player goes back.
export function ask(text, buttons, prompt) {
  const chosen = element("chosen");
  opener = chosen.hidden ? document.activeElement : opener;
  chosen.replaceChildren(...(text ? [make("p", text, { className: "asked" })] : []), row(...buttons));
  chosen.dataset.prompt = prompt;
  chosen.hidden = element("back").hidden = false;
  element("reply").replaceChildren();
  element("desk").classList.remove("needs-board");
  element("tray").scrollTop = 0;
  chosen.querySelector("button").focus({ preventScroll: true });
}

export function stopAsking() {
  if (element("chosen").hidden) return;
  element("chosen").hidden = element("back").hidden = true;
  element("chosen").replaceChildren();
  element("desk").classList.remove("needs-board");
  all(".picked").forEach((each) => each.classList.remove("picked"));
  openMenu = null;
  markWhatCanBeTapped();
  opener?.focus({ preventScroll: true });
}

// A long form, among others, waits behind a button of its own.
function menuFor(form) {
  const menu = make("div", "", { className: "menu" });
  const inside = make("div", "", { hidden: true });
  inside.append(form);
  menu.append(make("button", `${form.querySelector(".go").textContent}…`, { type: "button", className: "opens" }), inside);
  return menu;
}

// A few choices show their previews beside them, and so need no confirming.
function offer(text, choices) {
  const copies = choices.map((choice) => {
    const copy = choice.cloneNode(true);
    copy.dataset.prompt = promptOf(choice);
    if (choices.length > 1 && all(".field", copy).length > 1) return menuFor(copy);
    if (choices.length > MOST_EXPLAINED || !copy.dataset.preview) return copy;
    const box = make("div", "", { className: "option" });
    box.append(copy, make("span", copy.dataset.preview, { className: "soft" }));
    copy.dataset.preview = "";
    return box;
  });
  ask(text, copies, promptOf(choices[0]));
}

export function open(menu) {
  const choices = all(".choice", menu);
  openMenu = menu;
  markWhatCanBeTapped();
  const isOnBoard = all("svg .marked").length > MOST_EXPLAINED / 2;
  offer(isOnBoard ? "Tap a marked square, or choose here." : "", choices);
  element("desk").classList.toggle("needs-board", isOnBoard);
  if (isOnBoard) reveal(all("svg .marked"));
}

function choicesFor(target) {
  const kind = target.dataset.square ? "square" : "card";
  return all(`.choice[data-${kind}="${CSS.escape(target.dataset[kind])}"]`, openMenu ?? element("controls"));
}

export function pick(target) {
  all(".picked").forEach((each) => each.classList.remove("picked"));
  target.classList.add("picked");
  offer("", choicesFor(target));
  reveal([target]);
}

export function markWhatCanBeTapped() {
  const isEverywhere = (choice) => !openMenu && choice.matches(".menu *") && choice.parentNode.childElementCount > MOST_MARKED;
  for (const target of all("#panels [data-square], #panels [data-card]")) {
    const choices = choicesFor(target);
    const isMarked = !choices.every(isEverywhere);
    const labels = choices.map((choice) => (choice.querySelector(".go") ?? choice).textContent);
    const attributes = { tabindex: 0, ...(target.dataset.square && { role: "button", "aria-label": labels.join(", ") }) };
    target.classList.toggle("tappable", choices.length > 0);
    target.classList.toggle("marked", isMarked);
    for (const [name, value] of Object.entries(attributes)) isMarked ? target.setAttribute(name, value) : target.removeAttribute(name);
  }
}

// Scrolls just far enough to bring these out from under the desk, or down from above the screen.
export function reveal(targets, mayGoUp = true) {
  const boxes = targets.map((each) => each.getBoundingClientRect());
  const desk = element("desk").getBoundingClientRect();
  const floor = desk.left > 0 ? innerHeight : Math.min(innerHeight, desk.top);
  const top = Math.min(...boxes.map((box) => box.top)) - 8;
  const covered = Math.max(...boxes.map((box) => box.bottom)) + 8 - floor;
  const distance = Math.min(top, Math.max(0, covered));
  if (boxes.length && (mayGoUp || distance > 0)) scrollBy(0, distance);
}

// A step is about a hundredth of a wide range. Amounts may be too large for a Number.
export function step(button) {
  const input = button.parentNode.querySelector("input");
  const low = BigInt(input.min);
  const high = input.max ? BigInt(input.max) : null;
  const size = 10n ** BigInt(Math.max(0, String(high === null ? 0 : high - low).length - 3));
  const wanted = BigInt(/^-?\d+$/.test(input.value) ? input.value : low) + size * BigInt(button.dataset.step);
  input.value = wanted < low ? low : high !== null && wanted > high ? high : wanted;
  keepInStep(input);
}

// A number and its slider show the same amount.
export function keepInStep(input) {
  const pair = all("[type=number], [type=range]", input.form ?? input);
  if (pair[1]?.type === "range") pair.forEach((each) => each === input || (each.value = input.value));
}

export function commandOf(form) {
  const values = all(".field :is(input, select)", form).map((field) => field.value);
  return form.dataset.pattern.replace(/\{\}/g, () => values.shift());
}
