/** The position, branch and viewpoint live in the address, so that any moment can be sent as a link. */

/** @typedef {{ branch?: string, at?: string, as?: string, compare?: string, view?: string }} Address */

/** @returns {Address} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Address} address */
export function link(address) {
  return `#${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;
}

let waiting = 0;

/**
 * Browsers ration changes to the address, so while the cursor is dragged only the last one is made.
 * @param {Address} address
 * @param {boolean} remember Whether the Back button should return to where we were.
 */
export function writeAddress(address, remember) {
  clearTimeout(waiting);
  const [was, hash] = [location.hash, link(address)];
  if (hash === was) return;
  if (remember) history.pushState(null, "", hash);
  else waiting = setTimeout(() => location.hash === was && history.replaceState(null, "", hash), 120);
}
