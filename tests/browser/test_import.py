from playwright.sync_api import expect

from tests.browser.chromium import origin
from tests.logs import stored_rolls


def test_a_file_stays_chosen_through_a_question_and_is_imported_then_voided(phone, server, db):
    phone.goto(f"{origin(server)}/import")
    file = {
        "name": 'a "log".csv',
        "mimeType": "text/csv",
        "buffer": b"date,left,right\n3/4/2026,1,6",
    }
    phone.get_by_label("Files").set_input_files(file)
    phone.get_by_role("button", name="Day first").click()
    expect(phone.locator(".as-read")).to_contain_text("3 Apr 2026")
    phone.locator(".sample select").nth(1).select_option("right")
    expect(phone.locator("#preview [role=alert]")).to_contain_text("none for 'left'")
    phone.locator(".sample select").nth(2).select_option("left")
    expect(phone.locator(".as-read")).to_contain_text("6-1")
    assert stored_rolls(db) == []

    phone.get_by_role("button", name="Import", exact=True).click()
    expect(phone.locator(".headline")).to_have_text("Stored 1 roll in 1 set.")
    assert stored_rolls(db) == [["61"]]
    phone.locator("#imports summary").click()
    phone.get_by_label("Reason").fill("Not mine")
    phone.get_by_role("button", name="Void this import").click()
    expect(phone.locator("#imports .badge")).to_have_text("void")
    assert stored_rolls(db) == []
