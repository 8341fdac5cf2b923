/** Building the page. Strings always become text; only `parsed` takes markup, and only what Python has drawn. */

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like take a listener.
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(name, attributes = {}, ...children) {
  return populate(document.createElement(name), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(name, attributes = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * Replace an element's contents. The keyboard's focus stays on the control with the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...present(children));
  const again = focused && element.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * A test of whether anything that a panel is drawn from differs from last time.
 * @returns {(...inputs: unknown[]) => boolean}
 */
export function changes() {
  /** @type {unknown[] | null} */
  let last = null;
  return (...inputs) => {
    const same = last?.length === inputs.length && inputs.every((input, k) => input === last?.[k]);
    last = inputs;
    return !same;
  };
}

/** @type {Map<string, SVGGElement>} */
const drawings = new Map();

/** A copy of something that Python drew. Copying is quicker than parsing it again. @param {string} markup */
export function parsed(markup) {
  const original = drawings.get(markup) ?? Object.assign(svg("g"), { innerHTML: markup });
  drawings.set(markup, original);
  return /** @type {SVGGElement} */ (original.cloneNode(true));
}

/** @param {string} markup A counter's face, or any other picture that is 100 across. */
export function drawing(markup, kind = "face") {
  return svg("svg", { class: kind, viewBox: "-55 -55 114 114", "aria-hidden": "true" }, parsed(markup));
}

const ICONS = {
  first: "M6 5v14M18 5l-9 7 9 7z",
  turnBack: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  stepBack: "M17 6l-6 6 6 6M7 6v12",
  back: "M15 6l-6 6 6 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  on: "M9 6l6 6-6 6",
  stepOn: "M7 6l6 6-6 6M17 6v12",
  turnOn: "M12 6l6 6-6 6M5 6l6 6-6 6",
  last: "M18 5v14M6 5l9 7-9 7z",
  closer: "M12 5v14M5 12h14",
  further: "M5 12h14",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  action: "M12 2v5M12 17v5M2 12h5M17 12h5M12 5a7 7 0 1 0 .01 0",
  erase: "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  widen: "M3 12h18M7 8l-4 4 4 4M17 8l4 4-4 4",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {keyof ICONS} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} attributes */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {keyof ICONS} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  return button(icon(name), onclick, { class: `tool ${name}`, title: label, "aria-label": label });
}

/** @param {[string, string][]} choices Values and their names. @param {string} value @param {Attributes} attributes */
export function select(choices, value, attributes = {}) {
  const options = choices.map(([word, name]) => h("option", { value: word, selected: word === value }, name));
  return h("select", attributes, ...options);
}

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @param {(values: Record<string, string>) => unknown} submit @param {Child[]} children */
export function form(submit, ...children) {
  const element = h("form", { autocomplete: "off" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
  });
  return element;
}

/** @param {string} text */
export const quiet = (text) => h("p", { class: "quiet" }, text);

/** Scroll a panel, and not the page around it, to show an element. @param {Element} panel @param {Element} element */
export function reveal(panel, element) {
  const [outer, inner] = [panel.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < outer.top + 40 || inner.bottom > outer.bottom - outer.height * 0.15) {
    panel.scrollTop += inner.top - outer.top - outer.height * 0.55;
  }
}
