/** The scenario being edited. Its text is all there is: the drawing and the messages follow from it. */

/** @import { Check, Preview, Setting } from "./editor-types.js" */
import { drafts, keepDraft } from "./editor-drafts.js";
import { requestJSON } from "./request.js";

const TYPING_MILLISECONDS = 500;
const MOST_UNDONE = 500;

export class Work {
  text = "";
  /** @type {string | null} */ file = null;
  /** @type {Preview | null} That of the last text that could be drawn. */ preview = null;
  /** @type {Check | null} */ check = null;
  /** @type {Map<string, string>} The address of each picture in the preview. */ pictures = new Map();
  /** Whether the text as it stands cannot be drawn. */
  undrawn = false;
  /** Whether the browser has failed to keep unsaved work. */
  atRisk = false;
  /** What last went wrong. */
  trouble = "";
  /** @type {string[]} */ past = [];
  /** @type {string[]} */ future = [];
  /** @type {string | null} */ #version = null;
  /** @type {string | null} */ #saved = null;
  /** @type {string | null} */ #checked = null;
  #drawn = "";
  #draft = "";
  #typing = 0;
  #waiting = 0;
  #checking = false;
  #queue = Promise.resolve(true);
  #changed;

  /** @param {Setting} setting @param {() => void} changed */
  constructor(setting, changed) {
    this.setting = setting;
    this.#changed = changed;
  }

  get unsaved() {
    return this.text !== this.#saved;
  }

  /** Whether a change is still on its way. */
  get changing() {
    return this.#waiting > 0;
  }

  /** Whether the drawing or the messages are still on their way. */
  get busy() {
    return this.changing || this.#checking || this.#typing !== 0;
  }

  /** Take up the draft that the address names, or else its file or example. */
  async open() {
    const query = Object.fromEntries(new URLSearchParams(location.search));
    const kept = drafts(this.setting.folder).get(query.draft);
    const opened = kept ?? (await requestJSON("/api/editor/text", { file: query.file, example: query.example }));
    [this.text, this.file, this.#version] = [opened.text, opened.file, opened.version];
    [this.#draft, this.#saved] = [kept ? query.draft : crypto.randomUUID(), kept ? null : this.text];
    this.#address(query.example);
    if (kept && kept.drawn !== kept.text) await this.#draw(kept.drawn);
    await this.#redraw();
  }

  /** Change the text with one of the server's tools. Gives whether that was done. @param {object} tool */
  use(tool) {
    return this.#inTurn(async () => {
      const before = this.text;
      const after = await this.#draw(before, tool);
      if (this.text !== before) throw new Error("The text was changed meanwhile, so that was not done.");
      if (after !== before) this.#remember();
      this.#become(after);
    });
  }

  /** Send a picture, and use the tool that takes it. @param {File} file @param {(sent: any) => object} tool */
  async usePicture(file, tool) {
    let sent = {};
    const arrived = await this.#inTurn(async () => {
      const most = this.setting.limits.picture;
      if (file.size > most) throw new Error(`${file.name} is over ${most / 2 ** 20} MB. Save a smaller copy.`);
      sent = await requestJSON("/api/editor/upload", { name: file.name }, file);
    });
    return arrived && this.use(tool(sent));
  }

  /** Keystrokes with no pause between them are undone together. @param {string} text */
  type(text) {
    if (!this.#typing) this.#remember();
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#redraw(), TYPING_MILLISECONDS);
    this.#become(text);
  }

  /** Undo, or redo. @param {boolean} back */
  travel(back) {
    const [from, to] = back ? [this.past, this.future] : [this.future, this.past];
    const step = async () => {
      const text = from.pop();
      if (text === undefined) return;
      to.push(this.text);
      this.#become(text);
      await this.#draw(text);
    };
    this.#stopTyping();
    return this.#inTurn(step);
  }

  /**
   * Throws if it is refused.
   * @param {{ name?: string, replace?: boolean }} how A name for a new file, or leave to replace a newer save.
   */
  async save({ name, replace }) {
    await this.#queue;
    const [text, file] = [this.text, name === undefined ? this.file : null];
    const { version } = replace ? await requestJSON("/api/editor/text", { file }) : { version: this.#version };
    const saved = await requestJSON("/api/editor/save", {}, { text: this.#sendable(text), file, version, name });
    [this.file, this.#version, this.#saved, this.trouble] = [saved.file, saved.version, text, ""];
    this.#address();
    this.#become(this.text);
  }

  /** @param {string} [example] */
  #address(example) {
    /** @type {Record<string, string> | null} */
    const source = this.file ? { file: this.file } : example ? { example } : null;
    history.replaceState(null, "", `?${new URLSearchParams({ ...source, draft: this.#draft })}`);
  }

  #remember() {
    if (this.past.push(this.text) > MOST_UNDONE) this.past.shift();
    this.future.length = 0;
  }

  /** @param {string} text */
  #become(text) {
    this.text = text;
    const draft = { text, drawn: this.#drawn, file: this.file, version: this.#version, changed: Date.now() };
    this.atRisk = !keepDraft(this.setting.folder, this.#draft, this.unsaved ? draft : null) && this.unsaved;
    this.#changed();
  }

  #stopTyping() {
    clearTimeout(this.#typing);
    this.#typing = 0;
  }

  #redraw() {
    this.#stopTyping();
    return this.#inTurn(() => this.#draw(this.text));
  }

  /** One change at a time, each to the text that the last one left. @param {() => Promise<unknown>} change */
  #inTurn(change) {
    const end = (/** @type {string} */ trouble) => {
      this.trouble = trouble;
      if (--this.#waiting === 0) this.#runCheck();
      this.#changed();
      return !trouble;
    };
    this.#waiting++;
    this.#changed();
    this.#queue = this.#queue.then(change).then(
      () => end(""),
      (error) => end(error.message),
    );
    return this.#queue;
  }

  /** @param {string} text @param {object} [tool] @returns {Promise<string>} */
  async #draw(text, tool) {
    const drawn = await requestJSON("/api/editor/draw", {}, { text: this.#sendable(text), tool });
    this.undrawn = !drawn.preview;
    if (drawn.preview) {
      const pictures = Object.entries(drawn.pictures).map(async ([id, query]) => {
        const address = this.pictures.get(id) ?? (await requestJSON("/api/editor/picture", query));
        return /** @type {[string, string]} */ ([id, address]);
      });
      this.pictures = new Map(await Promise.all(pictures));
      [this.preview, this.#drawn] = [drawn.preview, drawn.text];
    }
    return drawn.text;
  }

  /** Checking plays a turn, so it runs beside the tools and does not hold them up. */
  async #runCheck() {
    if (this.#checking) return;
    this.#checking = true;
    try {
      while (this.#checked !== this.text && !this.#typing) {
        const text = this.text;
        this.check = await requestJSON("/api/editor/check", {}, { text: this.#sendable(text) });
        this.#checked = text;
      }
    } catch (error) {
      this.trouble = /** @type {Error} */ (error).message;
    }
    this.#checking = false;
    this.#changed();
  }

  /** @param {string} text */
  #sendable(text) {
    const most = this.setting.limits.text;
    if (new Blob([text]).size <= most) return text;
    throw new Error(`The editor takes a text of up to ${most / 1024} KB. Undo, or copy it into a text editor.`);
  }
}
