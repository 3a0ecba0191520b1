// Times the next move of a slider inside `root`, to the end of the frame that shows a settled verdict for it.
(root) => {
  const answer = root.querySelector(".pk-answer");
  window.timing = new Promise((resolve, reject) => {
    let began;
    let cleared = false;
    addEventListener("keydown", (event) => (began = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver((changes) => {
      cleared ||= changes.some((change) => change.oldValue === "working");
      if (!cleared || answer.dataset.tone === "working") return;
      observer.disconnect();
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - began);
        port2.postMessage(null);
      });
    });
    observer.observe(answer, { attributeFilter: ["data-tone"], attributeOldValue: true });
    setTimeout(reject, 60000, new Error("No verdict came."));
  });
};
