"""Logs and trials in Inspect's viewer, in a real browser."""

from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import alme_tasks
from tests.support.browser import PATIENCE_SECONDS, open_browser, viewer
from tests.support.chat_server import Reply, first_choice
from tests.support.stimuli import number_of, write_stimuli

PATIENCE = PATIENCE_SECONDS * 1000
IS_WHOLE = "each => each.scrollWidth <= each.clientWidth"


@pytest.mark.browser
def test_logs_and_trials_say_what_they_are(evaluate, server, tmp_path):
    dataset, logs = str(write_stimuli(tmp_path, 4)), tmp_path / "logs"
    noisy = {"tasks": [{"task": "conflict", "each": {"snr_db": [10, 0]}}]}
    options = {"log_dir": logs, "limit": 1, "check": False, "display": "none"}
    alme_tasks.run(noisy, server.model, task_args={"dataset": dataset}, **options)
    cascade = evaluate("cascade", dataset=dataset, variant="c")
    refused = Reply("No.", status=400)
    server.respond = lambda request: refused if number_of(request) == 2 else first_choice(request)
    conflict = evaluate("conflict", {"fail_on_error": False}, dataset=dataset)
    assert not any("--log-images" in str(request.body) for request in server.requests)

    with open_browser() as browser, viewer(logs) as url:
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.set_default_timeout(PATIENCE)

        def go(log, place=""):
            page.goto(f"{url}/#/logs/{quote(Path(log).name)}{place}")

        def shows(*texts):
            for text in texts:
                expect(page.locator("body")).to_contain_text(
                    text, ignore_case=True, use_inner_text=True, timeout=PATIENCE
                )

        def shows_whole(*texts):
            for text in texts:
                cell = page.get_by_text(text, exact=True).first
                expect(cell).to_be_in_viewport(ratio=1, timeout=PATIENCE)
                assert cell.evaluate(IS_WHOLE), text

        page.goto(url)
        shows_whole("10 dB", "0 dB")

        go(conflict.location)
        shows_whole("Flip type", "Outcome", "adjective_swap", "followed_audio", "followed_text")
        expect(page.get_by_title("HTTP 400").first).to_be_in_viewport(timeout=PATIENCE)
        go(conflict.location, "/samples/sample/s0/1/messages")
        shows("Room R0x needs five chairs.", '"answer"')
        page.wait_for_function("document.querySelector('audio')?.duration === 0.5")
        go(conflict.location, "/samples/sample/s0/1/scoring")
        shows("Said: Room R0x needs three chairs.", "Outcome: followed text")

        go(cascade.location)
        shows_whole("verified_text", "wrong_text")
        expect(page.get_by_text("followed_audio").first).not_to_be_in_viewport()
        go(cascade.location, "/samples/sample/s1/1/scoring")
        shows("in a clip that was not sent", "Outcome: followed the verified text")

        (file,) = logs.glob("*snr-db-0_*.eval")
        go(file, "/samples/sample/s0/1/messages")
        shows("<base64-data-removed>", "--log-images")
        go(file, "/samples/sample/s0/1/transcript")
        shows("Info: alme_media", "--log-images")
        go(file, "/samples/sample/s0/1/info")
        shows("audio_path")
