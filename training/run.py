"""One command from a seed to the model files. Run it again to go on after a stop."""

import argparse
import multiprocessing
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from training.faces import FaceLessons
from training.finder import false_finds, finder_loss
from training.fonts import find_fonts
from training.loop import train
from training.networks import FaceReader, Finder, StackSpotter, export
from training.scenes import Scenes, render_shard
from training.stacks import SHARDS, StackLessons, render_stacks

ROOT = Path(__file__).parent.parent
MINED, MINED_SCENES = "false-finds.npy", 20_000

# Workers are single-threaded, which is faster on small networks and keeps a seed repeatable.
# glibc otherwise returns each big array to the kernel and faults it back in.
WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_MMAP_THRESHOLD_": str(1 << 25),
    "MALLOC_TRIM_THRESHOLD_": str(1 << 30),
}


@dataclass(frozen=True)
class Plan:
    seed: int
    shards: int
    finder_steps: int
    face_steps: int
    stack_steps: int
    work: Path
    out: Path


def _train_finder(plan: Plan, is_second_half: bool) -> None:
    torch.manual_seed(plan.seed)
    scenes, network = Scenes(plan.work, plan.shards), Finder()
    loss, until = partial(finder_loss, network, scenes), plan.finder_steps // (2 - is_second_half)
    train(network, loss, plan.work / "finder.pt", plan.seed, plan.finder_steps, until)
    export(network, plan.out / "finder.onnx")
    if not (plan.work / MINED).exists():
        np.save(plan.work / MINED, false_finds(network, scenes, min(len(scenes), MINED_SCENES)))


def _train_faces(plan: Plan, is_second_half: bool) -> None:
    """The second half also learns from what the half-trained finder took for dice."""
    torch.manual_seed(plan.seed)
    mined = np.load(plan.work / MINED) if is_second_half else None
    lessons, network = FaceLessons(Scenes(plan.work, plan.shards), mined), FaceReader()
    loss, until = partial(lessons.loss, network), plan.face_steps // (2 - is_second_half)
    train(network, loss, plan.work / "faces.pt", plan.seed, plan.face_steps, until)
    export(network, plan.out / "faces.onnx")


def _train_stacks(plan: Plan) -> None:
    torch.manual_seed(plan.seed)
    lessons, network = StackLessons(plan.work, Scenes(plan.work, plan.shards)), StackSpotter()
    loss = partial(lessons.loss, network)
    train(network, loss, plan.work / "stacks.pt", plan.seed, plan.stack_steps)
    export(network, plan.out / "stacks.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shards", type=int, default=68, help="of 500 scenes each")
    parser.add_argument("--finder-steps", type=int, default=26_000)
    parser.add_argument("--face-steps", type=int, default=18_000)
    parser.add_argument("--stack-steps", type=int, default=4_000)
    parser.add_argument("--work", type=Path, default=ROOT / "training" / "work")
    parser.add_argument("--out", type=Path, default=ROOT / "vision" / "model")
    plan = Plan(**vars(parser.parse_args()))
    fonts = find_fonts()
    for folder in (plan.work, plan.out):
        folder.mkdir(parents=True, exist_ok=True)

    os.environ.update(WORKER_ENVIRONMENT)
    with multiprocessing.get_context("spawn").Pool(None, cv2.setNumThreads, (1,)) as pool:
        shards = [(plan.work, plan.seed, shard, fonts) for shard in range(plan.shards)]
        pool.starmap(render_shard, shards, chunksize=1)
        for is_second_half in (False, True):
            finder = pool.apply_async(_train_finder, (plan, is_second_half))
            pool.apply(_train_faces, (plan, is_second_half))
            finder.get()
        pool.starmap(render_stacks, [(plan.work, plan.seed, n, fonts) for n in range(SHARDS)])
        pool.apply(_train_stacks, (plan,))
