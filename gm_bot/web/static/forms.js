// The blanks of a choice: amounts, lists and text.
import { all } from "./dom.js";

const fieldsOf = (within) => all(".field input, .field select", within).filter((field) => !field.closest(".step"));
const shown = (field) => field.selectedOptions?.[0]?.text ?? (/^\d+$/.test(field.value) ? BigInt(field.value).toLocaleString("en") : field.value);

// Steps land on round numbers: ones up to 100, tens up to 1,000, and so on, unless the game says. Amounts may be too large for a Number.
export function step(button) {
  const input = button.parentNode.querySelector("input");
  const low = BigInt(input.min);
  const high = input.max ? BigInt(input.max) : null;
  const isUp = button.dataset.step === "1";
  const now = BigInt([input.value, input.defaultValue].find((each) => /^-?\d+$/.test(each)));
  const from = isUp ? now : now - 1n;
  const size = input.dataset.size ? BigInt(input.dataset.size) : 10n ** BigInt(Math.max(0, String(from).length - 2));
  const wanted = (from / size + (isUp ? 1n : 0n)) * size;
  input.value = wanted < low ? low : high !== null && wanted > high ? high : wanted;
  keepInStep(input.form, input);
}

// A lone blank's value is also on its slider and on the button that sends it.
export function keepInStep(form, changed) {
  const [field, ...others] = fieldsOf(form);
  const slider = form.querySelector("[type=range]");
  if (slider && changed === slider) field.value = slider.value;
  else if (slider) slider.value = field.value;
  const value = form.querySelector(".value");
  if (value) value.textContent = others.length || !field.value ? "" : `: ${shown(field)}`;
}

export function commandOf(form) {
  const values = fieldsOf(form).map((field) => ("quoted" in field.dataset ? `"${field.value.trim()}"` : field.value));
  return (form.dataset.pattern ?? "{}").replace(/\{\}/g, () => values.shift());
}

export const valuesIn = (within) => fieldsOf(within).map((field) => field.value);

export function restore(within, values) {
  fieldsOf(within).forEach((field, at) => {
    const isOffered = !field.options || [...field.options].some((option) => option.value === values[at]);
    if (at in values && isOffered) field.value = values[at];
  });
  all(":scope > form", within).forEach((form) => keepInStep(form));
}

// The lists of a form that name squares, which a tap on the board fills in turn.
export function listsOfSquares(within, isSquare) {
  return all(":scope > form select", within).filter((list) => [...list.options].every((option) => isSquare(option.value)));
}
