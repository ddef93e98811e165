// Puts a scene from the server on show.

import { copyParts } from "../parts.js";
import { focusChoice, keepFocus } from "./keyboard.js";
import { cardPlaces, dealCards, moveCardsFrom } from "./motion.js";
import { announce, tellSeatNews } from "./voice.js";

const REST_MS = 350;
const table = document.getElementById("table");
let restTimer = 0;

export const sceneOf = (page = document) => page.getElementById("scene")?.dataset;
export const hasChoice = () => table.querySelector("[data-choice]") !== null;
export const isResting = () => document.body.classList.contains("resting");

/** Differs whenever a tap in the same place would mean something else. */
function offer() {
  const form = table.querySelector("[data-choice]")?.form;
  return form ? `${form.className} ${form.elements.seat.value} ${form.elements.turn.value}` : sceneOf().moment;
}

function promptWords() {
  if (!hasChoice()) return "";
  const lines = table.querySelectorAll(table.querySelector("#pass-to") ? "#pass-to" : ".prompt > *");
  return [...lines].map((line) => line.textContent.replace(/[^.?]$/, "$&.")).join(" ");
}

export function show(fresh) {
  const before = { moment: sceneOf().moment, offer: offer(), words: promptWords(), places: cardPlaces() };
  const wasGathered = table.classList.contains("gathered");
  copyParts(fresh);
  const { moment, beat, latest } = sceneOf();
  const movedOn = moment !== before.moment;
  table.classList.toggle("gathered", wasGathered && !movedOn);
  table.classList.toggle("unchanged", !movedOn);
  if (movedOn && beat === "deal") dealCards();
  else moveCardsFrom(before.places);
  if (movedOn) announce(latest);
  if (promptWords() && (offer() !== before.offer || promptWords() !== before.words)) announce(promptWords());
  tellSeatNews();
  keepFocus();
  if (offer() !== before.offer) rest();
  else if (!isResting()) focusChoice();
}

export function showFirst() {
  if (sceneOf().beat === "deal") dealCards();
  tellSeatNews();
}

/** Takes an open hand, and what its owner saw on others' foreheads, out of the page. */
export function removeHand() {
  for (const secret of table.querySelectorAll(".felt, .dock")) secret.replaceChildren();
}

/** For a moment, takes no move. */
export function rest() {
  clearTimeout(restTimer);
  document.body.classList.add("resting");
  restTimer = setTimeout(() => {
    document.body.classList.remove("resting");
    focusChoice();
  }, REST_MS);
}
