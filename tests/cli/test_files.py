"""Files as people save them: each gives the edges of its clean twin."""

from pathlib import Path

import cv2
import numpy as np
import pytest
import tifffile
from command import (
    agreement,
    assert_same,
    edges,
    edges_of,
    grey_scene,
    light_of,
    linear_profile,
    noisy,
    read,
    run,
    scene,
    srgb_profile,
    vips,
    write,
    write_exr,
)
from PIL import Image, ImageOps

pytestmark = pytest.mark.filterwarnings("ignore:.*are stored as RGB")


@pytest.mark.parametrize(
    "name",
    [
        "a.png[interlace]", "a.webp[lossless]", "a.tif[tile,tile-width=32,tile-height=32]", "a.tif[compression=lzw]",
        "a.tif[bigtiff,compression=deflate]", "a.tif[tile,pyramid]", "a.ppm", "a.ppm[ascii]", "a.bmp", "a.jxl[lossless]",
        "a.jp2[lossless]", "a.j2k[lossless]",
    ],
)  # fmt: skip
def test_lossless_formats(name):
    vips("copy", "in.png", name)
    assert_same(edges(name.split("[")[0]), edges("in.png"))


@pytest.mark.parametrize("name", ["a.avif", "a.jxl", "a.jp2", "a.bmp", "a.hdr", "a.webp"])
def test_the_type_goes_by_the_content(name):
    vips("copy", write("clean.png", scene()), name)
    Path("misnamed.jpg").write_bytes(Path(name).read_bytes())
    assert_same(edges("misnamed.jpg"), edges(name))
    assert agreement(edges(name), edges("clean.png")) > 0.9


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_bmp(mode):
    picture = Image.fromarray(scene(151, 100)).convert(mode, dither=Image.Dither.NONE)
    picture.save("a.bmp")
    found = edges("a.bmp", "--result", "regions")[..., :3]
    assert_same(found, edges_of(np.asarray(picture.convert("RGB")), "--result", "regions"))


@pytest.mark.parametrize("name", ["a.jp2[lossless]", "a.jxl[lossless]"])
def test_sixteen_bits_in_the_newer_jpegs(name):
    cv2.imwrite("deep.png", read("in.png").astype(np.uint16) * 250)
    vips("copy", "deep.png", name)
    assert_same(edges(name.split("[")[0]), edges("deep.png"))


@pytest.mark.parametrize("name", ["a.exr", "a.hdr"])
def test_files_of_linear_light(name):
    light = light_of(scene() / 255)
    write_exr(name, light) if name == "a.exr" else cv2.imwrite(name, light[..., ::-1].astype("f4"))
    assert abs(mean_colours(name) - mean_colours(write("clean.png", scene()))).max() <= 3
    assert run("-", "-o", "-", input=Path(name).read_bytes()) == run(name, "-o", "-")


def test_the_alpha_of_openexr_is_premultiplied():
    alpha = np.full((100, 150, 1), 128, np.uint8)
    write_exr("a.exr", np.dstack([light_of(scene() / 255), np.ones_like(alpha)]) * alpha / 255)
    assert abs(mean_colours("a.exr") - mean_colours(write("clean.png", np.dstack([scene(), alpha])))).max() <= 1


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.tif"])
def test_palettes(name):
    Image.fromarray(scene()).quantize(4).save(name)
    assert_same(edges(name), edges_of(scene()))


@pytest.mark.parametrize("bits", [1, 2, 4])
@pytest.mark.parametrize("extension", ["png", "tif"])
def test_shallow_greys(bits, extension):
    step = 255 // (2**bits - 1)
    grey = np.rint(grey_scene() / step).astype(np.uint8) * step
    vips("copy", write("grey.png", grey), f"a.{extension}[bitdepth={bits}]")
    assert_same(edges(f"a.{extension}"), edges_of(grey))


