"""One network's training from shard to shard: its bank, its checkpoints and its model file."""

import time
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn

from training import faces, finder, pairs, scenes, stacks
from training.bank import Bank
from training.loop import Learner
from training.networks import FaceReader, Finder, StackSpotter, export
from training.scenes import SHARD
from vision.pixels import Array

_Lessons = type[finder.FinderLessons | faces.FaceLessons | stacks.StackLessons]

CHECKPOINT_EVERY = 10  # shards
# A network's name: its kind, its lessons, its batch, its scenes' side, and the shards in its bank.
SUBJECTS: dict[str, tuple[type[nn.Module], _Lessons, int, int, int]] = {
    "finder": (Finder, finder.FinderLessons, finder.BATCH, scenes.SIDE, 150),
    "faces": (FaceReader, faces.FaceLessons, faces.BATCH, scenes.SIDE, 300),
    "stacks": (StackSpotter, stacks.StackLessons, stacks.BATCH, pairs.SIDE, 300),
}


@dataclass(frozen=True)
class Plan:
    """The options of one run."""

    seed: int
    shards: int
    finder_steps: int
    face_steps: int
    stack_steps: int
    work: Path
    out: Path
    scale: float = 1.0  # of the shards and the batches
    start: Path | None = None

    def scaled(self, full: int) -> int:
        return max(int(full * self.scale), 16)

    def steps(self, name: str) -> int:
        steps = (self.finder_steps, self.face_steps, self.stack_steps)
        return dict(zip(SUBJECTS, steps, strict=True))[name]


class Course:
    """It goes on from its checkpoint, if there is one."""

    def __init__(self, plan: Plan, name: str) -> None:
        kind, lessons, batch, side, self._kept = SUBJECTS[name]
        self._seed = plan.seed * len(SUBJECTS) + list(SUBJECTS).index(name)
        torch.manual_seed(self._seed)
        self._plan, self._name, self._began = plan, name, time.monotonic()
        self._bank = Bank(min(plan.shards, self._kept) * plan.scaled(SHARD), side)
        loss = lessons(self._bank, plan.scaled(batch)).loss
        self.learner = Learner(kind(), loss, plan.steps(name))
        self._checkpoint, self._done = plan.work / f"{name}.pt", 0
        if self._checkpoint.exists():
            self._done, state = torch.load(self._checkpoint)
            self.learner.restore(state)

    def first_shard(self) -> int:
        """A run that goes on fills the bank again first."""
        return self._done if self._done >= self._plan.shards else max(self._done - self._kept, 0)

    def take(self, shard: int, images: Array, tables: Array) -> None:
        plan, count = self._plan, shard + 1
        torch.manual_seed(self._seed * 1_000_003 + shard)
        self._bank.add(torch.as_tensor(images), torch.as_tensor(tables))
        if count <= self._done:
            return
        if plan.start and count == self._done + 1:
            self.learner.start_from(plan.start / f"{self._name}.onnx")
        self.learner.advance(count / plan.shards)
        if count % CHECKPOINT_EVERY == 0 or count == plan.shards:
            partial = self._checkpoint.with_suffix(".partial")
            torch.save((count, self.learner.state()), partial)
            partial.replace(self._checkpoint)
            progress = f"{count}/{plan.shards} shards in {time.monotonic() - self._began:.0f} s"
            print(f"{progress}: {self._name} {self.learner}", flush=True)

    def finish(self) -> None:
        export(self.learner.network, self._plan.out / f"{self._name}.onnx")
