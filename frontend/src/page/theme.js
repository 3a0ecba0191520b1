// Light or dark: as the device has it, until the player chooses.

import * as bytes from "../panes/files/bytes.js";

const KEY = "puzzlekit page any theme";

export function createTheme() {
  const { dataset } = document.documentElement;
  const chosen = bytes.read(KEY);
  if (chosen) dataset.theme = chosen;
  return {
    toggle() {
      const dark = dataset.theme
        ? dataset.theme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
      dataset.theme = dark ? "light" : "dark";
      bytes.write(KEY, dataset.theme);
    },
  };
}
