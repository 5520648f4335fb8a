// What this phone remembers. Its tabs share it, and each is told when anything changes.

const PREFIX = "rollbook:";
/** @type {Map<string, string>} What the browser would not store. */
const unstored = new Map();
const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));

const about = document.getElementById("top")?.dataset ?? {};
export const session = about.session ?? "";
export const campaign = about.campaign ?? "";

export const isLasting = () => unstored.size === 0;

/** @param {string} key @returns {any} */
export function load(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
  changed();
}

/** Each value has a key of its own, so that two tabs cannot write over each other's. @param {string} start */
export function loadAll(start) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Then all that there is, is in `unstored`.
  }
  return Array.from(keys).filter((key) => key.startsWith(start)).map(load).filter(Boolean);
}

/** The listener is called once for changes that come together. @param {() => void} listener */
export function onChange(listener) {
  let isDue = false;
  changes.addEventListener("change", () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      listener();
    });
  });
}

addEventListener("storage", changed);
