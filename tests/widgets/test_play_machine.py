"""Whatever happens at a workbench, nothing that a person made is lost, and only their own games count."""

import os
import tempfile
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from traitlets import Int

import puzzlekit as pk
from puzzlekit._storage.progress import Progress, Standing
from puzzlekit._storage.saves import reading
from puzzlekit._storage.store import Store
from puzzlekit._widgets.workbench import session_of
from tests.widgets.page import Page

LEVELS, BONUSES, MOVES = (1, 2), (0, 1), st.sampled_from("12")


class Digits(pk.Game):
    """Two seats add a digit in turn. No two lines score the same, so a wrong credit shows."""

    players = 2
    level = Int(1, min=1, max=2).tag(level=True)
    bonus = Int(0)

    def start(self, seed):
        return ""

    def to_move(self, state):
        return () if self.outcome(state) else (len(state) % 2 + 1,)

    def moves(self, state):
        return [] if self.outcome(state) else ["1", "2"]

    def apply(self, state, move):
        return state + move

    def outcome(self, state, seat):
        return None if len(state) < 4 else "won" if seat == 1 else "lost"

    def records(self, state, seat):
        return {f"{state} for seat {seat}": 1}

    def bots(self):
        return {"ones": ones}

    def scene(self, state):
        scene = pk.Scene(1, 1)
        scene.status = f"Digits: {state}"
        return scene


def ones(game, state, seat, rng):
    return "1"


class Diary:
    """One level's moves as an onlooker would note them: (who, seat, bonus)."""

    def __init__(self):
        self.makers, self.attempt = {}, []

    def note(self, line, who, bonus):
        made = self.makers[line] = who, 2 - len(line) % 2, bonus
        self.attempt = [*self.attempt * (len(line) > 1), made]

    def credits(self, line, seat, bonus):
        made = self.attempt + [self.makers[line[: n + 1]] for n in range(len(line))]
        fair = all(b == bonus and (who == "person" or (who == "bot" and s != seat)) for who, s, b in made)
        return fair and ("person", seat, bonus) in made

    def copy(self):
        copy = Diary()
        copy.makers, copy.attempt = dict(self.makers), list(self.attempt)
        return copy


class Plays(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.home = Path(self.folder.name)
        self.patch = mock.patch.dict(os.environ, PUZZLEKIT_HOME=self.folder.name)
        self.patch.start()
        self.earned = {(level, bonus): Standing() for level in LEVELS for bonus in BONUSES}
        self.made, self.last = set(), None
        self.open()

    def open(self):
        self.bench = pk.play(Digits(), seed=1)
        self.pages = [Page(self.bench, 1), Page(self.bench, 2)]
        self.diaries = {level: Diary() for level in LEVELS}
        self.bot = self.by_hand = False

    def teardown(self):
        try:
            self.restart_kernel(resume=False)
            self.bench.close()
        finally:
            self.patch.stop()
            self.folder.cleanup()

    def noted(self, line, who):
        game = self.bench.game
        diary, key = self.diaries[game.level], (game.level, game.bonus)
        diary.note(line, who, game.bonus)
        for seat in (1, 2):
            if diary.credits(line, seat, game.bonus):
                won = len(line) == 4 and seat == 1
                figures = {f"{line} for seat {seat}": 1}
                self.earned[key] = self.earned[key].merged(Standing(won, 4 if won else None, figures))

    def played(self, before, move, who):
        self.noted(before + move, who)
        if self.bot and len(before) % 2 == 0:
            self.noted(before + move + "1", "bot")
        assert self.bench.state == before + move + "1" * self.bot

    def jumped(self, act):
        """After any other change the bot may find that it is its turn, and only the journal can say so."""
        play = session_of(self.bench).play
        lengths = {id(history): len(history.journal) for history in (play.history, *play.shelf)}
        act()
        history = play.history
        if any(entry.kind == "move" for entry in history.journal[lengths.get(id(history), 0) :]):
            assert self.bot
            self.noted(self.bench.state, "bot")

    def can_move(self):
        return len(self.bench.state) < 4 and not (self.bot and len(self.bench.state) % 2)

    @precondition(can_move)
    @rule(moves=st.lists(MOVES, min_size=1, max_size=4))
    def person_moves(self, moves):
        for move in moves:
            if self.can_move():
                before = self.bench.state
                self.pages[len(before) % 2].seat = len(before) % 2 + 1
                self.pages[len(before) % 2].send("workbench", "hello")
                self.pages[len(before) % 2].send("timeline", "type", text=move)
                self.played(before, move, "person")
                self.made.add((self.bench.game.level, before + move))
                self.by_hand = True

    @precondition(can_move)
    @rule(move=MOVES)
    def cell_moves(self, move):
        before = self.bench.state
        self.bench.move([move])
        self.played(before, move, "cell")

    @rule(index=st.integers(0, 4))
    def scrub(self, index):
        self.jumped(lambda: self.pages[0].send("timeline", "go", index=index))

    @rule(by=st.sampled_from([-1, 1]))
    def step(self, by):
        self.jumped(lambda: self.pages[0].send("timeline", "step", by=by))

    @rule(level=st.sampled_from(LEVELS), bonus=st.sampled_from(BONUSES))
    def change(self, level, bonus):
        self.jumped(lambda: self.bench.game.update(level=level, bonus=bonus))

    @rule()
    def swap_the_bot(self):
        self.bot = not self.bot
        if self.bot:
            with session_of(self.bench).change():
                session_of(self.bench).seating.bots[2] = "ones"
                session_of(self.bench).mark("seats")
        else:
            self.pages[0].send("seats", "hand", which=2, bot=False)

    @rule()
    def run_a_demo_cell(self):
        demo = pk.play(Digits(), bots={2: "ones"})
        Page(demo)
        demo.move(["2", "2"])
        demo.close()

    @rule(resume=st.booleans())
    def restart_kernel(self, resume):
        self.bench.close()
        if self.by_hand:
            self.last = self.diaries, self.bot, self.bench.game.params, self.bench.state
        self.check_disk()
        self.open()
        if resume and self.last:
            diaries, self.bot, params, state = self.last
            self.diaries = {level: diary.copy() for level, diary in diaries.items()}
            page = self.pages[0]
            page.send("files", "resume", slot=page.panes["files"]["earlier"][0]["slot"])
            if self.bench.state != state:
                assert (self.bot, self.bench.state) == (True, state + "1")
                self.noted(self.bench.state, "bot")
            assert (self.bench.game.params, bool(page.panes["seats"]["bots"])) == (params, self.bot)
            # Any touch of the page keeps the resumed play as the latest.
            page.send("lines", "forget", name="")
            self.by_hand = True

    def check_disk(self):
        progress, kept = Progress(Store(self.home)), set()
        assert {key: progress.of(Digits(level=key[0], bonus=key[1])) for key in self.earned} == self.earned
        for saved in map(reading.read_file, self.home.glob("autosaves/*.json")):
            saved.history.level = saved.parameters
            histories = [saved.history, *saved.shelf]
            assert any(history.last_by_hand for history in histories)
            kept |= {
                (history.level["level"], "".join(history.spelt(history.path(node))))
                for history in histories
                for node in range(len(history.moves))
            }
        assert self.made <= kept

    @invariant()
    def what_is_shown_is_stored(self):
        shown = self.pages[0].panes["outcome"]["best"]
        assert shown.items() <= Progress(Store(self.home)).of(self.bench.game).best.items()


TestPlays = Plays.TestCase
TestPlays.settings = settings(max_examples=30, stateful_step_count=30)
