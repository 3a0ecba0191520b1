"""The panes around the board, in the order that the page lays them out."""

from ..pane import Pane
from .changes import Changes
from .editor import Editor
from .lines import Lines
from .outcome import Outcome
from .parameters import Parameters
from .seats import Seats
from .timeline import Timeline

PANES: tuple[type[Pane], ...] = (
    Seats,
    Timeline,
    Outcome,
    Changes,
    Parameters,
    Editor,
    Lines,
)
