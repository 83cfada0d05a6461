"""Training pictures for the two networks that see faces. A seed and a number give the same one every time."""
from collections.abc import Callable
from pathlib import Path

import cv2
import guises
import heads
import landmarks
import numpy as np
from heads import MIDDLE, PLACES, SIDE, UNIT, Head, fetched, noise
from painter import log_uniform

LABELS = Path(__file__).with_name("face-labels.npz")
SCENE_SIDE, MOST_FACES = 256, 8
SCENE_PLACES = (np.arange(SCENE_SIDE) + 1j * np.arange(SCENE_SIDE)[:, None]).astype(np.complex64)
FOUND_UNITS = (6, 19)  # in pixels: the sizes that the finder is for


def photographed(tone: np.ndarray, step: float, rng: np.random.Generator) -> np.ndarray:
    """As if it had been taken with pixels `step` times as wide, in other light."""
    side = len(tone)
    tone = np.clip(tone * np.exp(rng.normal(-0.05, 0.2) + rng.uniform(0, 0.2) * noise(rng, 120, side)), 0, 1)
    tone = cv2.pow(tone.astype(np.float32), float(np.exp(rng.normal(0, 0.3))))
    tone = tone + np.float32(rng.uniform(0, 0.45) * (rng.random() < 0.3)) * (np.float32(rng.random()) - tone)
    small = cv2.resize(tone, (round(side / step),) * 2, interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.5, 1.3))
    small += np.float32(rng.uniform(-1, 1.2)) * (small - soft)
    small += np.float32(log_uniform(rng, 0.001, 0.025)) * rng.standard_normal(small.shape, np.float32)
    stored = np.clip(255 * small, 0, 255).astype(np.uint8)
    if rng.random() < 0.5:
        stored = cv2.imdecode(cv2.imencode(".jpg", stored, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 96))])[1], 0)
    return cv2.resize(stored, (side, side))


class Portraits:
    """The labels give each face's file, points in quarters of a pixel, attributes and weight, which is 0 in `val`. Their
    spots are where BSDS500's faces lie, labelled or not."""

    def __init__(self, data: Path, portraits: Path, backgrounds: Path, seed: int) -> None:
        labels, self.seed = np.load(LABELS), seed

        def path_of(name: str) -> Path:
            return data / name if name.startswith("images/") else portraits / name

        labelled = [heads.labelled_head(path_of(name), points / 4, attributes.astype(np.float32))
                    for name, points, attributes in zip(labels["files"], labels["points"], labels["attributes"], strict=True)]
        trained = labels["weights"] > 0
        self.validation = [head for head, used in zip(labelled, trained, strict=True) if not used]
        self.heads, self.shares = labelled, labels["weights"] / labels["weights"].sum()
        gapes = np.array([abs(head.points[landmarks.OPENING[4]] - head.points[landmarks.OPENING[1]]) for head in labelled])
        self.mouth_shares = self.shares * (1 + np.minimum(gapes, 6))
        self.mouth_shares /= self.mouth_shares.sum()

        photographs = sorted(data.glob("images/train/*.jpg"))
        self.photograph_count = len(photographs)
        self.grounds: list[np.ndarray] = []
        for file in [*photographs, *sorted(backgrounds.iterdir())]:
            ground = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)
            for x, y, radius in labels["spots"][labels["spot_files"] == f"images/train/{file.name}"]:
                area = ground[max(y - radius, 0):y + radius, max(x - radius, 0):x + radius]
                area[:] = cv2.resize(self.grounds[-1] if self.grounds else ground, area.shape[::-1])
            self.grounds.append(ground)

    def _view(self, zoom: float, rng: np.random.Generator) -> Callable[[np.ndarray], np.ndarray]:
        """Gives the tones at places round a point of a picture with nobody's face in it."""
        picture = self.grounds[rng.integers(self.photograph_count if rng.random() < 0.55 else len(self.grounds))]
        if zoom < 1:
            picture, zoom = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), 1
        centre, mirrored = complex(*(picture.shape[::-1] * rng.beta(3, 3, 2))), rng.random() < 0.5
        step = np.complex64(np.exp(1j * rng.normal(0, rng.choice([0.3, 3]))) / zoom)
        return lambda places: fetched(picture, centre + step * (-places.conj() if mirrored else places)).astype(np.float32) / 255

    def ground(self, places: np.ndarray, zoom: float, rng: np.random.Generator) -> np.ndarray:
        return self._view(zoom, rng)(places - places.mean())

    def lookalike(self, rng: np.random.Generator) -> np.ndarray:
        """The part of such a picture that is most like somebody's face."""
        view, step = self._view(log_uniform(rng, 0.6, 6), rng), 7
        search = view(step * (SCENE_PLACES[:160, :160] - (80 + 80j)))
        face = cv2.resize(self.heads[rng.choice(len(self.heads), p=self.shares)].tone[55:153, 55:153], (14, 14),
                          interpolation=cv2.INTER_AREA)
        grain = 0.02 * rng.standard_normal(search.shape, np.float32)  # or blank paper would match
        best = cv2.minMaxLoc(cv2.matchTemplate(search + grain, face, cv2.TM_CCOEFF_NORMED))[3]
        return view(step * (complex(*best) - (73.5 + 73.5j)) + PLACES - MIDDLE)

    def head(self, rng: np.random.Generator) -> Head:
        head, other = (self.heads[rng.choice(len(self.heads), p=shares)] for shares in (self.shares, self.mouth_shares))
        return guises.varied(head, other, self.ground(PLACES, log_uniform(rng, 1, 6), rng), rng)


