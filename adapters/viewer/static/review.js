/** What is being looked at: one line, one viewpoint and one cursor, which every panel follows. */

/** @import { Address } from "./address.js" */
/** @import { Outlook, Row, Setting, Source, View } from "./types.js" */
import { writeAddress } from "./address.js";
import { Film } from "./timeline-data.js";

export class Review {
  /** @type {View} */ view;
  film = new Film();
  /** @type {Outlook} It is set by the first `open`, before any panel draws. */ outlook = /** @type {any} */ (null);
  at = 1;
  /** @type {string | null} The unit or casualty whose story is open. */ subject = null;
  /** @type {string | null} The line that is shown beside this one. */ compared = null;
  projector = false;
  /** @type {(text: string) => void} */ notify = () => {};
  /** @type {(() => void)[]} */ #panels = [];
  /** @type {Promise<unknown>} */ #loading = Promise.resolve();

  /** @param {Setting} setting @param {Source} source */
  constructor(setting, source) {
    this.setting = setting;
    this.source = source;
    this.view = { branch: setting.branch, side: setting.only };
  }

  get atEnd() {
    return this.at >= this.film.length;
  }

  get canWrite() {
    return this.source.send !== null && this.setting.writable;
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
    return this.setting.sides.find((side) => side.id === id);
  }

  /** @param {Row} row */
  notesOn({ n, end }) {
    return this.outlook.notes.filter((note) => !note.elsewhere && note.n >= n && note.n <= end);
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
    this.at = Math.max(1, Math.min(Math.round(n), this.film.length));
    this.redraw();
    writeAddress(this.address, false);
  }

  /** @param {string} stride @param {number} way */
  stride(stride, way) {
    this.seek(this.film.next(this.at, stride, way));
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
    return this.#inTurn(async () => {
      await this.#load({
        branch: address.branch || this.setting.branch,
        side: this.setting.only ?? (address.as || null),
      });
      this.subject = null;
      this.compared = address.compare || null;
      this.projector = address.view === "projector";
      // A game that is over opens at its first turn, ready to be watched.
      const over = this.film.one("clock", "now", this.film.length)?.result && this.film.stops.turn.length > 0;
      this.at = this.#position(address.at || (over && !this.projector ? "t1" : "end"));
      this.redraw();
    });
  }

  /** Take in whatever has been played since. A cursor at the end stays at the end. */
  refresh() {
    return this.#inTurn(async () => {
      const following = this.atEnd;
      await this.#load(this.view);
      this.seek(following ? this.film.length : this.at);
    });
  }

  /** Ask the server to change the game, and show the game as it then stands. @param {string} path @param {object} body */
  async write(path, body) {
    const head = { stream: this.outlook.stream, length: this.film.length };
    try {
      const reply = await this.source.send?.(path, this.view, { ...body, head });
      if (reply.notice) this.notify(reply.notice);
      if (reply.branch) await this.go({ branch: reply.branch, at: "end" });
      else if (!reply.question) await this.refresh();
      return reply;
    } catch (error) {
      this.#complain(error);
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
      this.#complain(error);
      return false;
    }
  }

  /** @param {unknown} error */
  #complain(error) {
    this.notify(error instanceof Error ? error.message : String(error));
  }

  /** Loads take turns, because each one builds on the film that the last has left. @param {() => Promise<void>} load */
  #inTurn(load) {
    const done = this.#loading.then(load);
    this.#loading = done.catch(() => {});
    return done;
  }

  /** @param {View} view */
  async #load(view) {
    const same = this.outlook && view.side === this.view.side;
    const outlook = await this.source.outlook(
      view,
      same ? { stream: this.outlook.stream, length: this.film.length } : undefined,
    );
    this.film = (outlook.reel.after ? this.film : new Film()).add(outlook.reel);
    [this.view, this.outlook] = [view, outlook];
  }

  /** @param {string} word An event's number, `t3`, a bookmark or `end`. */
  #position(word) {
    const { length, stops } = this.film;
    const bookmark = this.outlook.notes.find((note) => note.kind === "bookmark" && note.text === word);
    const n = word === "end" ? length : /^t\d+$/.test(word) ? [1, ...stops.turn][Number(word.slice(1))] : Number(word);
    if (Number.isInteger(n) && n >= 1 && n <= length) return n;
    if (!bookmark) this.notify(`The line ${this.view.branch} has no position “${word}”, so this is its end.`);
    return bookmark?.n ?? length;
  }
}
