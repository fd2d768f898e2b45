from playwright.sync_api import expect

from simulation.craps.simulator.scenario import parse_scenario
from tests.browser.chromium import origin


def test_a_scenario_is_built_mended_saved_and_run(phone, server):
    def field(name):
        return phone.locator(f"[name='{name}']")

    def press(name):
        phone.get_by_role("button", name=name, exact=True).last.click()

    phone.goto(f"{origin(server)}/tools/simulator?scenario=iron-cross&rounds=1000&visits=20")
    field("name").fill("My six")
    for _ in range(2):
        press("Remove")
    press("Move up")
    press("Remove")
    for _ in range(2):
        press("Add a shooter")
    phone.locator("[name='shooters[1].skill'][value=srr]").check()
    field("shooters[1].srr").fill("7")
    field("bets[0].shooters").last.check()
    field("shooters[1].name").fill("Ann")
    press("Move up")

    field("bets[0].amount").fill("3")
    press("Save")
    expect(phone.get_by_role("alert")).to_contain_text("Bet 1, “Amount ($)”: $3 is below")
    expect(field("bets[0].amount")).to_be_focused()
    field("bets[0].amount").fill("12")
    press("Save")
    expect(phone.get_by_text("Saved as “My six”")).to_be_visible()

    phone.get_by_text("As a TOML file").click()
    with phone.expect_download() as download:
        press("Download this scenario")
    scenario = parse_scenario(download.value.path().read_text(encoding="utf-8"))
    assert [(each.name, each.srr) for each in scenario.shooters] == [("Ann", 7), ("Me", None)]
    assert [(each.bet.name, each.shooters) for each in scenario.bets] == [("place-6", ("Ann",))]

    field("name").fill("Lost on upload")
    field("file").set_input_files(download.value.path())
    expect(field("name")).to_have_value("My six")
    press("Run")
    # The published edge of the place 6 at an SRR of 7. A first run compiles the simulator.
    expect(phone.locator(".headline")).to_contain_text("an edge of +8.33%", timeout=120_000)
    expect(phone.locator("#visits .chart svg").first).to_be_visible()
