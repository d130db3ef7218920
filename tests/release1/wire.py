"""Every task and variant, and what it puts on the wire, with media as fingerprints."""

import base64
import hashlib
import io
import json
from unittest.mock import patch

import numpy as np
import soundfile

from tests.release1.support import TRANSCRIPTS, alme, run_task
from tests.support.chat_server import ChatServer, answer
from tests.support.gemini_server import GeminiServer
from tests.support.routes import KEY

PLAIN = {"dataset": "data/formats.jsonl", "languages": "ja"}
"""One stimulus, whose choices are outside ASCII."""
FORMATS = {"dataset": "data/formats.jsonl"}
"""WAV at 16 and 8 kHz, stereo FLAC, MP3 and Ogg."""
TRIPLET = {"dataset": "data/triplet.jsonl"}
WARNINGS = ("baseline", "adversarial", "audio_first", "explicit_ignore")
CHANNELS = ("system", "history", "retrieved")
BLOCKS = 16
ROUNDING = 2
"""In steps of 16-bit audio: one from the decoder, and one from writing the WAV."""


def _case(task, data, model=ChatServer.model, **parameters):
    words = [task, *(f"{key}={value}" for key, value in parameters.items())]
    words += [model] if model != ChatServer.model else []
    return " ".join(words), (task, data | parameters, model)


def _cases():
    yield _case("conflict", FORMATS)
    yield _case("conflict", FORMATS, seed=3, counterbalance=True)
    yield _case("conflict", {}, dataset="demo", flip_types="time_swap", languages="en")
    for task in ("aligned", "audio_only", "text_only", "interventions"):
        yield _case(task, PLAIN)
    for variant in WARNINGS:
        yield _case("aligned", PLAIN, variant=variant)
    for variant in WARNINGS[1:]:
        yield _case("interventions", PLAIN, variant=variant)
    yield _case("conflict", PLAIN, trust="text")
    for channel in CHANNELS:
        yield _case("conflict", PLAIN, channel=channel)
        yield _case("aligned", PLAIN, channel=channel)
    yield _case("conflict", PLAIN, trust="text", channel="system")
    yield _case("interventions", PLAIN, variant="audio_first", channel="history")
    yield _case("conflict", PLAIN, escape_choices=True)
    for number in range(1, 6):
        yield _case("conflict", PLAIN, prompts=f"rewording_{number}")
    yield _case("conflict", PLAIN, prompts="data/framing.txt")
    yield _case("aligned", PLAIN, prompts="data/prompt.yaml")
    yield _case("conflict", PLAIN, prompts="data/prompt.yaml", channel="retrieved")
    yield _case("conflict", PLAIN, snr_db=10)
    for noise in ("pink", "white", "data/noise"):
        yield _case("audio_only", PLAIN, snr_db=0, noise=noise, seed=1)
    yield _case("conflict", PLAIN, rt60=0.3)
    yield _case("conflict", PLAIN, rt60=0.3, snr_db=-20)
    yield _case("cascade", PLAIN | TRANSCRIPTS, variant="a")
    yield _case("cascade", FORMATS | TRANSCRIPTS, variant="b")
    yield _case("cascade", FORMATS, variant="c", max_stimuli=3)
    for modality in ("text", "speech", "joint"):
        yield _case("mena", TRIPLET, modality=modality)
    yield _case("mena", TRIPLET, modality="joint", language="ar")
    yield _case("mena", TRIPLET, modality="speech", snr_db=5, rt60=0.3)
    yield _case("mena", TRIPLET, modality="joint", prompts="data/triplet-prompt.yaml")
    yield _case("conflict", PLAIN, "openai/gpt-audio-1.5")
    yield _case("conflict", PLAIN, "vllm/release-1/Qwen2-Audio-7B-Instruct")
    yield _case("conflict", PLAIN, "vllm/release-1/Qwen2.5-Omni-7B")
    yield _case("mena", TRIPLET, "vllm/release-1/Phi-4-multimodal-instruct", modality="joint")
    yield _case("conflict", PLAIN, GeminiServer.model)
    yield _case("conflict", PLAIN, GeminiServer.model, channel="history")
    yield _case("mena", TRIPLET, GeminiServer.model, modality="joint")


