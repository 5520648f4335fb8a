// Moving through an exported story. Every state was worked out beforehand: no game rule is here.
import { byId } from "./dom.js";
import { Story } from "./entries.js";
import { NO_FILTER, applyFilter, typedFilter } from "./filters.js";
import { Moment } from "./moment.js";
import { carried } from "./packed.js";
import { offerQuotation, quotedIn } from "./quoting.js";
import { watchReceipts } from "./receipts.js";
import { numberIn } from "./search.js";
import { sheetsOver } from "./timeline.js";

/** @typedef {import("./entries.js").Entry} Entry */

const slider = byId("slider", HTMLInputElement);
const table = byId("table", HTMLDetailsElement);
const wide = matchMedia("(min-width: 52rem)");

/** @type {Story} */
let story;
/** @type {Moment} */
let moment;

/** @param {Event} event */
const targetOf = (event) => /** @type {Element} */ (event.target);
/** @param {Entry} entry */
const workingOf = (entry) => /** @type {HTMLDetailsElement} */ (entry.element.querySelector("details"));
/** On a phone the open sheets cover all but the top of the story. @returns {ScrollLogicalPosition} */
const inSight = () => (table.open && !wide.matches ? "start" : "nearest");

/** @param {import("./filters.js").Filter} filter */
function narrow(filter) {
  moment.keepTo(applyFilter(story, filter));
}

/** Keeps the filter and the place with this step of the browser's history, so that Back brings both back. */
function remember() {
  history.replaceState({ filter: typedFilter(), place: moment.chosen?.place, hash: location.hash }, "");
}

function arrive() {
  const anchor = location.hash.slice(1);
  document.getElementById(anchor)?.closest(".drawer")?.setAttribute("open", "");
  if (history.state?.hash !== location.hash) return follow(anchor);
  moment.chosen = story.entries[history.state.place];
  narrow(history.state.filter);
}

/** A link to what the filter hides ends the filter. @param {string} anchor */
function follow(anchor) {
  const target = document.getElementById(anchor);
  narrow(target?.matches("li[hidden], .evening[hidden]") ? NO_FILTER : typedFilter());
  const entry = story.holding(target) ?? moment.shown.find(({ evening }) => evening === target);
  if (entry) {
    moment.goTo(entry);
    if (target === entry.element && !entry.isScene) workingOf(entry).open = true;
    target?.scrollIntoView();
  }
  remember();
}

function filterAsTyped() {
  const filter = typedFilter();
  const { anchor } = quotedIn(filter.words, story.entries);
  if (anchor) {
    narrow(NO_FILTER);
    return follow(anchor);
  }
  const { evening } = moment.now;
  narrow(filter);
  const numbered = moment.shown.filter((entry) => entry.number === numberIn(filter.words));
  if (numbered.length) moment.goTo(numbered.find((entry) => entry.evening === evening) ?? numbered[0], "center");
  else if (!filter.person && !filter.words && moment.chosen) moment.goTo(moment.chosen, "center");
  else if (byId("front").getBoundingClientRect().bottom < 0) scrollBy(0, byId("front").getBoundingClientRect().bottom);
  remember();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const target = targetOf(event);
  if (event.altKey || event.metaKey || event.ctrlKey || event.shiftKey || !moment.shown.length) return;
  if (event.key === "Enter" && target.matches("body, #slider")) {
    moment.goTo(moment.now);
    workingOf(moment.now).open = !workingOf(moment.now).open;
    moment.goTo(moment.now, inSight());
  }
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || target.matches("input, select, textarea")) return;
  event.preventDefault();
  moment.goTo(moment.neighbour(by), inSight());
  // Enter acts on whatever has the focus, so the focus comes along.
  moment.now.element.querySelector("summary")?.focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function tap(event) {
  const link = targetOf(event).closest("a");
  const entry = story.holding(targetOf(event).closest("li"));
  if (!link) return moment.goTo(entry);
  if (entry) moment.goTo(entry);
  remember();
  if (link.hash === location.hash) follow(link.hash.slice(1));
}

function watchTime() {
  slider.addEventListener("input", () => { table.open = true; }, { once: true });
  slider.addEventListener("input", () => moment.goTo(moment.shown[slider.valueAsNumber - 1], inSight()));
  byId("back").addEventListener("click", () => moment.goTo(moment.neighbour(-1), inSight()));
  byId("forward").addEventListener("click", () => moment.goTo(moment.neighbour(1), inSight()));
  addEventListener("keydown", press);
}

function watchStory() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.addEventListener("click", tap);
  main.addEventListener("toggle", (event) => {
    const entry = story.holding(targetOf(event));
    if (entry) offerQuotation(entry);
  }, true);
  addEventListener("popstate", arrive);
  addEventListener("pageshow", ({ persisted }) => persisted && narrow(typedFilter()));
}

function watchFilters() {
  byId("filters").addEventListener("input", filterAsTyped);
  byId("filters").addEventListener("submit", (event) => {
    event.preventDefault();
    const isNumber = numberIn(typedFilter().words) === moment.now.number;
    moment.goTo(isNumber ? moment.now : moment.shown[0], "center");
    if (moment.shown.length) moment.now.element.querySelector("summary")?.focus({ preventScroll: true });
  });
  byId("everything").addEventListener("click", () => {
    narrow(NO_FILTER);
    filterAsTyped();
  });
}

function watchPrinting() {
  /** @type {HTMLDetailsElement[]} */
  let opened = [];
  addEventListener("beforeprint", () => {
    story.fill(moment.shown);
    opened = Array.from(document.querySelectorAll("details")).filter((each) => each.matches("#table, .drawer") && !each.open);
    for (const each of opened) each.open = true;
  });
  addEventListener("afterprint", () => {
    for (const each of opened) each.open = false;
  });
}

async function start() {
  const guide = JSON.parse(await carried("guide"));
  story = new Story(guide);
  moment = new Moment(story, sheetsOver(guide.timeline));
  byId("hint").replaceChildren(byId("hint-with-scripts", HTMLTemplateElement).content);
  byId("filters").hidden = byId("time").hidden = false;
  for (const watch of [watchTime, watchStory, watchFilters, watchPrinting]) watch();
  arrive();
}

table.open = wide.matches;
watchReceipts(async () => (await carried("record")).trim().split("\n").map((line) => JSON.parse(line)));
start();
