"""Many heads from few: each is turned, relit, reshaped, dressed and partly hidden at random."""
import cv2
import landmarks
import numpy as np
from heads import (
    MIDDLE,
    PLACES,
    SIDE,
    UNIT,
    Head,
    X,
    Y,
    at_points,
    displace,
    extent_of,
    fetched,
    hide_parts,
    hull_of,
    mirrored,
    noise,
    polygon,
    refetch,
    turn_of,
)
from landmarks import BRIDGE, BROWS, CHIN, EYES, JAWS, LENSES, LIPS, OPENING, WINGS
from painter import log_uniform


def borrow_mouth(head: Head, other: Head) -> None:
    shift = other.points[LIPS[3]] - head.points[LIPS[3]]
    mouth = np.append(LIPS, OPENING)
    mask = hull_of(np.append(head.points[LIPS], other.points[LIPS] - shift), 2, 9) * (head.points[landmarks.NOSE_BASE].imag < Y)
    tone, ring = fetched(other.tone, PLACES + shift), mask * (1 - mask)
    own_skin, other_skin = (cv2.blur(plane * ring, (41, 41)) + 1e-3 for plane in (head.tone, tone))
    head.tone += cv2.GaussianBlur(mask, (0, 0), 1) * (tone * own_skin / other_skin - head.tone)
    head.points[mouth] = other.points[mouth] - shift


def shut_eyes(head: Head, rng: np.random.Generator) -> None:
    """The upper lids stretch down, with their lashes."""
    for eye, iris in zip(EYES, landmarks.IRISES, strict=True):
        upper, lower = head.points[eye[:5]], head.points[eye[[0, 7, 6, 5, 4]]]
        order = np.argsort(upper.real)
        top, bottom = (np.interp(X[0], lid.real[order], lid.imag[order]).astype(np.float32) for lid in (upper, lower))
        gap, lashes = np.maximum(bottom - top, 0), np.float32(rng.uniform(0.8, 1.8))
        drop = gap * np.clip((Y - top + 5.5) / (gap + 4), 0, 1) * (Y < bottom + 1)
        head.tone = fetched(head.tone, PLACES - 1j * drop)
        line = np.exp(-((Y - bottom) / lashes) ** 2) * np.minimum(gap, 1)
        head.tone *= 1 - np.float32(rng.uniform(0.2, 0.7)) * line
        head.points[eye[1:4]], head.points[iris] = lower[1:4] - 0.4j, lower[2]


def reshape(head: Head, rng: np.random.Generator) -> None:
    """Another expression and other proportions, a child's among them."""
    points, child = head.points, rng.random() < 0.3
    shift = 1.3 * (noise(rng, 36) + 1j * noise(rng, 36))

    def near(centre: complex, across: float, down: float) -> np.ndarray:
        way = (PLACES - np.complex64(centre)) / UNIT
        return np.exp(-(way.real / across) ** 2 - (way.imag / down) ** 2)

    smile, opening, lift = rng.normal(-0.5, 2.2), rng.uniform(-0.9, 0.4) + 0.15 * child, rng.normal(0, 1.5)
    for side, eye, brow, corner in zip((-1, 1), EYES, BROWS, LIPS[[0, 6]], strict=True):
        centre = points[eye].mean()
        shift += (1j * smile + side * rng.normal(0, 1.2)) * near(points[corner], 0.25, 0.25)
        shift += 1j * opening * (Y - np.float32(centre.imag)) * near(centre, 0.35, 0.2)
        shift += 1j * (lift + rng.normal(0, 0.7)) * near(points[brow].mean(), 0.35, 0.17)
    nose = points[BRIDGE[2]]
    shift += (rng.normal(0, 0.15) - 0.2 * child) * (PLACES - nose) * near(nose, 0.35, 0.35)
    shift -= 1j * (rng.normal(0, 0.05) + 0.17 * child) * np.maximum(Y - np.float32(points[EYES[0][0]].imag), 0)
    shift += rng.normal(0.07 * child, 0.06) * (X - SIDE / 2) * np.clip(abs(X - SIDE / 2) / UNIT - 0.3, 0, 1)
    displace(head, shift + 1j * np.float32(rng.normal(0, 0.12)) * cv2.GaussianBlur(head.depth, (0, 0), 2))  # a nod


