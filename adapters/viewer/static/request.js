/** Requests that do not go through a `Review`: the home page's, and those for a game's files. */

/**
 * Throws with the server's own words if it refuses.
 * @param {string} path
 * @param {Record<string, string | null | undefined>} query
 * @param {object} [body] With one, the request changes something. A file is sent as it is.
 */
export async function request(path, query = {}, body) {
  const address = new URL(path, location.href);
  for (const [name, value] of Object.entries(query)) if (value != null) address.searchParams.set(name, value);
  const [type, sent] = body instanceof File ? ["octet-stream", body] : ["json", JSON.stringify(body)];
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
