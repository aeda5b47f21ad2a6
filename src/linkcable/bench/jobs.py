"""One run of a bench: who plays which task with which seed, and where."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from linkcable.agent.settings import Amount, Budget, ModelChoice
from linkcable.bench.tasks import Task
from linkcable.session.options import Images, Options
from linkcable.session.storage.folder import Folder

Baseline = Literal["random", "scripted"]

# A cartridge's clock reads 2025-01-01 10:00 at power-on, wherever and whenever the run is played.
_CLOCK = 1_735_725_600


class Entrant(ModelChoice, frozen=True):
    """A model in a bench file."""

    label: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    images: Images = "changed"
    brief: bool = False
    max_dollars: Amount | None = None
    """The spending limit for each of this model's runs."""


class CheckedStart(BaseModel, frozen=True):
    """A task's start, found and checked."""

    run: Path
    call: int
    sha1: str


class Job(BaseModel, frozen=True):
    task_name: str
    task: Task
    start: CheckedStart | None = None
    player: Baseline | Entrant
    seed: int
    rom: Path
    core: Path | None
    data_dir: Path
    name: str = ""
    """Its session's name."""

    @property
    def model(self) -> Entrant | None:
        return self.player if isinstance(self.player, Entrant) else None

    @property
    def label(self) -> str:
        return self.player if isinstance(self.player, str) else self.player.label or self.player.title

    @property
    def folder(self) -> Folder:
        return Folder.named(self.name, self.data_dir)

    @property
    def budget(self) -> Budget:
        limits = self.task.model_dump(include=set(Budget.model_fields))
        caps = [each.max_dollars for each in (self.task, self.model) if each and each.max_dollars is not None]
        return Budget.model_validate(limits | {"max_dollars": min(caps, default=None)})

    @property
    def options(self) -> Options:
        return Options(
            rom=self.rom,
            core=self.core,
            mode=self.task.mode,
            session_name=self.name,
            data_dir=self.data_dir,
            ai_model=self.label,
            seed=self.seed,
            clock=_CLOCK,
            strict=True,
            resume=True,
            images=self.model.images if self.model else "never",
            brief=bool(self.model and self.model.brief),
            screenshot_files=self.model is not None,
        )
