// Pointing somebody else at an entry. A file's address is a path on its reader's machine, so it is never passed on.
import { byId } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./entries.js").Entry} Entry */

/** @param {Entry} entry */
function quotation({ element, number, evening, line }) {
  const address = location.protocol.startsWith("http") ? location.href.split("#")[0] : "";
  return `${say("entry_of", { evening: evening.dataset.name, entry: number })}: ${line} [${evening.dataset.tag}] ${address}#${element.id}`;
}

/**
 * What a pasted quotation, or a link to somebody else's copy, points at: an anchor here, or why there is none.
 * @param {string} text @param {Entry[]} entries @returns {{anchor?: string, excuse?: string}}
 */
export function quotedIn(text, entries) {
  const found = [...text.matchAll(/\\?\[([0-9a-f]{8})\\?\] \S*#((?:s\d+)?e(\d+))/g)].pop() ?? /()#((?:s\d+)?e(\d+))\W*$/.exec(text);
  if (!found) return {};
  const [, tag, anchor, number] = found;
  const name = new RegExp(`(?:^|: )([^:]{1,200}), [^,:\\d]*${number}[^,:\\d]*: `).exec(text)?.[1].trim();
  if (!tag && !name) return document.getElementById(anchor) ? { anchor } : {};
  const entry = entries.find(({ number: own, evening: { dataset } }) =>
    own === Number(number) && (tag ? dataset.tag === tag : dataset.name === name));
  return entry ? { anchor: entry.element.id } : { excuse: say(name ? "from_evening" : "from_elsewhere", { evening: name, entry: number }) };
}

/** Ends an entry's explanation with a button that copies it. @param {Entry} entry */
export function offerQuotation(entry) {
  if (entry.element.querySelector(".quoting")) return;
  const box = /** @type {Element} */ (byId("quoting", HTMLTemplateElement).content.children[0].cloneNode(true));
  const [button, status, quote] = box.children;
  button.addEventListener("click", async () => {
    quote.textContent = quotation(entry);
    quote.removeAttribute("hidden");
    try {
      await navigator.clipboard.writeText(quotation(entry));
      status.textContent = say("copied");
    } catch {
      getSelection()?.selectAllChildren(quote);
      status.textContent = say("not_copied");
    }
  });
  entry.element.querySelector(".explanation")?.append(box);
}
