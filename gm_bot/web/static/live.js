"use strict";

const RETRY_MS = 5000;
const table = document.getElementById("table");
const connection = document.getElementById("connection");

function spell(seconds) {
  if (seconds >= 7200) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function countDown() {
  for (const time of document.querySelectorAll("time.deadline")) {
    time.textContent = spell(Math.max(0, Math.round((Date.parse(time.dateTime) - Date.now()) / 1000)));
  }
}

// The server has escaped the HTML. Whoever is scrolling or tabbing through the page keeps their place.
function show(html) {
  const focused = table.contains(document.activeElement) ? document.activeElement.id : "";
  const scrolled = [...table.querySelectorAll("[id]")].map((part) => [part.id, part.scrollLeft, part.scrollTop]);
  table.innerHTML = html;
  for (const [id, left, top] of scrolled) document.getElementById(id)?.scrollTo(left, top);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  countDown();
}

function follow(address) {
  const events = new EventSource(address);
  events.onmessage = (event) => {
    connection.textContent = "";
    show(event.data);
  };
  events.addEventListener("over", () => location.reload());
  events.onerror = () => {
    connection.textContent = "Reconnecting…";
    events.close(); // a browser gives up after an error status, so the retry is ours
    setTimeout(follow, RETRY_MS, address);
  };
}

document.addEventListener("keydown", (event) => {
  const link = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  if (link && isPlain && !event.target.closest(".scroll")) document.getElementById(link)?.click();
});

if (table?.dataset.events) {
  follow(table.dataset.events);
  countDown();
  setInterval(countDown, 1000);
}