def turn_right(head: Head, angle: float) -> None:
    """Each row is projected again, and what is nearer hides what lies behind it."""
    cos, sin = np.float32(np.cos(angle)), np.float32(np.sin(angle))
    moved = SIDE / 2 + (X - SIDE / 2) * cos - head.depth * sin
    horizon = np.maximum.accumulate(moved, 1)
    hide_parts(head, at_points(horizon - moved, head.points) > 2.5)
    head.depth = head.depth * cos + (X - SIDE / 2) * sin
    refetch(head, np.array([np.interp(X[0], row, X[0]) for row in horizon + X / 1000]) + 1j * Y)
    across = head.points.real - SIDE / 2
    head.points = SIDE / 2 + across * cos - head.depths * sin + 1j * head.points.imag
    head.depths = head.depths * cos + across * sin


def relight(head: Head, rng: np.random.Generator) -> None:
    depth = cv2.GaussianBlur(head.depth, (0, 0), 1.5)
    down, across = np.gradient(depth)
    light = rng.normal([0, -0.3], [0.9, 0.7]).astype(np.float32)
    lit = np.clip((1 + light[0] * across + light[1] * down) / np.sqrt(1 + across ** 2 + down ** 2), 0, 1.3)
    head.tone *= 1 + np.float32(rng.uniform(0, 0.7)) * (lit - 0.8)
    if rng.random() < 0.25:
        edge = ((PLACES - MIDDLE) * np.exp(1j * rng.uniform(0, 7))).real + 6 * noise(rng, 30) + 0.5 * depth + rng.normal(0, 20)
        head.tone *= 1 - rng.uniform(0.2, 0.7) * np.clip(edge / log_uniform(rng, 2, 20), 0, 1).astype(np.float32)


def darken_skin(head: Head, rng: np.random.Generator) -> None:
    """Eyes and teeth keep their light, and the skin may shine."""
    mouth = np.append(LIPS[[0, 6]], OPENING)
    kept = np.maximum.reduce([hull_of(head.points[part], -1, 1.5) for part in (*EYES, mouth)])
    shine = rng.uniform(0, 2) * np.maximum(head.tone - cv2.blur(head.tone, (19, 19)) - 0.04, 0)
    head.tone += (1 - kept) * (np.float32(rng.uniform(0.3, 0.75)) * head.tone + shine - head.tone)


