// The page's own buttons beside the title.

import { useLayoutEffect } from "preact/hooks";
import * as bytes from "../panes/files/bytes.js";
import { IconButton, Slot, SoundSwitch, useEvent } from "../panes/parts.js";
import { Sending } from "./sending.js";

const NOT_KEPT = "This browser will not keep your play, so send it before you leave.";
const MOON = "M20 14.5A8 8 0 0 1 9.5 4a8 8 0 1 0 10.5 10.5z";
const HELP = "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 17h.01";

export const pagePane = ({ title, notesKey, theme, cover }) =>
  function Page({ model: { sound }, send, link, focusBoard }) {
    useEvent(document, "visibilitychange", () => document.hidden && link.send("keeping", "flush"));
    useLayoutEffect(() => {
      const keeps = bytes.write("puzzlekit test", "") && bytes.write("puzzlekit test", null);
      queueMicrotask(() => cover.ready(focusBoard, keeps ? "" : NOT_KEPT));
    }, []);
    return (
      <>
        <Slot name="header">
          <IconButton class="pk-quiet" label="How to play" path={HELP} onClick={cover.show} />
          <SoundSwitch on={sound} set={(on) => send("sound", { on })} />
          <IconButton class="pk-quiet" label="Light or dark" path={MOON} onClick={theme.toggle} />
        </Slot>
        <Slot name="heading">
          <span class="pk-designer pk-roomy">{cover.credit}</span>
        </Slot>
        <Sending title={title} notesKey={notesKey} />
      </>
    );
  };
