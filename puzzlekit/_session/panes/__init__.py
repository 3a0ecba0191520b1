"""The panes around the board, in the order that they hear of a change."""

from puzzlekit._session.pane import Pane

from .assistant import Assistant
from .changes import Changes
from .consent import Consent
from .files import Files
from .levels import Advice, Editor, LevelMap, PackEditor
from .lines import Lines
from .outcome import Outcome
from .parameters import Parameters
from .seats import Seats
from .store import StorePane
from .strips import Strips
from .timeline import Timeline
from .tried import TriedPane
from .verdict import Explain, Verdict

PANES: tuple[type[Pane], ...] = (
    Seats,
    Consent,
    Timeline,
    Assistant,
    Outcome,
    TriedPane,
    Changes,
    Verdict,
    Strips,
    Parameters,
    Explain,
    Editor,
    Advice,
    LevelMap,
    PackEditor,
    Lines,
    Files,
    StorePane,
)
