/** The viewer's state, which every panel watches: the branch, the side whose view it is, and the cursor. */

/** @import { Address } from "./address.js" */
/** @import { Snapshot, Row, Config, Seen, Source, View } from "./types.js" */
import { lineId, writeAddress } from "./address.js";
import { Analysis } from "./analysis.js";
import { clamped, eventAt, openingPosition } from "./cursor.js";
import { TimelineData } from "./timeline-data.js";
import { Writes } from "./writes.js";

export class Review {
  /** @type {View} */ view;
  timeline = new TimelineData();
  /** @type {Snapshot} It is set by the first `open`, before any panel draws. */ snapshot = /** @type {any} */ (null);
  at = 1;
  /** @type {string | null} The unit or casualty whose story is open. */ subject = null;
  /** @type {string | null} The line that is shown beside this one. */ compared = null;
  projector = false;
  /** Whether the panels have been asked for, so that an open question does not take their room. */
  browsing = false;
  /** @type {Writes} */ writes = new Writes(this);
  /** How many times the line on show has been changed from somewhere else. */
  outsideChanges = 0;
  /** @type {(text: string) => void} Shows a notice in place of the last. No text clears it. */ notify = () => {};
  /** @type {(() => void)[]} */ #panels = [];
  /** @type {Promise<unknown>} */ #loading = Promise.resolve();

  /** @param {Config} config @param {Source} source */
  constructor(config, source) {
    this.config = config;
    this.source = source;
    this.view = { branch: config.branch, side: config.only };
    this.analysis = new Analysis(this);
  }

  get atEnd() {
    return this.at >= this.timeline.length;
  }

  /** Whether a write is on its way. */
  get writing() {
    return this.writes.underWay;
  }

  get canWrite() {
    return this.source.send !== null && this.config.writable;
  }

  /** Whether the umpire's tools apply: to the latest position, in the umpire's view. */
  get canEdit() {
    return this.canWrite && this.atEnd && this.view.side === null && !this.projector;
  }

  /** Whether there are points or losses to show. A game from VASSAL has none, unless they are added by hand. */
  get scored() {
    const { config, timeline } = this;
    return !config.imported || ["score", "losses"].some((sort) => timeline.has(sort));
  }

  /** The line as it is on show. @returns {Seen} */
  get seen() {
    return { view: this.view, head: { stream: this.snapshot.stream, length: this.timeline.length } };
  }

  /** @returns {Address} */
  get address() {
    return {
      branch: this.view.branch,
      line: this.atEnd ? undefined : lineId(this.snapshot.stream),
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

  /** What players call a unit, a casualty or a place. @param {string} id */
  name(id) {
    const { timeline, at, config } = this;
    const place = Object.hasOwn(config.places, id) ? config.places[id] : null;
    return (timeline.one("unit", id, at) ?? timeline.one("casualty", id, at) ?? place)?.name ?? id;
  }

  /** The number that the page gives an event: that of its line of the log. @param {number} n */
  number(n) {
    return this.timeline.rowAt(n).n;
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
    this.at = clamped(this.timeline, n);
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
    [this.subject, this.browsing] = [null, true];
    this.seek(n);
  }

  /** Give the room to the panels, or back to the open question. @param {boolean} browsing */
  browse(browsing) {
    this.browsing = browsing;
    this.redraw();
  }

  /** Change part of the address, as it stands once earlier changes have loaded. @param {Address} change */
  async go(change) {
    const load = () => this.#enqueue(() => this.#open({ ...this.address, ...change }));
    if (await this.attempt(load)) writeAddress(this.address, true);
  }

  /** @param {Address} address */
  open(address) {
    return this.#enqueue(() => this.#open(address));
  }

  /** @param {Address} address */
  async #open(address) {
    const view = { branch: address.branch || this.config.branch, side: this.config.only ?? (address.as || null) };
    this.#take(view, await this.#fetch(view));
    this.subject = null;
    this.compared = address.compare || null;
    this.projector = address.view === "projector";
    const word = address.at || (this.projector ? "end" : openingPosition(this.timeline));
    const n = eventAt(this.timeline, this.snapshot.notes, word);
    if (n === null) this.notify(`The line ${view.branch} has no position “${word}”, so this is its end.`);
    this.at = clamped(this.timeline, n ?? this.timeline.length);
    this.redraw();
  }

  /** Load whatever has been played since. A cursor at the end stays there. `own` says that this window played it. */
  refresh(own = false) {
    return this.#enqueue(async () => {
      const snapshot = await this.#fetch(this.view);
      const [following, { head }] = [this.atEnd, this.seen];
      this.#take(this.view, snapshot);
      if (!own && (head.stream !== snapshot.stream || head.length !== this.timeline.length)) {
        this.outsideChanges += 1;
        if (!this.writing) this.notify("");
      }
      this.seek(following ? this.timeline.length : this.at);
    });
  }

  /**
   * Ask the server to change the game, and show the game as it then stands. Gives the reply, or null if refused.
   * @param {string} path @param {object} body
   */
  write(path, body) {
    return this.writes.send(path, body);
  }

  /** Run something that may be refused, and say why if it is. @param {() => Promise<unknown>} action */
  async attempt(action) {
    try {
      await action();
      return true;
    } catch (error) {
      this.showError(error);
      return false;
    }
  }

  /** @param {unknown} error */
  showError(error) {
    this.notify(error instanceof Error ? error.message : String(error));
  }

  /** Run loads one at a time, because each extends the timeline of the one before. @param {() => Promise<void>} load */
  #enqueue(load) {
    const done = this.#loading.then(load);
    this.#loading = done.catch(() => {});
    return done;
  }

  /** @param {View} view */
  #fetch(view) {
    return this.source.snapshot(view, this.snapshot && view.side === this.view.side ? this.seen.head : undefined);
  }

  /** @param {View} view @param {Snapshot} snapshot */
  #take(view, snapshot) {
    this.timeline = (snapshot.reel.after ? this.timeline : new TimelineData()).add(snapshot.reel);
    [this.view, this.snapshot] = [view, snapshot];
  }
}
