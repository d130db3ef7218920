"""The failures' filters and cards, in Chromium and in Firefox."""

import json
import re
from itertools import islice

import numpy as np
import pytest

from alme_tasks.report.outputs import write_outputs
from alme_tasks.scorers.replies import read_choice
from tests.report.full_study import CLIP
from tests.report.synthetic import Stimuli, write_log
from tests.support.browser import open_browser
from tests.support.firefox import open_firefox, patiently

pytestmark = pytest.mark.browser

SHOWN = "[...document.querySelectorAll('.case')].filter(card => card.checkVisibility())"
ODD_NAME = 'b/it\'s "<odd>"'


class Chromium:
    def __init__(self, page):
        self.open, self.evaluate, self.click = page.goto, page.evaluate, page.click
        self.choose = lambda name, value: page.select_option(f"[name={name}]", value)


class Firefox:
    def __init__(self, firefox):
        self._firefox, self.evaluate = firefox, firefox.evaluate

    def open(self, url):
        self._firefox.send("Navigate", url="about:blank")
        self._firefox.send("Navigate", url=url)

    def click(self, selector):
        (found,) = self._firefox.element(selector).values()
        self._firefox.send("ElementClick", id=found)

    def choose(self, name, value):
        self.click(f"[name={name}] [value={json.dumps(value)}]")


@pytest.fixture(scope="module")
def chromium():
    with open_browser() as browser:
        yield browser


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def page(request, tmp_path_factory):
    if request.param == "firefox":
        with open_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
            yield Firefox(firefox)
    else:
        yield Chromium(request.getfixturevalue("chromium").new_page())


