// The story's entries. A long page has each as one line, and puts it in full when it nears the screen.

/**
 * @typedef {object} Entry
 * @property {HTMLElement} element
 * @property {number} place in the whole story, from 0
 * @property {number} number in its evening
 * @property {HTMLElement} evening
 * @property {boolean} isScene
 * @property {string} line
 * @property {string} unseen
 * @property {number[]} people
 */
/** @typedef {{ people: number[][], unseen: string[], lines: string[], full: string[] }} Guide */

/** @param {ParentNode} parent @param {string} selector */
const all = (parent, selector) => /** @type {HTMLElement[]} */ (Array.from(parent.querySelectorAll(selector)));

export class Story {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<Element | null, Entry>} */
  #byElement = new Map();
  /** @type {Map<Element, Entry[]>} */
  #batches = new Map();
  /** @type {Set<Element>} */
  #inLines = new Set();
  #full;

  /** @param {Guide} guide */
  constructor({ people, unseen, lines, full }) {
    this.#full = full;
    for (const evening of all(document, ".evening")) {
      for (const [at, element] of all(evening, ".story > li").entries()) {
        const place = this.entries.length;
        const line = lines[place] ?? element.textContent;
        const isScene = element.querySelector("h2") !== null;
        const entry = { element, place, number: at + 1, evening, isScene, line, unseen: unseen[place], people: people[place] };
        this.entries.push(entry);
        this.#byElement.set(element, entry);
      }
    }
    for (const batch of all(document, ".story")) {
      this.#batches.set(batch, Array.from(batch.children).flatMap((child) => this.#byElement.get(child) ?? []));
    }
    if (full.length) this.#watch();
  }

  /** The entry that an element is in. @param {Element | null} element */
  holding(element) {
    return this.#byElement.get(element?.closest(".story > li") ?? null);
  }

  /** Hides the other entries, and any evening that is left empty. @param {Entry[]} entries */
  showOnly(entries) {
    const shown = new Set(entries);
    for (const entry of this.entries) {
      if (entry.element.hidden === shown.has(entry)) entry.element.hidden = !shown.has(entry);
    }
    for (const [batch, inIt] of this.#batches) batch.toggleAttribute("hidden", !inIt.some((entry) => shown.has(entry)));
    for (const evening of all(document, ".evening")) evening.hidden = !evening.querySelector(".story:not([hidden])");
  }

  /** Puts these entries in full, with the rest of their batches. @param {Entry[]} entries */
  fill(entries) {
    for (const { element } of entries) this.#fillBatch(/** @type {Element} */ (element.parentElement));
  }

  /** @param {Element} batch */
  #fillBatch(batch) {
    if (!this.#inLines.delete(batch)) return;
    const entries = this.#batches.get(batch) ?? [];
    const template = document.createElement("template");
    template.innerHTML = entries.map(({ place }) => this.#full[place]).join("");
    entries.forEach(({ element }, at) => {
      const full = template.content.children[at];
      element.classList.add(...full.classList);
      element.dataset.entry = full.getAttribute("data-entry") ?? "";
      element.replaceChildren(...full.childNodes);
    });
  }

  #watch() {
    const watcher = new IntersectionObserver((seen) => {
      // What is being read must not move when a batch above it grows, and not every browser sees to that.
      const left = /** @type {Element} */ (document.querySelector("main")).getBoundingClientRect().left;
      const anchor = document.elementFromPoint(left + 60, innerHeight / 4)?.closest(".story > li");
      const before = anchor?.getBoundingClientRect().top ?? 0;
      for (const { target, isIntersecting } of seen) if (isIntersecting) this.#fillBatch(target);
      const moved = (anchor?.getBoundingClientRect().top ?? 0) - before;
      if (Math.abs(moved) >= 1) scrollBy(0, moved);
    }, { rootMargin: "100% 0px" });
    for (const batch of this.#batches.keys()) {
      this.#inLines.add(batch);
      watcher.observe(batch);
    }
  }
}
