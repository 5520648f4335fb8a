// Reading a form's blanks, for the server to make a line of. See controls.html.

/** @typedef {{kind: string, before: string, shape: string, texts: string[]}} Filled */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @param {Element} part @returns {Control[]} */
const controlsIn = (part) => [.../** @type {NodeListOf<Control>} */ (part.querySelectorAll("input, select, textarea"))];

/** @param {Element | null} place @param {string} selector @returns {HTMLElement[]} */
const within = (place, selector) => [.../** @type {NodeListOf<HTMLElement>} */ (place?.querySelectorAll(selector) ?? [])];

/**
 * What the form lacks is taken from what is set for the next roll.
 * @param {Element | null} form @param {string} takes @returns {HTMLElement[]}
 */
export function partsOf(form, takes) {
  if (takes === "*") return within(form, "[data-part]");
  return takes.split(" ").flatMap((name) => {
    const own = within(form, `[data-part="${name}"]`);
    return own.length ? own : within(document.getElementById("settings"), `[data-part="${name}"]`);
  });
}

/** The browser points at the first that is not. @param {HTMLElement[]} parts */
export function areFilledIn(parts) {
  for (const pair of parts.filter((part) => part.dataset.kind === "pair").map(controlsIn)) {
    for (const control of pair) control.required = pair.some((each) => each.value.trim());
  }
  return parts.flatMap(controlsIn).every((control) => control.reportValidity());
}

/** @param {Control} control @returns {string[]} */
function textsOf(control) {
  if (!(control instanceof HTMLInputElement)) return [control.value];
  if (control.type === "checkbox" || control.type === "radio") return control.checked ? [control.value] : [];
  if (control.type !== "file") return [control.value];
  const names = [...(control.files ?? [])].map((file) => file.name);
  return [names.find((name) => name.toLowerCase().endsWith(control.accept.split(",")[0])) ?? names[0] ?? ""];
}

/** @param {HTMLElement} part */
const isAsItWas = (part) => controlsIn(part).every((each) => "defaultValue" in each && each.value === each.defaultValue);

/**
 * A button may drop what stands before each value, with data-bare, or put more there, with data-lead.
 * @param {HTMLElement[]} parts @param {DOMStringMap} [button] @returns {Filled[]}
 */
export function filled(parts, button = {}) {
  return parts
    .filter((part) => !("changed" in part.dataset && isAsItWas(part)))
    .map((part) => ({
      kind: part.dataset.kind ?? "words",
      before: "bare" in button ? "" : (button.lead ?? "") + (part.dataset.before ?? ""),
      shape: part.dataset.shape ?? "",
      texts: controlsIn(part).flatMap(textsOf),
    }));
}

/** @param {File} file @returns {Promise<{name: string, content: string}>} */
const asUpload = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

/** @param {HTMLElement[]} parts */
export function uploadsOf(parts) {
  const files = parts.flatMap(controlsIn).flatMap((each) => ("files" in each ? [...(each.files ?? [])] : []));
  return Promise.all(files.map(asUpload));
}

/**
 * Gives a function that empties what was sent. It spares what is marked to stay, and what has been typed since.
 * @param {HTMLElement[]} parts
 */
export function clearer(parts) {
  const sent = parts.flatMap(controlsIn).map((control) => ({ control, was: textsOf(control).join() }));
  return () => {
    for (const { control, was } of sent) {
      if (!("keeps" in control.dataset) && textsOf(control).join() === was) reset(control);
    }
  };
}

/** Only a form's own reset lets a control follow the server's value again. @param {Control} control */
function reset(control) {
  const focused = document.activeElement === control;
  const place = document.createComment("");
  const form = document.createElement("form");
  control.replaceWith(place);
  form.append(control);
  form.reset();
  place.replaceWith(control);
  if (focused) control.focus();
}

/** A roll has one target, so setting one empties any other. @param {Element} changed */
export function keepOneTarget(changed) {
  const targets = partsOf(changed.closest("#settings"), "target against");
  const own = targets.find((part) => part.contains(changed));
  const texts = own ? controlsIn(own).flatMap(textsOf) : [];
  if (!texts.length || !texts.every(Boolean)) return;
  for (const control of targets.filter((part) => part !== own).flatMap(controlsIn)) {
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = false;
    else if (control instanceof HTMLInputElement || control.querySelector("[value='']")) control.value = "";
  }
}

/** Of the chips that share a name, ticking one unticks the others. @param {HTMLInputElement} ticked */
export function keepOnlyOne(ticked) {
  for (const other of ticked.closest("[data-part]")?.querySelectorAll("input") ?? []) {
    if (other !== ticked && other.dataset.one === ticked.dataset.one) other.checked = false;
  }
}
