// The addresses of the server that the page came from, and what it says over plain HTTP.

/**
 * @typedef {object} Listing
 * @property {string} name
 * @property {string} map
 * @property {string} rules
 * @property {number} players
 * @property {number} max_players
 * @property {number} spectators
 */
/** @typedef {{tokens: boolean, matches: Listing[]}} Directory */

/** @param {string} match */
export function playAddress(match) {
  const url = new URL("../v1/play", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  url.search = `?match=${encodeURIComponent(match || "default")}&format=json`;
  return url;
}

/** @returns {Promise<Directory | undefined>} Nothing if the server does not answer. */
export async function listMatches() {
  try {
    const answer = await fetch("../v1/matches", {
      cache: "no-store",
      signal: AbortSignal.timeout(8000),
    });
    return answer.ok ? await answer.json() : undefined;
  } catch {
    return undefined;
  }
}

/** Why a WebSocket did not open, which a browser keeps from the page. */
export async function diagnose() {
  if (!navigator.onLine) return "This device is offline.";
  if (!(await listMatches())) return `Nothing answers at ${location.host}. Is the server running?`;
  return (
    "The server answers, but refuses the WebSocket. If it is behind a proxy, let the proxy pass " +
    `WebSockets, and start the server with --web-origin ${location.origin}`
  );
}
