"""The lessons must mean by each label what the reader means by it."""

import subprocess
import sys
from importlib.util import find_spec

import cv2
import numpy as np
import pytest

from tests.support import ROOT, absent
from training.scenes import render_shard
from vision.network import MODEL_FOLDER, Network
from vision.pixels import face_crop, standardise
from vision.reader import Reader
from vision.render.tray import RenderedTray


def file_of(name):
    return MODEL_FOLDER / f"{name}.onnx"


@pytest.fixture(scope="module")
def torch():
    if not find_spec("torch"):
        absent("PyTorch is not installed; run scripts/setup train")
    import torch

    torch.set_num_threads(1)
    return torch


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """With materials of its own, so that no Debian packages are needed."""
    (folder := tmp_path_factory.mktemp("work") / "materials").mkdir()
    noise = np.random.default_rng(0).integers(0, 256, (9, 12, 4), np.uint8)
    picture = cv2.resize(noise, (240, 180))
    cv2.imwrite(str(folder / "backdrop-0000.jpg"), picture[..., :3])
    cv2.imwrite(str(folder / "prop-0000.png"), picture)
    return folder.parent


@pytest.fixture(scope="module")
def shard(work):
    return render_shard(work / "materials", seed=7, shard=0, count=30)


@pytest.mark.parametrize(("size", "degrees"), [(24, 0), (45, 30), (70, -140)])
def test_a_lesson_is_cut_as_the_reader_cuts_it(torch, shard, size, degrees):
    from training import views

    image, across = shard[0][0], torch.tensor([size * np.exp(1j * np.radians(degrees))]).cfloat()
    centre = torch.tensor([120.5 + 131j])
    crop = views.face_crops(torch.tensor(shard[0]), torch.tensor([0]), centre, across, across * 1j)
    read = standardise(face_crop(image, 120.5, 131, size, degrees))
    assert np.abs(standardise(crop[0]) - read).mean() < 0.06 * np.abs(read).mean()


def test_the_shipped_networks_do_well_on_fresh_lessons_and_badly_on_muddled_ones(torch, shard):
    from training.bank import Bank
    from training.faces import FaceLessons
    from training.finder import FinderLessons, note_false_finds

    class Shipped(torch.nn.Module):
        def __init__(self, name, is_muddled=False):
            super().__init__()
            self.network, self.is_muddled = Network(file_of(name)), is_muddled

        def forward(self, inputs):
            inputs = inputs.flip(2) if self.is_muddled else inputs
            return torch.from_numpy(self.network.run(inputs.contiguous().numpy()))

    bank, (images, tables) = Bank(30), (torch.tensor(array) for array in shard)
    lessons = {"faces": FaceLessons(bank, 256), "finder": FinderLessons(bank, 32)}
    note_false_finds(Shipped("finder"), images, tables)
    bank.add(images, tables)
    for name, lesson in lessons.items():
        torch.manual_seed(1)
        assert 2 * lesson.loss(Shipped(name)) < lesson.loss(Shipped(name, is_muddled=True))


@pytest.mark.parametrize("name", ["finder", "faces", "stacks"])
def test_training_can_go_on_from_the_very_function_that_was_exported(torch, shard, name):
    from training import networks
    from training.course import SUBJECTS

    network = SUBJECTS[name][0]()
    crops = np.stack([standardise(image[:48, :48]) for image in shard[0]])
    file, inputs = file_of(name), torch.from_numpy(crops)
    networks.take_weights(network, file, lambda: network(inputs))
    assert network(inputs).detach().numpy() == pytest.approx(Network(file).run(crops), abs=0.01)


@pytest.mark.parametrize("name", ["finder", "faces", "stacks"])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of the exporter that OpenCV 4.6 needs
def test_a_model_gives_the_same_from_folded_pixels_and_as_released(torch, tmp_path, name):
    from training import networks
    from training.course import SUBJECTS

    torch.manual_seed(1)
    network, inputs = SUBJECTS[name][0](), torch.randn(4, 3, 48, 48)
    for _ in range(40):  # or its norms would let the inputs count for next to nothing
        network(inputs)
    networks.export(network, tmp_path / "folded.onnx")
    torch.onnx.export(network.eval(), (inputs,), tmp_path / "plain.onnx", dynamo=False)
    for file in ("folded.onnx", "plain.onnx"):
        outputs = Network(tmp_path / file).run(inputs.numpy())
        assert outputs == pytest.approx(network(inputs).detach().numpy(), abs=0.001)


@pytest.mark.slow
def test_one_command_gives_the_same_model_from_the_same_seed_and_the_reader_opens_it(torch, work):
    def trained(seed, name):
        for checkpoint in work.glob("*.pt"):
            checkpoint.unlink()
        steps = [f"--{network}-steps=4" for network in ("finder", "face", "stack")]
        words = [f"--seed={seed}", "--shards=2", "--scale=0.03", *steps]
        words += [f"--work={work}", f"--out={work / name}"]
        subprocess.run([sys.executable, "-m", "training", *words], cwd=ROOT, check=True)
        return [(work / name / file.name).read_bytes() for file in MODEL_FOLDER.iterdir()]

    assert trained(1, "first") == trained(1, "again") != trained(2, "other")
    assert Reader(work / "first").read(RenderedTray(1).picture()).values == []
