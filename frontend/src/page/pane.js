// The page's own buttons beside the title.

import { h, iconButton } from "../dom.js";
import * as bytes from "../panes/files/bytes.js";
import { createSending } from "./sending.js";

const NOT_KEPT = "This browser will not keep your play, so send it before you leave.";
const SOUND = "M4 10v4h4l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6.5a8 8 0 0 1 0 11";
const MOON = "M20 14.5A8 8 0 0 1 9.5 4a8 8 0 1 0 10.5 10.5z";
const HELP = "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 17h.01";

export const pagePane =
  ({ title, notesKey, theme, cover }) =>
  ({ slots, send, link, root, signal, focusBoard }) => {
    const tool = (label, path, action) => {
      const button = iconButton(label, path, (event) => {
        if (event.detail) focusBoard();
        action();
      });
      button.classList.add("pk-switch");
      return button;
    };
    const sound = tool("Sound", SOUND, () => send("sound", { on: sound.ariaPressed !== "true" }));
    const sending = createSending({ title, notesKey, send, focusBoard });
    const keeps = bytes.write("puzzlekit test", "") && bytes.write("puzzlekit test", null);

    slots.header.append(
      tool("How to play", HELP, cover.show),
      sound,
      tool("Light or dark", MOON, theme.toggle),
    );
    slots.header.append(sending.button);
    slots.heading.append(h("span.pk-designer.pk-roomy", {}, cover.credit));
    root.append(sending.dialog);
    document.addEventListener("visibilitychange", () => document.hidden && link.send("keeping", "flush"), {
      signal,
    });
    queueMicrotask(() => cover.ready(focusBoard, keeps ? "" : NOT_KEPT));

    return {
      update(model) {
        sound.ariaPressed = String(model.sound);
      },
      receive: sending.receive,
    };
  };
