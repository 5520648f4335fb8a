// Asking the GM's laptop. Silence and a refusal are told apart, since only silence is worth another try.

const PATIENCE = 6000;

/**
 * @typedef {object} Reply
 * @property {any} [data]
 * @property {{error: string, code: string}} [refusal]
 * @property {number} [retry] Milliseconds to wait, if there is neither.
 */

/**
 * @param {string} route @param {Record<string, string | number | undefined>} query
 * @param {{body?: object, asText?: boolean, stop?: AbortController, patience?: number}} options
 * @returns {Promise<Reply>}
 */
export async function request(route, query, { body, asText, stop = new AbortController(), patience = PATIENCE } = {}) {
  const given = Object.entries({ ...query, lang: document.documentElement.lang });
  const search = new URLSearchParams(given.flatMap(([key, value]) => (value === undefined ? [] : [[key, `${value}`]])));
  const timer = setTimeout(() => stop.abort(), patience + 1000 * Number(query.wait ?? 0));
  const posting = body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    // Under the page's own policy, some browsers would give "null" as the Origin.
    const response = await fetch(`${route}?${search}`, { signal: stop.signal, referrerPolicy: "same-origin", ...posting });
    if (response.ok) return { data: await (asText ? response.text() : response.json()) };
    if (response.status >= 500 || [408, 429].includes(response.status)) {
      return { retry: 1000 * Math.min(10, Number(response.headers.get("Retry-After")) || 1) };
    }
    return { refusal: await response.json() };
  } catch {
    return { retry: 1000 };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
