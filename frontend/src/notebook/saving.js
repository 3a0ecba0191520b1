// Puts the last position into the saved notebook. The kernel's own updates of the picture come a little late,
// and JupyterLab ignores them once the page has been reloaded.

const followed = new WeakMap();

/** `context` is JupyterLab's document. A save that turns out to have an earlier picture is made again. */
export function keepPictureCurrent(model, context, signal) {
  if (!followed.has(context)) follow(context);
  const waiting = followed.get(context);
  const name = model.get("_name");
  const ask = () =>
    new Promise((resolve) => {
      const hear = (message) => {
        if (!("picture" in message)) return;
        model.off("msg:custom", hear);
        resolve(message.picture);
      };
      model.on("msg:custom", hear);
      model.send({ do: "picture" });
    });
  waiting.set(name, ask);
  signal.addEventListener("abort", () => waiting.get(name) === ask && waiting.delete(name));
}

const wasStale = (check) => check.value;

function follow(context) {
  const boards = new Map();
  followed.set(context, boards);
  let again = false;
  let checks = [];
  context.saveState.connect(async (_, state) => {
    if (state === "started") {
      checks = again ? [] : [...boards].map(([name, ask]) => correct(context, name, ask));
      again = false;
    } else if (state === "completed" && (await Promise.allSettled(checks)).some(wasStale)) {
      again = true;
      await context.save();
    }
  });
}

/** Resolves to whether the picture that is being saved was out of date. */
async function correct(context, name, ask) {
  const saved = pictures(context, name).map(
    ({ output }) => output.data["text/plain"] + output.data["image/png"],
  );
  const data = saved.length && (await ask());
  if (!data || saved.every((each) => each === data["text/plain"] + data["image/png"])) return false;
  for (const { outputs, index, output } of pictures(context, name))
    outputs.set(index, { ...output.toJSON(), data });
  return true;
}

function pictures(context, name) {
  return [...context.model.cells].flatMap(({ outputs }) =>
    Array.from({ length: outputs?.length ?? 0 }, (_, index) => ({
      outputs,
      index,
      output: outputs.get(index),
    })).filter(({ output }) => output.metadata.puzzlekit === name),
  );
}
