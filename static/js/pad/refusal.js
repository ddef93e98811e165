// Shows a tap that the server has refused, and lets the scorer choose what becomes of it.

import { counted } from "./screen.js";

const CAN_OVERRULE = ["entry_changed", "entry_cleared", "trump_changed"];
// The dialog can open under a finger that is on its way to a key.
const GUARD_MS = 400;

const dialog = document.getElementById("refusal");
const part = (selector) => dialog.querySelector(selector);
let shown = null;

dialog.addEventListener("cancel", (event) => event.preventDefault());
dialog.addEventListener("click", (event) => {
  if (event.timeStamp - shown.at < GUARD_MS) event.preventDefault();
});

/** `onChosen` is called once the queue holds what the scorer wants sent. */
export function showRefusal(queue, trouble, state, onChosen) {
  const [tap, ...rest] = queue.taps;
  if (trouble?.kind !== "refused" || trouble.id !== tap?.command.id) return dialog.close();
  if (dialog.open && shown.id === trouble.id) return;
  shown = { id: trouble.id, at: performance.now() };

  const { round, player } = tap.command;
  const closed = player !== undefined && state.rounds.some((each) => each.number === round && each.points);
  part("#refusal-tap").textContent = tap.label;
  part("#refusal-reason").textContent = trouble.message;
  part("[value=mine]").hidden = !CAN_OVERRULE.includes(trouble.code);
  part("#refusal-round").hidden = !closed;
  part("#refusal-round").href = `${location.pathname}/rounds/${round}?player=${player}`;
  part("#refusal-rest").hidden = part("[value=drop-all]").hidden = !rest.length;
  part("#refusal-rest summary").textContent = `${counted(rest.length, "more tap")} waiting`;
  part("#refusal-rest ol").replaceChildren(...rest.map(listItem));

  part("form").onsubmit = (event) => {
    event.preventDefault();
    choose(queue, tap.command, event.submitter.value);
    dialog.close();
    onChosen();
  };
  if (!dialog.open) dialog.showModal();
}

function listItem({ label }) {
  return Object.assign(document.createElement("li"), { textContent: label });
}

function choose(queue, command, choice) {
  if (choice === "drop-all") return queue.clear();
  if (choice === "drop") return queue.remove(command.id);
  // It keeps its id, which a waiting undo may name.
  const { was, ...regardless } = command;
  queue.replace(command.id, regardless);
}
