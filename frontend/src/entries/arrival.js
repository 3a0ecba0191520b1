// Runs in an output of its own ahead of each workbench, since the widget's script comes seconds after its picture.

import { announce } from "../notebook/arrival.js";

const output = document.currentScript?.closest(".jp-OutputArea-child");
if (output instanceof HTMLElement) {
  output.style.display = "none";
  announce(output);
}
