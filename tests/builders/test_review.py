"""`alme build review`: the sample, and the ratings read back."""

import base64
import io
import json
import re
import shlex
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import soundfile
from scipy.stats import binom
from statsmodels.stats.proportion import proportion_confint

from alme_tasks.datasets.stimuli import load_stimuli
from alme_tasks.datasets.triplets import load_triplets
from tests.builders.material import (
    files_of,
    losses_of,
    rows_of,
    triplet_writer,
    write_manifest,
    write_pictures,
)
from tests.support.stimuli import stimulus, tone, tone_number, write_jsonl, write_stimuli


def items_of(page="page.html"):
    data = re.search(r'type="application/json">(.*?)</script>', Path(page).read_text("utf-8"))
    return json.loads(data[1])["items"]


def rate(rater, items, invalid=()):
    """The file that the page would save, with the items at the places in `invalid` rejected."""
    rows = [
        {key: item[key] for key in ("language", "id", "fingerprint", "answer")}
        | {"version": 1, "rater": rater, "verdict": "invalid" if at in invalid else "valid"}
        for at, item in enumerate(items)
    ]
    return write_jsonl(Path(f"{rater}.jsonl"), rows)


def unvoiced(count):
    rows = [stimulus(n, audio_path=None, speaker_id=None, audio_id=f"T{n}") for n in range(count)]
    return write_jsonl(Path("rows.jsonl"), rows)


@pytest.fixture
def triplets(build, server, speech_server):
    server.respond = triplet_writer
    build(
        "triplets", write_pictures(), "--model", server.model, "--tts", "azure", "--output", "set"
    )
    build("review", "page", "set", "--output", "page.html")


def test_the_sample_is_seeded_and_in_proportion(build):
    common = ("review", "page", unvoiced(400), "--output")
    build(*common, "page.html")
    cells = Counter((item["language"], int(item["id"][1:]) % 5) for item in items_of())
    assert (len(cells), set(cells.values())) == (40, {8})
    assert "--overwrite" in build(*common, "page.html", exit_code=2).stderr
    build(*common, "again.html")
    assert Path("again.html").read_bytes() == Path("page.html").read_bytes()
    build(*common, "page.html", "--overwrite", "--languages", "ja", "--sample", 7)
    assert [item["language"] for item in items_of()] == ["JA"] * 7
    printed = build("review", "read", "rows.jsonl", rate("one", items_of())).stdout
    assert "leave out AR, DE, EN, FR, IT, PT, ZH" in printed


def test_validity_agreement_and_the_pruned_set(build):
    build("review", "page", unvoiced(50), "--sample", 40, "--output", "page.html")
    items = items_of()
    files = rate("one", items, range(6)), rate("two", items, range(4, 8))
    printed = build("review", "read", "rows.jsonl", *files, files[0], "--output", "clean").stdout
    low, high = re.search(
        r"Validity: 80.0% \(95% interval (.*?)% to (.*?)%; n = 40", printed
    ).groups()
    wilson = proportion_confint(32, 40, method="wilson")
    bootstrap = binom.ppf([0.025, 0.975], 40, 0.8) / 40  # to within one item, at 1,000 resamples
    assert float(low) / 100 <= wilson[0] + 0.0005 and float(high) / 100 >= wilson[1] - 0.0005
    widest = (min(wilson[0], bootstrap[0]), max(wilson[1], bootstrap[1]))
    assert (float(low) / 100, float(high) / 100) == pytest.approx(widest, abs=0.026)
    assert "AC1: 0.808 (95% interval 0.639 to 0.977; n = 40; raters agree on 85.0%)" in printed
    assert "one: 34 of 40 valid" in printed
    rejected = {item["id"] for item in items[:8]}
    left = [row for row in load_stimuli("rows.jsonl").rows if row.stimulus_id not in rejected]
    assert load_stimuli("clean/stimuli.jsonl").rows == left
    assert all(
        row["audio_id"][1:] == row["stimulus_id"][1:] for row in rows_of("clean/stimuli.jsonl")
    )
    assert losses_of("clean") == {"rejected by raters": 8}
    # The pruned set would look better than the sample was.
    assert "is not in clean" in build("review", "read", "clean", *files, exit_code=2).stderr


def test_a_majority_keeps_an_item_and_the_builds_card_carries_on(build):
    build("stimuli", write_manifest(["Hello."] + ["We need three chairs."] * 3), "--output", "set")
    build("review", "page", "set", "--output", "page.html")
    before, items = files_of("set"), items_of()
    files = rate("one", items, [0, 1]), rate("two", items, [0]), rate("three", items)
    assert "AC1: n/a" in build("review", "read", "set", files[0]).stdout
    build("review", "read", "set/stimuli.jsonl", *files, "--output", "clean")
    assert files_of("set") == before
    assert losses_of("clean") == {"under 3": 1, "rejected by raters": 1}
    assert len(list(Path("clean/clips").iterdir())) == 2
    assert "Validity: 66.7%" in Path("clean/README.md").read_text("utf-8")


def test_the_card_counts_rows_that_were_removed_after_the_build(build):
    build("stimuli", write_manifest(3), "--output", "set")
    write_jsonl(Path("set/stimuli.jsonl"), rows_of("set/stimuli.jsonl")[1:])
    build("review", "page", "set", "--output", "page.html")
    build("review", "read", "set", rate("one", items_of(), [0]), "--output", "clean")
    assert losses_of("clean") == {"removed after the build": 1, "rejected by raters": 1}


