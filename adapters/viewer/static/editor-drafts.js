/** Unsaved scenarios, which the browser keeps for each folder. */

/**
 * `drawn` is the last text that could be drawn. `version` is that of the file when it was opened.
 * @typedef {{ text: string, drawn: string, file: string | null, version: string | null, changed: number }} Draft
 */

const prefix = (/** @type {string} */ folder) => `hotwash draft ${JSON.stringify(folder)} `;

/** By id, the latest first. @param {string} folder @returns {Map<string, Draft>} */
export function drafts(folder) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix(folder)));
    /** @type {[string, Draft][]} */
    const found = keys.map((key) => [key.slice(prefix(folder).length), JSON.parse(localStorage[key])]);
    return new Map(found.sort(([, a], [, b]) => b.changed - a.changed));
  } catch {
    return new Map();
  }
}

/** Keep a draft, or forget it. False if the browser will not. @param {string} folder @param {string} id @param {Draft | null} draft */
export function keepDraft(folder, id, draft) {
  try {
    if (draft) localStorage.setItem(prefix(folder) + id, JSON.stringify(draft));
    else localStorage.removeItem(prefix(folder) + id);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} text */
export const titleOf = (text) => /^title *= *(["'])(.+)\1/m.exec(text)?.[2] ?? "Scenario";
