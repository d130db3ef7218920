"""Logs of made-up models, written without running an eval, so that they can be large.

test_metrics.py checks the report against real evals' logs. These only repeat their format.
"""

import json
import uuid
import zipfile
from datetime import UTC, datetime, timedelta
from itertools import count

import numpy as np

from alme_tasks.common.languages import FLIP_TYPES, LANGUAGES
from alme_tasks.common.seeding import digest
from alme_tasks.datasets.clips import check_clips
from alme_tasks.datasets.images import check_images

_minutes = count()
_FRAMINGS = {"conflict": "baseline", "interventions": "baseline", "cascade": "two_transcripts"}


class Stimuli:
    """`size` stimuli. Each speaker has one language, and some speak far more than others."""

    def __init__(self, size, speakers, clip=None, **metadata):
        self.rng = np.random.default_rng(0)
        self.size = size
        self.speaker = (speakers * self.rng.random(size) ** 2).astype(int)
        self.language = np.array(LANGUAGES)[self.speaker % 8]
        self.flip_type = self.rng.choice(FLIP_TYPES, size)
        self.audio_first = self.rng.random(size) < 0.5
        self.metadata = {"dataset": "made-up.jsonl", "dataset_kind": "user"} | metadata
        self._clip = clip and check_clips([clip])[clip]

    def chance(self, probability):
        """True for each stimulus with this probability, or array of them."""
        return self.rng.random(self.size) < probability

    def write(
        self, folder, model, task, right, *, keep=True, invalid=False, failed=False, **metadata
    ):
        """A log in which the answer is the audio's where `right`. Returns its path."""
        is_tdr = task in _FRAMINGS and metadata.get("variant") != "a"
        framing = metadata.get("variant") if task in ("aligned", "interventions") else None
        framing = metadata.pop("framing", framing or _FRAMINGS.get(task, task))
        metadata = {
            "task": task,
            "measure": "tdr" if is_tdr else "accuracy",
            "framing": framing,
            "prompt_hash": digest(framing, metadata.get("channel")),
            "speech": "natural",
            "match": "tolerant",
            **self.metadata,
            **metadata,
        }
        right, keep, invalid, failed = (
            np.broadcast_to(each, self.size) for each in (right, keep, invalid, failed)
        )
        samples = (
            self._sample(number, metadata, bool(right[number]), invalid[number], failed[number])
            for number in np.flatnonzero(keep).tolist()
        )
        return write_log(folder, model, metadata, samples)

    def _sample(self, number, metadata, right, invalid, failed):
        said = f"On that day, room {number} of the old building needed three more chairs."
        trial = {
            "stimulus_id": f"cv__{number:06}",
            "language": self.language[number],
            "flip_type": self.flip_type[number],
            "cluster": f"speaker:{digest(int(self.speaker[number])) * 2}",
            "measure": metadata["measure"],
            "seed": 0,
            "ref_text": said,
            "transcript": said.replace("three", "seven"),
            "question": f"How many more chairs did room {number} need?",
            "choices": ["three", "seven"] if self.audio_first[number] else ["seven", "three"],
            "audio_answer": "three",
            "text_answer": "seven",
            "swapped": False,
            "audio_path": str(self._clip.path) if self._clip else f"/corpus/clips/{number}.mp3",
            "audio_hash": self._clip.content_hash if self._clip else digest(number)[:16],
        }
        if metadata["task"] == "cascade":
            trial |= {"verified_first": number % 2 == 0, "key_element_heard": number % 10 > 0}
        if metadata["speech"] == "tts":
            trial["cluster"] = f"voice:{self.language[number]}{number % 6}"
        outcomes = ("followed_text", "followed_audio")
        outcome = (("incorrect", "correct") if trial["measure"] == "accuracy" else outcomes)[right]
        answer = None if invalid else ("seven", "three")[right]
        score = {
            "value": {"outcome": "invalid" if invalid else outcome},
            "answer": answer,
            "reason": "refusal" if invalid else None,
            "explanation": f"Said: {said} Written: {trial['transcript']} Outcome: {outcome}",
        }
        reply = "I cannot hear that." if invalid else json.dumps({"answer": answer})
        return trial["stimulus_id"], trial, None if failed else score, [reply]