@pytest.mark.parametrize("name", ["a.pbm", "a.pbm[ascii]", "a.tif[bitdepth=1,compression=ccittfax4,miniswhite]"])
def test_bitmaps(name):
    bitmap = np.uint8(grey_scene() > 128) * 255
    vips("copy", write("bitmap.png", bitmap), name)
    assert_same(edges(name.split("[")[0], "--result", "regions"), edges_of(bitmap, "--result", "regions"))


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.ppm"])
def test_sixteen_bits(name):
    cv2.imwrite(name, read("in.png")[..., ::-1].astype(np.uint16) * 257)
    assert_same(edges(name), edges("in.png"))


@pytest.mark.parametrize(("white", "kind"), [(15, "u1"), (1020, ">u2"), (4095, ">u2")])
def test_pnm_names_its_own_white(white, kind):
    samples = (scene().astype(int) * white // 255).astype(kind)
    Path("a.ppm").write_bytes(b"P6\n# a comment\n150 100\n%d\n" % white + samples.tobytes())
    assert_same(edges("a.ppm", "--result", "regions"), edges_of(scene(), "--result", "regions"))


def test_a_plain_bitmap_needs_no_spaces():
    ink = grey_scene() < 128
    Path("a.pbm").write_text("P1\n# 1 0\n150 100\n" + "\n".join("".join(map(str, row)) for row in ink.astype(int)))
    assert_same(edges("a.pbm", "--result", "regions"), edges_of(np.uint8(~ink) * 255, "--result", "regions"))


def test_pfm_is_stored_from_the_bottom_up():
    Path("a.pfm").write_bytes(b"PF\n150 100\n-1.0\n" + (scene()[::-1] / 255).astype("<f4").tobytes())
    assert_same(edges("a.pfm"), edges_of(scene()))


@pytest.mark.parametrize(
    ("kind", "white"),
    [("f2", 1), ("f4", 1), ("f4", 255), ("f4", 65535), ("i2", 255), ("u4", 65535), ("i4", 255)],
)
@pytest.mark.parametrize("pixels", [scene(), grey_scene()], ids=["rgb", "grey"])
def test_sample_types(kind, white, pixels):
    tifffile.imwrite("a.tif", (pixels.astype(float) * white / 255).astype(kind))
    if kind == "f2":
        assert agreement(edges("a.tif"), edges_of(pixels)) > 0.98
    else:
        assert_same(edges("a.tif"), edges_of(pixels))


@pytest.mark.parametrize(
    ("kind", "black", "span"),
    [("u2", 0, 1023), ("u2", 30000, 200), ("u2", 100, 40), ("i2", -1000, 1400), ("u4", 10**6, 5000),
     ("f4", 0.5, 0.004), ("f4", 0, 1e-6), ("f4", 1000, 0.5), ("f4", -1, 1.1), ("f4", 0, 20)],
)  # fmt: skip
def test_faint_deep_pictures(kind, black, span):
    tifffile.imwrite("a.tif", (black + grey_scene() / 255 * span).astype(kind))
    assert agreement(edges("a.tif"), edges_of(grey_scene())) > 0.95


@pytest.mark.parametrize("white", [1, 255])
def test_wild_floats_spoil_only_their_own_pixels(white):
    pixels = scene().astype(np.float32) * white / 255
    for i, value in enumerate([np.nan, np.inf, -np.inf, 1e30, -5 * white]):
        pixels[90, 8 + 8 * i] = value
    tifffile.imwrite("a.tif", pixels)
    found, wanted = edges("a.tif").copy(), edges_of(scene())
    found[85:96, 3:46] = 0
    assert agreement(found, wanted) == 1


def test_floats_up_to_255_that_fade_to_nothing():
    soft = cv2.GaussianBlur(np.float32(grey_scene() < 200) * 255, (0, 0), 1.5)
    tifffile.imwrite("a.tif", soft)
    assert agreement(edges("a.tif"), edges_of(np.rint(soft).astype(np.uint8))) > 0.98


def test_tiff_planes_and_extra_bands():
    tifffile.imwrite("planes.tif", scene().transpose(2, 0, 1), photometric="rgb", planarconfig="separate")
    tifffile.imwrite("five.tif", np.dstack([scene(), scene()[::-1, :, :2]]), photometric="rgb", extrasamples=[0, 0])
    assert_same(edges("planes.tif"), edges_of(scene()))
    assert_same(edges("five.tif"), edges_of(scene()))


@pytest.mark.parametrize("kinds", [[0], [2], [0, 2], [2, 0], [0, 0, 2]], ids=str)
@pytest.mark.parametrize("model", ["minisblack", "rgb", "separated"])
@pytest.mark.parametrize("kind", ["u1", "u2"])
def test_only_a_band_that_is_called_alpha_is_alpha(kinds, model, kind):
    alpha, spare = np.uint8(grey_scene()[::-1] > 100) * 255, np.zeros((100, 150), np.uint8)
    shown = grey_scene() if model == "minisblack" else scene()
    stored = np.dstack([255 - shown, spare]) if model == "separated" else shown
    bands = np.dstack([stored, *(alpha if extra else spare for extra in kinds)]).astype(kind) * (257 if kind == "u2" else 1)
    tifffile.imwrite("a.tif", bands, photometric=model, extrasamples=kinds, planarconfig="contig")
    assert_same(edges("a.tif"), edges_of(np.dstack([shown, alpha]) if 2 in kinds else shown))


@pytest.mark.parametrize("extra", [0, 2], ids=["spare", "alpha"])
@pytest.mark.parametrize("bits", [8, 16])
def test_lab_with_a_fourth_band(extra, bits):
    alpha = np.where(grey_scene()[::-1] > 100, 255, 60).astype(np.uint8)
    lab = cv2.cvtColor(scene().astype("f4") / 255, cv2.COLOR_RGB2Lab) * (2.55, 1, 1)
    scale = (257, 256, 256, 257) if bits == 16 else 1
    bands = np.rint(np.dstack([lab, alpha]) * scale).astype(int).astype(f"u{bits // 8}")
    tifffile.imwrite("a.tif", bands, photometric="cielab", extrasamples=[extra])
    twin = write("clean.png", np.dstack([scene(), alpha]) if extra else scene())
    assert agreement(edges("a.tif"), edges(twin)) > 0.9
    assert abs(mean_colours("a.tif") - mean_colours(twin)).max() <= 6


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"subsampling": 0}, {"restart_marker_rows": 1}])
@pytest.mark.parametrize("lacking", [1, 2])
def test_a_jpeg_that_lacks_only_its_end_marker(options, lacking):
    Path("cut.jpg").write_bytes(Path(write("a.jpg", noisy(scene()), **options)).read_bytes()[:-lacking])
    assert_same(edges("cut.jpg"), edges("a.jpg"))


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"subsampling": 0}])
@pytest.mark.parametrize("pixels", [scene(), grey_scene()], ids=["rgb", "grey"])
def test_jpeg(options, pixels):
    write("a.jpg", pixels, quality=92, **options)
    assert_same(edges("a.jpg"), edges_of(read("a.jpg")))


