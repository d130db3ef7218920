"""The official releases' loaders, on local stand-ins in their layouts, and blind submissions."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from huggingface_hub import constants

from alme_tasks.cli.data_triplets import command as submission
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.triplets import load_triplets
from alme_tasks.mena import mena as mena_task
from tests.mena.support import asked, clips, triplet, truthful, write_media, write_triplets
from tests.support.running import metrics_of
from tests.support.stimuli import write_jsonl

COMMIT = "c0ffee" * 6 + "abcd"
ARABIC = ["الباب أزرق.", "الباب أحمر.", "الباب أخضر."]


def blind(number):
    return {name: triplet(number)[name] for name in ("id", "image", "statements")}


@pytest.fixture
def aynvqa(tmp_path):
    folder = tmp_path / "AynVQA-ArabicNLP26"
    write_media(folder, 4)
    write_jsonl(folder / "task1b" / "dev_en.jsonl", [triplet(0), triplet(1)])
    write_jsonl(folder / "task1b" / "dev_msa.jsonl", [triplet(0, statements=ARABIC)])
    write_jsonl(folder / "task1b" / "test_en.jsonl", [blind(2), blind(3)])
    return folder


@pytest.fixture
def hub(request, aynvqa, tmp_path, monkeypatch):
    """Serves `aynvqa` to the real Hub client, and lists the files that it downloads."""
    downloads, listed_as = [], getattr(request, "param", "QCRI/ImageEval-ArabicNLP26")

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            repository, _, rest = self.path.partition("/resolve/")
            file = aynvqa / rest.partition("/")[2]
            found = repository == f"/datasets/{listed_as}" and file.is_file()
            content = file.read_bytes() if found else b""
            self.send_response(200 if found else 404)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha1(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if self.command == "GET" and found:
                downloads.append(rest)
                self.wfile.write(content)

        do_GET = do_HEAD

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{http.server_port}"
        for name, value in {
            "ENDPOINT": url,
            "HUGGINGFACE_CO_URL_TEMPLATE": url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        yield downloads
        http.shutdown()


def test_aynvqa_fetches_one_split_at_one_commit_and_then_works_offline(
    hub, mena, monkeypatch, capsys
):
    log = mena(dataset="aynvqa")
    images = [f"{COMMIT}/images/{number}.png" for number in (0, 1)]
    assert sorted(hub) == [*images, "main/task1b/dev_en.jsonl"]
    assert metrics_of(log)["triplet_accuracy"] == 1
    recorded = log.eval.metadata
    assert (recorded["dataset"], recorded["dataset_kind"]) == ("aynvqa:dev", "official")
    assert "CC BY-NC 4.0" in recorded["licence"]
    assert "CC BY-NC 4.0" in capsys.readouterr().err

    assert list(load_triplets("aynvqa:dev", "ar").rows[0].statements) == ARABIC
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert len(mena_task(dataset="aynvqa").dataset) == 2


@pytest.mark.parametrize("hub", ["QCRI/AynVQA-ArabicNLP26"], indirect=True)
def test_a_mirror_or_a_cache_under_the_former_name_still_loads(hub, monkeypatch):
    assert len(load_triplets("QCRI/AynVQA-ArabicNLP26").rows) == 2
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert len(load_triplets("aynvqa").rows) == 2
    with pytest.raises(InputError, match="ImageEval"):
        load_triplets("aynvqa:test")


def test_a_download_that_fails_names_the_file_and_the_way_round(hub, aynvqa):
    (aynvqa / "images" / "1.png").unlink()
    with pytest.raises(InputError, match=r"images/1\.png .* -T dataset=FOLDER"):
        load_triplets("aynvqa")


def test_a_copy_of_aynvqa_loads_by_its_folder_or_by_one_file(aynvqa):
    by_folder = mena_task(dataset=str(aynvqa), split="test").metadata
    by_file = mena_task(dataset=str(aynvqa / "task1b" / "test_en.jsonl")).metadata
    assert by_folder == by_file | {"dataset": "aynvqa:test"}
    assert (by_folder["blind"], by_folder["dataset_kind"]) == (True, "user")


def test_a_blind_split_gives_no_metrics_and_a_submission(hub, mena, server, tmp_path):
    server.respond = lambda request: "Hm." if asked(request) == (3, 1) else truthful(request)
    log = mena({"epochs": 2}, dataset="aynvqa", split="test")
    assert log.status == "success"
    assert not any(each.metrics for each in log.results.scores)
    assert {each.scores["triplet_verdicts"].value["outcome"] for each in log.samples} == {"blind"}

    done = CliRunner().invoke(submission, [log.location, "--output", tmp_path / "out.csv"])
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "id,statement_index,prediction",
        *("t2,0,false", "t2,1,false", "t2,2,true"),
        *("t3,0,true", "t3,1,", "t3,2,false"),
    ]
    assert "1 replies gave no verdict" in done.stderr
    with pytest.raises(InputError, match="Leave out precision"):
        mena_task(dataset="aynvqa:test", precision=0.1)


def test_an_unfinished_log_is_no_submission_unless_asked(mena, tmp_path):
    log = mena({"limit": 1}, dataset=write_triplets(tmp_path, [blind(0), blind(1)]))
    earlier = tmp_path / "out.csv"
    earlier.write_text("kept")
    refused = CliRunner().invoke(submission, [log.location, "--output", earlier])
    assert "1 of its set's 2 triplets" in str(refused.exception)
    assert earlier.read_text() == "kept"
    assert len(CliRunner().invoke(submission, [log.location, "--partial"]).stdout.split()) == 4


@pytest.mark.parametrize("name", ["absent.eval", "text.eval", "text.json", "text.csv", ""])
def test_what_is_not_a_log_is_refused(tmp_path, name):
    if name.startswith("text"):
        (tmp_path / name).write_text("{}")
    refused = CliRunner().invoke(submission, [str(tmp_path / name)])
    assert isinstance(refused.exception, InputError)


@pytest.fixture
def m2cqa(tmp_path, monkeypatch):
    """Writes a Parquet dataset where `datasets` looks for QCRI/M2CQA-S before it asks the Hub."""
    import datasets

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    (tmp_path / "QCRI" / "M2CQA-S" / "data").mkdir(parents=True)
    write_media(tmp_path, 2)

    def write(rows, **features):
        table = datasets.Dataset.from_list(rows)
        for column, feature in features.items():
            table = table.cast_column(column, feature)
        table.to_parquet("QCRI/M2CQA-S/data/test-00000-of-00001.parquet")

    return write


def test_m2cqa_runs_on_its_own_audio(m2cqa, mena, tmp_path):
    import datasets

    def cell(path):
        return {"bytes": (tmp_path / path).read_bytes(), "path": None}

    rows = [
        triplet(n, image=cell(f"images/{n}.png"), audio=list(map(cell, clips(n))), voice="male")
        for n in range(2)
    ]
    m2cqa(rows, image=datasets.Image(), audio=datasets.List(datasets.Audio()))
    log = mena(dataset="m2cqa-s", split="test", modality="speech")
    assert metrics_of(log)["triplet_accuracy"] == 1
    assert [each.metadata["voice"] for each in log.samples] == ["male", "male"]
    assert (log.eval.metadata["dataset"], log.eval.metadata["tts"]) == ("m2cqa-s:test", None)
    assert "licence" in log.eval.metadata["licence"]


def test_m2cqa_with_other_columns_names_them(m2cqa):
    m2cqa([{"image_id": "a", "q_plus": "It is.", "snr": 5}])
    with pytest.raises(InputError, match=r"has the columns image_id, q_plus, snr\. Triplets need"):
        load_triplets("m2cqa-s")
