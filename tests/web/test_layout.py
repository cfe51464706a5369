from pathlib import Path

import pytest
from playwright.sync_api import expect

DATA = Path(__file__).resolve().parents[2] / "data"
VIEWS = [
    ("equity", None, "#next"),
    ("equity?game=omaha8&board=2c7d9hJs&player=AsAd3d2sKhKc&player=QsQdTd9s8s4h", None, "#next"),
    ("showdown", None, ".verdict"),
    ("showdown?game=stud8&player=As2d3c4h7s8s9d&player=KcKd9h9s3hQcJc", None, ".verdict"),
    ("files", "hands.csv", "#table-part"),
    ("files", "histories/pokerstars.txt", "#luck"),
]


@pytest.mark.parametrize(("address", "file", "last_part"), VIEWS)
def test_fits_a_phone(visit, address, file, last_part):
    page = visit(address, viewport={"width": 360, "height": 700})
    if file is not None:
        page.get_by_label("Choose files").set_input_files(DATA / file)
    expect(page.locator(last_part)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_follows_light_and_dark(visit):
    def brightness(scheme, part):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate(f"getComputedStyle(document.body).{part}")
        return sum(int(channel) for channel in colour[4:-1].split(",")) / 3

    page = visit("files")
    assert brightness("light", "backgroundColor") > 200 > 60 > brightness("light", "color")
    assert brightness("dark", "color") > 200 > 60 > brightness("dark", "backgroundColor")
