// Times the next click inside `root`, from its input event to the end of the frame that shows the answer.
// That is the kernel's answer, or else a picture that was sent ahead. Until then, each message is sent `lag` ms late.
// It is ready for the click after `pause` ms.
async (root, [target, lag, pause]) => {
  // Taking turns must not add a change of focus to each click, which play does not have.
  target.focus({ preventScroll: true });
  await harness.frames();
  await new Promise((done) => setTimeout(done, pause));

  const kernel = harness.kernel;
  const canvases = [...root.querySelectorAll("canvas")];
  const context = CanvasRenderingContext2D.prototype;
  const { drawImage } = context;
  const { send } = WebSocket.prototype;
  const inputs = ["pointerdown", "pointerup", "click"];
  let input, request, began, answered, changed, finish;
  let drawn = canvases.length === 0;

  const onInput = (event) => (input = event.timeStamp);
  const onMessage = (_, { direction, msg }) => {
    if (msg.header.msg_type !== "comm_msg") return;
    if (direction === "send" && input && !request) [began, request] = [input, msg.header.msg_id];
    else if (request && msg.parent_header.msg_id === request) answered ??= performance.now();
  };
  const observer = new MutationObserver(() => {
    const guessed = Boolean(request && !answered && root.querySelector("[data-ahead]"));
    changed = guessed || Boolean(answered);
    drawn ||= guessed;
    look();
  });
  const look = () => {
    if (!changed || !drawn) return;
    const ready = performance.now();
    observer.disconnect();
    context.drawImage = drawImage;
    WebSocket.prototype.send = send;
    answered ??= ready;
    kernel.anyMessage.disconnect(onMessage);
    for (const type of inputs) removeEventListener(type, onInput, true);
    // A task posted from a frame's callback runs once that frame has been laid out and painted.
    requestAnimationFrame(() => {
      const frame = performance.now();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => finish([answered, ready, frame, performance.now()].map((time) => time - began));
      port2.postMessage(null);
    });
  };

  window.timing = new Promise((resolve, reject) => {
    finish = async (times) => {
      // Nobody watches the rest, and drawing it in software would hold up the driver.
      for (const each of root.getAnimations({ subtree: true }))
        if (each.effect.getComputedTiming().endTime !== Infinity) each.finish();
      // A picture that was sent ahead is shown before the kernel has heard of its move.
      while ("busy" in root.dataset) await new Promise((done) => setTimeout(done, 10));
      resolve(times);
    };
    setTimeout(reject, 30000, new Error("The click changed nothing on the board."));
  });
  for (const type of inputs) addEventListener(type, onInput, true);
  if (lag) {
    WebSocket.prototype.send = function (data) {
      setTimeout(() => send.call(this, data), lag);
    };
  }
  kernel.anyMessage.connect(onMessage);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  // ipycanvas draws off the screen, and copies the result to the page as its last step.
  context.drawImage = function (...given) {
    Reflect.apply(drawImage, this, given);
    if (!answered || !canvases.includes(this.canvas)) return;
    drawn = true;
    look();
  };
};
