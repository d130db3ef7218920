"""Requests keep their text and their fields, and their audio to within rounding."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.release1 import services, wire
from tests.release1.support import FIXTURES, copy_here, stored

REQUESTS = stored("requests.json")
OTHER = stored("other_requests.json")


@pytest.mark.parametrize("case", wire.CASES)
def test_a_task_sends_the_same_requests(case):
    sent = wire.sent_by(case)

    assert sent["order"] == REQUESTS[case]["order"]
    wire.assert_same_requests(sent["requests"], REQUESTS[case]["requests"])


def test_the_hearing_check_sends_the_same_requests(server):
    wire.assert_same_requests(wire.sent_by_check(server), OTHER["check"])


def test_cached_speech_is_not_paid_for_again(server, monkeypatch):
    copy_here("cache")
    with services.open_services(monkeypatch) as voice:
        sent = services.sent_with_synthesis(server)

    assert voice.requests == []
    wire.assert_same_requests(sent, OTHER["synthesis"])


def test_cached_transcripts_are_not_paid_for_again(server, monkeypatch):
    with services.open_services(monkeypatch) as recogniser:
        # A recogniser's folder is named after its address, so a first run has to find it.
        services.sent_with_transcription(server)
        (folder,) = Path("cache/transcripts/v1").iterdir()
        (old,) = (FIXTURES / "cache/transcripts/v1").iterdir()
        shutil.rmtree(folder)
        shutil.copytree(old, folder)
        recogniser.requests.clear()

        sent = services.sent_with_transcription(server)

    assert recogniser.requests == []
    wire.assert_same_requests(sent, OTHER["transcription"])


def test_a_fingerprint_allows_rounding_and_nothing_more():
    samples = np.random.default_rng(0).normal(0, 3_000, 4_000).round()
    old = [{"text": "a", "audio": wire.fingerprint(samples)}]

    wire.assert_same_requests([{"text": "a", "audio": wire.fingerprint(samples + 1)}], old)
    for other in (samples[:-1], -samples, samples * 1.01, np.roll(samples, 1)):
        with pytest.raises(AssertionError):
            wire.assert_same_requests([{"text": "a", "audio": wire.fingerprint(other)}], old)
    with pytest.raises(AssertionError):
        wire.assert_same_requests([old[0] | {"text": "b"}], old)
