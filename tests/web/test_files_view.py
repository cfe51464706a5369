import filecmp
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

HISTORY = (Path(__file__).resolve().parents[2] / "data/histories/pokerstars.txt").read_text()
MARKUP = "<img src=x onerror=alert(1)>"
TABLE = f'id,hand,board,note\n1,AsKs,2c 7d 9h,"{MARKUP}, ""é"""\n2,AhAd,2c 7d 9h Js,\n'


def choose(page, folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    page.get_by_label("Choose files").set_input_files([folder / name for name in files])


def downloaded(page, button):
    with page.expect_download(timeout=120_000) as event:
        page.locator(button).click()
    return event.value.path()


@pytest.mark.parametrize(
    ("name", "content", "fact"),
    [
        ("-plain.csv", TABLE, "line 1"),
        ("hint.csv", "sep=;\nhand;board\nAsKs;2c7d9h\n", "semicolon"),
        ("excel.txt", "Title\r\nhand\tboard\r\nA♠K♠\t2c7d9h\r\n".encode("utf-16"), "UTF-16LE"),
        ("array.json", '[{"hand": "AsKs", "board": ["2c", "7d", "9h"]}]', "JSON array"),
    ],
)
def test_a_table_gives_the_commands_bytes(visit, native, tmp_path, name, content, fact):
    page = visit("files")
    choose(page, tmp_path, {name: content})
    expect(page.locator("#table-facts")).to_contain_text(fact)
    expect(page.get_by_label("Role of hand")).to_have_value("Hand 1")
    expect(page.get_by_label("Role of board")).to_have_value("Board")
    expect(page.locator("#table-rows th").last).to_have_text("hand_category")
    expect(page.locator("#table-rows")).to_contain_text("high card")
    assert downloaded(page, "#table-save").read_bytes() == native.output("annotate", "--", name)


def test_a_dropped_files_text_stays_text(visit):
    page = visit("equity")
    page.evaluate(
        """([text, name]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [TABLE.replace("note", MARKUP), MARKUP],
    )
    expect(page.get_by_role("cell", name=f'{MARKUP}, "é"')).to_be_visible()
    expect(page.locator("#drop-title")).to_contain_text(MARKUP)
    expect(page.locator("#files img:not(#luck)")).to_have_count(0)


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ("Title\nid;a;b;c\n1;AsKs;QdQc;2c7d9h\n", ["--hand=2", "--hand=3", "--board=4"]),
        ('{"a":"AsKs","b":"QdQc","c":"2c7d9h"}\n', ["--hand=a", "--hand=b", "--board=c"]),
    ],
)
def test_the_user_chooses_the_columns(visit, native, tmp_path, content, flags):
    page = visit("files")
    choose(page, tmp_path, {"t.txt": content})
    expect(page.locator("#table-guess")).to_be_visible()
    expect(page.get_by_label("Role of b")).to_have_value("Hand 2")
    page.get_by_label("Role of c").select_option("Board")
    page.get_by_role("checkbox", name="Equity").check()
    page.get_by_role("checkbox", name="Made hand").check()
    expect(page.locator("#table-rows")).to_contain_text("overpair")
    expected = native.output("annotate", *flags, "--add=equity,made", "t.txt")
    assert downloaded(page, "#table-save").read_bytes() == expected


def test_asks_for_columns_that_it_cannot_guess(visit, tmp_path):
    page = visit("files")
    choose(page, tmp_path, {"t.csv": "As,Ks,Qs,Js,Ts\n"})
    expect(page.locator("#table-messages")).to_contain_text("Mark a column as a hand")
    expect(page.locator("#table-save")).to_be_disabled()
    for number in range(1, 6):
        page.get_by_label(f"Role of Column {number}").select_option("Hand 1")
    expect(page.locator("#table-rows")).to_contain_text("straight flush")


def test_a_late_bad_row_saves_nothing_unless_it_is_marked(visit, native, tmp_path):
    page = visit("files")
    choose(page, tmp_path, {"t.csv": TABLE + "3,AsKs,2c7d9h,\n" * 200_000 + "4,AsAs,2c7d9h,\n"})
    page.locator("#table-save").click()
    expect(page.locator("#table-messages")).to_contain_text("t.csv:200004:5: As appears twice")
    expect(page.locator("#table-messages")).to_contain_text("Nothing was saved")
    page.get_by_label("At a bad row").select_option("mark it")
    expected = native.output("annotate", "--on-error=mark", "t.csv")
    assert downloaded(page, "#table-save").read_bytes() == expected


def test_histories_give_the_audit_the_luck_and_the_commands_bytes(visit, native, tmp_path):
    page = visit("files")
    paid_wrongly = HISTORY.replace("Bob collected", "Ann collected").replace("#100", "#200")
    cut_off = HISTORY[:400].replace("#100", "#300")
    files = {"a.txt": HISTORY, "b.txt": paid_wrongly, "c.txt": cut_off}
    name = "=<b>Ann</b>"
    choose(page, tmp_path, {file: text.replace("Ann", name) for file, text in files.items()})
    expect(page.locator(".figure b")).to_have_text(["4", "3", "1", "0"])
    expect(page.locator("#audit td").last).to_contain_text(f"{name} won 19.36 and is due 0")
    expect(page.locator("#audit-messages")).to_contain_text("c.txt")
    expect(page.locator("#history-part td b")).to_have_count(0)

    def history(*flags):
        return native.output("history", "--on-error=skip", *flags, *files)

    for player in ("Bob", name):
        page.get_by_label("Player", exact=True).select_option(player)
        picture = page.get_by_role("img", name=f"The winnings of {player}")
        expect(picture).to_have_js_property("naturalWidth", 960)
        expected = history("--format=svg", f"--player={player}")
        assert downloaded(page, "#luck-save").read_bytes() == expected
    assert downloaded(page, "#summary-save").read_bytes() == history("--summary")
    assert downloaded(page, "#history-save").read_bytes() == history()


def test_says_what_it_cannot_read(visit, tmp_path):
    page = visit("files")
    choose(page, tmp_path, {"t.csv.gz": b"\x1f\x8b\x08" + bytes(40)})
    expect(page.locator("#file-messages")).to_contain_text("compressed")
    choose(page, tmp_path, {"t.txt": HISTORY.replace("PokerStars Hand", "Full Tilt Poker Game")})
    expect(page.locator("#table-messages")).to_contain_text("only PokerStars")
    choose(page, tmp_path, {"a.csv": TABLE, "b.csv": TABLE})
    expect(page.locator("#file-messages")).to_contain_text("one table at a time")
    with (tmp_path / "large.csv").open("wb") as large:
        large.truncate(500_000_001)
    page.get_by_label("Choose files").set_input_files(tmp_path / "large.csv")
    expect(page.locator("#file-messages")).to_contain_text("500 MB at most")


def test_takes_200_mb(visit, native, tmp_path):
    page = visit("files")
    row = f"AsKs,2c7d9h,{'x' * 187}\n".encode()
    choose(page, tmp_path, {"t.csv": b"hand,board,note\n" + row * 1_000_000})
    native.output("annotate", "t.csv", "-o", "expected.csv")
    assert filecmp.cmp(downloaded(page, "#table-save"), tmp_path / "expected.csv", shallow=False)
    for large in tmp_path.iterdir():
        large.unlink()


def test_long_work_shows_progress_and_can_be_cancelled(visit, tmp_path):
    page = visit("files")
    dice = random.Random(1)
    deck = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]
    deals = ("".join(dice.sample(deck, 8)) for _ in range(100_000))
    # Rivers give the first rows at once. The rest have no board, and would take minutes.
    rivers = "AsKsQdJd,2c7c9h9s,3c4c5c6c8c\n" * 50_000
    rest = "".join(f"{deal[:8]},{deal[8:]},\n" for deal in deals)
    choose(page, tmp_path, {"t.csv": f"black,white,board\n{rivers}{rest}"})
    page.get_by_label("Game").last.select_option("Omaha")
    page.get_by_role("checkbox", name="Equity").check()
    page.locator("#table-save").click()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"^0"))
    with page.workers[-1].expect_event("close"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    choose(page, tmp_path, {"t.csv": TABLE})
    expect(page.locator("#table-rows")).to_contain_text("high card")
