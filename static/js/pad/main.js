// The scoring pad: turns taps into commands, and shows each at once.

import { listenForDigits } from "./digits.js";
import { showRefusal } from "./refusal.js";
import { render, renderSteps, renderTie, renderTrouble, speak } from "./render.js";
import { closingScreen, lastResults, screenOf } from "./screen.js";
import { Session } from "./session.js";

const REST_MS = 300;
const REMARK_MS = 6000;
const REACTION_MS = 700; // A finger this soon after a change was already on its way.

const byId = (id) => document.getElementById(id);
const rules = JSON.parse(byId("pad-rules").textContent);
const session = new Session({
  gameId: byId("pad").dataset.game,
  csrf: byId("pad").dataset.csrf,
  state: JSON.parse(byId("pad-state").textContent),
  rules,
  onChange: showNews,
});

let screen = null;
let chosen = null; // The row that the scorer has tapped, and in which round.
let overtaken = null; // Whose turn the pad showed until another scorer moved it on, and when.
let resting = false;
let remark = "";
let leaving = false;
let steps = Promise.resolve();

function show() {
  const { state, queue } = session;
  screen = screenOf(state, rules, null);
  if (chosen?.round !== screen?.round) chosen = null;
  if (chosen) screen = screenOf(state, rules, chosen);
  render(screen ?? closingScreen(state), rules.nameParts);
  renderTie(state);
  renderSteps(state);
  renderTrouble(remark || session.trouble, Boolean(session.trouble && queue.taps.length));
  showRefusal(session);
  const over = session.confirmed.finished && !queue.taps.length;
  if ((over || (session.outdated && !queue.wouldBeLost)) && !resting && !leaving && session.connected) {
    leaving = true;
    location.replace(location.pathname);
  }
}

function showNews() {
  const before = screen;
  show();
  const moved = before && screen && before.player !== screen.player;
  if (moved) overtaken = { player: before.player, at: performance.now() };
}

function say(words) {
  remark = words;
  show();
  setTimeout(() => {
    if (remark === words) remark = "";
    show();
  }, REMARK_MS);
}

function enter(value) {
  if (resting || !screen?.open_keys.includes(value)) return;
  const { kind, round, player, counting, stamp } = screen;
  const was = screen.seats.find((seat) => seat.player === player)[kind];
  const label = `${rules.names[player]} ${kind === "bid" ? "bid" : "took"} ${value} in round ${round}`;
  if (value !== was) session.tap({ type: kind, round, player, value, was, stamp }, label);
  if (overtaken && performance.now() - overtaken.at < REACTION_MS) {
    say(`The turn had just moved on from ${rules.names[overtaken.player]}. You entered: ${label}.`);
  }
  chosen = overtaken = null;
  // What the last page had to say has been read by now, and the rows need the room.
  for (const notice of document.querySelectorAll(".notice:is(.message, .error):not(dialog *)")) notice.remove();
  const next = screenOf(session.state, rules, null);
  if (next && next.round !== round) speak(`Round ${round} is over. ${lastResults(next, rules.names)}`);
  if (next?.round !== round || next.counting !== counting) rest();
  show();
}

/** So that a bounced finger does not begin the next step. */
function rest() {
  resting = true;
  byId("keys").classList.add("resting");
  setTimeout(() => {
    resting = false;
    byId("keys").classList.remove("resting");
    show();
  }, REST_MS);
}

function nameTrump(button) {
  if (!screen) return;
  const trump = button.dataset.trump === screen.trump ? null : button.dataset.trump;
  const name = trump ? button.firstElementChild.getAttribute("aria-label") : "not noted";
  const command = { type: "trump", round: screen.round, trump, was: screen.trump };
  session.tap(command, `Trump in round ${screen.round}: ${name}`);
  show();
}

async function step(type) {
  const last = session.state[type].at(-1);
  if (!last) return;
  const command = { type, target: last.id };
  chosen = null;
  if (last.round) {
    session.tap(command, `${byId(type).textContent.trim()}: ${last.label}`);
  } else {
    const trouble = await session.ask(command);
    if (trouble) return say(trouble.message ?? `It takes a connection to ${type} “${last.label}”.`);
  }
  speak(`${type === "undo" ? "Undone" : "Redone"}: ${last.label}`);
  show();
}

document.addEventListener("submit", (event) => {
  const { submitter: button, target: form } = event;
  if (form.id === "keys") enter(Number(button.value));
  else if (form.id === "trumps") nameTrump(button);
  else if (["undo", "redo"].includes(button?.id)) steps = steps.then(() => step(button.id));
  else return;
  event.preventDefault();
});

// A click comes frames later, and never comes for a tap that overlaps the one before.
byId("keys").addEventListener("touchend", (event) => {
  const key = event.target.closest(".key");
  const { clientX, clientY } = event.changedTouches[0];
  const scrolled = !event.cancelable;
  if (!key || scrolled || document.elementFromPoint(clientX, clientY) !== key) return;
  event.preventDefault();
  enter(Number(key.value));
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || link.closest("dialog")) return;
  if (link.closest("#seats")) {
    event.preventDefault();
    const asked = new URLSearchParams(link.search);
    chosen = { round: screen?.round, player: Number(asked.get("player")), kind: asked.get("enter") };
    return show();
  }
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  // The next page must show every tap. And with no server, there would be no way back here.
  event.preventDefault();
  if (await session.serverAnswers()) location.assign(link.href);
  else say("That page needs a connection. You can keep scoring here.");
});

listenForDigits(() => screen?.cards ?? 0, enter);
navigator.serviceWorker?.ready.then(({ active }) => active.postMessage({ keep: location.pathname }));
show();
session.start();
