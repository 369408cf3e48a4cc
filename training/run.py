"""One command from a seed to the model files. Run it again to go on after a stop."""

import argparse
import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from multiprocessing.pool import AsyncResult, Pool
from pathlib import Path
from typing import Any

import cv2
import torch

from training import finder, materials, pairs, scenes
from training.course import SUBJECTS, Course, Plan
from training.networks import Finished
from training.scenes import SHARD
from vision.pixels import Array

Shard = tuple[Array, Array]

ROOT = Path(__file__).parent.parent
AHEAD = 20  # shards that may wait for each other process

# glibc otherwise returns each big array to the kernel and faults it back in.
WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_MMAP_THRESHOLD_": str(1 << 25),
    "MALLOC_TRIM_THRESHOLD_": str(1 << 30),
}


def _use_one_core() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)


def _pool(workers: int) -> Pool:
    os.environ.update(WORKER_ENVIRONMENT)
    return multiprocessing.get_context("spawn").Pool(workers, _use_one_core)


def _render(plan: Plan, shard: int) -> tuple[Shard, Shard | None]:
    task = (plan.work / "materials", plan.seed, shard, plan.scaled(SHARD))
    return scenes.render_shard(*task), pairs.render_pairs(*task) if plan.stack_steps else None


def _rendered(plan: Plan, shards: range) -> Iterator[tuple[Shard, Shard | None]]:
    """Other processes render a bounded way ahead."""
    workers = max((os.cpu_count() or 1) - 2, 1)
    with _pool(workers) as pool:
        coming: deque[AsyncResult[tuple[Shard, Shard | None]]] = deque()
        for shard in shards:
            coming.append(pool.apply_async(_render, (plan, shard)))
            if len(coming) > AHEAD + workers:
                yield coming.popleft().get()
        while coming:
            yield coming.popleft().get()


_course = cache(Course)


def _on_faces(plan: Plan, method: Callable[..., Any], *arguments: object) -> Any:
    """Runs in the face reader's own process."""
    return method(_course(plan, "faces"), *arguments)


def _keep_untrained(plan: Plan) -> None:
    for file in (f"{name}.onnx" for name in SUBJECTS if not plan.steps(name)):
        if plan.start:
            (plan.out / file).write_bytes((plan.start / file).read_bytes())


def train(plan: Plan) -> None:
    """The face reader learns beside the finder, from what that wrongly takes for dice."""
    _keep_untrained(plan)
    here = {name: Course(plan, name) for name in ("finder", "stacks") if plan.steps(name)}
    finding = here["finder"].learner.network if plan.finder_steps else None
    finding = finding or Finished(plan.out / "finder.onnx")
    with _pool(1) as pool:

        def ask_faces(*call: object) -> list[AsyncResult[Any]]:
            return [pool.apply_async(_on_faces, (plan, *call))] if plan.face_steps else []

        firsts = [course.first_shard() for course in here.values()]
        firsts += [answer.get() for answer in ask_faces(Course.first_shard)]
        shards = range(min(firsts, default=plan.shards), plan.shards)
        taking: deque[AsyncResult[Any]] = deque()
        for shard, (whole, paired) in zip(shards, _rendered(plan, shards), strict=True):
            if plan.face_steps:
                finder.note_false_finds(finding, *map(torch.as_tensor, whole))
            taking += ask_faces(Course.take, shard, *whole)
            if plan.finder_steps:
                here["finder"].take(shard, *whole)
            if paired:
                here["stacks"].take(shard, *paired)
            while len(taking) > AHEAD:
                taking.popleft().get()
        for answer in (*taking, *ask_faces(Course.finish)):
            answer.get()
    for course in here.values():
        course.finish()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shards", type=int, default=420, help=f"of {SHARD} scenes each")
    parser.add_argument("--finder-steps", type=int, default=20_000)
    parser.add_argument("--face-steps", type=int, default=24_000)
    parser.add_argument("--stack-steps", type=int, default=8_000)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies shards and batches")
    parser.add_argument("--start", type=Path, help="a model to go on from; 0 steps keep a network")
    parser.add_argument("--work", type=Path, default=ROOT / "training" / "work")
    parser.add_argument("--out", type=Path, default=ROOT / "vision" / "model")
    plan = Plan(**vars(parser.parse_args()))
    if plan.start and not all((plan.start / f"{name}.onnx").exists() for name in SUBJECTS):
        parser.error(f"{plan.start} holds no model.")
    if not (plan.start or plan.finder_steps):
        parser.error("With no steps for the finder, --start must name a model that has one.")
    materials.gather(plan.work / "materials")
    plan.out.mkdir(parents=True, exist_ok=True)
    _use_one_core()
    train(plan)
