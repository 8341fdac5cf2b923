/** Requests that do not go through a `Review`: the home page's, and those for a game's files. */

/** @typedef {Record<string, string | string[] | null | undefined>} Query */

/**
 * An address on this server. It names this window's seat, since one browser may hold several.
 * @param {string} path @param {Query} query
 */
export function addressOf(path, query = {}) {
  const [address, seat] = [new URL(path, location.href), new URLSearchParams(location.search).get("seat")];
  for (const [name, values] of Object.entries({ ...query, seat })) {
    for (const value of [values ?? []].flat()) address.searchParams.append(name, value);
  }
  return address;
}

/**
 * Throws with the server's own words if it refuses.
 * @param {string} path
 * @param {Query} query
 * @param {object} [body] With one, the request changes something. A file is sent as it is.
 */
export async function request(path, query = {}, body) {
  const address = addressOf(path, query);
  const [type, sent] = body instanceof Blob ? ["octet-stream", body] : ["json", JSON.stringify(body)];
  const post = { method: "POST", headers: { "Content-Type": `application/${type}` }, body: sent };
  const response = await fetch(address, body && post).catch(() => {
    throw new Error("Hotwash is not answering. It may have been stopped.");
  });
  if (response.ok) return response;
  const { refused } = await response.json().catch(() => ({ refused: "Hotwash failed. Its terminal says why." }));
  throw new Error(refused);
}

/** @param {Parameters<typeof request>} given */
export const requestJSON = async (...given) => (await request(...given)).json();