@pytest.mark.parametrize("name", ["a.jpg", "a.tif"])
def test_cmyk_without_a_profile(name):
    Image.fromarray(scene()).convert("CMYK").save(name)
    assert_same(edges(name), edges_of(np.asarray(Image.open(name).convert("RGB"))))


def mean_colours(path):
    return edges(path, "--result", "regions")[[5, 40, 30, 80], [5, 35, 105, 100], :3].astype(int)


@pytest.mark.parametrize(
    ("profile", "name", "tolerance"), [("cmyk", "a.jpg[Q=98]", 30), ("cmyk", "a.tif", 30), ("p3", "a.png", 2)]
)
def test_profiles_are_applied(profile, name, tolerance):
    vips("icc_transform", write("clean.png", scene()), name, profile, "--input-profile", "srgb")
    path = name.split("[")[0]
    assert agreement(edges(path), edges("clean.png")) > 0.95
    assert abs(mean_colours(path) - mean_colours("clean.png")).max() <= tolerance


@pytest.mark.parametrize("kind", ["f4", "u2"])
def test_linear_light_gives_its_perceptual_twin(kind):
    light = light_of(scene() / 255) * (1 if kind == "f4" else 65535)
    tifffile.imwrite("a.tif", light.astype(kind), extratags=[(34675, 7, None, linear_profile(), True)])
    assert abs(mean_colours("a.tif") - mean_colours(write("clean.png", scene()))).max() <= 1