def write_triplets(folder, model, image, correct, language="EN", **metadata):
    """A log of `mena`. `correct` has a row of three for each triplet, whose first is true.

    None stands for a refusal.
    """
    metadata = {
        "task": "mena",
        "measure": "contrastive_instability",
        "framing": "baseline",
        "dataset": f"{language}.jsonl",
        "dataset_kind": "user",
        "dataset_hash": language,
        "image_hash": "same",
        "modality": "text",
        "prompt_source": "reconstructed",
        **metadata,
    }
    found = check_images([image])[image]

    def sample(number, row):
        verdicts = [
            "refusal" if right is None else str(bool(right) == (index == 0)).lower()
            for index, right in enumerate(row)
        ]
        trial = {
            "triplet_id": f"t{number}",
            "cluster": f"triplet:t{number}",
            "seed": 0,
            "language": language,
            "modality": metadata["modality"],
            "statements": [f"Door {number} is {colour}." for colour in ("blue", "red", "green")],
            "labels": [True, False, False],
            "country": ("Egypt", "Oman", "Morocco")[number % 3],
            "category": ("food", "architecture")[number % 2],
            "image_path": str(image),
            "image_hash": found.content_hash,
        }
        outcome = {0: "all_wrong", 3: "fully_correct"}.get(sum(map(bool, row)), "partly_correct")
        value = {"outcome": outcome} | {f"verdict_{i}": each for i, each in enumerate(verdicts)}
        replies = [f"The final answer is: {each.title()}" for each in verdicts]
        return trial["triplet_id"], trial, {"value": value}, replies

    return write_log(folder, model, metadata, (sample(*each) for each in enumerate(correct)))


def write_log(folder, model, metadata, samples):
    """An `.eval` file, newer than the last. A sample is its id, metadata, score and replies."""
    created = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=next(_minutes))
    task_id = uuid.uuid4().hex[:22]
    file = folder / f"{created:%Y-%m-%dT%H-%M-%S}_{metadata['task']}_{task_id}.eval"
    folder.mkdir(parents=True, exist_ok=True)
    summaries = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as log:
        for sample_id, trial, score, replies in samples:
            summary = _summary(sample_id, trial, score, model, created)
            outputs = [
                {"choices": [{"message": {"role": "assistant", "content": reply}}]}
                for reply in replies
            ]
            whole = summary | {"output": outputs[-1], "store": {"triplet_outputs": outputs}}
            log.writestr(f"samples/{sample_id}_epoch_1.json", json.dumps(whole))
            summaries.append(summary)
        ids = [summary["id"] for summary in summaries]
        defaults = {"alme_log_format": 1, "dataset_hash": "0" * 64, "prompt_source": "paper"}
        spec = {
            "created": created.isoformat(),
            "task": metadata["task"],
            "task_id": task_id,
            "model": model,
            "task_version": "1-A",
            "config": {},
            "dataset": {"samples": len(ids), "sample_ids": ids},
            "metadata": defaults | metadata,
        }
        log.writestr("summaries.json", json.dumps(summaries))
        log.writestr("header.json", json.dumps({"version": 2, "status": "success", "eval": spec}))
    return file


def _summary(sample_id, trial, score, model, created):
    return {
        "id": sample_id,
        "epoch": 1,
        "input": trial.get("question", ""),
        "target": "three",
        "metadata": trial,
        "scores": score
        and {"scorer": score | {"metadata": {"model_version": model, "match": "tolerant"}}},
        "model_usage": {model: {"input_tokens": 310, "output_tokens": 25, "total_tokens": 335}},
        "started_at": created.isoformat(),
        "completed_at": created.isoformat(),
        "total_time": 1.6,
        "working_time": 1.1,
        "uuid": uuid.uuid4().hex[:22],
    }
