from itertools import product

from playwright.sync_api import expect

from simulation.baccarat.rules import next_card_to, play_hand
from simulation.cards import RANKS
from tests.browser.chromium import LAN_HOST, origin
from tests.browser.pad import expect_all_saved
from tracker.store.played import MARKS


def open_shoe(page, server, decks):
    page.goto(f"{origin(server)}/record/shoe")
    page.get_by_label("Your name").fill("Zoë")
    page.get_by_label("Place").fill("Harbour")
    page.get_by_label("Burn card").select_option("4")
    page.get_by_label("Decks").fill(str(decks))
    page.get_by_label("I joined after the first hand").check()
    page.get_by_role("button", name="Open the shoe").tap()
    expect(page.locator("#pad")).to_be_visible()


def tap(page, names):
    for name in names.split(", "):
        page.locator("#pad").get_by_role("button", name=name, exact=True).tap()


def expect_beads(page, letters):
    expect(page.locator("#beads .bead")).to_have_text(list(letters))


def expect_to_fit(page):
    size = page.evaluate(
        "(({scrollWidth: w, scrollHeight: h}) => [w, h])(document.documentElement)"
    )
    assert size == [360, 640]
    targets = page.locator("#pad :is(button, a, input):visible")
    boxes = targets.evaluate_all("all => all.map((each) => each.getBoundingClientRect())")
    assert len(boxes) >= 14
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_a_shoe_is_logged_by_winner_and_by_cards_partly_without_the_server(context, phone, server):
    open_shoe(phone, server, decks=1)
    expect(phone.get_by_text("Tap each winner")).to_be_visible()
    tap(phone, "Banker, Player, Tie, Undo, Bet")
    expect(phone.get_by_text("Tap each winner")).to_be_hidden()
    phone.locator("[name=bet_banker]").fill("20")
    phone.get_by_role("button", name="Note them").tap()
    # Not check(), which would trip over a redraw that comes before the mark is stored.
    phone.locator("#pad").get_by_label("Dragon 7").click()
    tap(phone, "Player")
    expect(phone.locator("#refusal")).to_contain_text("A Dragon 7 is a Banker win")
    tap(phone, "Banker")
    expect_beads(phone, "?BP7")
    expect(phone.get_by_label("Big road: banker, player, banker")).to_be_visible()
    expect_to_fit(phone)

    server.kill()
    tap(phone, "Cards, 4, K, 4, Q, K, 2, 4, 4")
    expect(phone.locator("#refusal")).to_have_text(
        "That makes 5 cards of rank 4, but 1 deck holds 4."
    )
    expect(phone.locator("#served-wait")).to_be_visible()
    phone.close()

    page = context.new_page()
    page.goto(f"{origin(server)}/record/shoe")
    expect(page.locator(".sides .next")).to_have_text("Banker’s card?2 = 2")
    tap(page, "A, 10, 9")
    expect_beads(page, "?BP7PP")
    tap(page, "Undo card, 5")
    expect_beads(page, "?BP7PB")
    expect(page.locator("#saved")).to_have_text("4 waiting")

    server.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect_all_saved(page)
    # 41 cards are left: one rank is gone, one has 2, five have 3, and six have 4.
    pair_edge = 12 * (2 + 5 * 6 + 6 * 12) / (41 * 40) - 1
    expect(page.locator(".edges div", has_text="Pair")).to_contain_text(f"−{-pair_edge:.1%}")
    expect_to_fit(page)

    page.get_by_role("link", name="Edit").tap()
    page.get_by_role("button", name="Hand 2: Player").tap()
    page.get_by_label("Missed before it").check()
    page.get_by_role("radio", name="Tie").check()
    page.locator("#hand-editor").get_by_role("button", name="Save").tap()
    page.get_by_role("button", name="Hand 2: Tie").wait_for()
    page.get_by_role("link", name="Go on with this shoe").tap()
    expect_beads(page, "?BTP7PB")
    tap(page, "Finish")
    expect(page.get_by_role("link", name="See its roads and hands")).to_be_visible()
    expect_all_saved(page)

    report = server.get("/api/v1/baccarat/report")
    assert [report[key] for key in ("shoes", "hands", "banker", "player", "tie")] == [1, 6, 3, 2, 1]
    assert (report["by_place"][0]["label"], report["by_burn_card"][0]["label"]) == ("Harbour", "4")
    assert (report["marks"]["hands"], report["bets"]["profit_cents"]) == (2, 1900)


def test_the_pad_follows_every_drawing_case_as_the_rules_do(context, client):
    cases = {}
    for player, banker, *thirds in product(RANKS[:10], repeat=4):
        cards = [player, banker, "10", "K"]
        while next_card_to(cards):
            cards.append(thirds.pop(0))
        cases[" ".join(cards)] = play_hand(cards)
    cases["4 9 4 9"] = play_hand("4949")

    def serve(route):
        answer = client.get(route.request.url)
        route.fulfill(body=answer.data, content_type=answer.content_type)

    page = context.new_page()
    page.route("**", serve)
    page.goto(f"http://{LAN_HOST}/health")
    dealt = page.evaluate(
        """async (hands) => {
            const { deal, marksOf } = await import("/static/any/recording/hand.js");
            const told = ({ sides, result: r }) => [r.winner, ...sides.banker, ...marksOf(r)];
            return hands.map((cards) => told(deal(cards.split(" "))).join(" "));
        }""",
        list(cases),
    )
    assert dealt == [
        " ".join([hand.winner, *hand.banker_cards, *(m for m in MARKS if getattr(hand, m))])
        for hand in cases.values()
    ]
