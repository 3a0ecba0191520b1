// A notebook shows a still picture and a note in the outputs after the workbench's, for when there is no live board.
// Each host wraps its outputs in its own way, so this marks every wrapper, and the styles find the pair by their shape.

const MOST_WRAPPERS = 7;

export function hideStill(el, root, signal) {
  // The size changes when the workbench is put in the page, and when its first picture comes.
  new ResizeObserver(mark).observe(root);
  signal.addEventListener("abort", mark);
  function mark() {
    for (let at = el, depth = 0; at && depth < MOST_WRAPPERS; at = at.parentElement, depth += 1)
      at.toggleAttribute("data-pk-live", root.matches(".pk-live") && !signal.aborted);
  }
}
