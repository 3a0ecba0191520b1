// Times the next move of a slider inside `root`, to the end of the frame that shows a settled verdict for it.
(root) => {
  window.timing = new Promise((resolve, reject) => {
    let began;
    addEventListener("keydown", (event) => (began = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      // Until the session has answered the key, the verdict on show is the last one.
      if (!began || "busy" in root.dataset || root.querySelector('.pk-answer[data-tone="working"]')) return;
      observer.disconnect();
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - began);
        port2.postMessage(null);
      });
    });
    observer.observe(root, { subtree: true, attributeFilter: ["data-tone", "data-busy"] });
    setTimeout(reject, 60000, new Error("No verdict came."));
  });
};
