import random
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def expect_equities(page, native, *words):
    players = native.records("equity", *words)[0]["players"]
    expect(page.locator(".share")).to_have_text([f"{100 * p['equity']:.2f}%" for p in players])


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def cell(page, hand):
    return page.locator(f"[data-hand='{hand}']")


def test_answers_as_one_types_and_shares_them_by_the_address(visit, native):
    page = visit("equity")
    field(page, "Board").fill("Kh 8h Jc 2s")
    field(page, "Player 1").fill("Ah3h")
    field(page, "Player 2").fill("")
    field(page, "Player 2").press_sequentially("KK,A8s:0.5")
    question = ["Ah3h", "KK,A8s:0.5", "--board=Kh8hJc2s"]
    expect_equities(page, native, *question)

    outs = native.records("equity", "--outs", *question)
    favoured = sum(out["players"][0]["equity"] > 0.5 for out in outs)
    expect(page.locator(".out.seat-0")).to_have_count(favoured)
    expect(page.locator(".out:not(.gone)")).to_have_count(len(outs))
    # Three sets, and two pairs of eights at half weight.
    expect(page.get_by_role("row", name="set")).to_contain_text("66.7%")

    expect(page).to_have_url(re.compile("A8s%3A0.5$"))
    expect_equities(visit(page.url.split("#")[1]), native, *question)


def test_picks_cards_but_none_that_is_dealt(visit, native):
    page = visit("equity?player=&player=QsQd")
    page.get_by_role("button", name="Player 1: pick cards").click()
    picker = page.get_by_role("dialog")
    expect(picker.get_by_role("button", name="Q of spades")).to_be_disabled()
    picker.get_by_role("button", name="A of hearts").click()
    picker.get_by_role("button", name="K of hearts").click()
    expect(picker).to_be_hidden()
    expect_equities(page, native, "AhKh", "QsQd")


def test_paints_by_dragging_and_keeps_what_it_does_not_touch(visit, native):
    page = visit("equity?board=As7d2c&player=AsKs,AhKh:0.25&player=QsQd")
    expect(cell(page, "AKs")).to_have_attribute("aria-pressed", "mixed")
    cell(page, "AA").hover()
    page.mouse.down()
    for hand in ("KK", "QQ"):
        cell(page, hand).hover()
    page.mouse.up()
    expect(field(page, "Player 1")).to_have_value("QQ+,AsKs,AhKh:0.25")
    cell(page, "AA").click()
    page.get_by_label("Weight").fill("50")
    cell(page, "72o").click()
    expect(field(page, "Player 1")).to_have_value("KK-QQ,AsKs,AhKh:0.25,72o:0.5")
    expect_equities(page, native, "KK,QQ,AsKs,AhKh:0.25,72o:0.5", "QsQd", "--board=As7d2c")


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
def test_a_painted_range_reads_back_as_itself(visit, native, game):
    page = visit("files")
    holdings = native.records("range", f"--game={game}", "random")[0]["holdings"]
    for seed in range(20):
        dice = random.Random(seed)
        weights = {h["hand"]: dice.choice([0, 1, 1, 1, 0.5, 1e-7, None]) for h in holdings}
        chosen = [h | {"weight": weights[h["hand"]]} for h in holdings]
        chosen = [
            h | {"weight": dice.random() // 0.5} if h["weight"] is None else h for h in chosen
        ]
        chosen = [h for h in chosen if h["weight"] > 0]
        text = page.evaluate(
            """async ([holdings, game]) => {
                const { cellsOf, rangeText } = await import("./web/range_text.js");
                const { facesOf } = await import("./web/cards.js");
                return rangeText(cellsOf(holdings), facesOf(game));
            }""",
            [chosen, game],
        )
        assert native.records("range", f"--game={game}", text)[0]["holdings"] == chosen


def test_a_pasted_range_keeps_its_lines_apart(visit):
    page = visit("equity?player=&player=", permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('AA\\r\\nKK,\\nAKs\\n')")
    field(page, "Player 1").press("Control+v")
    expect(field(page, "Player 1")).to_have_value("AA,KK,AKs")
    expect(page.locator("#grid-summary")).to_contain_text("16 of 1326")


def test_works_by_keyboard_alone(visit, native):
    page = visit("equity?player=&player=")

    def tab_to(target):
        for _ in range(25):
            page.keyboard.press("Tab")
            if target.evaluate("target => target === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {target}")

    tab_to(page.get_by_role("button", name="Player 2: pick cards"))
    for key in ("Enter", "ArrowRight", "Space", "ArrowDown", "Space"):
        page.keyboard.press(key)
    tab_to(page.get_by_label("The range on the grid"))
    page.keyboard.press("Home")
    tab_to(cell(page, "AA"))
    for key in ("Space", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect_equities(page, native, "AA,AKs", "KsKh")


def test_a_fault_names_its_field_and_stays_text(visit, native):
    page = visit(f"equity?game={quote(MARKUP)}&player=AA&player=KK,{quote(MARKUP)}")
    expect(page.locator(".fault")).to_contain_text("Player 2, character 4: '<img")
    expect(field(page, "Player 2")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".share")).to_have_text(["", ""])
    expect(page.locator("#equity img")).to_have_count(0)
    field(page, "Player 2").fill("KK")
    expect_equities(page, native, "AA", "KK")
    expect(page.locator(".fault")).to_have_count(0)


def test_long_work_shows_its_progress_and_gives_way_to_the_next_question(visit, native):
    page = visit("equity?game=omaha8&board=4s8c7h" + "&player=" * 9)
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.evaluate("location.hash = 'equity?player=AA&player=KK'")
    expect_equities(page, native, "AA", "KK")
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_adds_and_removes_players_in_omaha(visit, native):
    page = visit("equity?game=omaha8&board=4s8c7h&player=AsAd3d2s&player=KcKd2h3h")
    page.get_by_role("button", name="Add a player").click()
    page.keyboard.type("9s9dTsTd")
    page.get_by_role("button", name="Remove player 1").click()
    expect_equities(page, native, "--game=omaha8", "--board=4s8c7h", "KcKd2h3h", "9s9dTsTd")
