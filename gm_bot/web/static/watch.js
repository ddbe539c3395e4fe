// A spectator's page: live while its game is on, and stepped through afterwards.
import { parsed, show } from "./parts.js";
import { follow, notice } from "./stream.js";

const table = document.getElementById("table");
const stepper = document.getElementById("stepper");

if (table?.dataset.events && !window.isTooOld) {
  follow(table.dataset.events, {
    onEvent: (html, isOver) => (isOver ? location.reload() : show(parsed(html), table)),
    onRefused: () => notice('This game\'s channel has become private. Its members can send "link" for the new address.'),
  });
}

if (stepper) {
  const last = Number(stepper.dataset.steps);
  let wanted = Number(stepper.dataset.step);
  let shown = wanted;
  let isFetching = false;

  // The list shows the round that the step is in.
  function showPlace() {
    const jump = document.getElementById("jump");
    const begun = [...(jump.options ?? [])].filter((option) => Number(option.value) <= wanted);
    jump.value = jump.options ? begun.pop().value : wanted;
  }
  showPlace();

  // Presses add up while a step is on its way, so none is dropped.
  async function goTo(step) {
    wanted = Math.max(1, Math.min(last, step));
    document.getElementById("step-count").textContent = `Step ${wanted} of ${last}`;
    showPlace();
    if (isFetching) return;
    isFetching = true;
    try {
      while (shown !== wanted) {
        const step = wanted;
        const response = await fetch(`?step=${step}`);
        if (!response.ok) throw new Error(response.statusText);
        show(parsed(await response.text()), table);
        history.replaceState(null, "", `?step=${step}`);
        shown = step;
      }
      notice("");
    } catch {
      notice("That step could not be fetched. Try again.");
    }
    isFetching = false;
  }

  const targets = { first: () => 1, previous: () => wanted - 1, next: () => wanted + 1, last: () => last };
  stepper.addEventListener("click", (event) => {
    if (!(event.target.id in targets)) return;
    event.preventDefault();
    goTo(targets[event.target.id]());
  });
  stepper.addEventListener("input", (event) => event.target.value && goTo(Number(event.target.value)));
  document.addEventListener("keydown", (event) => {
    const target = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    if (target && isPlain && !event.target.closest(".scroll, #jump")) goTo(targets[target]());
  });
}
