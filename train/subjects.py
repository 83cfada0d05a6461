"""Small pictures with their subjects marked: real photographs, and things pasted on to them."""
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
from photographs import recoloured

SIDE = 256  # a picture of any shape is squeezed into this square
KEPT_SIDE = 448


def read(file: Path) -> np.ndarray:
    """RGBA, whose alpha is the subject."""
    picture = cv2.imread(str(file), cv2.IMREAD_UNCHANGED)
    return scaled(cv2.cvtColor(picture, cv2.COLOR_BGRA2RGBA), min(KEPT_SIDE / max(picture.shape), 1))


def read_all(folder: Path) -> list[np.ndarray]:
    files = sorted(folder.glob("*.*"))
    if not files:
        raise SystemExit(f"no pictures in {folder}")
    with ThreadPoolExecutor() as pool:
        return list(pool.map(read, files))


def resized(picture: np.ndarray, width: float, height: float) -> np.ndarray:
    smoothing = cv2.INTER_AREA if width < picture.shape[1] and height < picture.shape[0] else cv2.INTER_LINEAR
    return cv2.resize(picture, (max(round(width), 2), max(round(height), 2)), interpolation=smoothing)


def scaled(picture: np.ndarray, zoom: float) -> np.ndarray:
    return resized(picture, zoom * picture.shape[1], zoom * picture.shape[0])


def is_clear_cut(photograph: np.ndarray) -> bool:
    """Whether its label is sure enough to cut along, and the subject whole but for its foot."""
    alpha = photograph[..., 3] / 255
    sides = np.concatenate([alpha[0], alpha[:, 0], alpha[:, -1]])
    return bool(alpha.mean() > 0.03 and np.minimum(alpha, 1 - alpha).sum() < 0.14 * alpha.sum() and sides.mean() < 0.06)


def trimmed(picture: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect((picture[..., 3] > 100).view(np.uint8))
    return picture[y:y + height, x:x + width]


def random_crop(picture: np.ndarray, rng: np.random.Generator, least: float) -> np.ndarray:
    size = np.array(picture.shape[:2])
    part = np.maximum(size * np.minimum(rng.uniform(least, 1.1) * np.exp(rng.normal(0, 0.13, 2)), 1), 8).astype(int)
    top, left = rng.integers(size - part + 1)
    return picture[top:top + part[0], left:left + part[1]]


def turned(picture: np.ndarray, rng: np.random.Generator, degrees: float, border: int) -> np.ndarray:
    height, width = picture.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, degrees), 1)
    picture = cv2.flip(picture, 1) if rng.random() < 0.5 else picture
    return cv2.warpAffine(picture, turn, (width, height), borderMode=border) if rng.random() < 0.6 else picture