def put_on_glasses(head: Head, rng: np.random.Generator) -> None:
    dark, turn, squareness = rng.random() < 0.3, turn_of(head), rng.uniform(0.45, 1)
    angles = np.arange(32) * np.pi / 16
    across, down = (np.sign(wave) * abs(wave) ** squareness for wave in (np.cos(angles), -np.sin(angles)))
    width, height, drop = rng.uniform(0.36, 0.47), rng.uniform(0.18, 0.36) + 0.06 * dark, rng.uniform(0, 0.12)
    across, down = across * width * (1 - rng.uniform(0, 0.15) * down), down * height * (1 + rng.uniform(0, 0.2) * across) + drop
    eyes = [head.points[eye].mean() for eye in EYES]
    level = (eyes[1] - eyes[0]) / abs(eyes[1] - eyes[0]) if abs(turn) < 0.8 else 1
    rims = [eye + UNIT * level * (side * (across + 0.04) * np.cos(turn) + 0.28 * np.sin(turn) + 1j * down)
            for side, eye in zip((-1, 1), eyes, strict=True)]
    glass = np.maximum(hull_of(rims[0], 0, 1), hull_of(rims[1], 0, 1))
    gleam = np.clip(noise(rng, rng.uniform(8, 30)) - rng.uniform(0.3, 2.5), 0, 1) * np.float32(rng.uniform(0, 0.7))
    head.tone += glass * (head.tone * np.float32(rng.uniform(-1, -0.8) if dark else rng.uniform(-0.3, 0.05)) + gleam)

    frame, thickness = np.zeros((2 * SIDE, 2 * SIDE), np.uint8), int(log_uniform(rng, 1, 8))
    temples = [np.array([rim[2], head.points[jaw[0]] - 0.4j * UNIT]) for rim, jaw in zip(rims, JAWS, strict=True)]
    wires = [*(np.append(rim, rim[0]) for rim in rims), np.array([rims[0][14], rims[1][14]]),
             *(temple for side, temple in zip((-1, 1), temples, strict=True) if side * turn < 0.15)]
    cv2.polylines(frame, [polygon(2 * each + 0.5 + 0.5j) for each in wires], False, 255, thickness, cv2.LINE_AA, 4)
    wire = cv2.resize(frame, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    head.tone *= 1 - np.float32(rng.uniform(0, 0.4)) * cv2.GaussianBlur(np.roll(wire, rng.integers(1, 7), 0), (0, 0), 1.5)
    head.tone += wire * (np.clip(rng.uniform(0, 0.8) ** 2 + rng.uniform(0, 0.3) * noise(rng, 7), 0, 1) - head.tone)
    for rim, lens in zip(rims, LENSES, strict=True):
        head.points[lens] = rim[::4]
    head.attributes[[landmarks.GLASSES, landmarks.DARK_GLASSES]] = 1, dark


def hide_behind(head: Head, mask: np.ndarray, tone: np.ndarray) -> None:
    head.tone += mask * (tone - head.tone)
    head.cover = np.maximum(head.cover, mask)
    hide_parts(head, at_points(mask, head.points) > 0.6)


def hair(rng: np.random.Generator) -> np.ndarray:
    strands = cv2.resize(rng.standard_normal((rng.integers(6, 40), SIDE // rng.integers(1, 4)), np.float32), (SIDE, SIDE))
    return fetched(strands, PLACES + 7 * noise(rng, 70) + np.float32(rng.normal(0, 0.4)) * (Y - SIDE / 2))


def add_fringe(head: Head, rng: np.random.Generator, texture: np.ndarray) -> None:
    """Hair or a hat, down to about the brows."""
    strands, brows = hair(rng), np.float32(head.points[np.append(*BROWS)].mean().imag)
    hem = brows + UNIT * rng.uniform(-0.5, 0.17) + (rng.normal(0, 0.2) + rng.uniform(0, 0.02) * (X - SIDE / 2)) * (X - SIDE / 2)
    is_hair = rng.random() < 0.7
    mask = np.clip((hem - Y + is_hair * rng.uniform(1, 7) * strands) / 2, 0, 1).astype(np.float32)
    mask *= hull_of(extent_of(head), 0.4 * UNIT, 3) * (1 - hull_of(head.points[np.r_[LIPS, WINGS[0], WINGS[1]]], 14, 3))
    hide_behind(head, mask, np.float32(log_uniform(rng, 0.05, 0.8)) * np.exp(0.25 * strands) if is_hair else texture)


def add_lock(head: Head, rng: np.random.Generator) -> None:
    """Hair that falls down one side of the face, and may cover an eye."""
    strands, side = hair(rng), rng.choice([-1, 1])
    way = PLACES - np.complex64(head.points[BRIDGE[0]])
    outward = side * way.real - rng.uniform(0, 0.6) * way.imag
    mask = np.clip((outward - UNIT * rng.uniform(0.05, 0.8) + rng.uniform(1, 4) * strands) / 3, 0, 1).astype(np.float32)
    mask *= hull_of(extent_of(head), 0.5 * UNIT, 4)
    hide_behind(head, mask, np.float32(log_uniform(rng, 0.04, 0.8)) * np.exp(0.25 * strands))


def add_fingers(head: Head, rng: np.random.Generator) -> None:
    skin, heading = at_points(cv2.blur(head.tone, (15, 15)), head.points[BRIDGE]).mean(), np.exp(1j * rng.normal(-np.pi / 2, 0.9))
    tips, width = head.points[LIPS[3]] + UNIT * complex(*rng.normal([0, 0.15], [0.5, 0.35])), UNIT * rng.uniform(0.12, 0.17)
    for finger in np.arange(rng.integers(2, 5)) - 1.5:
        own = (PLACES - tips) / heading - 1.9j * width * finger + rng.uniform(0, 0.3) * UNIT
        distance = (np.hypot(np.maximum(own.real, 0), own.imag) / width).astype(np.float32)
        head.tone *= 1 - 0.3 * np.clip(1.6 - distance, 0, 1)
        shade = 1 - np.float32(rng.uniform(0.15, 0.5)) * distance ** 3 + 0.03 * noise(rng, 6)
        hide_behind(head, np.clip(np.float32(width) * (1 - distance), 0, 1), skin * np.float32(rng.uniform(0.85, 1.2)) * shade)


def grow_beard(head: Head, rng: np.random.Generator) -> None:
    points, style = head.points, rng.choice(3, p=[0.6, 0.25, 0.15])  # full, round the mouth, or only a moustache
    mask = hull_of(np.r_[points[LIPS[:7]], points[LIPS[[0, 6]]] + [-3, 3], points[[WINGS[0][2], WINGS[1][2]]] + 4j], 0, 3)
    if style < 2:
        jaws = JAWS[0][3 if style else rng.integers(2):]
        rim = points[np.r_[jaws, landmarks.MIRRORED_POINTS[jaws], CHIN, LIPS[[0, 6]]]] + 1j * rng.uniform(0, 6)
        cheeks = hull_of(points[np.r_[EYES[0], EYES[1], LIPS]], rng.uniform(0, 4), rng.uniform(3, 14))
        mask = np.maximum(mask, hull_of(rim, 1, 4) * (1 - cheeks))
    mask *= (1 - hull_of(points[LIPS], -1, 2.5)) * np.float32(rng.uniform(0.55, 1))
    bristles = cv2.GaussianBlur(rng.standard_normal((SIDE, SIDE), np.float32), (0, 0), 0.5, sigmaY=rng.uniform(0.5, 1.5))
    head.tone *= 1 + mask * (np.float32(rng.uniform(0.12, 0.5)) * np.exp(np.float32(rng.uniform(0.3, 0.9)) * bristles) - 1)
    head.attributes[[landmarks.MOUSTACHE, landmarks.BEARD]] = 1, style < 2


def add_obstacle(head: Head, rng: np.random.Generator, texture: np.ndarray) -> None:
    centre = MIDDLE + UNIT * rng.uniform(0.7, 1.7) * np.exp(1j * rng.uniform(-0.5, 3.7))
    mask = np.clip(UNIT * rng.uniform(0.4, 1) + 6 * noise(rng, 25) - abs(PLACES - centre), 0, 1).astype(np.float32)
    hide_behind(head, mask, texture)


def varied(head: Head, other: Head, texture: np.ndarray, rng: np.random.Generator) -> Head:
    """`other` may lend its mouth, and `texture` is that of a hat or an obstacle."""
    head = Head(*(np.array(part, copy=True) for part in vars(head).values()))
    shaven = not head.attributes[landmarks.MOUSTACHE] and not head.attributes[landmarks.BEARD]
    if shaven and not other.attributes[landmarks.MOUSTACHE] and abs(turn_of(head) - turn_of(other)) < 0.3 and rng.random() < 0.55:
        borrow_mouth(head, other)
    if shaven and abs(turn_of(head)) < 0.6 and rng.random() < 0.12:
        grow_beard(head, rng)
    if not head.attributes[landmarks.GLASSES] and abs(turn_of(head)) < 0.7 and rng.random() < 0.1:
        shut_eyes(head, rng)
    if rng.random() < 0.2:
        darken_skin(head, rng)
    if rng.random() < 0.75:
        reshape(head, rng)
    head = mirrored(head) if turn_of(head) < rng.normal(0, 0.1) else head
    if rng.random() < 0.5:
        turn_right(head, rng.uniform(0, max(1.3 - turn_of(head), 0)))
    head = mirrored(head) if rng.random() < 0.5 else head
    if rng.random() < 0.6:
        relight(head, rng)
    if not head.attributes[landmarks.GLASSES] and rng.random() < 0.2:
        put_on_glasses(head, rng)
    if rng.random() < 0.25:
        add_fringe(head, rng, texture)
    if rng.random() < 0.15:
        add_lock(head, rng)
    if rng.random() < 0.1:
        add_fingers(head, rng)
    if rng.random() < 0.1:
        add_obstacle(head, rng, texture)
    if rng.random() < 0.6:
        head.cover *= hull_of(extent_of(head), rng.choice([0, 0.2, 0.5, 0.8]) * UNIT, log_uniform(rng, 1, 12))
    return head
