"""One playthrough. Every call, from a server or from Python, takes this way."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from linkcable.console.protocol import Console, Controls
from linkcable.errors import ConsoleError, LinkcableError, SessionError, WrongCall
from linkcable.games.profile import Profile
from linkcable.observation import Observation, Outcome
from linkcable.records.entries import Entry
from linkcable.records.metrics import FRAMES_PER_SECOND, Metrics
from linkcable.session.assisted import Assisted
from linkcable.session.catalogue import VISION_TOOLS, assisted_tools
from linkcable.session.emulator import choose_emulator
from linkcable.session.folder import Folder, default_name
from linkcable.session.mode import Mode
from linkcable.session.notices import Notices, marked_notes
from linkcable.session.opening import Opening
from linkcable.session.options import Options
from linkcable.session.pacing import Deadline, Overrun
from linkcable.session.page import Page
from linkcable.session.screenshots import Screenshots
from linkcable.session.setup import check_setup
from linkcable.session.stepping_in import SteppingIn
from linkcable.session.tools import printable
from linkcable.session.vision import Vision

logger = logging.getLogger(__name__)


class Session:
    """Making one checks the options and writes nothing. The first call takes the lock and starts the console."""

    def __init__(self, options: Options) -> None:
        self._setup = setup = check_setup(options)
        self.options = options
        self.mode = setup.mode
        tools = assisted_tools(setup.profile, options) if setup.profile else VISION_TOOLS
        self.tools = {tool.name: tool for tool in tools}
        self.notices = Notices()
        self.person = SteppingIn(self.record)
        self._emulator = choose_emulator(setup)
        self._guide = ""
        self._essentials = ""
        self._turn = threading.RLock()
        self._deadline: Deadline | None = None
        self._playing: Mode | None = None
        self._screenshots: Screenshots | None = None
        self._resources = ExitStack()
        self._closed = False

    def call(self, tool: str, /, **arguments: object) -> Observation:
        """Call a tool as a model would. A wrong call comes back with `is_error` set."""
        return self.perform(tool, arguments, Deadline())

    @property
    def console(self) -> Console:
        """The running console. Inputs through it are logged with the next call."""
        return self._open().run.console

    @property
    def profile(self) -> Profile:
        mode = self._open()
        if not isinstance(mode, Assisted):
            raise SessionError("Vision mode has no profile.")
        return mode.profile

    @property
    def metrics(self) -> Metrics:
        return self._open().run.metrics

    @property
    def path(self) -> Path:
        """The session's folder."""
        return self._open().run.folder.path

    def close(self) -> None:
        """Autosave and let go of the folder. A session that was never called saves nothing."""
        if deadline := self._deadline:
            deadline.cancel()
        self.person.leave()
        with self._turn, self._resources:
            self._closed = True
            if mode := self._playing:
                self._playing = None
                self._commit_loose_inputs(mode)
                mode.run.commit(Entry(kind="stop"))
                if notice := mode.run.folder.disk.take_notice():
                    logger.warning(notice)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.close()

    def brief(self, guide: str, essentials: str) -> None:
        """Name the guide that the model has, and the part of it that a new run's first reply repeats."""
        self._guide, self._essentials = guide, essentials

    def perform(self, tool: str, arguments: Mapping[str, object], deadline: Deadline) -> Observation:
        self.person.wait_for_person(tool, deadline)
        with self._taking_turn():
            try:
                mode = self._open()
            except LinkcableError as error:
                return Observation(summary=str(error), is_error=True)
            if deadline.has_passed():
                return Observation(summary="The call ran out of time before it began. Call again.", is_error=True)
            self._deadline = deadline
            started = time.perf_counter()
            entry = Entry(kind="call")
            self._commit_loose_inputs(mode)
            outcome, is_error = self._attempt(mode, deadline, partial(self._act, mode, entry, tool, arguments))
            observation = self._observe(mode, entry, outcome, is_error)
            entry.seconds = round(time.perf_counter() - started, 4)
            observation = self._commit(mode, entry, observation)
        if speed := self.options.speed:
            # The entry is in the log by now, so the page shows the action while its reply waits.
            deadline.sleep(entry.frames_run / FRAMES_PER_SECOND / speed - entry.seconds)
        return observation

    def undelivered(self, tool: str, observation: Observation) -> None:
        """The client never got this reply, so the next one tells of it."""
        self.notices.add_missed(tool, observation)
        if mode := self._playing:
            mode.shown = b""

    def record(self, entry: Entry, play: Callable[[Controls], None] | None = None, *, rest: bool = True) -> None:
        """Log what is no tool call: a person's note, pause or turn at the pad, or a model's words and tokens."""
        with self._taking_turn():
            mode = self._open()
            if play:
                play(mode.run.console)
            if play and rest:
                mode.come_to_rest()
                mode.forget()
            mode.run.commit(entry)

    @contextmanager
    def _taking_turn(self) -> Iterator[None]:
        with self._turn:
            try:
                yield
            finally:
                self._deadline = None
                self._emulator.release()

    def _open(self) -> Mode:
        with self._turn:
            if self._closed:
                raise SessionError("This session is closed. Open a new one.")
            if not self._playing:
                with ExitStack() as resources:
                    self._playing = self._start_mode(resources)
                    self._resources = resources.pop_all()
            return self._playing

    def _start_mode(self, resources: ExitStack) -> Mode:
        setup = self._setup
        resources.callback(self._emulator.close)
        # A twin that knows its session's name finds the lock taken before it disturbs desktop mGBA.
        name = self.options.session_name or default_name(setup.cartridge or self._emulator.cartridge())
        folder = Folder.named(name, self.options.data_dir)
        folder.acquire()
        resources.callback(folder.release)
        opening = Opening(setup, folder, self._emulator, self._guide)
        run = opening.run()
        self.notices.add(setup.notice, *opening.notices, None if opening.resumed else self._essentials)
        if self.options.wants_page:
            resources.callback(Page(run, self.options, self.person).close)
        if self.options.screenshot_files:
            self._screenshots = Screenshots(folder.run / "screenshots")
        if setup.profile:
            return Assisted(run, setup, setup.profile, self._should_stop)
        return Vision(run, self.options, self._should_stop)

    def _should_stop(self) -> bool:
        return bool(self._deadline and self._deadline.has_passed())

    def _commit_loose_inputs(self, mode: Mode) -> None:
        """Inputs through `console` get an entry of their own, so that a slot's place in the log is exact."""
        if mode.run.console.has_inputs:
            with suppress(ConsoleError):
                mode.run.console.run(1)
            mode.run.commit(Entry(kind="pad"))

    def _act(self, mode: Mode, entry: Entry, name: str, arguments: Mapping[str, object]) -> Outcome:
        tool = self.tools.get(name)
        if not tool:
            raise WrongCall(f"No tool {printable(name[:40])!r} here. The tools: {', '.join(self.tools)}.")
        entry.tool = name
        values: dict[str, Any] = tool.read(arguments)
        entry.arguments = tool.given(values)
        objection = self.person.objection(name)
        return mode.decline(objection) if objection else mode.act(name, values)

    def _attempt(self, mode: Mode, deadline: Deadline, action: Callable[[], Outcome]) -> tuple[Outcome, bool]:
        """Whatever goes wrong, the pad ends released and the model gets an answer."""
        console = mode.run.console
        console.heartbeat = deadline.enforce
        try:
            result = action(), False
        except Overrun:
            mode.forget()
            result = Outcome("Stopped part-way: the call ran out of time. Look, then call again for the rest."), False
        except LinkcableError as error:
            result = Outcome(str(error)), True
        except Exception as error:
            logger.exception("A tool failed.")
            mode.forget()
            result = Outcome(f"Internal error ({type(error).__name__}); the game goes on. Try another way."), True
        console.heartbeat = lambda: None
        if console.has_inputs:
            with suppress(ConsoleError):
                mode.come_to_rest()
        return result

    def _observe(self, mode: Mode, entry: Entry, outcome: Outcome, is_error: bool) -> Observation:
        mode.run.console.seal(entry)
        if is_error and entry.tool == "write_journal":
            entry.arguments = {}  # A resume takes logged content for the journal.
        try:
            observation = mode.observe(outcome, [sighting.event for sighting in entry.events], is_error)
            appearance = mode.appearance() if entry.inputs else b""
        except Exception as error:
            if not isinstance(error, ConsoleError):
                logger.exception("The game's state could not be read.")
            observation, appearance = Observation(summary=outcome.summary or str(error), is_error=True), b""
        self.notices.watch_for_repeats(entry, observation, appearance)
        self.notices.watch_journal(entry, mode.run.progress)
        return replace(observation, notices=(*self.notices.take(), *marked_notes(mode.run.progress)))

    def _commit(self, mode: Mode, entry: Entry, observation: Observation) -> Observation:
        run, disk = mode.run, mode.run.folder.disk
        entry.reply = replace(observation, pictures=())
        entry.images = len(observation.pictures)
        entry.text_bytes = len(observation.text.encode())
        entry.mark, mode.mark = mode.mark, None
        for index, png in enumerate(observation.pictures if self._screenshots else ()):
            name = f"{run.log.end.entries:09}-{index}.png"
            if self._screenshots and disk.attempt("a screenshot", partial(self._screenshots.add, name, png)):
                entry.pictures.append(name)
        run.commit(entry)
        if entry.mark:
            run.store_metrics()
        notice = disk.take_notice()
        return replace(observation, notices=(*observation.notices, notice)) if notice else observation
