// The side panes take turns. Each is a <details>, whose summary is its tab.

/** `isWide()` says whether the panes stand beside the board, where one is always open, or below it. */
export function takeTurns(strip, isWide, signal) {
  const cards = () => [...strip.querySelectorAll(".pk-card")];
  const offered = (card) => card.firstChild.getClientRects().length > 0;

  function review() {
    if (!strip.getClientRects().length) return;
    for (const card of cards()) if (card.open && !offered(card)) card.open = false;
    const first = isWide() && !cards().some((card) => card.open) && cards().find(offered);
    if (first) first.open = true;
  }

  const changed = (records) => {
    const opened = records.findLast(({ target }) => target.matches(".pk-card[open]"))?.target;
    if (opened) for (const card of cards()) if (card !== opened) card.open = false;
    if (records.some(({ target }) => target.matches(".pk-card"))) review();
  };
  const observer = new MutationObserver(changed);
  observer.observe(strip, { subtree: true, attributeFilter: ["open", "hidden"] });

  strip.addEventListener("click", (event) => {
    const card = event.target.closest(".pk-card > summary")?.parentNode;
    if (card?.open && isWide()) event.preventDefault();
  });

  let wasWide = false;
  const sizes = new ResizeObserver(() => {
    if (!strip.getClientRects().length) return;
    if (wasWide && !isWide()) for (const card of cards()) card.open = false;
    wasWide = isWide();
    review();
  });
  sizes.observe(strip);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    sizes.disconnect();
  });
  return review;
}
