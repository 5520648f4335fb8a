// The entry that the reader is at. The slider, the panel's heading and the sheets all follow it.
import { byId } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./entries.js").Entry} Entry */

const slider = byId("slider", HTMLInputElement);
const eveningName = document.getElementById("evening");

export class Moment {
  #story;
  #sheetsAfter;
  #sheets = "";

  /** @param {import("./entries.js").Story} story @param {(place: number) => string} sheetsAfter */
  constructor(story, sheetsAfter) {
    this.#story = story;
    this.#sheetsAfter = sheetsAfter;
    this.shown = story.entries;
    this.now = story.entries[story.entries.length - 1];
    /**
     * Where the reader last went, which a filter may hide for a while.
     * @type {Entry | undefined}
     */
    this.chosen = undefined;
  }

  /** Leaves the slider only these stops. @param {Entry[]} shown */
  keepTo(shown) {
    this.shown = shown;
    slider.max = String(Math.max(1, shown.length));
    slider.disabled = shown.length === 0;
    const wanted = this.chosen ?? this.#story.entries[this.#story.entries.length - 1];
    this.#show(shown.filter((entry) => entry.place <= wanted.place).pop() ?? shown[0] ?? wanted);
  }

  /** @param {Entry | undefined} entry @param {ScrollLogicalPosition} [block] where to scroll it to, if at all */
  goTo(entry, block) {
    if (!entry) return;
    const at = this.shown.indexOf(entry);
    this.#story.fill([entry, ...this.shown.slice(Math.max(0, at - 25), at + 25)]);
    this.chosen = entry;
    this.#show(entry);
    if (block) entry.element.scrollIntoView({ block });
  }

  /** The shown entry that is this far from the present one. @param {number} by */
  neighbour(by) {
    return this.shown[this.shown.indexOf(this.now) + by];
  }

  /** @param {Entry} entry */
  #show(entry) {
    this.now.element.classList.remove("now");
    entry.element.classList.add("now");
    this.now = entry;
    const names = { entry: entry.number, evening: entry.evening.dataset.name };
    slider.value = String(this.shown.indexOf(entry) + 1);
    slider.setAttribute("aria-valuetext", say(eveningName ? "entry_of" : "entry", names));
    byId("moment").textContent = String(entry.number);
    if (eveningName) eveningName.textContent = names.evening ?? "";
    const sheets = this.#sheetsAfter(entry.place);
    if (sheets !== this.#sheets) byId("sheets").innerHTML = this.#sheets = sheets;
  }
}
