// Shows a tap that the server has refused, and lets the scorer choose what becomes of it.

import { newId } from "./queue.js";
import { isEntry, roundAsEntered } from "./salvage.js";
import { counted } from "./screen.js";

const CAN_OVERRULE = ["entry_changed", "entry_cleared", "trump_changed"];
// The dialog can open under a finger that is on its way to a key.
const GUARD_MS = 400;

const dialog = document.getElementById("refusal");
const part = (selector) => dialog.querySelector(selector);
let shown = null;

dialog.addEventListener("cancel", (event) => event.preventDefault());

export function showRefusal(session) {
  const { trouble } = session.sender;
  const [tap, ...rest] = session.queue.taps;
  if (trouble?.kind !== "refused" || trouble.id !== tap?.command.id) return dialog.close();
  if (dialog.open && shown === trouble.id) return;
  shown = trouble.id;
  part("fieldset").disabled = true;
  setTimeout(() => (part("fieldset").disabled = false), GUARD_MS);

  const { round, player } = tap.command;
  const overrules = CAN_OVERRULE.includes(trouble.code);
  // Any other refusal would meet the round's later taps too, so one answer settles them all.
  const inRound = ({ command }) => isEntry(command) && command.round === round;
  const affected = !overrules && inRound(tap) ? [tap, ...rest.filter(inRound)] : [tap];
  const keeps = !overrules && inRound(tap) && Boolean(correctionFor(session, affected));
  const closed = inRound(tap) && session.confirmed.rounds.some((each) => each.number === round && each.points);

  part("#refusal-tap").textContent = tap.label;
  part("#refusal-reason").textContent = trouble.message;
  part("[value=mine]").hidden = !overrules;
  part("[value=keep]").hidden = !keeps;
  part("[value=keep]").textContent = `Keep round ${round} as I entered it`;
  part("#refusal-round").hidden = keeps || !closed;
  part("#refusal-round").href = `${location.pathname}/rounds/${round}?player=${player}`;
  part("[value=drop]").textContent =
    affected.length > 1 ? `Discard my ${affected.length} taps in round ${round}` : "Discard this tap";
  part("[value=drop-all]").hidden = affected.length > rest.length;
  part("#refusal-rest").hidden = !rest.length;
  part("#refusal-rest summary").textContent = `${counted(rest.length, "more tap")} waiting`;
  part("#refusal-rest ol").replaceChildren(...rest.map(listItem));

  part("form").onsubmit = (event) => {
    event.preventDefault();
    choose(session, affected, event.submitter.value);
  };
  if (!dialog.open) dialog.showModal();
}

function listItem({ label }) {
  return Object.assign(document.createElement("li"), { textContent: label });
}

function correctionFor({ confirmed, rules }, taps) {
  return roundAsEntered(confirmed, taps, rules.names.length);
}

async function choose(session, affected, choice) {
  const { queue, sender } = session;
  if (choice === "keep" && !(await keepRound(session, affected))) return;
  // An overruling tap keeps its id, which a waiting undo may name.
  const { was, ...regardless } = affected[0].command;
  if (choice === "mine") queue.replace(regardless.id, regardless);
  else if (choice === "drop-all") queue.clear();
  else queue.remove(...affected.map(({ command }) => command.id));
  dialog.close();
  sender.trouble = null;
  sender.flush();
  session.onChange();
}

/** The taps stay in the queue until the round that replaces them is on disk. */
async function keepRound(session, taps) {
  const correction = correctionFor(session, taps);
  part("[value=keep]").hidden = !correction;
  if (!correction) return false;
  part("fieldset").disabled = true;
  const trouble = await session.sender.send({ id: newId(), ...correction });
  part("fieldset").disabled = false;
  if (trouble) part("#refusal-reason").textContent = trouble.message ?? "No connection. Try again.";
  return !trouble;
}
