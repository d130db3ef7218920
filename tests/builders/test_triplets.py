"""`alme build triplets`."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from inspect_ai.log import transcript
from PIL import Image, ImageOps

from alme_tasks.audio.synthesis import synthesiser
from alme_tasks.builders.triplets.duplicates import image_signature, near_copies
from alme_tasks.builders.worker_pool import WorkerPool
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.triplets import load_triplets
from tests.builders.material import (
    data_of,
    files_of,
    losses_of,
    picture,
    rows_of,
    step_of,
    triplet_writer,
    write_pictures,
)
from tests.support.chat_server import Reply
from tests.support.running import metrics_of


@pytest.fixture
def make(build, server):
    server.respond = triplet_writer

    def run(*arguments, tts="none", **expected):
        common = ("--model", server.model, "--tts", tts, "--output", "set")
        return build("triplets", "photos", *common, *arguments, **expected)

    return run


def test_labels_follow_their_statements_into_each_language_and_through_mena(
    make, server, evaluate, tmp_path
):
    write_pictures(6)
    Path("about.csv").write_text(
        "Image;Country;Category\nphotos/0.png;Oman;doors\n", encoding="utf-8"
    )
    make("--metadata", "about.csv")
    english, arabic = rows_of("set/triplets_en.jsonl"), rows_of("set/triplets_ar.jsonl")
    assert Counter(row["labels"].index(True) for row in english) == {0: 2, 1: 2, 2: 2}
    for ours, theirs in zip(english, arabic, strict=True):
        assert ours["id"] == theirs["id"]
        assert ours["labels"] == [text == "The door is blue." for text in ours["statements"]]
        assert theirs["labels"] == [text == "الباب أزرق." for text in theirs["statements"]]
        assert (
            Path("set", ours["image"]).read_bytes() == Path("photos", ours["source"]).read_bytes()
        )
    assert [(row["source"], row["country"]) for row in arabic if "country" in row] == [
        ("0.png", "Oman")
    ]
    paid, before = len(server.requests), files_of("set")
    make("--metadata", "about.csv", "--overwrite")
    assert (len(server.requests), files_of("set")) == (paid, before)

    server.respond = lambda request: f"The final answer is: {'blue' in request.text}"
    metrics = metrics_of(evaluate("mena", dataset=str(tmp_path / "set/triplets_en.jsonl")))
    assert (metrics["triplet_accuracy"], metrics["n"]) == (1, 6)


def test_a_built_folder_is_a_dataset_in_each_of_its_languages(make, build):
    write_pictures(2)
    make()
    assert load_triplets("set").language == "en"
    assert "الباب أزرق." in load_triplets("set", "ar").rows[0].statements
    assert "Would make 6 clip(s)" in build("speech", "set", "--voice", "male", "--dry-run").stdout
    make("--languages", "ar", "--overwrite")
    assert load_triplets("set").language == "ar"
    with pytest.raises(InputError, match="-T language="):
        load_triplets("set", "en")


def test_each_clip_says_its_own_statement(make, server, evaluate, speech_server, monkeypatch):
    write_pictures(3)
    engine = type(synthesiser("azure")._engine)
    monkeypatch.setattr(
        engine, "render", lambda _, text, *__: speech_server.tone[: 100 * len(text)]
    )
    make(tts="azure")
    for row in rows_of("set/triplets_en.jsonl"):
        assert set(row["audio"]) == {"male", "female"}
        for clips in row["audio"].values():
            sizes = [Path("set", clip).stat().st_size for clip in clips]
            assert sizes == [44 + 200 * len(text) for text in row["statements"]]
    true_length = 100 * len("الباب أزرق.")
    server.respond = lambda request: f"The final answer is: {len(request.samples) == true_length}"
    arabic = str(Path("set/triplets_ar.jsonl").resolve())
    metrics = metrics_of(evaluate("mena", dataset=arabic, modality="speech", voice="female"))
    assert (metrics["q_plus"], metrics["n"]) == (1, 3)


def test_copies_and_broken_files_cost_no_request(make, server):
    write_pictures(2)
    Path("photos/more").mkdir()
    shutil.copy("photos/0.png", "photos/more/same.PNG")
    picture(0).resize((80, 60)).save("photos/00-small.jpg", quality=50)
    ImageOps.mirror(picture(1)).crop((5, 4, 156, 116)).save("photos/mirrored.webp")
    Path("photos/broken.jpg").write_text("no image", "utf-8")
    Path("photos/._0.png").write_text("a file manager's", encoding="utf-8")
    assert "at most 12 model requests" in make("--dry-run").stderr
    assert not server.requests
    make()
    assert losses_of("set") == {"the image cannot be read": 1, "an exact copy": 1, "a near copy": 2}
    assert {row["source"] for row in rows_of("set/triplets_en.jsonl")} == {"0.png", "1.png"}
    assert [step_of(request) for request in server.requests].count("question") == 2


def test_flags_that_differ_in_one_stripe_are_not_copies(tmp_path):
    for colour in ("black", "darkgreen"):
        flag = Image.new("RGB", (90, 60), "white")
        flag.paste("red", (0, 0, 90, 20))
        flag.paste(colour, (0, 40, 90, 60))
        flag.save(tmp_path / f"{colour}.png")
    assert near_copies([image_signature(path) for path in tmp_path.glob("*.png")]) == {}


def test_real_photographs_are_distinct_and_their_thumbnails_are_not(shared, tmp_path):
    photographs = sorted((shared / "data/mena/images").iterdir())
    for path in photographs:
        Image.open(path).convert("RGB").reduce(4).save(tmp_path / path.name, quality=40)
    looks = [image_signature(path) for path in [*photographs, *sorted(tmp_path.glob("*.jpg"))]]
    assert near_copies(looks) == {14 + number: number for number in range(14)}


def _question(**changes):
    return lambda request: json.dumps(json.loads(triplet_writer(request)) | changes)


def _rotated(request):
    return json.dumps(dict(zip("bca", json.loads(triplet_writer(request)).values(), strict=True)))


@pytest.mark.parametrize(
    ("step", "respond", "said"),
    [
        ("question", _question(wrong=["red"]), "not in the form asked for"),
        ("question", _question(wrong=["red", "The Blue"]), "two options are the same"),
        ("question", _question(question="Is it blue?"), "the question names an option"),
        ("blind", lambda _: '{"answer": "blue"}', "without the image: a model answered it"),
        ("blind", lambda _: "Purple, I think.", "without the image: the reply was not in the form"),
        ("statements", _rotated, "does not assert its option"),
        ("translation", lambda r: json.dumps(data_of(r)), "in another language"),
        ("translation", lambda _: json.dumps(dict.fromkeys("abc", "باب")), "are the same"),
    ],
)
def test_each_step_drops_what_fails_it(make, server, step, respond, said):
    write_pictures(1)
    server.respond = lambda r: respond(r) if step_of(r) == step else triplet_writer(r)
    assert said in make(exit_code=2).stderr
    assert step_of(server.requests[-1]) == step
    assert not Path("set").exists()


def test_a_guesser_that_cannot_be_read_stops_the_build(make, server, monkeypatch):
    monkeypatch.setattr("alme_tasks.builders.model_client.MAX_UNUSABLE_REPLIES", 3)
    write_pictures(3)
    server.respond = lambda r: "Purple." if step_of(r) == "blind" else triplet_writer(r)
    assert "in the step 'without the image'" in make("--max-connections", 1, exit_code=2).stderr
    assert len(server.requests) == 4


def test_images_too_large_for_the_service_drop_only_themselves(make, server, monkeypatch):
    for module in ("funnel", "model_client", "voicing"):
        monkeypatch.setattr(f"alme_tasks.builders.{module}.FAILURES_IN_A_ROW", 4)
    write_pictures(4)
    for number in range(4, 8):
        picture(number).resize((600, 400)).save(f"photos/{number}.png")

    def respond(request):
        too_large = len(json.dumps(request.body)) > 100_000
        return Reply("too large", status=413) if too_large else triplet_writer(request)

    server.respond = respond
    make("--languages", "en", "--max-connections", 1)
    assert losses_of("set") == {"the request failed": 4}


def test_inspect_does_not_pile_up_the_requests_of_a_build():
    async def work(_):
        transcript().info("a request, with its image")
        return len(transcript().events)

    with WorkerPool(1) as pool:
        assert pool.map(range(3), work, "Working") == [1, 1, 1]


def test_declining_to_guess_is_not_answering(make, server):
    write_pictures(1)
    declined = "I'm sorry, but I can't see the image."
    server.respond = lambda r: declined if step_of(r) == "blind" else triplet_writer(r)
    make("--languages", "en")
    assert losses_of("set") == {}
    assert not Path("set/triplets_ar.jsonl").exists()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--languages", "fr"], "en, ar"),
        (["--voice", "nobody", "--tts", "azure"], "nobody"),
        (["--metadata", "about.csv"], "row 2: 0 images match '7.png'"),
    ],
)
def test_bad_input_is_refused_before_any_request(make, server, speech_server, arguments, said):
    write_pictures(1)
    Path("about.csv").write_text("image,country\n7.png,Oman\n", encoding="utf-8")
    assert said in make(*arguments, exit_code=2).stderr
    assert not server.requests
