/** Large faces to tap, for a table with real dice and no keyboard. They fill in the line that keys would. */

/** @import { DiceWanted } from "./types.js" */
import { die } from "./dice.js";
import { button, h, icon } from "./dom.js";

const MOST_SIDES = 20;

/** What to type: "2d6", or "1d8+2d6, in the order read". @param {DiceWanted} dice */
export function diceName({ each, ordered }) {
  const starts = [...each.keys()].filter((k) => each[k] !== each[k - 1]);
  const name = starts.map((start, k) => `${(starts[k + 1] ?? each.length) - start}d${each[start]}`).join("+");
  return ordered ? `${name}, first die first` : name;
}

/** @param {DiceWanted} dice @param {HTMLInputElement} line @param {() => boolean} ready */
export function dicePad(dice, line, ready) {
  const { count, sides } = dice;
  line.inputMode = sides > MOST_SIDES ? "numeric" : "none";
  if (sides > MOST_SIDES) return null;
  const change = (/** @type {(faces: string[]) => (string | number)[]} */ changed) => {
    if (!ready()) return;
    line.value = changed(line.value.split(/[ ,]/).filter(Boolean)).join(" ");
    line.focus({ preventScroll: true });
  };
  // The keyboard types faces, so Tab passes the pad by.
  const keys = Array.from({ length: sides }, (_, k) =>
    button(die(k + 1, sides, dice), () => change((faces) => [...(faces.length < count ? faces : []), k + 1]), {
      tabindex: -1,
    }),
  );
  const erase = button(icon("erase"), () => change((faces) => faces.slice(0, -1)), {
    tabindex: -1,
    class: "erase",
    "aria-label": "Rub out the last face",
  });
  return h("div", { class: "pad", role: "group", "aria-label": "The faces that you rolled" }, ...keys, erase);
}