class CloseUps(Portraits):
    def _decoy(self, rng: np.random.Generator) -> np.ndarray:
        """Something like a face, or a small part of one, or a head with something else for its face."""
        choice = rng.random()
        if choice < 0.75:
            return self.lookalike(rng)
        head, ground = self.head(rng), self.ground(PLACES, log_uniform(rng, 0.7, 6), rng)
        tone = ground + head.cover * (head.tone - ground)
        if choice < 0.85:
            return fetched(tone, MIDDLE + UNIT * complex(*rng.normal(0, 0.6, 2)) + (PLACES - MIDDLE) * rng.uniform(0.2, 0.45))
        mask = heads.hull_of(head.points[:landmarks.JAWS[0][0]], rng.uniform(4, 14), rng.uniform(2, 12))
        return tone + mask * (self.lookalike(rng) - tone)

    def __getitem__(self, number: int) -> tuple[np.ndarray, ...]:
        """A face or none, with its points, its frame and its attributes."""
        rng = np.random.default_rng([self.seed, number])
        if rng.random() < 0.35:
            tone = photographed(self._decoy(rng), max(log_uniform(rng, 0.3, 5.5), 1), rng)
            return (tone, np.full(landmarks.POINTS, np.nan, np.complex64), np.array([MIDDLE, UNIT], np.complex64),
                    np.zeros(landmarks.ATTRIBUTES, np.float32))
        head, ground = self.head(rng), self.ground(PLACES, log_uniform(rng, 0.7, 6), rng)
        tone = photographed(ground + head.cover * (head.tone - ground), max(log_uniform(rng, 0.4, 5), 1), rng)
        return tone, head.points.astype(np.complex64), np.array(landmarks.frame_of(head.points), np.complex64), head.attributes


class Scenes(Portraits):
    def _paste(self, scene: np.ndarray, head: Head, middle: complex, unit: complex, rng: np.random.Generator) -> None:
        own_middle, own_unit = landmarks.frame_of(head.points)
        step = own_unit / unit
        cover = head.cover * np.clip((SIDE / 2 - abs(PLACES - MIDDLE)) / log_uniform(rng, 2, 30), 0, 1).astype(np.float32)
        tone = cv2.GaussianBlur(head.tone, (0, 0), max(0.35 * abs(step), 0.1)) * np.float32(np.exp(rng.normal(0, 0.2)))
        places = own_middle + (SCENE_PLACES - middle) * step
        scene += fetched(cover, places, cv2.BORDER_CONSTANT) * (fetched(tone, places) - scene)

    def __getitem__(self, number: int) -> tuple[np.ndarray, ...]:
        """A scene, and the frames of its faces. A unit of 0 stands for no face."""
        rng = np.random.default_rng([self.seed, number])
        scene, frames = self.ground(SCENE_PLACES, log_uniform(rng, 0.2, 1.6), rng), np.zeros((MOST_FACES, 2), np.complex64)
        if rng.random() < 0.1:  # the parts of a face that is too large are no faces
            self._paste(scene, self.head(rng), SCENE_SIDE * complex(*rng.random(2)), log_uniform(rng, 36, 110), rng)
        for index in range(rng.integers(MOST_FACES + 1) * (rng.random() < 0.7)):
            middle = SCENE_SIDE * complex(*rng.uniform(0.04, 0.96, 2))
            unit = log_uniform(rng, *FOUND_UNITS) * np.exp(1j * rng.normal(0, rng.choice([0.2, 0.55])))
            if any(abs(middle - other) < 2.7 * abs(unit) + 1.1 * abs(size) for other, size in frames[:index] if size):
                continue
            head = self.head(rng)
            if rng.random() < 0.35:  # a seam round something is no sign of a face
                head.tone = self.lookalike(rng)
            else:
                frames[index] = middle, unit
            self._paste(scene, head, middle, unit, rng)
        return photographed(scene, max(log_uniform(rng, 0.6, 1.5), 1), rng), frames
