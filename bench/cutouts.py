"""Cutting out with a few dabs of a brush. Each new dab goes deep into the largest mistake, as a person's would."""
import itertools
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import cv2
import detectors
import numpy as np
from PIL import Image
from scipy.io import loadmat

KEEP, DROP = (0, 255, 0, 255), (255, 0, 0, 255)
DABS, RADIUS = 10, 6
Cutter = Callable[[np.ndarray, np.ndarray], np.ndarray]  # from RGB pixels and RGBA hints to opacity
RIMS = ("sharp", "blurred 1", "blurred 2.5", "furry")


def command(template: str) -> Cutter:
    """A program that reads the PNGs {in} and {hints}, and writes a grey mask to {out}."""
    def cut(pixels: np.ndarray, hints: np.ndarray) -> np.ndarray:
        with tempfile.NamedTemporaryFile(suffix=".png") as file:
            Image.fromarray(hints).save(file.name, compress_level=1)
            return detectors.command(template.replace("{hints}", file.name))(pixels)
    return cut


def objects(data: Path, split: str) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Photographs with one thing each: the largest region of the simplest drawing that keeps mostly clear of the border."""
    for file in sorted((data / "images" / split).glob("*.jpg")):
        drawings = loadmat(data / "groundTruth" / split / f"{file.stem}.mat")["groundTruth"][0]
        regions = min((drawing["Segmentation"][0, 0] for drawing in drawings), key=np.max)
        shares = np.bincount(regions.ravel()) / regions.size
        border = np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])
        shares[np.bincount(border, minlength=len(shares)) > 0.05 * len(border)] = 0
        if shares.max() >= 0.06:
            yield np.asarray(Image.open(file)), regions == shares.argmax()


def depths(area: np.ndarray) -> np.ndarray:
    return cv2.distanceTransform(np.pad(area, 1).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]


def dabbed(cut: Cutter, pixels: np.ndarray, truth: np.ndarray, least_depth: float = 0) -> Iterator[np.ndarray]:
    """The opacity after each of DABS dabs. A mistake no deeper than `least_depth` gets none."""
    hints, found = np.zeros((*truth.shape, 4), np.uint8), np.zeros(truth.shape)
    for _ in range(DABS):
        missed, extra = (depths(((found >= 0.5) != truth) & side) for side in (truth, ~truth))
        mistake, colour = (extra, DROP) if extra.max() > missed.max() else (missed, KEEP)
        if mistake.max() > least_depth:
            y, x = np.unravel_index(mistake.argmax(), truth.shape)
            cv2.circle(hints, (int(x), int(y)), int(min(RADIUS, mistake.max() - 1)), colour, -1)
            found = cut(pixels, hints)
        yield found


def overlap(mask: np.ndarray, truth: np.ndarray) -> float:
    """Intersection over union."""
    return float(np.count_nonzero(mask & truth) / np.count_nonzero(mask | truth))


def overlap_unasked(template: str, pixels: np.ndarray, truth: np.ndarray) -> float:
    """For a program that reads the PNG {in}, and writes its subject with transparency to {out}."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.png"), Path(folder, "out.png")
        Image.fromarray(pixels).save(source, compress_level=1)
        detectors.run(template, source, target)
        return overlap(np.asarray(Image.open(target).getchannel("A")) >= 128, truth)


def overlaps(cut: Cutter, pixels: np.ndarray, truth: np.ndarray) -> list[float]:
    """After each dab."""
    return [overlap(found >= 0.5, truth) for found in dabbed(cut, pixels, truth)]


def with_fur(thing: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Hairs a quarter of a pixel thick and up to 9 long, in the colours near their roots."""
    near = cv2.GaussianBlur(thing, (0, 0), 4)
    down, across = np.gradient(near[..., 3])
    hairs = np.zeros(np.multiply(thing.shape[:2], 4), np.uint8)
    for y, x in np.argwhere(np.abs(near[..., 3] - 0.6) < 0.07):
        angle = np.arctan2(-down[y, x], -across[y, x]) + rng.normal(0, 0.4)
        tip = 4 * (np.array([x, y]) + rng.uniform(2, 9) * np.array([np.cos(angle), np.sin(angle)]))
        cv2.line(hairs, (4 * int(x), 4 * int(y)), (int(tip[0]), int(tip[1])), (255,), 1, cv2.LINE_AA)
    cover = cv2.resize(hairs, thing.shape[1::-1], interpolation=cv2.INTER_AREA) / 255 * (1 - thing[..., 3])
    return thing + cover[..., None] * near / (near[..., 3:] + 1e-6)


def collage(thing: Image.Image, ground: np.ndarray, rim: str) -> tuple[np.ndarray, np.ndarray]:
    """An RGBA thing in the middle of a photograph, and its true opacity."""
    sheet = Image.new("RGBA", (ground.shape[1], ground.shape[0]))
    sheet.paste(thing, ((sheet.width - thing.width) // 2, (sheet.height - thing.height) // 2))
    laid = np.asarray(sheet.convert("RGBa")) / 255
    if rim.startswith("blurred"):
        laid = cv2.GaussianBlur(laid, (0, 0), float(rim.split()[1]))
    elif rim == "furry":
        laid = with_fur(laid, np.random.default_rng(0))
    return np.clip(255 * laid[..., :3] + ground * (1 - laid[..., 3:]) + 0.5, 0, 255).astype(np.uint8), laid[..., 3]


def painted_round(truth: np.ndarray, margin: float) -> np.ndarray:
    """Hints that cover all but a margin on each side of the outline."""
    hints = np.zeros((*truth.shape, 4), np.uint8)
    hints[depths(truth) > margin], hints[depths(~truth) > margin] = KEEP, DROP
    return hints


def rim_errors(cut: Cutter, pixels: np.ndarray, alpha: np.ndarray) -> list[float]:
    """Mean errors of opacity where the true one is 0.05 to 0.95: after dabs, painted round, and of a perfect hard mask."""
    truth, rim = alpha >= 0.5, np.abs(alpha - 0.5) < 0.45
    *_, found = dabbed(cut, pixels, truth, least_depth=2.5)
    return [float(np.abs(each - alpha)[rim].mean()) for each in (found, cut(pixels, painted_round(truth, 5)), truth)]


def stamps(folder: Path) -> Iterator[Image.Image]:
    """Tux Paint's larger and more solid animals, foods and plants, in a fixed shuffle."""
    files = sorted(file for kind in ("animals", "food", "plants") for file in (folder / kind).rglob("*.png"))
    if not files:
        raise SystemExit(f"no stamps in {folder}; they come from Debian's tuxpaint-stamps-default")
    for index in np.random.default_rng(0).permutation(len(files)):
        stamp = Image.open(files[index]).convert("RGBA")
        alpha = np.asarray(stamp)[..., 3]
        if min(stamp.size) >= 120 and (alpha >= 128).mean() >= 0.35 and len(np.unique(alpha)) > 2:
            stamp.thumbnail((260, 260), Image.Resampling.LANCZOS)
            yield stamp


def on_rims(cut: Cutter, things: Iterable[Image.Image], grounds: Iterable[np.ndarray]) -> dict[str, np.ndarray]:
    """The mean of rim_errors() for each kind of rim, which the things take in turn."""
    errors = [rim_errors(cut, *collage(*case)) for case in zip(things, grounds, itertools.cycle(RIMS), strict=False)]
    return {rim: np.mean(errors[i :: len(RIMS)], 0) for i, rim in enumerate(RIMS)}