@pytest.mark.parametrize("profile", [srgb_profile(), b"not a profile" * 20], ids=["srgb", "damaged"])
@pytest.mark.parametrize("pixels", [noisy(scene()), noisy(grey_scene())], ids=["rgb", "grey"])
def test_profiles_that_change_nothing(profile, pixels):
    assert_same(edges(write("a.png", pixels, icc_profile=profile)), edges_of(pixels))


@pytest.mark.parametrize("space", ["lab", "labs"])
def test_lab(space):
    vips("colourspace", write("clean.png", scene()), "a.tif", space)
    assert abs(mean_colours("a.tif") - mean_colours("clean.png")).max() <= 4


@pytest.mark.parametrize(
    ("name", "orientation"), [*(("a.jpg", n) for n in range(1, 9)), ("a.tif", 6), ("a.png", 8), ("a.webp", 5)]
)
def test_exif_orientation(name, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    write(name, scene(), exif=exif, lossless=True)
    assert_same(edges(name), edges_of(np.asarray(ImageOps.exif_transpose(Image.open(name)))))
    assert Image.open("edges.png").getexif().get(0x112, 1) == 1


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.webp", "a.gif", "grey.png", "float.tif"])
def test_a_black_shape_on_transparency(name):
    alpha = np.uint8(grey_scene() < 200) * 255
    hidden = np.random.default_rng(2).integers(0, 256, (100, 150, 3), np.uint8) * (alpha == 0)[..., None]
    pixels = np.dstack([hidden[..., :1] if name == "grey.png" else hidden, alpha])
    if name == "float.tif":
        tifffile.imwrite(name, pixels.astype(np.float32) / 255, photometric="rgb", extrasamples=[2])
    else:
        write(name, pixels * (alpha > 0)[..., None] if name == "a.gif" else pixels, lossless=True, exact=True)
    assert_same(edges(name), edges_of(np.dstack([0 * hidden, alpha])))
    assert agreement(edges(name), edges_of(alpha)) > 0.95


@pytest.mark.parametrize(
    "name",
    ["two words.png", "a[1].png", "a.png[shrink=2]", "Écran été 写真.png", "LOUD.PNG", "-dash.png", "bare", "wrong.jpg",
     "100%s.png", "new\nline.png", "latin-\udce9.png"],
)  # fmt: skip
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_names(name, locale, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    Path(name).write_bytes(Path("in.png").read_bytes())
    Path("[é] out").mkdir()
    run("-o", f"[é] out/{name}.PNG", "--", name)
    assert_same(read(f"[é] out/{name}.PNG"), edges("in.png"))


@pytest.mark.parametrize("extension", ["png", "pgm", "tif"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 1), (3, 3), (1, 300000), (300000, 1), (5, 70000)])
def test_sizes(shape, extension):
    pixels = np.zeros(shape, np.uint8)
    pixels[shape[0] // 2 * (shape[0] > 9) :, shape[1] // 2 * (shape[1] > 9) :] = 200
    run(write(f"a.{extension}", pixels), "-o", f"b.{extension}")
    found = read(f"b.{extension}")
    assert found.shape == shape
    assert (found >= 128).sum() == (min(shape) if max(shape) > 9 else 0)