def report_of(folder, examples):
    (file,) = write_outputs([str(folder)], [str(folder / "r.html")], examples=examples)
    return file.as_uri()


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Model `a` fails ten Japanese stimuli and no other. The second model fails all 600."""
    folder, stimuli = tmp_path_factory.mktemp("planted"), Stimuli(600, 80, CLIP)
    japanese = stimuli.language == "JA"
    stimuli.write(folder, "a", "conflict", ~japanese | (np.cumsum(japanese) > 10))
    stimuli.write(folder, ODD_NAME, "conflict", False, invalid=np.arange(600) < 30)
    return report_of(folder, 5), stimuli


def text_of(page, selector):
    """None if it cannot be seen."""
    found = f"document.querySelector('.failures {selector}')"
    return page.evaluate(f"{found}.checkVisibility() ? {found}.innerText : null")


def opened(page, url):
    page.open(url)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")


def test_filters_find_each_failure_and_count_those_without_a_card(page, planted):
    url, stimuli = planted
    opened(page, url)
    assert text_of(page, ".count") == "Showing 6 of 610. This page holds 100 of them."
    assert "--examples 31 gives every failure a card." in text_of(page, ".rest")
    page.click(".failures .more")
    assert page.evaluate(f"{SHOWN}.length") == 30

    page.choose("model", "a")
    page.choose("language", "JA")
    assert text_of(page, ".count") == "Showing 10 of 10."
    groups = page.evaluate(f"{SHOWN}.map(card => [card.dataset.model, card.dataset.language])")
    assert groups == [["a", "JA"]] * 10
    assert text_of(page, ".rest") is text_of(page, ".more") is None

    page.choose("outcome", "invalid: refusal")
    assert (text_of(page, ".count"), page.evaluate(f"{SHOWN}.length")) == ("No failure matches.", 0)

    page.choose("model", ODD_NAME)
    page.choose("outcome", "followed the text")
    page.choose("kind", "number_swap")
    fitting = ((stimuli.language == "JA") & (stimuli.flip_type == "number_swap"))[30:].sum()
    assert text_of(page, ".count") == f"Showing {page.evaluate(f'{SHOWN}.length')} of {fitting}."
    assert text_of(page, ".rest")
    chosen = page.evaluate("document.querySelector('[name=language]').selectedOptions[0].text")
    assert chosen == f"Japanese ({fitting})"


def test_a_charts_link_opens_the_fold_and_sets_the_filters_that_it_names(page, planted):
    def follow(link):
        page.evaluate("void (document.querySelector('.failures').closest('details').open = false)")
        page.click(link)
        return text_of(page, ".count")

    opened(page, planted[0])
    assert follow("a[data-model=a][data-language=JA]") == "Showing 10 of 10."
    assert follow("a[data-model=a][data-language=DE]") == "No failure matches."
    japanese = planted[1].flip_type[planted[1].language == "JA"]
    swaps = (japanese[:10] == japanese[0]).sum()
    link = f"a[data-model=a][data-kind={japanese[0]}]"
    assert follow(link) == f"Showing {swaps} of {swaps}."
    page.evaluate(f"void (document.querySelector('{link}').dataset.kind = 'unknown')")
    assert follow("a[data-kind=unknown]").startswith("These cards cannot be narrowed to unknown.")


def test_a_second_clip_stops_the_first_and_so_does_hiding_its_card(page, planted):
    clips = "[...document.querySelectorAll('audio')]"

    def comes_to_play(*places):
        playing = page.evaluate(f"{clips}.flatMap((clip, place) => clip.paused ? [] : [place])")
        assert playing == list(places)

    opened(page, planted[0])
    page.click(".failures .count")  # a browser plays nothing before a gesture
    for place in (0, 1):
        page.evaluate(f"void Object.assign({clips}[{place}], {{loop: true}}).play().catch(() => 0)")
        patiently(comes_to_play, place)
    page.choose("model", "a")
    page.choose("language", "DE")
    comes_to_play()


def test_without_script_every_card_shows_and_no_dead_control(chromium, planted):
    page = chromium.new_page(java_script_enabled=False)
    page.goto(planted[0])
    assert page.locator(".case:not([hidden])").count() == 100
    assert page.locator(".failures .count").text_content() == "Showing 100 of 610."
    assert page.locator(".filters[hidden], .failures .more[hidden]").count() == 2


def test_real_replies_show_their_answers_and_fit_a_phone(page, shared, tmp_path):
    """Each model's longest replies that hold an answer, logged as if that were the text's."""
    replies = {}
    for file in sorted((shared / "cases/real").glob("choice-*")):
        rows = [json.loads(line) for line in file.read_bytes().splitlines()]
        rows.sort(key=lambda row: -len(row["reply"]))
        read = (row for row in rows if read_choice(row["reply"], row["choices"]).answer)
        for row in islice(read, 20):
            replies[f"r{len(replies)}"] = row
    escaped = {"reply": json.dumps({"answer": "四名"}), "expected": "四名"}
    replies["escaped"] = escaped | {"choices": ["三名", "四名"], "question": "何名ですか。"}

    def sample(name, row):
        (said,) = set(row["choices"]) - {row["expected"]}
        trial = {"stimulus_id": name, "language": "EN", "flip_type": "number_swap", "seed": 0}
        trial |= {"cluster": f"speaker:{name}", "measure": "tdr", "question": row["question"]}
        trial |= {"choices": row["choices"], "ref_text": said, "audio_answer": said}
        trial |= dict.fromkeys(("transcript", "text_answer"), row["expected"])
        score = {"value": {"outcome": "followed_text"}, "answer": row["expected"]}
        return name, trial, score, [row["reply"]]

    task = {"task": "conflict", "measure": "tdr", "dataset": "real", "dataset_kind": "user"}
    write_log(tmp_path, "real", task, (sample(*each) for each in replies.items()))
    opened(page, report_of(tmp_path, 4))
    page.evaluate("void (document.querySelector('.gallery').style.width = '360px')")
    cards = page.evaluate(
        """[...document.querySelectorAll('.case')].map(card => (card.hidden = false, [
            card.querySelector('.item').textContent, card.querySelector('.reply').textContent,
            card.scrollWidth <= card.clientWidth]))"""
    )
    assert len(cards) == len(replies)
    assert any(len(row["reply"]) > 1_000 for row in replies.values())
    for name, shown, fits in cards:
        row = replies[name]
        assert fits and len(shown) < 900, name
        if re.search(rf"\b{re.escape(row['expected'])}\b", row["reply"], re.IGNORECASE):
            assert row["expected"].lower() in shown.lower(), name
    assert ["escaped", '{"answer": "四名"}', True] in cards
