// What every page does.

import { gamesWithTaps } from "./pad/queue.js";

// Plain http has neither of these.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

if (document.body.classList.contains("stays-awake")) {
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
}

// A form carries the table's date, which may not be the server's.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!("dated" in target.dataset)) return;
  const now = new Date();
  formData.set("today", new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10));
}, true);

for (const time of document.querySelectorAll("time[data-clock]")) {
  time.textContent = new Date(time.dateTime).toLocaleTimeString([], { timeStyle: "short" });
}

document.querySelector("[aria-invalid=true]")?.focus();

if (!document.getElementById("pad") && gamesWithTaps().length) import("./pad/leftovers.js");