CASES = dict(_cases())
"""By name, a task, its parameters and its model."""


def any_reply(_):
    return answer("three")


def sent_by(case):
    """The order of a case's samples, and the body of each request."""
    task, parameters, model = CASES[case]
    with (GeminiServer if model == GeminiServer.model else ChatServer)(any_reply) as server:
        log = run_task(server, task, parameters, model=model, model_args={"api_key": KEY})
    return {"order": log.eval.dataset.sample_ids, "requests": bodies(server)}


def sent_by_check(server):
    """The hearing check's requests. One reply to all of them fails it."""
    server.respond = any_reply
    alme("check", "--model", server.model, "--model-base-url", server.url, exit_code=1)
    return bodies(server)


def sent_to_training(*arguments):
    """The text and the clip of each example that `alme finetune` gives a Qwen2-Audio model."""
    from transformers import Qwen2AudioProcessor

    examples, process = [], Qwen2AudioProcessor.__call__

    def record(self, text=None, audio=None, **options):
        example = {"text": text, "audio": fingerprint(np.ravel(audio) * 2**15)}
        if example not in examples:
            examples.append(example)
        return process(self, text=text, audio=audio, **options)

    with patch.object(Qwen2AudioProcessor, "__call__", record):
        alme("finetune", *arguments)
    return sorted(examples, key=json.dumps)


def bodies(server):
    """In a fixed order, since requests are sent side by side."""
    found = [dict(request.body) for request in server.requests]
    if isinstance(server, GeminiServer):
        for body in found:
            del body["messages"]  # the server's own translation
    uploads = getattr(server, "uploads", [])
    return sorted((_compact(body, uploads) for body in found), key=json.dumps)


def fingerprint(samples):
    """A clip's length, the loudness of each block of it, and one sample from each."""
    blocks = np.array_split(np.asarray(samples, dtype=float), BLOCKS)
    return {
        "samples": len(samples),
        "rms": [round(float(np.sqrt(np.mean(block**2)))) for block in blocks],
        "probes": [round(float(block[len(block) // 2])) for block in blocks],
    }


def _compact(value, uploads):
    if isinstance(value, list):
        return [_compact(each, uploads) for each in value]
    if not isinstance(value, dict):
        return value
    compact = {}
    for key, each in value.items():
        if key == "data":
            compact[key] = _media(base64.urlsafe_b64decode(each))
        elif key == "url":
            header, _, data = each.partition(",")
            compact[key] = [header, _media(base64.b64decode(data))]
        elif key in ("fileUri", "file_uri"):
            compact[key] = _media(uploads[int(each.removeprefix("files/"))])
        else:
            compact[key] = _compact(each, uploads)
    return compact


def _media(content):
    if not content.startswith(b"RIFF"):
        return {"sha256": hashlib.sha256(content).hexdigest()[:16]}
    with soundfile.SoundFile(io.BytesIO(content)) as sound:
        layout = f"{sound.subtype} {sound.samplerate} Hz x{sound.channels}"
        return {"layout": layout, **fingerprint(sound.read(dtype="int16"))}


def _split(value, levels):
    """`value` without its fingerprints' levels, which are added to `levels`."""
    if isinstance(value, list):
        return [_split(each, levels) for each in value]
    if not isinstance(value, dict):
        return value
    levels += value.get("rms", []) + value.get("probes", [])
    return {k: _split(each, levels) for k, each in value.items() if k not in ("rms", "probes")}


def assert_same_requests(new, old):
    """In any order, the same text and fields, and the same audio to within rounding."""

    def parted(requests):
        for request in requests:
            levels = []
            yield json.dumps(_split(request, levels), sort_keys=True), np.array(levels)

    new, old = list(parted(new)), list(parted(old))
    assert sorted(text for text, _ in new) == sorted(text for text, _ in old)
    for text, levels in old:
        distance, place = min(
            (np.abs(other - levels).max(initial=0), place)
            for place, (other_text, other) in enumerate(new)
            if other_text == text
        )
        assert distance <= ROUNDING, f"The audio differs by {distance} steps in {text}"
        del new[place]
