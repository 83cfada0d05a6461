"""The plug-in's dialog, as its user sees it."""

from typing import Any

import numpy as np
from desktop import Desktop, box_of, children, descendants, find, has_state, name_of
from harness import wait_for


class Dialog:
    def __init__(self, desktop: Desktop, title: str = "Edge Relaxation", preview: str = "Preview") -> None:
        self.desktop, self.title = desktop, f"^{title}$"
        self.window = desktop.focus(self.title)
        desktop.xdotool("windowmove", self.window, 0, 0)
        self.application = desktop.application("edge-relax")
        self.root = find(self.application, "dialog", title)
        self.preview = find(self.root, "drawing area", preview)

    def find(self, role: str, name: str) -> Any:
        return find(self.root, role, name)

    def names(self, *roles: str) -> list[str]:
        return [name_of(widget) for widget in descendants(self.root) if widget.get_role_name() in roles]

    def wait_for_label(self, start: str) -> str:
        return wait_for(lambda: next((text for text in self.names("label") if text.startswith(start)), None), f"'{start}'")

    def status(self) -> str:
        self.preview.clear_cache()
        return self.preview.get_description()

    def busy(self) -> bool:
        return self.status().endswith("…")

    def settle(self) -> str:
        """Waits until the work is done, and returns the status line."""
        return wait_for(lambda: (status := self.status()) and not status.endswith("…") and status, "the preview")

    def press(self, name: str, role: str = "button") -> None:
        self.find(role, name).do_action(0)

    def view(self, name: str) -> None:
        self.press(name, "radio button")

    def expand(self) -> None:
        self.unfold("More settings")
        self.find("combo box", "Source")

    def unfold(self, name: str) -> None:
        if not has_state(self.find("toggle button", name), "EXPANDED"):
            self.press(name, "toggle button")

    def take(self, tool: str) -> None:
        self.unfold("Correct by painting")
        self.press(tool, "radio button")
        wait_for(lambda: self.ticked(tool, "radio button"), tool)
        self.settle()

    def choices(self, name: str) -> list[Any]:
        return list(children(self.find("combo box", name).get_child_at_index(0)))

    def choose(self, name: str, choice: str | int) -> None:
        index = choice if isinstance(choice, int) else [item.get_name() for item in self.choices(name)].index(choice)
        self.find("combo box", name).select_child(index)

    def wait_for_choice(self, name: str, choice: str) -> None:
        wait_for(lambda: self.find("combo box", name).get_selected_child(0).get_name() == choice, choice)

    def set(self, name: str, value: float) -> None:
        self.find("spin button", name).set_current_value(value)

    def value(self, name: str) -> float:
        return self.find("spin button", name).get_current_value()

    def ticked(self, name: str, role: str = "check box") -> bool:
        return has_state(self.find(role, name), "CHECKED")

    def preset(self, *items: str) -> None:
        """Picks an item of the menu of presets, or of its submenu."""
        self.click_on(self.find("button", "Presets"))
        widget = self.application
        for item in items:
            role = "menu item" if item == items[-1] else "menu"
            widget = find(widget, role, item, hidden_too=item != items[0])
            wait_for(lambda: has_state(widget, "SHOWING") and box_of(widget)[0] >= 0, "the menu")  # noqa: B023
            self.click_on(widget)

    def click_on(self, widget: Any) -> None:
        x, y, width, height = box_of(widget)
        self.desktop.xdotool("mousemove", x + width // 2 - 1, y + height // 2, "mousemove_relative", 1, 0, "click", 1)

    def keys(self, *keys: str) -> None:
        self.desktop.xdotool("key", *keys)

    def pixels(self) -> np.ndarray:
        return self.desktop.screenshot(box_of(self.preview))

    def point_at(self, x: int, y: int, *then: object) -> None:
        """Moves the pointer within the preview, and then runs more commands of xdotool."""
        left, top, _, _ = box_of(self.preview)
        self.desktop.xdotool("mousemove", left + x, top + y, *then)

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        self.point_at(*start, "mousedown", 1)
        self.point_at(*end, "mouseup", 1)

    def close(self, button: str = "OK") -> None:
        self.click_on(self.find("button", button))
        self.wait_until_closed()

    def wait_until_closed(self) -> None:
        wait_for(lambda: not self.desktop.windows(self.title), "the dialog to close")
