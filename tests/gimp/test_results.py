"""Each result arrives in GIMP whole, and in the right place."""

import subprocess

import numpy as np
import pytest
from harness import build_folder, in_gimp
from images import Gegl, Gimp, add_layer, call, new_image, read, relax, selection_of, strokes_of
from pictures import shapes, square
from PIL import Image
from scipy import ndimage


def choices(name):
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-edge-relax")
    return Gimp.param_spec_choice_get_choice(procedure.find_argument(name)).list_nicks()


@in_gimp
def test_the_probability_layer_lies_right_above_its_untouched_source():
    image, source = new_image(shapes())
    cover = add_layer(image, shapes(), "cover")
    made = relax(source, sensitivity=60.0)
    assert image.get_layers() == [cover, made, source]
    assert made.get_name().startswith("Edges: ") and made.get_name().endswith(", sensitivity 60")
    assert (made.get_visible(), made.get_opacity(), made.get_mode()) == (True, 100, Gimp.LayerMode.NORMAL)
    pixels = read(made, 4)
    assert (pixels[..., 3] == 255).all() and (pixels[..., :3] == pixels[..., :1]).all()
    assert ndimage.label(pixels[..., 0] < 128)[1] == 3
    assert (read(source, 3) == shapes()).all()


@in_gimp
def test_every_method_gives_every_result():
    _, source = new_image(shapes())
    assert {"crack"} <= set(choices("method")) and len(choices("result")) == 6
    for method in choices("method"):
        for result in choices("result"):
            assert relax(source, method=method, result=result).is_valid()
            Gimp.Selection.none(source.get_image())


@pytest.mark.skipif(not (build_folder() / "cli/edge-relax").exists(), reason="the command is not built")
@pytest.mark.parametrize(("result", "mode"), [("probability", "L"), ("lines", "RGBA"), ("regions", "RGB")])
@in_gimp
def test_the_command_gives_the_same_pixels(result, mode, tmp_path):
    command = build_folder() / "cli/edge-relax"
    picture = np.tile(shapes(noise=6), (2, 11, 1))  # wider and taller than a piece that is moved at once
    Image.fromarray(picture).save(tmp_path / "in.png")
    subprocess.run([command, tmp_path / "in.png", "--result", result, "-o", tmp_path / "out.png"], check=True)
    made = relax(new_image(picture)[1], result=result)
    assert (read(made, len(mode)) == np.asarray(Image.open(tmp_path / "out.png").convert(mode))).all()


@in_gimp
def test_a_selection_crosses_blank_tiles_and_the_canvas_border_in_place():
    picture = np.full((500, 700), 40, np.uint8)
    picture[20:60, 30:90] = picture[300:480, 400:690] = 220
    image, source = new_image(picture)
    source.set_offsets(37, -45)
    relax(source, result="selection", points="90,5 500,300")
    wanted = np.zeros_like(picture, bool)
    wanted[:-45, 37:] = picture[45:, :-37] == 220
    assert (selection_of(image) == 255 * wanted).all()


@in_gimp
def test_a_deep_image_gets_deep_probabilities():
    levels = read(relax(new_image(shapes(noise=6), "U16_NON_LINEAR")[1], method="crack", iterations=1), 1, "uint16")
    assert len(np.unique(levels)) > 256


@in_gimp
def test_lines_take_their_colour_width_and_background():
    _, source = new_image(shapes())
    settings = {"result": "lines", "line-colour": Gegl.Color.new("#c02010")}
    thin, thick = (read(relax(source, **settings, **{"line-width": width}), 4) for width in (1.0, 4.0))
    assert (thick[thick[..., 3] == 255][:, :3] == (0xC0, 0x20, 0x10)).all()
    assert 3.5 < thick[..., 3].sum() / thin[..., 3].sum() < 4.5
    on_paper = read(relax(source, background="paper", **settings), 4)
    assert (on_paper[..., 3] == 255).all() and (on_paper[0, 0] == 255).all()


@in_gimp
def test_regions_take_their_mean_colours():
    regions = read(relax(new_image(shapes())[1], result="regions"), 3).astype(int)
    for y, x in (5, 5), (60, 50), (70, 140):
        assert np.abs(regions[y, x] - shapes()[y, x]).max() <= 4


