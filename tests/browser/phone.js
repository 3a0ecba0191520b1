// Lists what is too small, cut off or crowded in a workbench on a phone.
(root) => {
  const [FINGER, TYPE] = [44, 12];
  const shown = (selector) =>
    [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const name = (each) => each.ariaLabel || each.textContent.trim() || each.outerHTML.slice(0, 80);
  const faults = [];

  const controls = shown("button, select, textarea, input, summary, a");
  if (!controls.length) faults.push("There is nothing to press.");
  for (const control of controls) {
    const target = control.type === "checkbox" ? control.closest("label") : control;
    const { width, height, left, right, bottom } = target.getBoundingClientRect();
    if (Math.min(width, height) < FINGER - 0.1) faults.push(`${name(control)} is ${width} by ${height}.`);
    const frame = root.getBoundingClientRect();
    const beside = left < frame.left - 1 || right > frame.right + 1;
    const scrolls = control.closest(".pk-card-body, .pk-bulletin, .pk-buttons, dialog");
    if ((beside && !control.closest(".pk-seats")) || (bottom > frame.bottom + 1 && !scrolls))
      faults.push(`${name(control)} sticks out.`);
  }

  for (const each of shown(":not(svg, svg *)")) {
    const worded = [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
    const size = Number.parseFloat(getComputedStyle(each).fontSize);
    if (worded && size < TYPE) faults.push(`${name(each)} is set in ${size} px.`);
  }

  for (const cell of shown(".pk-answers > * > *")) {
    if (cell.scrollWidth > cell.clientWidth)
      faults.push(`${name(cell)} is wider than its place in the strip.`);
  }
  for (const bar of shown(".pk-odds-plot, .pk-odds-axis")) {
    const [part, whole] = [bar, bar.closest(".pk-verdict")].map((each) => each.getBoundingClientRect());
    if (part.bottom > whole.bottom) faults.push("The bots' verdict is cut off.");
  }
  return faults;
};
