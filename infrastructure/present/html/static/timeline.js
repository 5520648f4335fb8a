// The sheets after any entry, from what each entry changes. See exports/timeline.py.

/** @typedef {[start: number, removed: number, ...pieces: number[]]} Splice */
/** @typedef {{ steps: [group: number, who: number, splices: Splice[]][][], pieces: string[] }} Timeline */

/** Gives a function from an entry's place in the story to the markup of the sheets. @param {Timeline} timeline */
export function sheetsOver({ steps, pieces }) {
  /** @type {number[][][]} */
  let groups = [];
  let applied = 0;
  return (/** @type {number} */ place) => {
    if (applied > place + 1) [groups, applied] = [[], 0];
    for (; applied <= place; applied++) {
      for (const [group, who, splices] of steps[applied]) {
        const seats = (groups[group] ??= []);
        for (const [start, removed, ...added] of splices) {
          const sheet = seats[who] ?? [];
          seats[who] = sheet.slice(0, start).concat(added, sheet.slice(start + removed));
        }
      }
    }
    return groups.flat(2).map((piece) => pieces[piece]).join("");
  };
}
