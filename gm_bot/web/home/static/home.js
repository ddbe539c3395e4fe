// The home page: follows its stream, and turns taps into commands.
import { parsed, show } from "../../static/parts.js";
import { follow } from "../../static/stream.js";
import { ask, send, tell } from "./answers.js";
import { HEADERS, button, byId, call } from "./calls.js";
import { showNotices } from "./notices.js";

const SETTLE_MS = 500; // a tap this soon after its button has moved was aimed at something else
const home = byId("home");
const movedAt = new WeakMap();
const leave = () => location.replace("login");
const topOf = (part) => part.getBoundingClientRect().top;

function update(html, isOver) {
  if (isOver) return leave();
  const tops = new Map([...home.children].map((part) => [part.id, topOf(part)]));
  const isFirst = !byId("mine");
  const changed = show(parsed(html), home);
  for (const part of isFirst ? [] : home.children) {
    if (changed.includes(part.id) || tops.get(part.id) !== topOf(part)) movedAt.set(part, performance.now());
  }
  if (changed.includes("notices")) showNotices().then(() => isFirst && movedAt.set(byId("starting"), performance.now()));
  const awaited = Number(byId("greeting").dataset.awaited);
  document.title = `${awaited ? `(${awaited}) ` : ""}My games · gm-bot`;
}

async function end(browser) {
  const reply = await call("home/sign-out", { browser });
  if (reply.error) tell([reply.error]);
  else if ((await call("api/me")).status === 401) leave();
}

async function invite(lobby, mayBeNew) {
  const { game, channel } = lobby.dataset;
  const run = (words) => (byId("inviting").close(), send(`game ${game} invite ${words}`));
  const seated = [...lobby.querySelectorAll(".who")].map((each) => each.textContent);
  const { names = [] } = await call(`home/friends?channel=${encodeURIComponent(channel)}`);
  const free = names.filter((name) => !seated.includes(name));
  byId("friends").replaceChildren(...free.map((name) => button(`Ask ${name}`, () => run(name))));
  byId("friends").hidden = !free.length;
  byId("invite-new").hidden = byId("invite-new").disabled = !mayBeNew;
  byId("invite").reset();
  byId("invite").onsubmit = (event) => {
    event.preventDefault();
    run(`${event.target.friend.value.replaceAll(";", "")} ${event.submitter.value}`);
  };
  byId("inviting").showModal();
}

const variantOf = (form) => form.querySelector("[name=variant]:checked")?.value;
const presetOf = (field) => JSON.parse(field.dataset.presets)[variantOf(field.form) ?? "standard"];

function start(form, pressed) {
  const alone = pressed?.dataset.bots;
  const words = alone ? [`bots=${alone}`, `level=${pressed.value}`, "pace=off"] : [`pace=${form.pace.value}`];
  if (variantOf(form)) words.push(`variant=${variantOf(form)}`);
  for (const field of form.querySelectorAll("[data-option]")) {
    if (field.value && field.value !== presetOf(field)) words.push(`${field.dataset.option}=${field.value}`);
  }
  send(`start ${form.dataset.starts} ${words.join(" ")}`, { channel: form.channel?.value });
}

const appliesTo = (field) => field.closest("[data-for]").dataset.for.includes(field.form.format.value);

async function organise(form) {
  const isSeason = form.format.value === "season";
  const words = [form.elements.title.value, isSeason ? form.game.value.replace(" variant=standard", "") : form.game.value, `format=${form.format.value}`];
  words.push(...[form.rounds, form.pace].filter(appliesTo).map((field) => `${field.name}=${field.value}`));
  if (form.at.value) words.push(`at=${form.at.value}`);
  if (form.weekly.checked) words.push("every=week");
  if (!(await send(`tournament new ${words.join(" ")}`, { channel: form.channel?.value }))) return;
  form.closest("details").open = false;
  byId("tournaments").scrollIntoView();
}

home.addEventListener("click", (event) => {
  const pressed = event.target.closest("button");
  if (!pressed) return;
  if (performance.now() - (movedAt.get(pressed.closest("[data-part]")) ?? -Infinity) < SETTLE_MS) return event.preventDefault();
  const { command, ends, asks, invites } = pressed.dataset;
  const act = () => (command ? send(command) : end(ends));
  if (invites !== undefined) invite(pressed.closest(".lobby"), Boolean(invites));
  else if (asks) ask(asks, pressed.textContent, act);
  else if (command) act();
});

// Enter in an option's box would press the form's first button, and so begin a game against computers.
home.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("[data-starts] input") && event.preventDefault());

home.addEventListener("change", ({ target }) => {
  for (const field of target.name === "variant" ? target.form.querySelectorAll("[data-option]") : []) field.value = presetOf(field);
  for (const field of target.name === "format" ? [target.form.rounds, target.form.pace] : []) field.closest("[data-for]").hidden = !appliesTo(field);
});

home.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.starts) start(form, event.submitter);
  else if ("organises" in form.dataset) organise(form);
  else if ("holiday" in form.dataset) send(`holiday ${form.days.value}`);
  else if (await send(form.text.value, { isTyped: true })) form.reset();
});

document.querySelector("[data-closes]").onclick = () => byId("inviting").close();
call("api/me"); // which renews the cookie
follow("home/events", { headers: HEADERS, onEvent: update, onRefused: leave });
