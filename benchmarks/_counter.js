// The least that an anywidget can do: a click goes to the kernel, and a number comes back.
export default {
  render({ model }) {
    const button = Object.assign(document.createElement("button"), { id: "counter", textContent: "0" });
    // It floats, so that no scrolling comes between it and a board.
    button.style.cssText = "position: fixed; right: 48px; bottom: 32px; width: 64px; z-index: 1000";
    button.addEventListener("click", () => model.send("click"));
    model.on("change:count", () => (button.textContent = model.get("count")));
    document.body.append(button);
    return () => button.remove();
  },
};
