// Tells a player that it has become their turn: in the title, and if they have asked, by a sound or a notification.
import { all } from "./dom.js";
import { stored } from "./stream.js";

let audio = null;
let wasAwaited = null;

// A browser lets a page make sounds only once it has been tapped.
export function wakeSound() {
  if (stored("sound")) (audio ??= new AudioContext()).resume();
}

function chime() {
  for (const [delay, pitch] of audio && stored("sound") ? [[0, 660], [0.14, 880]] : []) {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}

export function tellOfTurn(title, isAwaited) {
  document.title = `${isAwaited ? "● Your turn · " : ""}${title} · gm-bot`;
  if (isAwaited && wasAwaited === false) {
    chime();
    try {
      if (document.hidden && Notification.permission === "granted") new Notification(`Your turn in ${title}`, { tag: "turn" });
    } catch {
      // some phones allow these only to installed pages
    }
  }
  wasAwaited = isAwaited;
}

export function showSettings() {
  for (const button of all("[data-do=sound]")) {
    button.setAttribute("aria-pressed", Boolean(stored("sound")));
    button.lastChild.textContent = stored("sound") ? "It is on. This turns it off." : "It is off. This turns it on.";
  }
  all("[data-do=notify]").forEach((button) => (button.hidden = window.Notification?.permission !== "default"));
}

export function switchSound() {
  stored("sound", !stored("sound"));
  wakeSound();
  chime();
  showSettings();
}

export const askToNotify = () => Notification.requestPermission().then(showSettings);
