// Starts the player in the file that `parapet replay html` writes. This is its one plain script:
// the other modules, the styles and the match are deflated parts of the file.

/** @param {string} name */
async function readPart(name) {
  const packed = atob(document.getElementById(`part-${name}`)?.textContent ?? "");
  const bytes = new Uint8Array(packed.length).map((_, n) => packed.charCodeAt(n));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text().catch(() => {
    throw new Error("This file is damaged. Ask for it again.");
  });
}

/** @type {(path: string, from: string) => string} */
const resolve = (path, from) => new URL(path, `web:/${from}`).pathname.slice(1);

/**
 * The URL of a module whose imports are such URLs too.
 * @param {string} path
 * @param {Record<string, string>} sources
 * @param {Map<string, string>} made
 * @returns {string}
 */
function link(path, sources, made) {
  const known = made.get(path);
  if (known) return known;
  const text = sources[path].replace(
    /^((?:import|export) [^;"]*from )"(\.[^"]+)";/gm,
    (_, head, relative) => `${head}"${link(resolve(relative, path), sources, made)}";`,
  );
  const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  made.set(path, url);
  return url;
}

/** @param {Record<string, string>} sources */
function applyStyles(sources) {
  const page = "replay/index.html";
  const links = sources[page].matchAll(/rel="stylesheet" href="([^"]+)"/g);
  document.adoptedStyleSheets = [...links].map(([, path]) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(sources[resolve(path, page)]);
    return sheet;
  });
}

try {
  const sources = JSON.parse(await readPart("sources"));
  applyStyles(sources);
  (await import(link("replay/player.js", sources, new Map()))).start(readPart);
} catch (error) {
  document.body.append(`This replay cannot be opened; it needs a browser from 2023 on. ${error}`);
}

export {};
