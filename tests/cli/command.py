"""Runs the command, and makes pictures for it."""

import os
import re
import struct
import subprocess
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageCms

BUILD = Path(os.environ["EDGE_RELAX_BUILD"]).resolve()
SOURCE = Path(__file__).resolve().parents[2]
COMMAND = BUILD / "cli/edge-relax"


def attempt(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 600, "check": False, **options}
    done = subprocess.run([COMMAND, *map(str, arguments)], **options)
    # Debian's libjxl prints its own notes on a damaged file.
    done.stderr = done.stderr and re.sub(rb"(?m)^\./lib/jxl/.*\n", b"", done.stderr)
    return done


def run(*arguments, **options):
    """Standard output, from a run that must succeed in silence."""
    done = attempt(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, b""), done.stderr.decode()
    return done.stdout


def contents(folder=Path()):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refusal(status, *arguments, **options):
    """The one line from a run that must fail and leave the folder as it was."""
    before = contents()
    done = attempt(*arguments, **options)
    message = done.stderr.decode()
    assert done.returncode == status, message
    assert message.startswith("edge-relax: "), message
    assert message.count("\n") == 1, message
    assert not done.stdout
    assert contents() == before
    return message


def read(path):
    return np.asarray(Image.open(path))


def write(path, pixels, **options):
    Image.fromarray(pixels).save(path, **options)
    return path


def write_exr(path, light, layer=""):
    """Uncompressed scan lines of half floats, for which Debian's Python has no writer."""
    height, width, bands = light.shape
    names = sorted("RGBA"[:bands])
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    channels = b"".join(f"{layer}{name}\0".encode() + struct.pack("<4i", 1, 0, 1, 1) for name in names) + b"\0"
    attributes = {
        "channels chlist": channels, "compression compression": b"\0", "dataWindow box2i": window, "displayWindow box2i": window,
        "lineOrder lineOrder": b"\0", "pixelAspectRatio float": struct.pack("<f", 1), "screenWindowCenter v2f": bytes(8),
        "screenWindowWidth float": struct.pack("<f", 1),
    }  # fmt: skip
    header = b"\x76\x2f\x31\x01\2\0\0\0"
    for key, value in attributes.items():
        header += f"{key} ".replace(" ", "\0").encode() + struct.pack("<i", len(value)) + value
    planes = light[..., ["RGBA".index(name) for name in names]].transpose(0, 2, 1).astype("<f2")
    rows = [struct.pack("<2i", y, row.nbytes) + row.tobytes() for y, row in enumerate(planes)]
    offsets = len(header) + 1 + 8 * height + len(rows[0]) * np.arange(height, dtype="<u8")
    Path(path).write_bytes(header + b"\0" + offsets.tobytes() + b"".join(rows))
    return path


def vips(*arguments):
    subprocess.run(["vips", *arguments], check=True)


def srgb_profile():
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def linear_profile():
    profile = bytearray(srgb_profile())
    (offset,) = struct.unpack_from(">I", profile, profile.index(b"rTRC") + 4)
    profile[offset : offset + 12] = b"curv" + bytes(8)  # the three channels share this curve
    return bytes(profile)


def light_of(tones):
    """Linear light, from sRGB tones whose white is 1."""
    return np.where(tones > 0.04045, ((tones + 0.055) / 1.055) ** 2.4, tones / 12.92)


def edges(path, *options):
    run(path, "-o", "edges.png", *options)
    return read("edges.png")


def edges_of(pixels, *options):
    return edges(write("twin.png", pixels), *options)


def scene(width=150, height=100):
    """Four flat colours, in shapes that look different after any turn or flip."""
    pixels = np.full((height, width, 3), (204, 204, 187), np.uint8)
    cv2.rectangle(pixels, (width // 10, height // 5), (width * 2 // 5, height * 3 // 5), (170, 34, 34), -1)
    cv2.circle(pixels, (width * 7 // 10, height * 3 // 10), height // 5, (17, 51, 119), -1)
    cv2.rectangle(pixels, (width // 2, height * 7 // 10), (width * 9 // 10, height * 9 // 10), (17, 102, 51), -1)
    return pixels


def grey_scene():
    return scene()[..., 0].copy()


def window_scene():
    """Floats, and their 8-bit twin: the scene twice, at ordinary brightness and far above white."""
    tones = scene(240, 160).astype(np.float32) / 255
    return np.hstack([tones, 2 + 6 * tones]), np.hstack([scene(240, 160) // 2, 140 + scene(240, 160) // 2])


def noisy(pixels, seed=1, sigma=6):
    return np.clip(pixels + np.random.default_rng(seed).normal(0, sigma, pixels.shape), 0, 255).astype(np.uint8)


def agreement(found, wanted):
    """The lesser of precision and recall, within a pixel."""
    assert found.shape == wanted.shape
    a, b = found >= 128, wanted >= 128
    near_a, near_b = (cv2.dilate(mask.astype(np.uint8), np.ones((3, 3))) > 0 for mask in (a, b))
    return min((a & near_b).sum() / max(a.sum(), 1), (b & near_a).sum() / b.sum())


def assert_same(found, wanted):
    assert len(np.unique(wanted)) > 1
    np.testing.assert_array_equal(found, wanted)


def settings(*options):
    return dict(line.split("=") for line in run("--show-settings", *options).decode().splitlines()[1:])


def filter_presets():
    """The ready presets whose results the live filter can give."""
    names = run("--list-presets", env=os.environ | {"XDG_CONFIG_HOME": os.devnull}).decode().split()
    return [name for name in names if settings("--preset", name)["result"] in ("probability", "lines", "regions")]


def link_operation(data_home):
    folder = data_home / "gegl-0.4/plug-ins"
    folder.mkdir(parents=True)
    (folder / "relax-edges.so").symlink_to(BUILD / "gegl/relax-edges.so")
