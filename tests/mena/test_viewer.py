"""A triplet in Inspect's viewer, in a real browser."""

from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.mena.support import clips, triplet, verdict, write_triplets
from tests.support.browser import PATIENCE_SECONDS, open_browser, viewer

PATIENCE = PATIENCE_SECONDS * 1000
STATEMENTS = ["للباب قفل واحد.", "للباب قفلان.", "للباب ثلاثة أقفال."]
LEFT_EDGES = """(element, statements) => statements.map(statement => {
    const range = new Range(), text = element.firstChild, start = text.data.indexOf(statement);
    range.setStart(text, start);
    range.setEnd(text, start + statement.length);
    return range.getBoundingClientRect().left;
})"""
COLOURS = "element => ['color', 'backgroundColor'].map(name => getComputedStyle(element)[name])"


@pytest.mark.browser
def test_each_statement_shows_in_its_place_with_its_clip_and_as_right_or_wrong(
    mena, server, tmp_path
):
    replies = iter([verdict(True), verdict(True), verdict(False)])
    server.respond = lambda request: next(replies)
    dataset = write_triplets(tmp_path, [triplet(0, statements=STATEMENTS, audio=clips(0))])
    log = Path(mena(dataset=dataset, language="ar", modality="joint").location)
    assert not any("\u2068" in request.text for request in server.requests)
    with open_browser() as browser, viewer(log.parent) as url:
        page = browser.new_page(viewport={"width": 1280, "height": 1500})
        page.set_default_timeout(PATIENCE)
        page.goto(f"{url}/#/logs/{quote(log.name)}/samples/sample/t0/1/messages")
        for index in range(3):
            image, clip = page.locator("img").nth(index), page.locator("audio").nth(index)
            expect(image).to_have_js_property("naturalWidth", 8, timeout=PATIENCE)
            expect(clip).to_have_js_property("duration", 0.5, timeout=PATIENCE)

        edges = page.get_by_text(" | ").first.evaluate(LEFT_EDGES, STATEMENTS)
        assert edges == sorted(set(edges))
        true, false, right, wrong = (
            page.get_by_text(word, exact=True).first.evaluate(COLOURS)
            for word in ("true", "false", "right", "wrong")
        )
        assert true == false and len({true[1], right[1], wrong[1]}) == 3

        page.get_by_role("tab", name="Scoring").click()
        for place, words in {
            "First": "Right. It is true, and was called true.",
            "Second": "Wrong. It is false, and was called true.",
            "Third": "Right. It is false, and was called false.",
        }.items():
            expect(page.get_by_text(f"{place}: ")).to_contain_text(words, timeout=PATIENCE)
