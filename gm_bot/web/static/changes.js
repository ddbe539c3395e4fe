// Marks what has changed since just before the player's last move. This browser remembers, so it holds over a reload.
import { all, element } from "./dom.js";
import { stored } from "./stream.js";

const MOST_GAMES = 20;
// Only hashes are stored, since cards may be secret.
const hash = (text) => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 7);

// Each thing on the table with a name that lasts, and the words that say how it stands. A square's are its tooltip.
function things() {
  const cells = all("#panels td").map((cell) => [cell, `${cell.closest("[id]").id} ${cell.parentNode.firstChild.textContent} ${cell.cellIndex}`, cell.textContent]);
  return [
    ...all("#panels [data-square]").map((square) => [square, square.dataset.square, square.querySelector("title")?.textContent ?? ""]),
    ...all("#panels [data-card]").map((card) => [card, `card ${card.dataset.card}`, card.textContent]),
    ...all("#players .score").map((score, seat) => [score, `score ${seat}`, score.textContent]),
    ...cells,
  ];
}

let known = null;

export function markChanges() {
  const [{ game }, { moves }] = [element("heading").dataset, element("controls").dataset];
  if (!game) return;
  const found = things().map(([thing, name, words]) => [thing, hash(name), hash(words)]);
  const now = Object.fromEntries(found.map(([, name, words]) => [name, words]));
  const games = stored("seen") ?? [];
  const last = known ?? games.find((each) => each.game === game) ?? { before: now, now, moves };
  known = { game, moves, now, before: last.moves === moves ? last.before : last.now };
  stored("seen", [...games.filter((each) => each.game !== game), known].slice(-MOST_GAMES));
  for (const [thing, name, words] of found) {
    thing.classList.toggle("changed", known.before[name] !== words);
    if (last.now[name] !== words) thing.classList.add("just-changed");
  }
}
