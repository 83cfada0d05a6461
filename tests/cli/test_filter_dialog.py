"""The live filter's entry in the menu, and the dialog that GIMP makes for it."""

import images
from command import assert_same, edges_of, link_operation, read, scene
from desktop import Desktop, descendants, find, name_of
from gi.repository import Gimp, Gio
from harness import wait_for


def show_scene():
    Gimp.Display.new(images.new_image(scene())[0])


def filters_and_view():
    (image,) = Gimp.get_images()
    names = [effect.get_operation_name() for effect in image.get_layers()[0].get_filters()]
    return names, images.read(Gimp.Layer.new_from_visible(image, image, "seen"))


def exported(path):
    (image,) = Gimp.get_images()
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(str(path)), None)
    return path


def test_from_the_menu_to_lines_that_survive_export(tmp_path):
    link_operation(tmp_path / "home/.local/share")
    with Desktop(tmp_path) as desktop, desktop.start_gimp() as gimp:
        gimp.call(show_scene)
        application = desktop.application("gimp")
        menu = find(application, "menu", "Edge-Detect", hidden_too=True)
        find(menu, "menu item", "Live Edge Relaxation...", hidden_too=True).do_action(0)
        desktop.focus("^Live Edge Relaxation")
        dialog = find(application, "dialog", "Live Edge Relaxation (relax:edges)")

        def sliders():
            return sum(widget.get_role_name() == "spin button" for widget in descendants(dialog))

        def choose(now, index):
            next(w for w in descendants(dialog) if w.get_role_name() == "combo box" and name_of(w) == now).select_child(index)

        before = sliders()
        choose("Probability", 1)
        wait_for(lambda: sliders() > before, "the settings of the lines")
        find(dialog, "button", "OK").do_action(0)
        wait_for(lambda: not desktop.windows("^Live Edge Relaxation"), "the dialog to close")
        names, view = gimp.call(filters_and_view)
        assert names == ["relax:edges"]
        wanted = edges_of(scene(), "--result", "lines", "--background", "paper")[..., 0]
        assert_same(view, wanted)
        assert_same(read(gimp.call(exported, tmp_path / "exported.png"))[..., 0], wanted)
        assert "relax" not in gimp.log.read_text().lower()
