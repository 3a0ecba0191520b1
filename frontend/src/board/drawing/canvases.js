// Holds the two ipycanvas layers of a canvas board, and tells the kernel how many pixels they need.

import { latestOnly } from "../../dom.js";

export function createCanvases({ model, root, stage, send, signal }) {
  let views = [];
  let shown = null;
  let told = "";
  let pixels = 0;
  const tell = latestOnly((size) => send("size", size));

  function measure() {
    // JupyterLab hides the whole page while it changes theme.
    pixels = Math.round(stage.clientWidth * devicePixelRatio) || pixels;
    const size = { pixels, dark: root.dataset.theme === "dark" };
    if (!views.length || !pixels || told === JSON.stringify(size)) return;
    told = JSON.stringify(size);
    tell(size);
  }

  function drop() {
    for (const view of views) view.remove();
    views = [];
    told = "";
  }

  /** Whatever made this view ask for the `whole` picture may have cost the canvas some strokes too. */
  async function show(ids, whole) {
    if (whole) {
      told = "";
      measure();
    }
    stage.dataset.painter = ids ? "canvas" : "svg";
    if (String(ids) === shown) return;
    shown = String(ids);
    drop();
    if (!ids) return;
    const manager = model.widget_manager;
    const made = await Promise.all(ids.map(async (id) => manager.create_view(await manager.get_model(id))));
    if (shown !== String(ids) || signal.aborted) {
      for (const view of made) view.remove();
      return;
    }
    views = made;
    views.at(-1).el.classList.add("pk-upper");
    stage.querySelector(".pk-canvases").replaceChildren(...views.map((view) => view.el));
    measure();
  }

  new ResizeObserver(measure).observe(stage);
  (function followRatio() {
    measure();
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", followRatio, { once: true, signal });
  })();
  signal.addEventListener("abort", drop);

  return { show, measure };
}
