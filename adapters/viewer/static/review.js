/** The viewer's state, which every panel watches: the branch, the side whose view it is, and the cursor. */

/** @import { Address } from "./address.js" */
/** @import { Snapshot, Row, Config, Source, View } from "./types.js" */
import { writeAddress } from "./address.js";
import { TimelineData } from "./timeline-data.js";

export class Review {
  /** @type {View} */ view;
  timeline = new TimelineData();
  /** @type {Snapshot} It is set by the first `open`, before any panel draws. */ snapshot = /** @type {any} */ (null);
  at = 1;
  /** @type {string | null} The unit or casualty whose story is open. */ subject = null;
  /** @type {string | null} The line that is shown beside this one. */ compared = null;
  projector = false;
  /** @type {(text: string) => void} */ notify = () => {};
  /** @type {(() => void)[]} */ #panels = [];
  /** @type {Promise<unknown>} */ #loading = Promise.resolve();

  /** @param {Config} config @param {Source} source */
  constructor(config, source) {
    this.config = config;
    this.source = source;
    this.view = { branch: config.branch, side: config.only };
  }

  get atEnd() {
    return this.at >= this.timeline.length;
  }

  get canWrite() {
    return this.source.send !== null && this.config.writable;
  }

  /** @returns {Address} */
  get address() {
    return {
      branch: this.view.branch,
      at: this.atEnd ? "end" : String(this.at),
      as: this.view.side ?? undefined,
      compare: this.compared ?? undefined,
      view: this.projector ? "projector" : undefined,
    };
  }

  /** @param {string | null} id */
  side(id) {
    return this.config.sides.find((side) => side.id === id);
  }

  /** @param {Row} row */
  notesOn({ n, end }) {
    return this.snapshot.notes.filter((note) => !note.elsewhere && note.n >= n && note.n <= end);
  }

  /** @param {() => void} draw */
  watch(draw) {
    this.#panels.push(draw);
  }

  redraw() {
    for (const draw of this.#panels) draw();
  }

  /** @param {number} n */
  seek(n) {
    this.at = Math.max(1, Math.min(Math.round(n), this.timeline.length));
    this.redraw();
    writeAddress(this.address, false);
  }

  /** @param {string} stride @param {number} way */
  stride(stride, way) {
    this.seek(this.timeline.next(this.at, stride, way));
  }

  /** @param {string | null} subject */
  select(subject) {
    this.subject = subject;
    this.redraw();
  }

  /** Move to an event and ask why it happened. @param {number} n */
  inspect(n) {
    this.subject = null;
    this.seek(n);
  }

  /** Change part of the address. @param {Address} change */
  async go(change) {
    if (await this.attempt(() => this.open({ ...this.address, ...change }))) writeAddress(this.address, true);
  }

  /** @param {Address} address */
  open(address) {
    return this.#enqueue(async () => {
      await this.#load({
        branch: address.branch || this.config.branch,
        side: this.config.only ?? (address.as || null),
      });
      this.subject = null;
      this.compared = address.compare || null;
      this.projector = address.view === "projector";
      // A game that is over opens at its first turn, ready to be watched.
      const over =
        this.timeline.one("clock", "now", this.timeline.length)?.result && this.timeline.stops.turn.length > 0;
      this.at = this.#position(address.at || (over && !this.projector ? "t1" : "end"));
      this.redraw();
    });
  }

  /** Load whatever has been played since. A cursor at the end stays at the end. */
  refresh() {
    return this.#enqueue(async () => {
      const following = this.atEnd;
      await this.#load(this.view);
      this.seek(following ? this.timeline.length : this.at);
    });
  }

  /** Ask the server to change the game, and show the game as it then stands. @param {string} path @param {object} body */
  async write(path, body) {
    const head = { stream: this.snapshot.stream, length: this.timeline.length };
    try {
      const reply = await this.source.send?.(path, this.view, { ...body, head });
      if (reply.notice) this.notify(reply.notice);
      if (reply.branch) await this.go({ branch: reply.branch, at: "end" });
      else if (!reply.question) await this.refresh();
      return reply;
    } catch (error) {
      this.#showError(error);
      await this.refresh().catch(() => {});
      return null;
    }
  }

  /** Run something that may be refused, and say why if it is. @param {() => Promise<unknown>} action */
  async attempt(action) {
    try {
      await action();
      return true;
    } catch (error) {
      this.#showError(error);
      return false;
    }
  }

  /** @param {unknown} error */
  #showError(error) {
    this.notify(error instanceof Error ? error.message : String(error));
  }

  /** Run loads one at a time, because each extends the timeline of the one before. @param {() => Promise<void>} load */
  #enqueue(load) {
    const done = this.#loading.then(load);
    this.#loading = done.catch(() => {});
    return done;
  }

  /** @param {View} view */
  async #load(view) {
    const same = this.snapshot && view.side === this.view.side;
    const snapshot = await this.source.snapshot(
      view,
      same ? { stream: this.snapshot.stream, length: this.timeline.length } : undefined,
    );
    this.timeline = (snapshot.reel.after ? this.timeline : new TimelineData()).add(snapshot.reel);
    [this.view, this.snapshot] = [view, snapshot];
  }

  /** @param {string} word An event's number, `t3`, a bookmark or `end`. */
  #position(word) {
    const { length, stops } = this.timeline;
    const bookmark = this.snapshot.notes.find((note) => note.kind === "bookmark" && note.text === word);
    const n = word === "end" ? length : /^t\d+$/.test(word) ? [1, ...stops.turn][Number(word.slice(1))] : Number(word);
    if (Number.isInteger(n) && n >= 1 && n <= length) return n;
    if (!bookmark) this.notify(`The line ${this.view.branch} has no position “${word}”, so this is its end.`);
    return bookmark?.n ?? length;
  }
}
