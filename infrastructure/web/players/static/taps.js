// The second tap of a double one lands on whatever has just appeared there. It must not confirm that, or put it away.

/** Some browsers call it a double tap when the second is on the next button along. */
const SAME_SPOT = 30;

/** A button that stays where it is, as a stepper's does, can be tapped as fast as anyone likes. */
export function ignoreStrayTaps() {
  /** @type {{control: Element | string | null, x: number, y: number}} */
  let first = { control: null, x: 0, y: 0 };
  addEventListener("click", (tap) => {
    const tapped = tap.target instanceof Element ? tap.target.closest("button, a, summary, dialog") : null;
    // A keypad's keys are made anew for each face, and are known by their values.
    const control = tapped?.getAttribute("value") ?? tapped;
    if (tap.detail > 1 && control !== first.control && Math.hypot(tap.clientX - first.x, tap.clientY - first.y) < SAME_SPOT) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else if (tap.detail) {
      first = { control, x: tap.clientX, y: tap.clientY };
    }
  }, true);
}
