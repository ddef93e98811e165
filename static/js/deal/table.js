// Plays the game's scenes in order, and sends this phone's moves. It knows none of the rules.

import { fetchPromptly, follow, showStatus } from "../live.js";
import { parsePage } from "../parts.js";
import { gatherTrick } from "./motion.js";
import { fingerLifted, hurry, linger } from "./pace.js";
import { hasChoice, isResting, removeHand, rest, sceneOf, show, showFirst } from "./stage.js";
import { refuse } from "./voice.js";

const RETRY_MS = 2000;
const NO_ANSWER = "No connection, so that may not have reached the table. Try again.";

let heard = Number(sceneOf().version);
let lingering = null; // Resolves when the scene on show may give way to the next.
let looking = null; // The form that uncovered this turn's hand, or asked for its hint.
let asked = null; // A scene is wanted though the game has not changed: "after" or "since".
let playing = false;
let sending = false;

const isPaused = () => document.body.classList.contains("paused");

function wantsScene() {
  const { beat, behind, version } = sceneOf();
  if (document.hidden || isPaused()) return false;
  return asked !== null || (beat !== "scores" && (Number(behind) > 0 || heard > Number(version)));
}

async function playOn() {
  if (playing) return;
  playing = true;
  try {
    while (wantsScene()) await nextScene();
  } catch {
    showStatus("away");
    setTimeout(playOn, RETRY_MS);
  } finally {
    playing = false;
  }
}

async function nextScene() {
  const [wanted, look] = [asked, looking];
  const url = `${sceneOf().table}?${wanted ?? "after"}=${sceneOf().moment}`;
  const answer = await fetchPromptly(url, look ? { method: "POST", body: look } : {});
  if (answer.status >= 500) throw new Error(answer.statusText);
  const fresh = parsePage(await answer.text());
  const release = (page) => page.querySelector("script[src]")?.getAttribute("src");
  // The game has gone or ended unplayed, or an upgrade has changed the files.
  if (!sceneOf(fresh) || release(fresh) !== release(document)) return leave();
  showStatus("live");
  const movesOn = sceneOf(fresh).moment !== sceneOf().moment;
  if (movesOn && !wanted && !look) await lingering;
  if (movesOn && sceneOf().beat === "trick") await gatherTrick();
  await fingerLifted();
  // Meanwhile the hand may have been covered, another look asked for, or a popover opened.
  if (look !== looking || isPaused()) return;
  if (answer.redirected) looking = null;
  if (asked === wanted) asked = null;
  show(fresh);
  if (movesOn) startLingering();
  if (look && hasChoice() && sceneOf().beat === "trick") lingering.then(clearForLead);
}

function leave() {
  location.replace(sceneOf().table);
  return new Promise(() => {});
}

function startLingering() {
  const { moment } = sceneOf();
  lingering = linger(sceneOf());
  lingering.then(() => {
    if (sceneOf().moment !== moment) return;
    clearForLead();
    // Nobody is there to tap on a screen that only watches.
    if ("watching" in sceneOf()) document.getElementById("go-on")?.click();
  });
}

function clearForLead() {
  if (sceneOf().beat === "trick" && document.querySelector("[data-move] [data-choice]")) gatherTrick();
}

function ask(kind) {
  asked = kind;
  hurry();
  playOn();
}

function hear(version) {
  heard = Math.max(heard, version);
  playOn();
}

async function sendMove(form, button) {
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  sending = true;
  button.classList.toggle("chosen", "choice" in button.dataset);
  refuse();
  hurry();
  try {
    const answer = await fetchPromptly(form.action, { method: "POST", body, headers: { Accept: "application/json" } });
    const { version, error } = await answer.json();
    if (!error) return hear(version);
    refuse(error.message);
    ask("after");
  } catch {
    refuse(NO_ANSWER);
  } finally {
    sending = false;
  }
  button.classList.remove("chosen");
}

function coverHand() {
  if (!("shared" in sceneOf())) return;
  looking = null;
  if (document.querySelector("[data-move]")) removeHand();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (sending || isResting() || form.querySelector(".chosen")) return;
  if ("move" in form.dataset) return sendMove(form, event.submitter);
  if ("look" in form.dataset) {
    looking = new URLSearchParams(new FormData(form));
    ask("after");
  }
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-next-round]")) {
    event.preventDefault();
    ask("after");
  } else if (event.target.closest(".felt") && !event.target.closest("button")) {
    hurry();
  }
});

// Play waits behind an open popover, so that reading it costs no move.
for (const popover of document.querySelectorAll("[popover]")) {
  popover.addEventListener("beforetoggle", ({ newState }) => {
    document.body.classList.toggle("paused", newState === "open");
    rest();
    playOn();
  });
}

// A phone that is put down, or a page that is left, must not come back with a hand open.
addEventListener("pagehide", coverHand);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) coverHand();
  else if (sceneOf().beat !== "scores") ask("since");
});

// Reloading shows the present, and never sends a form again.
history.replaceState(null, "", sceneOf().table);
showFirst();
startLingering();
follow(sceneOf().game, hear, showStatus);
