"""Trains one of the two networks of linkcable.vision.ocr on made-up screens, and writes its weights into the package.

Usage: python training/train.py finder|speller FONTS STEPS
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from screens import HEIGHT, WIDTH, Studio, Written
from torch import Tensor, nn
from torch.nn import functional

from linkcable.console.protocol import Frame
from linkcable.vision.ocr import networks
from linkcable.vision.ocr.networks import ALPHABET, CELL_HEIGHT, CELL_WIDTH, FINDER, SPELLER, Network, Values

SCREENS_IN_A_BATCH, STRIPS_IN_A_BATCH = 10, 56
SHARE_WITHOUT_TEXT = 0.07
RATE, DECAY, MOMENTUM = 0.004, 0.05, 0.92
WARM_UP_STEPS, STEPS_TO_A_REPORT = 40, 100


class Model(nn.Module):
    """`Network.run`, with batch normalisation, which is folded into the weights when they are saved."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        inputs = [4, *(layer.channels for layer in network.layers)]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(channels, layer.channels, layer.kernel, layer.stride, layer.padding, layer.dilation)
            for channels, layer in zip(inputs, network.layers, strict=False)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(layer.channels, momentum=0.02) for layer in network.layers[:-1])

    def forward(self, values: Tensor) -> Tensor:
        for convolution, norm in zip(self.convolutions, self.norms, strict=False):
            result = functional.relu(norm(convolution(values)), inplace=True)
            values = values + result if result.shape == values.shape else result
        return self.convolutions[-1](values)

    @torch.no_grad()
    def save(self, path: Path) -> None:
        arrays = {}
        for index, convolution in enumerate(self.convolutions):
            weight, bias = convolution.weight.permute(2, 3, 1, 0), convolution.bias
            if index < len(self.norms):
                norm = self.norms[index]
                scale = norm.weight / (norm.running_var + norm.eps).sqrt()
                weight, bias = weight * scale, (bias - norm.running_mean) * scale + norm.bias
            arrays |= {f"weight{index}": weight.half().contiguous().numpy(), f"bias{index}": bias.half().numpy()}
        np.savez_compressed(path, **arrays)


def stacked(inputs: list[Values]) -> Tensor:
    width = -(-max(values.shape[1] for values in inputs) // 8) * 8
    padded = [np.pad(values, ((0, 0), (0, width - values.shape[1]), (0, 0))) for values in inputs]
    return torch.from_numpy(np.array(padded)).permute(0, 3, 1, 2)


def finder_target(lines: list[Written]) -> Values:
    """The finder's three outputs, with a probability in place of the log-odds."""
    target = np.zeros((3, HEIGHT // CELL_HEIGHT, WIDTH // CELL_WIDTH), np.float32)
    middles = (np.arange(target.shape[1]) + 0.5) * CELL_HEIGHT
    for line in lines:
        below = line.middle - middles
        nearness = np.clip(1.5 - np.abs(below) / max(line.height / 5, 1.6), 0, 1)
        rows = nearness > 0
        values = np.array([nearness, below, np.full_like(below, np.log(line.height / networks.USUAL_HEIGHT))])
        target[:, rows, line.left // CELL_WIDTH : -(-line.right // CELL_WIDTH)] = values[:, rows, None]
    return target


def finder_losses(model: Model, studio: Studio) -> Iterator[Tensor]:
    while True:
        screens = [studio.screen(studio.random.choice((1, 1, 2, 3))) for _ in range(SCREENS_IN_A_BATCH)]
        result = model(stacked([networks.edges(picture) for picture, _ in screens]))
        target = torch.from_numpy(np.array([finder_target(lines) for _, lines in screens]))
        found = functional.binary_cross_entropy_with_logits(result[:, 0], target[:, 0])
        errors = (result[:, 1] - target[:, 1]).abs() * 0.3 + (result[:, 2] - target[:, 2]).abs() * 2
        yield 10 * (found + (errors * target[:, 0]).mean())


def strips(studio: Studio) -> Iterator[tuple[Frame, str]]:
    """Lines cut out as loosely as the finder places them, and some scenery."""
    random = studio.random
    while True:
        picture, lines = studio.screen(4)
        for line in lines:
            left, right = line.left - random.randint(3, 16), line.right + random.randint(3, 16)
            middle, height = line.middle + random.gauss(0, 0.6), line.height * random.uniform(0.9, 1.1)
            yield networks.strip(picture, left, right, middle, height), line.text
            if random.random() < SHARE_WITHOUT_TEXT:
                left, middle = random.randrange(WIDTH // 2), random.randrange(HEIGHT)
                yield networks.strip(studio.screen(0)[0], left, left + random.randint(24, WIDTH // 2), middle, 8), ""


def speller_losses(model: Model, studio: Studio) -> Iterator[Tensor]:
    source, batches = strips(studio), 3
    while True:
        pool = sorted((next(source) for _ in range(batches * STRIPS_IN_A_BATCH)), key=lambda cut: cut[0].shape[1])
        for start in range(0, len(pool), STRIPS_IN_A_BATCH):
            cuts, texts = zip(*pool[start : start + STRIPS_IN_A_BATCH], strict=True)
            scores = model(stacked([networks.strokes(cut) for cut in cuts]))[:, :, 0].permute(2, 0, 1).log_softmax(2)
            letters = torch.tensor([ALPHABET.index(letter) + 1 for letter in "".join(texts)])
            steps = [cut.shape[1] // networks.STEP_WIDTH for cut in cuts]
            loss = functional.ctc_loss(
                scores, letters, steps, list(map(len, texts)), reduction="sum", zero_infinity=True
            )
            yield loss / len(letters)


def orthogonalised(update: Tensor) -> Tensor:
    """The step of the Muon optimiser. PyTorch's own works in bfloat16, which is slow on most processors."""
    flat = update.flatten(1)
    flat = flat / (flat.norm() + 1e-7)
    for _ in range(5):
        square = flat @ flat.T
        flat = 3.4445 * flat + (-4.775 * square + 2.0315 * square @ square) @ flat
    return flat.view(update.shape) * 0.2 * flat.shape[1] ** 0.5


def train(network: Network, fonts: Path, steps: int) -> None:
    torch.manual_seed(0)
    model, studio = Model(network).to(memory_format=torch.channels_last), Studio(fonts, seed=0)
    velocities = {layer.weight: torch.zeros_like(layer.weight) for layer in model.convolutions[1:-1]}
    adam = torch.optim.Adam([weight for weight in model.parameters() if weight not in velocities])
    losses, total = (finder_losses if network is FINDER else speller_losses)(model, studio), 0.0
    for step, loss in zip(range(1, steps + 1), losses, strict=False):
        rate = RATE * min(step / WARM_UP_STEPS, 1, 0.01 + 1.4 * (1 - step / steps))
        model.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        for weight, velocity in velocities.items():
            velocity.lerp_(weight.grad, 1 - MOMENTUM)
            weight.data.mul_(1 - rate * DECAY).sub_(orthogonalised(weight.grad.lerp(velocity, MOMENTUM)), alpha=rate)
        total += loss.item()
        if step % STEPS_TO_A_REPORT == 0 or step == steps:
            print(f"step {step}: loss {total / STEPS_TO_A_REPORT:.3f}", flush=True)
            total = 0
            model.save(network.path)


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in (FINDER.name, SPELLER.name):
        sys.exit(__doc__)
    train(FINDER if sys.argv[1] == FINDER.name else SPELLER, Path(sys.argv[2]), int(sys.argv[3]))
