// Finding the page's parts. A style can tell by the class `scripted` that scripts run.

document.body.classList.add("scripted");

/**
 * An element that the template always has.
 * @template {HTMLElement} [T=HTMLElement] @param {string} id @param {new () => T} [kind] @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {T} */ (found);
}