class Subjects:
    def __init__(self, folder: Path, seed: int) -> None:
        self.seed = seed
        self.photographs = read_all(folder / "train")
        self.things = [trimmed(photograph) for photograph in self.photographs if is_clear_cut(photograph)]
        self.cut_outs = [trimmed(picture) for picture in read_all(folder / "cut-outs") if picture[..., 3].max() > 200]
        self.scenery = read_all(folder / "scenery")  # buildings and rooms, which are no subject behind a thing
        self.validation = np.stack([resized(picture, SIDE, SIDE) for picture in read_all(folder / "val")])

    def view(self, rng: np.random.Generator, bare: bool) -> np.ndarray:
        """A `bare` one has as little of a subject as a few tries find."""
        pictures, tries = (self.scenery, 1) if bare and rng.random() < 0.3 else (self.photographs, 1 + 4 * bare)
        crops = [random_crop(pictures[rng.integers(len(pictures))], rng, 0.4 if bare else 0.55) for _ in range(tries)]
        crop = min(crops, key=lambda each: each[::8, ::8, 3].mean())
        square = resized(turned(crop, rng, 9, cv2.BORDER_REFLECT), SIDE, SIDE).astype(np.float32)
        square[..., :3] = recoloured(square[..., :3], rng) if rng.random() < 0.8 else square[..., :3]
        return square

    def ground(self, rng: np.random.Generator) -> np.ndarray:
        """Seams that are no subject's keep the network from looking only for where things were pasted."""
        ground = self.view(rng, True)
        for _ in range(rng.choice(3, p=[0.45, 0.4, 0.15])):
            waves = [cv2.resize(rng.normal(0, rng.uniform(0, 80 / cells), (1, cells)), (SIDE, 1), interpolation=cv2.INTER_CUBIC)
                     for cells in (3, 10, 30)]
            beyond = np.clip(np.arange(SIDE)[:, None] - rng.uniform(0.1, 0.9) * SIDE - np.sum(waves, 0), 0, 1).astype(np.float32)
            beyond = beyond if rng.random() < 0.65 else beyond.T
            ground = cv2.blendLinear(self.view(rng, True), ground, np.ascontiguousarray(beyond), 1 - beyond.copy())
        return cv2.GaussianBlur(ground, (0, 0), rng.uniform(0.8, 3.5)) if rng.random() < 0.15 else ground

    def paste(self, scene: np.ndarray, rng: np.random.Generator, size: float) -> None:
        things = self.things if rng.random() < 0.65 else self.cut_outs
        thing = things[rng.integers(len(things))]
        standing = thing[-1, :, 3].mean() > 70  # the picture's foot cut it off
        width, height = size * SIDE / max(thing.shape) * np.array(thing.shape[1::-1]) * np.exp(rng.normal(0, 0.17, 2))
        margin = int(size * SIDE / 13)
        thing = cv2.copyMakeBorder(resized(thing, width, height), *[margin] * 4, cv2.BORDER_REPLICATE)
        thing[:margin, :, 3] = thing[:, :margin, 3] = thing[:, -margin:, 3] = 0
        thing[-margin:, :, 3] *= standing
        thing = turned(thing, rng, 4 if standing else 12, cv2.BORDER_REPLICATE).astype(np.float32)

        colours, alpha = recoloured(thing[..., :3], rng), np.clip(thing[..., 3] / 128 - 0.6, 0, 1)
        # The light of the scene falls on it.
        own, around = np.array(cv2.mean(colours, (alpha > 0.5).view(np.uint8))[:3]), np.array(cv2.mean(scene)[:3])
        thing[..., :3] = colours * (((around + 20) / (own + 20)) ** rng.uniform(0, 0.9)).astype(np.float32)
        thing[..., 3] = 255
        left = SIDE * rng.normal(0.5, 0.2 * (1.3 - min(size, 1))) - thing.shape[1] / 2
        top = SIDE * rng.normal(0.56, 0.13) - thing.shape[0] / 2
        top = max(top, SIDE - thing.shape[0] + margin) if standing else top
        move = np.array([[1, 0, round(left)], [0, 1, round(top)]], float)
        cover = cv2.warpAffine(alpha, move, (SIDE, SIDE))
        scene[:] = cv2.blendLinear(cv2.warpAffine(thing, move, (SIDE, SIDE)), scene, cover, 1 - cover)

    def __getitem__(self, number: int) -> tuple[np.ndarray, ...]:
        rng = np.random.default_rng([self.seed, number])
        count = rng.choice(5, p=[0.42, 0.37, 0.12, 0.05, 0.04])
        scene = self.ground(rng) if count and rng.random() < 0.85 else self.view(rng, False)
        size = rng.uniform(0.3, 1.05) * 0.87 ** count
        for _ in range(count):
            self.paste(scene, rng, size * rng.uniform(0.9, 1.25))
        if rng.random() < 0.2:
            scene = cv2.GaussianBlur(scene, (3, 3), rng.uniform(0.3, 0.7))
        return (np.clip(scene + 0.5, 0, 255).astype(np.uint8),)
