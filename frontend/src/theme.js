// Light or dark, told from the page itself, since each host marks its theme in its own way.

const outside = (element) => element.parentElement ?? element.getRootNode().host;

function isDark(element) {
  const marked = document.body.dataset.jpThemeLight;
  if (marked) return marked === "false";
  for (let at = outside(element); at; at = outside(at)) {
    const parts = getComputedStyle(at).backgroundColor.match(/[\d.]+/g) ?? [0, 0, 0, 0];
    const [red, green, blue, alpha = 1] = parts.map(Number);
    if (alpha > 0.5) return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
  }
  return false;
}

export function followTheme(root, signal, changed) {
  const look = () => {
    const theme = isDark(root) ? "dark" : "light";
    if (root.dataset.theme === theme) return;
    root.dataset.theme = theme;
    changed();
  };
  const observer = new MutationObserver(look);
  const attributeFilter = ["data-jp-theme-light", "data-jp-theme-name", "class", "theme", "data-theme"];
  for (const marked of [document.documentElement, document.body])
    observer.observe(marked, { attributeFilter });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", look, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  look();
  requestAnimationFrame(look);
}
