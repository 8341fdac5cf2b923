"""What a person does at the page, with the mouse and the keyboard alone."""

from playwright.sync_api import expect

_FREE_POINT = """(id) => {
    const { shape } = JSON.parse(document.getElementById("setting").textContent).places[id];
    const layer = document.querySelector(".map-panel .pieces");
    const middle = [0, 1].map((axis) => shape.reduce((sum, corner) => sum + corner[axis], 0) / shape.length);
    for (const share of [0, 0.4, 0.8]) for (const corner of shape) {
        const [x, y] = middle.map((value, axis) => value + (corner[axis] - value) * share);
        const point = new DOMPoint(x, y).matrixTransform(layer.getScreenCTM());
        const found = document.elementFromPoint(point.x, point.y);
        if (layer.contains(found) && !found.closest("[data-piece]")) return [point.x, point.y];
    }
    throw new Error(`No bare ground of ${id} is in sight`);
}"""


def counter(page, unit):
    return page.locator(f".map-panel [data-piece='unit/{unit}']")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, word):
    page.locator(f"[data-word='{word}']").click()


def settle(page):
    """Wait until the page would take an answer, and a click would not count as the second of two."""
    expect(page.locator(".answers[aria-disabled=true], .click-cover")).to_have_count(0)


def prompt(page):
    settle(page)
    return page.locator(".orders .headline").inner_text()


def click_unit(page, unit):
    settle(page)
    counter(page, unit).click()


def point_in(page, place):
    return page.evaluate(_FREE_POINT, place)


def click_place(page, place):
    settle(page)
    page.mouse.click(*point_in(page, place))
