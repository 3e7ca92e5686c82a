// Calls the `parapet map edit` that serves this page.

/**
 * @typedef {object} Field A row of the loader's own tables.
 * @property {string} name
 * @property {string} type
 * @property {string} help
 * @property {boolean} [required]
 * @property {boolean} [nullable]
 * @property {boolean} [keyed] A list that is written as an object, by name.
 * @property {unknown} [usual] The default.
 * @property {string} [derived] The default in words, where it depends on something else.
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [whole]
 * @property {number} [arity]
 * @property {string} [shape] Such as "[x, y]".
 * @property {string[]} [choices]
 * @property {string} [catalog] The list that a reference names an entry of.
 * @property {Field[]} [fields] Of an object, or of a list's entries.
 *
 * @typedef {object} About
 * @property {string} path
 * @property {string} stem
 * @property {number} format
 * @property {Field[]} fields
 * @property {string[]} units
 * @property {string[]} weapons
 */

export class BackendError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if there was no answer.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {string | Blob} [body] Makes it a POST.
 */
export async function request(route, body) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`../api/${route}`, { method, body, cache: "no-store" }).catch(() => {
    throw new BackendError("parapet map edit does not answer", 0);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new BackendError(error, response.status);
}

/**
 * @param {string} route
 * @param {string | Blob} [body]
 * @returns {Promise<any>}
 */
export async function ask(route, body) {
  return (await request(route, body)).json();
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Makes a job run once at a time. Calls that come meanwhile are served together, by one more run.
 * @param {() => Promise<void>} job
 */
export function coalesced(job) {
  let last = Promise.resolve();
  let waiting = false;
  const run = () => {
    waiting = false;
    return job();
  };
  return () => {
    if (!waiting) last = last.then(run, run);
    waiting = true;
    return last;
  };
}