def test_a_triplet_rejected_in_one_language_goes_from_both(build, triplets):
    items = items_of()
    build("review", "read", "set", rate("one", items, [0]), "--output", "clean")
    assert losses_of("clean") == {"rejected by raters": 1}
    for name in ("triplets_en.jsonl", "triplets_ar.jsonl"):
        left = [row for row in load_triplets(f"set/{name}").rows if row.id != items[0]["id"]]
        assert load_triplets(f"clean/{name}").rows == left
        assert all(Path("clean", clip).is_file() for row in left for clip in row.audio["male"])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"fingerprint": "0"}, "has changed since it was rated"),
        ({"verdict": "maybe"}, "row 1: verdict"),
        ({"verdict": "Invalid", "rater": "ONE"}, "both valid and invalid"),
        ({"version": 2}, "row 1: version"),
    ],
)
def test_ratings_that_do_not_fit_are_refused(build, change, said):
    build("review", "page", unvoiced(1), "--output", "page.html")
    good = rate("one", items_of())
    bad = write_jsonl(Path("bad.jsonl"), [rows_of(good)[0] | change])
    assert said in build("review", "read", "rows.jsonl", good, bad, exit_code=2).stderr


def test_a_missing_clip_stops_the_page(build, tmp_path):
    rows = write_stimuli(tmp_path, 2)
    Path("clips/1.wav").unlink()
    assert "s1: " in build("review", "page", rows, "--output", "page.html", exit_code=2).stderr
    assert not Path("page.html").exists()


def test_a_rater_is_one_however_typed_and_each_page_of_theirs_is_checked(build):
    source, files = unvoiced(80), []
    for language, rater, rated in (("en", "Zoé", 4), ("de", "ZOE\u0301", 3)):
        page = f"{language}.html"
        build("review", "page", source, "--languages", language, "--sample", 4, "--output", page)
        rows = rows_of(rate(rater, items_of(page)[:rated]))
        numbered = [row | {"item": at, "items": 4} for at, row in enumerate(rows, 1)]
        files.append(write_jsonl(Path(f"{language}.jsonl"), numbered))
    printed = build("review", "read", source, *files).stdout
    assert "Zoé: 7 of 7 valid" in printed
    assert "Zoé left 1 of the page's 4 items unrated: 4" in printed


def test_files_that_are_identical_under_two_names_are_warned_of(build):
    build("review", "page", unvoiced(4), "--output", "page.html")
    items = items_of()
    one, copy, other = rate("one", items, [0]), rate("copy", items, [0]), rate("other", items)
    assert "Warning" not in build("review", "read", "rows.jsonl", one, other, one).stdout
    printed = build("review", "read", "rows.jsonl", one, copy, other, "--output", "clean").stdout
    assert re.findall(r"Warning: (\w+ and \w+)", printed) == ["copy and one"]
    assert "identical" in Path("clean/README.md").read_text("utf-8")


def test_the_printed_next_command_finds_the_clips(build):
    write_stimuli(Path("my audio"), 2).rename("rows.jsonl")
    made = build(
        "review", "page", "rows.jsonl", "--audio-root", "my audio", "--output", "page.html"
    )
    ratings = rate("one", items_of(), [0])
    command = shlex.split(made.stderr.partition("alme build ")[2])

    refused = build("review", "read", "rows.jsonl", ratings, "--output", "clean", exit_code=2)
    assert "--audio-root" in refused.stderr and "Errno" not in refused.stderr
    build(*(ratings if "*" in part else part for part in command), "--output", "clean")
    assert len(list(Path("clean/clips").iterdir())) == 1


def test_rows_of_values_with_segments_are_shown_and_pruned(build):
    left, right = (np.concatenate([tone(n + 10 * side) for n in range(8)]) for side in (0, 1))
    soundfile.write("call.wav", np.stack([left, right], axis=1), 16_000)
    header = "stimulus_id,language,audio_path,audio_start,audio_end,audio_channel,"
    rows = [f"{n},EN,call.wav,{n / 2},{n / 2 + 0.5},{n % 2},small,large,size,x" for n in range(8)]
    Path("rows.csv").write_text(
        "\n".join([f"{header}said_value,text_value,slot,mine", *rows]), "utf-8"
    )

    build("review", "page", "rows.csv", "--output", "page.html")

    items = items_of()
    for item in items:
        samples, _ = soundfile.read(io.BytesIO(base64.b64decode(item["clip"].partition(",")[2])))
        number = int(item["id"])
        assert len(samples) / 16_000 == pytest.approx(0.5, abs=0.15)
        assert tone_number(samples) == number + 10 * (number % 2)
        assert (item["answer"], "size" in item["question"]) == ("small", True)
    assert {item["options"][0] for item in items} == {"small", "large"}

    build("review", "read", "rows.csv", rate("one", items, [0]), "--output", "clean")
    before, after = (load_stimuli(each, values=True).rows for each in ("rows.csv", "clean"))
    moved = {"audio_path": after[0].audio_path}
    kept = [row.model_copy(update=moved) for row in before if row.stimulus_id != items[0]["id"]]
    assert after == kept
    assert {row["mine"] for row in rows_of("clean/stimuli.jsonl")} == {"x"}