@pytest.mark.parametrize("resolution", [72, 300])
@in_gimp
def test_a_square_becomes_a_closed_path_of_four_anchors_over_its_layer(resolution):
    image, source = new_image(square())
    image.resize(200, 100, 0, 0)
    image.set_resolution(resolution, resolution)
    source.set_offsets(-10, 25)
    path = relax(source, result="paths")
    assert image.get_paths() == [path] and path.get_visible() and path.get_name().startswith("Paths: ")
    ((anchors, closed),) = strokes_of(path)
    assert closed and image.get_layers() == [source]
    assert sorted(np.rint(anchors).tolist()) == [[10, 40], [10, 70], [50, 40], [50, 70]]


@in_gimp
def test_regions_can_give_a_path_for_each_colour():
    image, source = new_image(square())
    source.set_offsets(-10, 25)
    layer = relax(source, result="regions", **{"colour-paths": True})
    inner, ground = image.get_paths()
    assert image.get_layers() == [layer, source] and len(strokes_of(ground)) == 2
    assert inner.get_name().startswith("#" + read(layer, 3)[30, 40].tobytes().hex())
    ((anchors, closed),) = strokes_of(inner)
    assert closed and sorted(np.rint(anchors).tolist()) == [[10, 40], [10, 70], [50, 40], [50, 70]]


@in_gimp
def test_ink_colours_give_a_path_for_each_pen():
    sheet = np.full((80, 120, 3), 250, np.uint8)
    sheet[20:23, 10:110], sheet[40:43, 10:110], sheet[60:63, 10:110] = (200, 0, 0), (0, 0, 200), (200, 0, 0)
    image, source = new_image(sheet)
    relax(source, method="centre-lines", result="paths", **{"ink-colours": -1})
    assert {path.get_name()[:7]: len(strokes_of(path)) for path in image.get_paths()} == {"#c80000": 2, "#0000c8": 1}


@in_gimp
def test_a_flat_picture_gives_an_empty_path():
    image, source = new_image(np.full((20, 20), 90, np.uint8))
    assert strokes_of(relax(source, result="paths")) == [] and len(image.get_paths()) == 1


@in_gimp
def test_points_on_the_canvas_choose_the_regions_to_select():
    image, source = new_image(shapes())
    source.set_offsets(10, -5)
    Gimp.context_set_feather(True)
    made = relax(source, result="selection", points="60,60")
    Gimp.context_set_feather(False)
    assert made == image.get_selection() and image.get_channels() == [] and image.get_selected_layers() == [source]
    wanted = np.zeros((150, 200), bool)
    wanted[25:95, 30:90] = True
    assert ((selection_of(image) >= 128) != wanted).sum() <= 8 and selection_of(image)[60, 27] == 0
    Gimp.Selection.none(image)
    relax(source, result="selection", points="60,60 150.5,65")
    assert ndimage.label(selection_of(image) >= 128)[1] == 2


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U8_LINEAR", "U16_NON_LINEAR", "FLOAT_LINEAR"])
@in_gimp
def test_with_no_points_the_lines_are_selected(precision):
    image, source = new_image(shapes(), precision)
    lines = read(relax(source, result="lines", **{"line-width": 2.5}), 4)[..., 3]
    relax(source, result="selection", **{"line-width": 2.5})
    assert lines.any() and np.abs(selection_of(image).astype(int) - lines).max() <= 1


@in_gimp
def test_the_comparison_group_holds_the_evidence_the_chosen_iterations_and_the_result():
    image, source = new_image(shapes(noise=8))
    made = relax(source, method="crack", result="lines", compare=True, **{"compare-iterations": "5, 2 5"})
    group = made.get_parent()
    assert image.get_layers() == [group, source]
    layers = group.get_children()
    names = ["Lines: crack", "Edges: crack", *(f"Edges: crack, iterations {count}" for count in (5, 2, 0))]
    assert [layer.get_name() for layer in layers] == names
    assert [layer.get_visible() for layer in layers] == [True, False, False, False, False]
    for layer, count in zip(layers[1:], (-1, 5, 2, 0), strict=True):
        assert (read(layer) == read(relax(source, method="crack", iterations=count))).all()


@in_gimp
def test_paths_come_with_a_comparison_group_too():
    image, source = new_image(shapes())
    assert relax(source, result="paths", compare=True) == image.get_paths()[0]
    assert len(image.get_layers()[0].get_children()) >= 2


@in_gimp
def test_every_number_gives_a_result_at_each_end_of_its_range():
    image, source = new_image(shapes(64, 48))
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-edge-relax")
    numbers = [spec for spec in procedure.get_arguments() if spec.value_type.name in ("gint", "gdouble")]
    assert len(numbers) > 10
    for end in "minimum", "maximum":
        for method in choices("method"):
            status, made = call(image, [source], method=method, result="lines", **{s.name: getattr(s, end) for s in numbers})
            assert status == "success", made
