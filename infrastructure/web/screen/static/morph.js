// Making part of the page like fresh HTML in place, so that focus, scrolling and whatever was typed all stay.
// An element with data-own is the script's, and one with data-frozen keeps its children.

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const marks = [node.id || node.getAttribute("data-line"), node.getAttribute("data-key"), node.getAttribute("data-face")];
  return JSON.stringify([node.nodeName, ...marks, node instanceof HTMLOptionElement && node.value]);
}

/** @param {Node | null} node */
const isOwn = (node) => node instanceof Element && node.hasAttribute("data-own");

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  const isTheUsers = (/** @type {string} */ name) => name === "open";
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isTheUsers(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isTheUsers(name)) old.setAttribute(name, value);
  }
}

/** @param {Node} old @param {Node} fresh */
export function morphChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of old.childNodes) {
    if (isOwn(child)) continue;
    const key = keyOf(child);
    if (!spare.get(key)?.push(child)) spare.set(key, [child]);
  }
  const pairs = [...fresh.childNodes].map((child) => ({ child, kept: spare.get(keyOf(child))?.shift() }));
  for (const child of [...spare.values()].flat()) child.remove();
  let next = old.firstChild;
  for (const { child, kept } of pairs) {
    // Moving an element would take its focus, so the spaces between elements give way to it.
    while (next && next !== kept && (isOwn(next) || (kept instanceof Element && !(next instanceof Element)))) {
      next = next.nextSibling;
    }
    if (kept) morph(kept, child);
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
  }
}

/** @param {Node} old @param {Node} fresh */
export function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  copyAttributes(old, fresh);
  if (!fresh.hasAttribute("data-frozen")) morphChildren(old, fresh);
}

/** @param {string} html */
export function parsed(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}
