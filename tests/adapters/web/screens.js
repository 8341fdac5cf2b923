// Probes that screens.py runs inside a page.

(() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary, [role=button], [role=slider], [tabindex='0']";
  const LONGEST_DEBOUNCE = 130;
  const TEXT = "h1, h2, h3, h4, p, li, th, td, label";
  const shown = (part, selector) =>
    [...part.querySelectorAll(selector)].filter((e) => e.checkVisibility() && e.getBoundingClientRect().height > 1);
  const named = (e) => `${e.localName} “${(e.ariaLabel ?? e.textContent).trim().slice(0, 40)}”`;

  let waiting = 0;
  const fetched = fetch;
  window.fetch = async (address, options) => {
    const counts = Number(!String(address).includes("pulse"));
    waiting += counts;
    try {
      const response = await fetched(address, options);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      waiting -= counts;
    }
  };

  /** Whether some box hides part of an element, with no way to scroll to it. */
  function clipped(element) {
    return [["left", "right", "overflowX"], ["top", "bottom", "overflowY"]].some(([low, high, overflow]) => {
      let rect = element.getBoundingClientRect();
      for (let box = element.parentElement; box && box !== document.body; box = box.parentElement) {
        const [style, edges] = [getComputedStyle(box), box.getBoundingClientRect()];
        if (style.display === "contents") continue;
        if (/auto|scroll/.test(style[overflow])) rect = edges;
        const hides = style[overflow] !== "visible" || /strict|paint/.test(style.contain);
        if (hides && (rect[low] < edges[low] - 2 || rect[high] > edges[high] + 2)) return true;
        if (style.position === "fixed") break;
      }
      return false;
    });
  }

  function covered(control) {
    control.scrollIntoView({ block: "center", inline: "nearest" });
    const { left, top, width, height } = control.getClientRects()[0];
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    return !control.contains(hit) && !hit?.closest("label")?.contains(control);
  }

  let unvisited = new Set();
  addEventListener("focusin", ({ target }) => unvisited.delete(target));

  window.probes = {
    async settled() {
      do {
        // Timers fire in order, so this one waits for any request that a panel has put off for a moment.
        await new Promise((done) => setTimeout(done, LONGEST_DEBOUNCE));
        await new Promise(requestAnimationFrame);
      } while (waiting);
    },

    async serious(part) {
      const { violations } = await axe.run(part === document.body ? document : part, { resultTypes: ["violations"] });
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}, at ${nodes[0].html.slice(0, 120)} ${nodes[0].any[0]?.message ?? ""}`);
    },

    outOfSight(part) {
      const { scrollWidth, clientWidth } = document.documentElement;
      return [
        ...(scrollWidth > clientWidth ? ["the page scrolls sideways"] : []),
        ...shown(part, `${CONTROLS}, ${TEXT}`).filter(clipped).map((e) => `${named(e)} is cut off`),
        ...shown(part, CONTROLS).filter(covered).map((e) => `${named(e)} is covered`),
      ];
    },

    watchFocus(part) {
      // Arrow keys move among tabs and among radio buttons, and the faces on the dice pad are typed.
      const controls = shown(part, CONTROLS).filter((e) => !e.matches(":disabled, [role=tab], [type=radio], .pad *"));
      unvisited = new Set(controls);
      const first = controls.find((control) => control.tabIndex >= 0);
      first?.focus();
      unvisited.delete(first);
    },

    neverFocused: () => [...unvisited].filter((e) => e.isConnected).map((e) => `Tab never reaches ${named(e)}`),
  };
})();
