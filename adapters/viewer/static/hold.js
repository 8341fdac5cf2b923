/** When a question is replaced under a person's hands, the new one takes no answer until they can have seen it. */

import { button, fill, h } from "./dom.js";

const READING_MILLISECONDS = 2000;

export class Hold {
  element = h("div", { class: "warning hold", role: "alert", hidden: true });
  active = false;
  #timer = 0;
  #onchange;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
  }

  /** Hold for long enough to read. What it says stays up until the question is answered. @param {string} text */
  briefly(text) {
    this.#set(true, text);
    this.#timer = setTimeout(() => this.#set(false, text), READING_MILLISECONDS);
  }

  /** Hold until the person says that they have looked. @param {string} text */
  untilSeen(text) {
    this.#set(true, text);
    this.element.append(button("Go on", () => this.release(), { title: "Esc" }));
  }

  release() {
    this.#set(false, "");
  }

  /** @param {boolean} active @param {string} text */
  #set(active, text) {
    clearTimeout(this.#timer);
    this.active = active;
    this.element.hidden = !text;
    fill(this.element, h("span", {}, text));
    this.#onchange();
  }
}
