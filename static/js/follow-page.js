// Keeps a page that only shows a game current.

import { fetchPromptly, follow, showStatus } from "./live.js";
import { copyParts, parsePage } from "./parts.js";

const RETRY_MS = 2000;
const { dataset } = document.body;
let heard = Number(dataset.version);
let loading = false;

async function catchUp() {
  if (loading) return;
  loading = true;
  try {
    while (heard > Number(dataset.version)) await refresh();
  } catch {
    setTimeout(catchUp, RETRY_MS);
  } finally {
    loading = false;
  }
}

async function refresh() {
  const answer = await fetchPromptly(location.href);
  if (!answer.ok) throw new Error(answer.statusText);
  const fresh = parsePage(await answer.text());
  const release = (page) => page.querySelector("script[src]").getAttribute("src");
  // An undo can turn the results back into the pad, and an upgrade changes the files.
  if (fresh.body.dataset.page !== dataset.page || release(fresh) !== release(document)) {
    dataset.version = heard;
    return location.reload();
  }
  copyParts(fresh);
  dataset.version = fresh.body.dataset.version;
}

function hear(version, rematch) {
  heard = version;
  if (!rematch || rematch === dataset.rematch) return catchUp();
  dataset.rematch = rematch;
  // Nobody is there to tap on a screen that only watches. Other pages gain a link.
  if (document.body.classList.contains("board")) location.assign(`/games/${rematch}/board`);
  else refresh().then(() => document.querySelector("[data-unattended]")?.click(), () => (dataset.rematch = ""));
}

follow(dataset.follow, hear, showStatus);
