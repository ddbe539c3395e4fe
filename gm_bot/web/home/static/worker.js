// Shows a pushed notice, and opens its game on a tap. It keeps no pages, since a stale board would mislead.
addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { text, game } = event.data.json();
  const options = { body: text, tag: `game ${game}`, renotify: true, icon: "home/static/icon-192.png", data: { game } };
  event.waitUntil(registration.showNotification("gm-bot", options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.game));
});

// An invitation is to a game in which the member has no seat yet, and the home page has those.
async function open(game) {
  const me = await fetch("api/me", { headers: { "X-Page": "1" } }).then((response) => response.json()).catch(() => ({}));
  const isSeated = me.games?.some((each) => each.id === game && each.state !== "open");
  const url = new URL(isSeated ? `seat?game=${game}` : "home", registration.scope).href;
  const tab = (await clients.matchAll({ type: "window", includeUncontrolled: true })).find((each) => each.url === url);
  return tab ? tab.focus() : clients.openWindow(url);
}
