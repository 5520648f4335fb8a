// Typing real faces. The server says which is missing, and what it can be.

import { byId } from "./dom.js";
import { element } from "./live-notes.js";
import { say } from "./words.js";

/** @typedef {{wanted: string, new_side: boolean, kind: string, words: string[]}} Needs */
/** @typedef {[string, boolean][]} Faces Each with whether it starts a new side. */

const keys = byId("keys"), face = byId("face", HTMLInputElement), enter = byId("enter");
/** @type {Record<string, string>} */
const SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };
/** @type {{faces: Faces, needs: Needs | null, tryWith: (faces: Faces) => void, record: () => void}} */
let now = { faces: [], needs: null, tryWith() {}, record() {} };

/** @param {string} word */
function pictured(word) {
  if (word === "joker") return keys.dataset.joker ?? word;
  return word.replace(/^-$/, "−").replace(/^(\d+|[AJQK])([shdc])$/, (_, rank, suit) => rank + SIGNS[suit]);
}

/** @param {string} word */
const add = (word) => now.tryWith([...now.faces, [word, now.needs?.new_side ?? false]]);

/** With no `needs`, the faces are complete. @param {typeof now} state */
export function showKeypad(state) {
  const { faces, needs } = (now = state), typed = faces.filter(([word]) => word);
  byId("wanted").textContent = needs ? say("wanted", { face: needs.wanted }) : say("complete");
  byId("typed").replaceChildren(...typed.map(([word, isNew]) => element("b", pictured(word), isNew ? "apart" : "")));
  byId("erase").hidden = !typed.length;
  keys.className = `keys-${needs?.kind}`;
  keys.replaceChildren(...(needs?.words ?? []).map((word) => {
    const key = Object.assign(element("button", pictured(word)), { type: "button", value: word });
    key.addEventListener("click", () => add(word));
    return key;
  }));
  face.hidden = face.disabled = !needs || needs.words.length > 0;
  Object.assign(face, { value: "", inputMode: needs?.kind === "number" ? "numeric" : "text" });
  enter.hidden = Boolean(needs?.words.length);
  enter.textContent = needs ? (enter.dataset.next ?? "") : say("record");
  (face.hidden ? (keys.querySelector("button") ?? enter) : face).focus();
}

byId("erase").addEventListener("click", () => now.tryWith(now.faces.slice(0, -1)));
byId("keypad").addEventListener("submit", (event) => {
  event.preventDefault();
  if (now.needs) add(face.value.trim());
  else now.record();
});
