// The phone's own verdict beside each joint roll. It is given only if the faces on the page are those that were checked.

import { element, warn } from "./notes.js";
import { holds } from "./witness.js";
import { say } from "../../../present/html/static/words.js";

/** @type {Record<string, string>} */
const SPELLINGS = { "♠": "s", "♥": "h", "♦": "d", "♣": "c", "−": "-1", "": "0", "+": "1" };

/** A pictured face, as the log spells it. @param {Element} face */
function spelt(face) {
  const text = face.textContent?.trim() ?? "";
  if (face.matches(".joker")) return "joker";
  if (face.matches(".card")) return text.replace(/[♠♥♦♣]/, (suit) => SPELLINGS[suit]);
  if (face.matches(".pips")) return /\bp(\d)\b/.exec(face.className)?.[1] ?? "";
  const isTens = face.matches(".d100") && face.parentElement?.querySelector(".units");
  if (isTens || face.matches(".units")) return String(Number(text[0]) || 10);
  return face.matches(".fate") ? SPELLINGS[text] : text;
}

/** @param {string[]} some @param {string[]} all */
function areAmong(some, all) {
  const left = [...all];
  return some.every((face) => left.includes(face) && left.splice(left.indexOf(face), 1));
}

/** @param {HTMLElement} entry @param {import("./checks.js").Check} check */
function showsWhatWasChecked(entry, { faces, shows }) {
  const pictured = Array.from(entry.querySelectorAll(".told .die, .told .card"), spelt);
  return (shows === "more" || areAmong(pictured, faces)) && (shows === "some" || areAmong(faces, pictured));
}

/** @param {import("./witness.js").Chain | null} chain */
export function showTicks(chain) {
  for (const entry of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".entry[data-as-of]"))) {
    if (!chain || !holds(chain, entry.dataset.asOf ?? "")) continue;
    const number = Number(entry.dataset.entry), check = chain.checks[number];
    delete entry.dataset.asOf;
    if (!check) continue;
    let verdict = check.verdict;
    if (verdict !== "cross" && !showsWhatWasChecked(entry, check)) {
      warn(chain.session, "shown", { entry: number });
      verdict = "cross";
    }
    const kind = verdict === "ownTick" ? "tick own" : verdict;
    entry.querySelector(".told")?.append(element("span", say(verdict), `checked ${kind}`));
  }
}
