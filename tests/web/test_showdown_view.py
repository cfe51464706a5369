from playwright.sync_api import expect


def test_shows_the_winner_the_cards_that_play_and_the_pots(visit):
    page = visit(
        "showdown?board=Kh9h4c2h9s&player=AhQh&chips=2.50&player=KsKd&chips=1&player=fold&chips=2"
    )
    expect(page.locator(".verdict")).to_have_text("Player 2 wins the main pot")
    expect(page.locator("#outcome > .reason")).to_have_text("a full house beats a flush")
    best = page.locator(".seat.seat-1 .card")
    expect(best).to_have_text([f"{card}\ufe0e" for card in ("K♠", "K♦", "K♥", "9♥", "9♠")])
    expect(page.locator(".seat.seat-1 .own")).to_have_count(2)
    expect(page.locator(".paid b")).to_have_text(["2.50", "3.00", "0.00"])
    expect(page.locator(".paid small")).to_have_text(["with 0.50 returned"])
    expect(page.locator("#outcome td:nth-child(2)")).to_have_text(["3.00", "2.00"])

    page.get_by_role("textbox", name="Player 1", exact=True).fill("9c9d")
    expect(page.locator(".verdict")).to_have_text("Player 1 wins the main pot")
    page.get_by_role("textbox", name="Player 1", exact=True).fill("9c9h")
    expect(page.locator(".fault")).to_contain_text("Player 1, character 3: 9h is also")


def test_splits_high_and_low(visit):
    page = visit("showdown?game=stud8&player=As2d3c4h7s&player=KcKd9h9s3h")
    expect(page.locator(".verdict")).to_have_text("Player 2 wins the high. Player 1 wins the low")
    expect(page.locator(".seat.seat-0 .best")).to_have_count(2)


def test_gives_expected_payouts_before_the_river(visit):
    page = visit("showdown?board=Kh8hJc2s&player=Ah3h&chips=22&player=KsKd&chips=22")
    expect(page.locator(".paid small")).to_have_text(["expected 7.00", "expected 37.00"])


def test_each_view_keeps_its_question(visit):
    page = visit("showdown?game=razz&player=As2d3c4h7s&player=KcKd9h9s3h")
    page.get_by_role("link", name="Equity").click()
    expect(page.locator("#method")).to_contain_text("Exact")
    page.get_by_role("link", name="Showdown").click()
    expect(page.locator("#showdown-game")).to_have_value("razz")
    expect(page.locator(".verdict")).to_have_text("Player 1 wins the pot")
