// Puts the server's new HTML into the page, part by part. The server has escaped it.
import { server } from "./stream.js";

const sources = new Map();

function spell(seconds) {
  if (seconds >= 7200) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function showTimes() {
  for (const time of server.isCutOff ? [] : document.querySelectorAll("time.deadline")) {
    const left = Date.parse(time.dateTime) - Date.now() - server.aheadMs;
    time.textContent = spell(Math.max(0, Math.round(left / 1000)));
  }
  for (const time of document.querySelectorAll("time.moment:not(.local)")) {
    const moment = new Date(time.dateTime);
    const day = moment.toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
    time.textContent = moment.toLocaleString([], { ...day, hour: "2-digit", minute: "2-digit" });
    time.classList.add("local");
  }
}

// Whoever has scrolled back in the log keeps the same entry under their eyes.
function keepPlaceInLog(replace) {
  const top = (entry) => entry.getBoundingClientRect().top - entry.parentNode.getBoundingClientRect().top;
  const name = (entry) => entry.querySelector("time").dateTime + entry.textContent.replace(entry.firstChild.textContent, "");
  const old = document.getElementById("log");
  const anchor = old?.scrollTop > 0 && [...old.children].find((entry) => top(entry) >= 0);
  const offset = anchor && top(anchor);
  replace();
  showTimes();
  const log = document.getElementById("log");
  if (!anchor || log === old) return;
  if (![...log.children].some((entry) => name(entry) === name(anchor))) log.append(...old.children);
  const same = [...log.children].find((entry) => name(entry) === name(anchor));
  log.scrollTop += top(same) - offset;
}

// Returns the ids of the parts that changed. A part that is not yet on the page is added to `home`.
export function show(fragment, home) {
  const changed = [];
  const focused = document.activeElement?.id;
  keepPlaceInLog(() => {
    for (const part of fragment.querySelectorAll("[data-part]")) {
      if (sources.get(part.id) === part.outerHTML) continue;
      sources.set(part.id, part.outerHTML);
      const old = document.getElementById(part.id);
      const scrolled = [...(old?.querySelectorAll(".scroll") ?? [])].map((box) => [box.id, box.scrollLeft]);
      old ? old.replaceWith(part) : home.append(part);
      for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo(left, 0);
      changed.push(part.id);
    }
  });
  if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
  return changed;
}

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

showTimes();
setInterval(showTimes, 1000);
