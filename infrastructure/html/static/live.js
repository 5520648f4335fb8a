// The players' page: it shows entries as they come, and keeps their receipts as a witness.
import { link, receipt } from "./chain.js";
import { byId } from "./dom.js";
import { say } from "./words.js";

const Chain = { link, receipt };
const story = byId("story");
let links = [];
let session = null;
// `seen` is the receipt first seen for each entry. It only ever grows.
let witness = { seen: [], alarm: "" };
let canStore = true;

function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`rollbook:${key}`, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(`rollbook:${key}`));
  } catch {
    canStore = false;
    return null;
  }
}

function disagreement(served) {
  const at = witness.seen.findIndex((receipt, index) => index < served.length && served[index] !== receipt);
  if (at >= 0) return say("differs", { entry: at + 1, receipt: witness.seen[at] });
  if (served.length >= witness.seen.length) return "";
  return say("shorter", { seen: witness.seen.length, served: served.length });
}

function bearWitness(update) {
  links = links.slice(0, update.after);
  for (const record of update.records.map((line) => JSON.parse(line))) {
    session = record.session ?? session;
    links.push(Chain.link(links.at(-1), session, links.length + 1, record.events));
  }
  const served = links.map((link, at) => Chain.receipt(at + 1, link));
  // Kept under both the address and the session's id, so that changing either one does not silence it.
  witness = stored(location.pathname) ?? stored(session) ?? witness;
  witness.alarm ||= disagreement(served);
  witness.seen.push(...served.slice(witness.seen.length));
  for (const key of [location.pathname, session]) stored(key, witness);
  byId("latest").textContent = served.at(-1) ?? "";
  byId("kept").textContent = say("holds", { count: witness.seen.length }) + (canStore ? "" : ` ${say("unstored")}`);
  byId("alarm").hidden = !witness.alarm;
  byId("alarm").textContent = say("alarm", { reason: witness.alarm });
}

async function explain(entry) {
  const box = entry.querySelector(".explanation");
  const reply = await fetch(`explain/${entry.dataset.entry}`).catch(() => null);
  if (reply?.ok) box.innerHTML = await reply.text();
  else box.textContent = say("unreachable");
  box.scrollIntoView({ block: "nearest" });
}

// The newest entry is on top, so that a phone lying on the table shows it.
function show(update) {
  for (const entry of Array.from(story.children)) if (Number(entry.dataset.entry) > links.length) entry.remove();
  for (const [number, html] of update.entries) {
    const old = document.getElementById(`e${number}`), wasOpen = old?.querySelector("details").open;
    if (old) old.outerHTML = html;
    else story.insertAdjacentHTML("afterbegin", html);
    if (wasOpen) byId(`e${number}`).querySelector("details").open = true;
  }
  story.querySelector(".now")?.classList.remove("now");
  story.firstElementChild?.classList.add("now");
  byId("sheets").innerHTML = update.sheets;
  document.querySelector("h1").textContent = update.heading;
  document.title = `${update.heading} · Rollbook`;
}

function listen() {
  const source = new EventSource("events");
  source.onmessage = ({ data }) => {
    const update = JSON.parse(data);
    bearWitness(update);
    show(update);
    byId("status").textContent = say("live");
  };
  source.onerror = () => {
    byId("status").textContent = say("reconnecting");
    if (source.readyState === EventSource.CLOSED) setTimeout(listen, 3000);
  };
}

story.addEventListener("toggle", ({ target }) => target.open && explain(target.closest(".entry")), true);
byId("save").hidden = false;
byId("save").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([`${witness.seen.join("\n")}\n`], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: "receipts.txt" }).click();
});
listen();
