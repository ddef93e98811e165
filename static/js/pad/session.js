// One open pad: the server's last word, the taps on top of it, and the connection between them.

import { fetchPromptly, follow } from "../live.js";
import { withTap } from "./model.js";
import { newId, Queue, recall, store } from "./queue.js";
import { counted } from "./screen.js";
import { Sender } from "./sender.js";

const LAST_STATE = "pad";
const SLOW_MS = 1000;
const PATIENCE_MS = 3000;

export class Session {
  #status = "live";
  #slow = false;
  #slowTimer = 0;

  constructor({ gameId, csrf, state, rules, onChange }) {
    Object.assign(this, { gameId, rules, onChange, confirmed: state, outdated: false });
    this.queue = new Queue(gameId);
    this.sender = new Sender(gameId, this.queue, {
      csrf,
      onState: (fresh) => this.#accept(fresh),
      onChange,
    });
    // Offline, the page is the service worker's copy, and may be older than the last answer.
    const last = recall(LAST_STATE);
    const ahead = last?.state.layout === state.layout && last.state.version > state.version;
    if (last?.gameId === gameId && ahead) this.confirmed = last.state;
  }

  start() {
    const onStatus = (status) => {
      const changed = status !== this.#status;
      this.#status = status;
      if (changed && status === "live") this.#catchUp();
      if (changed) this.onChange();
    };
    follow(`/games/${this.gameId}`, (version) => this.#hear(version), onStatus);
    addEventListener("online", () => this.sender.flush());
    addEventListener("offline", () => onStatus("away"));
    addEventListener("storage", this.onChange);
    addEventListener("beforeunload", (event) => this.queue.wouldBeLost && event.preventDefault());
    this.sender.flush();
  }

  /** The game as it will be once every tap is saved. */
  get state() {
    return this.queue.taps.reduce((state, tap) => withTap(state, tap, this.rules), this.confirmed);
  }

  get connected() {
    return this.#status !== "away" && this.sender.trouble?.kind !== "away";
  }

  /** A sentence, or "" when all is well. */
  get trouble() {
    const { length } = this.queue.taps;
    const waiting = length ? `${counted(length, "tap")} waiting.` : "";
    const { kind, message } = (length && this.sender.trouble) || {};
    if (kind === "gone" || this.#status === "gone") {
      return `This link no longer scores the game. Ask for a new one. ${waiting}`;
    }
    if (kind === "unsaved") return `${message} ${waiting}`;
    if (!this.connected) return `No connection. ${waiting || "You can keep scoring."}`;
    return this.#slow ? waiting : "";
  }

  tap(command, label) {
    if (!this.queue.taps.length) {
      clearTimeout(this.#slowTimer);
      this.#slow = false;
      this.#slowTimer = setTimeout(() => this.#markSlow(), SLOW_MS);
    }
    const tap = { command: { id: newId(), ...command }, label, table: this.rules.names.join(", ") };
    // With the forced ones, in case the round has to be sent whole.
    const counts = withTap(this.state, tap, this.rules).rounds.find(({ number }) => number === command.round)?.tricks;
    this.queue.add({ ...tap, counts });
    this.sender.flush();
  }

  /** For a command that the pad cannot work out itself. Resolves to its trouble, or to null. */
  async ask(command) {
    await this.sender.flush();
    if (this.queue.taps.length) return this.sender.trouble;
    return this.sender.send({ id: newId(), ...command });
  }

  /** Asks afresh, since a laptop that has gone to sleep says nothing. */
  async serverAnswers() {
    const answer = await fetchPromptly("/healthz", { signal: AbortSignal.timeout?.(PATIENCE_MS) }).catch(() => null);
    if (answer?.ok) await this.sender.flush();
    return Boolean(answer?.ok);
  }

  #markSlow() {
    this.#slow = true;
    this.onChange();
  }

  async #hear(version) {
    if (version === this.confirmed.version) return;
    // The answer to a tap on its way brings the same news.
    await this.sender.flush();
    if (version !== this.confirmed.version) await this.#catchUp();
  }

  async #catchUp() {
    await this.sender.flush();
    const before = this.confirmed;
    const fresh = await this.sender.refresh();
    // Only a restored backup takes the version back.
    if (fresh && this.confirmed === before && fresh.version < before.version) this.#keep(fresh);
    this.onChange();
  }

  #accept(fresh) {
    if (fresh.version >= this.confirmed.version) this.#keep(fresh);
  }

  #keep({ csrf, ...state }) {
    // This page was built for other players or rules, and must be loaded again.
    if (state.layout !== this.confirmed.layout) return void (this.outdated = true);
    this.confirmed = state;
    store(LAST_STATE, { gameId: this.gameId, state });
  }
}
