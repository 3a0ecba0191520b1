"""What a change of rules did to the recorded play."""

from ..pane import Pane


class Changes(Pane):
    name = "changes"
