// The table's talk. Its panel has one size, and word of a new line floats over the page, so nothing moves when one comes.
import { all, element, make } from "./dom.js";
import { command } from "./requests.js";
import { stored } from "./stream.js";

const NEWS_MS = 6000;
const MOST_TABLES = 20;
let facts = null;
let isInSight = false;
let latest = null; // when the last line from someone else was said
let readUntil = 0;
let fading;

const heard = () => all("#talk-lines [data-at]");

function countUnread() {
  if (isInSight && !document.hidden && latest > readUntil) {
    readUntil = latest;
    const others = (stored("talk") ?? []).filter(([table]) => table !== facts.table);
    stored("talk", [...others, [facts.table, readUntil]].slice(-MOST_TABLES));
    element("talk-news").classList.add("unseen");
  }
  const count = heard().filter((line) => Number(line.dataset.at) > readUntil).length;
  element("talk-unread").textContent = count > 9 ? "9+" : count || "";
}

// What is chosen stays, even if that player has gone, so that a whisper never turns into talk for all.
function offer(select, options) {
  if (select.dataset.offered === JSON.stringify(options)) return;
  select.dataset.offered = JSON.stringify(options);
  const [chosen] = select.selectedOptions;
  const kept = chosen && !options.some(([value]) => value === chosen.value) ? [chosen] : [];
  select.replaceChildren(...options.map(([value, label]) => make("option", { value }, label)), ...kept);
  if (chosen) select.value = chosen.value;
}

export function showTalk() {
  facts = JSON.parse(element("talk-lines").dataset.facts ?? "null");
  element("talk").hidden = element("talk-toggle").hidden = !facts;
  if (!facts) return;
  offer(element("talk-to"), [["say", `To the table and ${facts.channel}`], ...facts.others.map((name) => [`tell ${name}`, `Whisper to ${name}`])]);
  offer(element("talk-ignore"), [
    ["", "Ignore…"],
    ...facts.heard.map((name) => [`ignore ${name}`, `Ignore ${name}`]),
    ...facts.ignored.map((name) => [`unignore ${name}`, `Hear ${name} again`]),
  ]);
  element("talk-text").maxLength = facts.longest;
  const last = heard().at(-1);
  const at = Number(last?.dataset.at ?? 0);
  if (latest === null) readUntil = new Map(stored("talk") ?? []).get(facts.table) ?? 0;
  else if (at > latest) {
    element("talk-news").replaceChildren(last.querySelector(".words").cloneNode(true));
    element("talk-news").classList.toggle("unseen", isInSight); // a screen reader still says it
    clearTimeout(fading);
    fading = setTimeout(() => element("talk-news").replaceChildren(), NEWS_MS);
  }
  latest = Math.max(at, latest);
  countUnread();
}

function pin(isPinned) {
  element("talk").classList.toggle("pinned", isPinned);
  element("talk-toggle").setAttribute("aria-expanded", isPinned);
}

// Returns whether it was carried out.
async function send(text) {
  const note = element("talk-note");
  note.textContent = "";
  const answer = await command(text, undefined, () => (note.textContent = "No answer yet. Still trying…"));
  note.textContent = answer ? (answer.page?.lines ?? [answer.error]).join(" ") : "The bot has not answered, so that may not have been passed on.";
  return answer?.status === 200;
}

async function onSubmit(event) {
  event.preventDefault();
  const field = element("talk-text");
  if (field.readOnly || !field.value.trim()) return;
  field.readOnly = true;
  if (await send(`${element("talk-to").value} ${field.value}`)) field.value = "";
  field.readOnly = false;
  element("talk-scroll").scrollTop = 0;
}

export function startTalk() {
  element("talk-form").addEventListener("submit", onSubmit);
  element("talk-toggle").addEventListener("click", () => pin(!element("talk").matches(".pinned")));
  element("talk-close").addEventListener("click", () => pin(false));
  element("talk").addEventListener("keydown", ({ key }) => key === "Escape" && pin(false));
  element("talk-text").addEventListener("input", () => (element("talk-note").textContent = ""));
  element("talk-ignore").addEventListener("change", ({ target }) => {
    if (target.value) send(target.value);
    target.value = "";
  });
  document.addEventListener("visibilitychange", () => facts && countUnread());
  // The foot of a phone's screen is behind the player's choices.
  const watch = ([{ isIntersecting }]) => {
    isInSight = isIntersecting;
    if (facts) countUnread();
  };
  new IntersectionObserver(watch, { rootMargin: "0px 0px -35% 0px", threshold: 0.5 }).observe(element("talk-scroll"));
}
