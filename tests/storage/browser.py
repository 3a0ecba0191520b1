"""A browser's storage, with the part that `store.js` plays."""

from tests.widgets.page import Page


class Browser:
    def __init__(self, texts=()):
        self.texts = dict(texts)

    def open(self, bench):
        return _Tab(bench, self.texts)


class _Tab(Page):
    def __init__(self, bench, texts):
        self.texts, self._shown = texts, []
        super().__init__(bench)

    def send(self, to, do, **values):
        super().send(to, do, **values)
        if keys := [key for key in self.panes["store"]["wanted"] if key not in self._shown]:
            self._shown += keys
            texts = {key: text for key, text in self.texts.items() if key.startswith(tuple(keys))}
            lengths = {key: len(text) for key, text in self.texts.items()}
            self.send("store", "recall", keys=keys, texts=texts, lengths=lengths)

    def _hear(self, message):
        super()._hear(message)
        pane, changes = message.get("tell", ("", {}))
        for key, text in changes.items() if pane == "store" and message["view"] == self.view else ():
            self.texts[key] = text
            if text is None:
                del self.texts[key]
