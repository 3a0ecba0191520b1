import { Button, onEnter } from "../panes/parts.js";

/** A line to type, which Enter or its button hands to `enter`. */
export function Entry({ field, enter, button, primary = false, ...attributes }) {
  const act = () => enter(field.current.value);
  return (
    <div class="pk-row pk-entry">
      <input ref={field} type="text" enterkeyhint="send" onKeyDown={onEnter(act)} {...attributes} />
      <Button class={primary ? "pk-primary" : ""} onClick={act}>
        {button}
      </Button>
    </div>
  );
}
