// What the panes for saves and for packs share: files in and out, and answers beside the button that asked.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { h, plural, uniqueId } from "../../dom.js";
import { Button } from "../parts.js";

// In base 64, any more would pass the size at which a Jupyter server drops the connection.
const MAX_UPLOAD = 7_000_000;

export function download(file, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${file}.`;
}

/** `take(name, data)` is given the file in base 64, or `refuse(text)` the reason why not. */
export function Upload({ accept, take, refuse, ...attributes }) {
  const chooser = useRef(null);
  function upload() {
    const [file] = chooser.current.files;
    if (file?.size > MAX_UPLOAD) {
      refuse(`${file.name} is too large to upload: the limit is ${plural(MAX_UPLOAD, "byte")}.`);
    } else if (file) {
      const reader = new FileReader();
      reader.onload = () => take(file.name, String(reader.result).split("base64,")[1] ?? "");
      reader.onerror = () => refuse(`${file.name} could not be read.`);
      reader.readAsDataURL(file);
    }
    chooser.current.value = "";
  }
  return (
    <>
      <Button onClick={() => chooser.current.click()} {...attributes} />
      <input ref={chooser} type="file" accept={accept} hidden onChange={upload} />
    </>
  );
}

export function FileName({ names, ...attributes }) {
  const id = useMemo(uniqueId, []);
  return (
    <>
      <input type="text" spellcheck={false} list={id} {...attributes} />
      <datalist id={id}>
        {names.map((value) => (
          <option value={value} />
        ))}
      </datalist>
    </>
  );
}

/** A code that was copied, for a browser that would not copy it. */
export const Code = ({ label, code }) => (
  <input
    type="text"
    class="pk-code"
    aria-label={label}
    readOnly
    value={code}
    onFocus={(event) => event.currentTarget.select()}
  />
);

/** What the session said, brought into view. */
export function Answer({ told, children = null }) {
  const element = useRef(null);
  useLayoutEffect(() => element.current.scrollIntoView({ block: "nearest" }), [told]);
  return (
    <div ref={element} class="pk-stack pk-files-answer" role="status">
      <p data-tone={told.bad ? "bad" : undefined}>{told.text}</p>
      {children}
    </div>
  );
}
