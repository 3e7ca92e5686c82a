// What the page is asked for by its address, and what it keeps across a reload.

/** @import {Request} from "./connection.js" */

/**
 * Storage may be forbidden or full, and the page must work without it.
 * @type {<T>(use: () => T) => T | undefined}
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const rememberedName = () => ifAllowed(() => localStorage.getItem("name")) ?? "";

/** @returns {Request | undefined} */
export function askedFor() {
  const given = new URLSearchParams(location.hash.slice(1));
  /** @type {{address: string, request: Request} | null | undefined} */
  const kept = ifAllowed(() => JSON.parse(sessionStorage.getItem("visit") ?? "null"));
  if (kept?.address === location.hash) return kept.request;
  const [match, token, name, map, rules] = ["match", "token", "name", "map", "rules"].map(
    (key) => given.get(key) ?? undefined,
  );
  if (token) return { match: "", token };
  if (match === undefined && !given.has("play") && !given.has("team")) return;
  const team = /^\d{1,3}$/.test(given.get("team") ?? "") ? Number(given.get("team")) : -1;
  return { match: match || "default", spectate: !given.has("play"), team, name, map, rules };
}

/** The address gets what may be shared. Tokens and keys stay with the tab. @param {Request} request */
export function remember(request) {
  const { match, spectate, team = -1, name, token } = request;
  const parts = [match && `match=${encodeURIComponent(match)}`];
  if (!token) parts.push(team < 0 ? "" : `team=${team}`, spectate ? "" : "play");
  history.replaceState(null, "", `#${parts.filter(Boolean).join("&")}`);
  ifAllowed(() =>
    sessionStorage.setItem("visit", JSON.stringify({ address: location.hash, request })),
  );
  if (name) ifAllowed(() => localStorage.setItem("name", name));
}
