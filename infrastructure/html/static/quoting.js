// Pointing somebody else at an entry. A file's address is a path on its reader's machine, so it is never passed on.
import { byId } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./entries.js").Entry} Entry */

/** @param {Entry} entry */
function quotation({ element, number, evening, line }) {
  const address = location.protocol.startsWith("http") ? location.href.split("#")[0] : "";
  return `${say("entry_of", { evening: evening.dataset.name, entry: number })}: ${line} ${address}#${element.id}`;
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
