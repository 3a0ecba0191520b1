// Times the next click inside `root`, from its input event to the end of the frame in which the picture changes.
(root) => {
  const inputs = ["pointerdown", "pointerup", "click"];
  const { send } = WebSocket.prototype;
  const { postMessage } = Worker.prototype;
  let input, began;
  const onInput = (event) => (input = event.timeStamp);
  const noting = (carry) =>
    /** @this {unknown} */
    function (...given) {
      began ??= input;
      return carry.apply(this, given);
    };
  window.timing = new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (!input) return;
      observer.disconnect();
      WebSocket.prototype.send = send;
      Worker.prototype.postMessage = postMessage;
      for (const type of inputs) removeEventListener(type, onInput, true);
      began ??= input;
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - began);
        port2.postMessage(null);
      });
    });
    for (const sheet of root.querySelectorAll(".pk-ground, .pk-pieces"))
      observer.observe(sheet, { subtree: true, childList: true, attributes: true });
    setTimeout(reject, 30000, new Error("The click changed nothing on the board."));
  });
  for (const type of inputs) addEventListener(type, onInput, true);
  WebSocket.prototype.send = noting(send);
  Worker.prototype.postMessage = noting(postMessage);
};
