// The page's half of harness.py. It runs before JupyterLab does, in every page and after every reload.
window.harness = Object.seal({
  troubles: new Set(),
  /** The selector of an error beside a board. */
  faults: "",

  get panel() {
    return [...window.jupyterapp.shell.widgets("main")].find((widget) => widget.content?.model?.cells);
  },

  get kernel() {
    return this.panel?.sessionContext.session?.kernel;
  },

  ready(withKernel) {
    const loaded = window.jupyterapp?.shell && this.panel?.context.isReady;
    const connected = loaded && this.kernel?.connectionStatus === "connected";
    return loaded && (!withKernel || connected) && !document.getElementById("jupyterlab-splash");
  },

  async settle(faults) {
    await window.jupyterapp.restored;
    window.jupyterapp.shell.collapseLeft();
    this.faults = faults;
    let due = false;
    new MutationObserver(() => {
      if (due) return;
      due = true;
      setTimeout(() => {
        due = false;
        this.noteFaults();
      }, 40);
    }).observe(this.panel.node, { childList: true, subtree: true });
    // What a widget's callback raises belongs to no cell, so JupyterLab only logs it.
    this.panel.sessionContext.iopubMessage.connect((_, { header, parent_header, content }) => {
      if (parent_header.msg_type === "execute_request") return;
      if (header.msg_type === "error") this.troubles.add(`In the log: ${content.traceback.join("\n")}`);
      // A new page asks for widgets before ipywidgets is imported, and the kernel grumbles.
      if (content.text?.startsWith("No such comm")) return;
      if (content.name === "stderr") this.troubles.add(`In the log: ${content.text}`);
    });
  },

  noteFaults() {
    for (const fault of this.faults ? document.querySelectorAll(this.faults) : []) {
      const text = fault.textContent.trim();
      if (text && fault.checkVisibility()) this.troubles.add(`Beside the board: ${text}`);
    }
  },

  takeTroubles() {
    this.noteFaults();
    const found = [...this.troubles];
    this.troubles.clear();
    return found;
  },

  add(source) {
    const cells = this.panel.content.model.sharedModel;
    const blank = cells.cells.length === 1 && !cells.cells[0].getSource();
    if (blank) cells.cells[0].setSource(source);
    else cells.addCell({ cell_type: "code", source, metadata: { trusted: true } });
    return cells.cells.length - 1;
  },

  select(index) {
    const notebook = this.panel.content;
    window.jupyterapp.shell.activateById(this.panel.id);
    notebook.deselectAll();
    notebook.activeCellIndex = index < 0 ? notebook.widgets.length + index : index;
    return notebook.activeCell;
  },

  async run(index, wait) {
    const cell = this.select(index);
    const running = window.jupyterapp.commands.execute("notebook:run-cell");
    if (!wait) return [];
    await running;
    return cell.model.toJSON().outputs ?? [];
  },

  async execute(code, expression) {
    const request = { code, silent: true, stop_on_error: false, user_expressions: { value: expression } };
    return (await this.kernel.requestExecute(request).done).content;
  },

  /** JupyterLab asks first if a second page has saved the file since this one did. */
  async save() {
    const overwrite = () =>
      /** @type {HTMLElement} */ (document.querySelector(".jp-Dialog [aria-label=Overwrite]"))?.click();
    const answering = setInterval(overwrite, 100);
    await this.panel.context.save().finally(() => clearInterval(answering));
  },

  closeOtherViews() {
    for (const widget of [...window.jupyterapp.shell.widgets("main")]) {
      if (widget !== this.panel) widget.dispose();
    }
  },

  clear() {
    const cells = this.panel.content.model.sharedModel;
    this.closeOtherViews();
    const old = cells.cells.length;
    cells.addCell({ cell_type: "code", source: "", metadata: { trusted: true } });
    cells.deleteCellRange(0, old);
  },

  frames: () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
});
