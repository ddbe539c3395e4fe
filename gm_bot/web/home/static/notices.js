// Turns Web Push on and off for this browser.
import { tell } from "./answers.js";
import { byId, call } from "./calls.js";

const INSTALL_FIRST = "On an iPhone or iPad, first tap Share and then Add to Home Screen, and open this page from there.";
const isPossible = "serviceWorker" in navigator && "PushManager" in window;
const worker = navigator.serviceWorker?.register("worker.js").then(() => navigator.serviceWorker.ready).catch(() => null);
const key = call("home/push").then((reply) => reply.key);
const bytesOf = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
const current = async () => (await worker)?.pushManager?.getSubscription();
let isChecked = false;

async function subscribe() {
  const [applicationServerKey, old] = [bytesOf(await key), await current()];
  if (old && `${new Uint8Array(old.options.applicationServerKey)}` !== `${applicationServerKey}`) await old.unsubscribe();
  const subscription = await (await worker).pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  return call("home/push", subscription.toJSON());
}

async function turnOn() {
  try {
    // Safari asks only directly after a tap, so this comes before anything is awaited.
    const reply = (await Notification.requestPermission()) === "granted" ? await subscribe() : {};
    if (reply.error) tell([reply.error]);
  } catch {
    tell(["This browser could not reach its push service. A private window has none."]);
  }
  showNotices();
}

async function turnOff() {
  const reply = await call("home/push", {});
  if (reply.error) tell([reply.error]);
  else await (await current())?.unsubscribe();
}

async function obstacle() {
  if (!(await key)) return "This bot sends no notices to browsers.";
  if (!isSecureContext) return "Notices need these pages to be on HTTPS, which whoever runs the bot can set up.";
  if (navigator.standalone === false && !isPossible) return INSTALL_FIRST;
  if (!isPossible) return "This browser cannot take notices.";
  if (Notification.permission === "denied") return "Notices are blocked for this site. Allow them in your browser's settings.";
}

export async function showNotices() {
  const cause = await obstacle();
  const isOn = Boolean(byId("notices").dataset.pushes);
  const state = isOn ? "This device is told" : "This device can be told";
  byId("push-state").textContent = cause ?? `${state} when a game needs you, even with this page closed.`;
  Object.assign(byId("push"), {
    hidden: Boolean(cause),
    className: isOn ? "" : "main",
    textContent: isOn ? "Turn notices off" : "Turn notices on",
    onclick: isOn ? turnOff : turnOn,
  });
  if (!isOn && !isChecked && [undefined, INSTALL_FIRST].includes(cause)) byId("starting").before(byId("notices"));
  // A browser may have replaced its subscription, or a restored bot its key.
  if (isOn && !cause && !isChecked && Notification.permission === "granted") subscribe().catch(() => {});
  isChecked = true;
}
