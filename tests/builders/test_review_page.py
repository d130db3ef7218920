"""The raters' page, in real browsers."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.builders.material import rows_of
from tests.builders.test_review import triplets  # noqa: F401
from tests.support.browser import open_browser
from tests.support.firefox import open_firefox, patiently
from tests.support.stimuli import REPO, stimulus, write_stimuli

pytestmark = pytest.mark.browser

MARKUP = "</script><b>bold</b> {{ 7*7 }} &amp;"
PHONE = {"viewport": {"width": 390, "height": 600}, "has_touch": True, "is_mobile": True}
RELEASE_1 = REPO / "tests/release1/fixtures/sets"
# A clock that moves a second each time it is read, so that no click is half of a double tap.
UNHURRIED = (
    "window.now = 0, window.step = 1000, window.Date.now = () => (window.now += window.step)"
)


@pytest.fixture
def browser():
    with open_browser() as running:
        yield running


@pytest.fixture
def open_tab(browser, tmp_path):
    """Opens page.html with no network, and fails the test on any error in the page."""
    errors, contexts = [], []

    def run(name=None, *, beside=None, script="", **options):
        if not beside:
            contexts.append(browser.new_context(offline=True, **options))
        tab = (beside.context if beside else contexts[-1]).new_page()
        tab.add_init_script(f"{UNHURRIED}; {script}")
        tab.on("pageerror", lambda error: errors.append(error))
        tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
        tab.goto((tmp_path / "page.html").as_uri())
        if name:
            start(tab, name)
        return tab

    yield run
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def rows(build, tmp_path):
    marked = {"ref_text": f"three {MARKUP}", "conflict_text": f"five {MARKUP}", "language": "AR"}
    file = write_stimuli(tmp_path, [stimulus(0, **marked), stimulus(1), stimulus(2)])
    build("review", "page", file, "--output", "page.html")
    return file


def start(tab, name):
    tab.get_by_label("Your name").fill(name)
    tab.get_by_role("button", name="Start", exact=True).click()


def save(tab):
    if tab.is_visible("#to-finish"):
        tab.click("#to-finish")
    with tab.expect_download() as saving:
        tab.click("#save")
    saving.value.save_as(saving.value.suggested_filename)
    return Path(saving.value.suggested_filename)


def is_on_top(tab, selector):
    """Whether a finger could reach an element without scrolling."""
    return tab.eval_on_selector(
        selector,
        """each => {
            const { x, y, width, height } = each.getBoundingClientRect();
            return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""",
    )


def test_a_person_rates_stimuli_and_the_file_reads_back(build, rows, open_tab):
    tab = open_tab()
    assert "3 test items" in tab.inner_text("#welcome")
    start(tab, "Rater 1")
    tab.keyboard.press("v")
    assert tab.locator("#judging").is_hidden()
    assert "set's answer" not in tab.inner_text("main")
    with tab.expect_console_message():
        tab.eval_on_selector("#clip", "clip => { clip.onended = () => console.log('played') }")
        tab.keyboard.press("p")
    assert tab.eval_on_selector("#clip", "clip => clip.duration") == pytest.approx(0.5, abs=0.15)

    tab.get_by_role("button", name="five").click()
    assert tab.locator("dd").all_inner_texts() == [f"three {MARKUP}", f"five {MARKUP}"]
    assert tab.locator("mark").all_inner_texts() == ["three", "five"]
    tab.keyboard.press("x")
    tab.get_by_label("cannot be made out").check()
    tab.locator("#note").press_sequentially("very 1 faint\n")
    tab.keyboard.type("1v")
    tab.reload()
    assert "2 of 3 rated" in tab.inner_text("#status")
    assert "Item 3 of 3" in tab.inner_text("#position")

    file = save(tab)
    assert file.name == "ratings-Rater-1.jsonl"
    assert tab.locator("#missing button").all_inner_texts() == ["3"]
    assert "Saved" not in tab.inner_text("body")
    assert tab.input_value("#copy") == file.read_text("utf-8")
    printed = build("review", "read", rows, file).stdout
    assert "Rater 1: 1 of 2 valid; gave the set's answer to 1 of 2" in printed
    assert "s0 (AR) inaudible; very 1 faint" in printed
    assert "1 of the page's 3 items unrated: 3" in printed

    tab.click("#missing button")
    tab.keyboard.type("1v")
    assert tab.is_visible("#complete") and tab.is_hidden("#asked")
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.get_by_role("button", name="Start again").click()
    assert "0 of 3 rated" in tab.inner_text("#status")


@pytest.mark.usefixtures("triplets")
def test_a_person_rates_triplets(open_tab):
    tab = open_tab("Ana")
    assert tab.eval_on_selector("#image", "image => image.naturalHeight") == 120
    playing = """async clips => {
        for (const clip of clips) await Object.assign(clip, { loop: true }).play();
        return clips.map(clip => !clip.paused);
    }"""
    assert tab.eval_on_selector_all("#options audio", playing) == [False, False, True]
    tab.get_by_role("button", name="أزرق").click()
    assert "your answer, and the set's answer" in tab.inner_text("button.answer")
    tab.set_viewport_size({"width": 360, "height": 700})
    assert tab.locator("button.answer .content").bounding_box()["width"] > 180
    tab.keyboard.type("v" + "3v" * 5)
    assert tab.inner_text("#status") == "Ana: 6 of 6 rated."


def test_a_second_rater_in_one_browser_starts_with_nothing(rows, open_tab):
    first = open_tab(MARKUP)
    first.keyboard.type("1v1v")
    first.click("#switch")
    start(first, "Ben")
    assert first.inner_text("#status") == "Ben: 0 of 3 rated."
    first.keyboard.type("2x")
    assert [row["verdict"] for row in rows_of(save(first))] == ["invalid"]

    later = open_tab(beside=first)
    later.get_by_role("button", name=f"Continue as {MARKUP} (2 rated)").click()
    assert "Item 3 of 3" in later.inner_text("#position")


def test_an_older_tab_erases_nothing(rows, open_tab):
    older = open_tab("Ana")
    newer = open_tab(" ANA", beside=older)
    newer.keyboard.type("1v1v")
    expect(older.locator("#status")).to_have_text("Ana: 2 of 3 rated.")
    older.click("#next")
    older.click("#next")
    older.keyboard.type("1x")
    assert [row["verdict"] for row in rows_of(save(older))] == ["valid", "valid", "invalid"]


def test_a_saved_file_is_loaded_again_under_its_own_name(rows, open_tab):
    tab = open_tab("Ana")
    tab.keyboard.type("1v2x")
    tab.get_by_label("cannot be made out").check()
    text = save(tab).read_text("utf-8")

    elsewhere = open_tab()
    elsewhere.get_by_label("Your name").fill("Ben")

    def load(text):
        file = {"name": "ratings.jsonl", "mimeType": "text/plain", "buffer": text.encode()}
        elsewhere.set_input_files("#load", file)

    other_page, two = text.replace('"id":"', '"id":"x'), text + text.replace("Ana", "Ben")
    for bad, said in [("a,b", "not a ratings"), (other_page, "other items"), (two, "one rater")]:
        load(bad)
        expect(elsewhere.locator("#message")).to_contain_text(said)
    load("\ufeff" + text.replace("\n", "\r\n\r\n"))
    expect(elsewhere.locator("#position")).to_contain_text("Item 3 of 3")
    assert save(elsewhere).read_text("utf-8") == text

    # An older file replaces a newer verdict only with consent, which is refused here.
    elsewhere.click("#switch")
    load(text.replace('"invalid"', '"valid"'))
    expect(elsewhere.locator("#rating")).to_be_visible()
    assert save(elsewhere).read_text("utf-8") == text


@pytest.mark.parametrize("name", ["Ana", ""])
def test_work_that_release_1_kept_or_saved_opens(build, open_tab, name):
    build("review", "page", RELEASE_1 / "stimuli", "--output", "page.html")
    ratings = {
        "0": {"faults": ["inaudible"], "note": "faint", "answer": "two", "verdict": "invalid"},
        "1": {"faults": [], "note": ""},
    }
    record = json.dumps({"rater": name, "at": 1, "ratings": ratings, "saved": False})
    script = f"localStorage.setItem('alme-review-1-947cd5f167660b6d', {json.dumps(record)})"
    tab = open_tab(script=script)

    if name:
        tab.get_by_role("button", name="Continue as Ana (1 rated)").click()
    else:
        tab.check("#mine")
        start(tab, "Ana")
    assert "Item 2 of 4" in tab.inner_text("#position")
    assert (
        "en_649d5e7f9857 (EN) inaudible; faint"
        in build("review", "read", RELEASE_1 / "stimuli", save(tab)).stdout
    )
    tab.click("#switch")
    assert tab.is_hidden("#mine")
    tab.set_input_files("#load", RELEASE_1 / "stimuli-one.jsonl")
    expect(tab.locator("#status")).to_have_text("one: 4 of 4 rated.")


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(rows, open_tab):
    tab = open_tab("Ana", script="Storage.prototype.setItem = () => { throw new Error('full') }")
    tab.keyboard.type("1v")
    assert "not keeping" in tab.inner_text("#status")
    assert len(rows_of(save(tab))) == 1


def test_on_a_phone_a_double_tap_counts_once_and_the_way_on_is_in_sight(rows, open_tab):
    tab = open_tab("Ana", **PHONE)

    def double_tap(first, second):
        tab.evaluate("window.now += 1000; window.step = 0")
        tab.tap(first)
        tab.tap(second)
        tab.evaluate("window.step = 1000")

    double_tap("#options button >> nth=0", "#valid")
    assert "0 of 3 rated" in tab.inner_text("#status")
    double_tap("#valid", "#options button >> nth=0")
    assert "Item 2 of 3" in tab.inner_text("#position") and tab.is_hidden("#judging")

    for _ in range(2):
        tab.tap("#options button >> nth=0")
        assert is_on_top(tab, "#invalid")
        tab.tap("#invalid")
        assert is_on_top(tab, "#note") and is_on_top(tab, "#next")
        tab.tap("#next")
    assert is_on_top(tab, "#save")
    assert tab.evaluate("document.documentElement.scrollWidth") == 390


def test_shortcuts_work_after_a_click_on_the_player_and_focus_follows(rows, open_tab):
    tab = open_tab("Ana")
    expect(tab.locator("#clip")).to_have_js_property("ended", True)
    with tab.expect_console_message():
        tab.eval_on_selector("#clip", "clip => { clip.onended = () => console.log('played') }")
        tab.click("#clip", position={"x": 26, "y": 27})
    tab.keyboard.press("1")
    expect(tab.locator("#judging h2")).to_be_focused()
    tab.click("#valid")
    expect(tab.locator("#answering h2")).to_be_focused()
    tab.keyboard.press("Tab")
    expect(tab.locator("#clip")).to_be_focused()


def test_in_firefox(build, rows, tmp_path):
    with open_firefox(tmp_path) as firefox:

        def open_as(name):
            firefox.send("SwitchToWindow", **firefox.send("NewWindow", type="tab"))
            firefox.send("Navigate", url=(tmp_path / "page.html").as_uri())
            firefox.evaluate(f"void ({UNHURRIED})")
            firefox.fill("#rater", name)
            firefox.click("#starting button")
            return firefox.send("GetWindowHandle")["value"]

        def status():
            return firefox.evaluate("document.getElementById('status').textContent")

        older = open_as("Ana")
        firefox.click("#clip", x=-100)
        firefox.type("1v")
        assert status() == "Ana: 1 of 3 rated."
        open_as("Ben")
        assert status() == "Ben: 0 of 3 rated."
        open_as("Ana")
        firefox.type("1x")
        firefox.send("SwitchToWindow", handle=older)
        firefox.click("#next")
        firefox.type("1v")
        firefox.click("#save")
        assert firefox.evaluate("window.now > 0 && !document.getElementById('asked').hidden")
        file = tmp_path / "ratings-Ana.jsonl"
        patiently(lambda: rows_of(file)[2])
    assert "Ana: 2 of 3 valid" in build("review", "read", rows, file).stdout
