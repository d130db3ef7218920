"""A card shows what the model got and what it answered, or says what it lacks."""

import base64
import re
import shutil

import numpy as np
import pytest
import scipy.signal
import soundfile
from inspect_ai import eval as inspect_eval
from inspect_ai import task_with
from inspect_ai.model import ChatMessageAssistant, ChatMessageUser
from inspect_ai.solver import solver

from alme_tasks.audio.decode import decode
from alme_tasks.cli.report import command
from alme_tasks.conflict import conflict
from alme_tasks.report.analysis.report import analyse
from alme_tasks.report.page import media
from alme_tasks.report.page.excerpts import against, shortened, unescaped
from alme_tasks.report.page.gallery import CARDS_AN_EXAMPLE, MOST_EXAMPLES, Gallery, gallery
from alme_tasks.report.page.media import Media
from alme_tasks.report.reading.trials import read_runs
from alme_tasks.solvers.audio import audio_content
from tests.agent import support as agents
from tests.mena.support import asked, triplet, verdict, write_triplets
from tests.report.full_study import CLIP
from tests.report.synthetic import Stimuli
from tests.support.chat_server import Reply, answer, tool_call
from tests.support.stimuli import number_of, stimulus, tone, tone_number, write_stimuli


def gallery_of(logs, size=10, root=None):
    (study,) = analyse(read_runs(logs)).run_sets
    return gallery(study, size, Media(root))


def cases(logs, size=10, root=None):
    return gallery_of(logs, size, root).cases


def sound_of(logs, root=None):
    (case,) = cases(logs, root=root)
    return case.contents.exchanges[0].sound


def lines_of(exchange):
    return {line.name: "".join(line.text) for line in exchange.lines}


def likeness(sound, samples):
    """Their correlation, which MP3 leaves near 1 for the same waveform."""
    played = decode(base64.b64decode(sound.uri.partition(",")[2]))
    overlap = scipy.signal.correlate(played, samples).max()
    return overlap / np.linalg.norm(played) / np.linalg.norm(samples)


def test_a_clip_comes_from_the_log_when_the_dataset_is_gone(evaluate, server, tmp_path):
    server.respond = lambda request: answer("five")
    evaluate("conflict", dataset=str(write_stimuli(tmp_path / "data", 1)))
    shutil.rmtree(tmp_path / "data")
    (case,) = cases(tmp_path / "logs")
    (said, written, *_, reply), sound = case.contents.exchanges[0]
    assert said.text == ("Room R0x needs ", "three", " chairs.")
    assert (written.text.stressed, reply.text.before) == ("five", answer("five"))
    assert sound.note == "As sent, from the log."
    assert likeness(sound, server.requests[0].samples) > 0.98


def test_without_media_in_the_log_the_trials_audio_is_made_again(evaluate, server, tmp_path):
    server.respond = lambda request: answer("five")
    data, noise, logs = tmp_path / "data", tmp_path / "noise", tmp_path / "logs"
    noise.mkdir()
    hum = np.convolve(np.random.default_rng(0).normal(0, 0.01, 48_000), np.hanning(24), "same")
    soundfile.write(noise / "hum.wav", hum, 16_000)
    dataset = str(write_stimuli(data, 1))
    evaluate("conflict", {"log_images": False}, dataset=dataset, snr_db=0, noise=str(noise))
    sent = server.requests[0].samples

    sound = sound_of(logs)
    assert sound.note == "From the dataset, degraded as in the trial."
    assert likeness(sound, sent) > 0.95

    soundfile.write(noise / "hum.wav", hum[::-1], 16_000)
    sound = sound_of(logs)
    assert "clean" in sound.note
    assert likeness(sound, tone(0)) > 0.98

    data.rename(tmp_path / "moved")
    assert sound_of(logs).uri is None
    assert sound_of(logs, root=tmp_path / "moved").uri

    soundfile.write(tmp_path / "moved/clips/0.wav", tone(1), 16_000)
    assert sound_of(logs, root=tmp_path / "moved") == (None, sound_of(logs).note)


@pytest.mark.parametrize("log_images", [True, False])
def test_a_triplet_shows_every_statement_and_its_image_or_why_not(
    evaluate, server, tmp_path, log_images
):
    replies = [verdict(True), "Let me look. " * 200 + verdict(True), "I cannot help with that."]
    server.respond = lambda request: replies[asked(request)[1]]
    data, logs = tmp_path / "data", tmp_path / "logs"
    evaluate("mena", {"log_images": log_images}, dataset=write_triplets(data, 1), modality="speech")
    data.rename(tmp_path / "moved")

    (case,) = cases(logs, root=None if log_images else tmp_path / "moved")
    exchanges, image = case.contents
    assert image.uri.startswith("data:image/jpeg;base64,")
    assert [lines_of(each)["Verdict"] for each in exchanges] == [
        "Right. It is true, and was called true.",
        "Wrong. It is false, and was called true.",
        "Wrong. It is false, and was given no verdict (refusal).",
    ]
    assert lines_of(exchanges[1])["Reply"].endswith(verdict(True))
    for index, exchange in enumerate(exchanges):
        assert likeness(exchange.sound, tone(index)) > 0.9
    if not log_images:
        uri, note = cases(logs)[0].contents.image
        assert (uri, "--audio-root" in note) == (None, True)


def test_an_agents_card_shows_the_value_on_file_and_the_call(evaluate, server, tmp_path):
    replies = [
        tool_call("order", {"size": agents.written(0)}),
        tool_call("order", '{"size": "twel'),
        f"Is that {agents.said(2)} or {agents.written(2)}?",
        Reply("No.", status=400),
    ]
    server.respond = lambda request: replies[agents.number_of(request)]
    files = {"agent": agents.write_agent(tmp_path), "dataset": agents.write_rows(tmp_path, 4)}
    evaluate("agent", {"fail_on_error": False}, **files)
    found = gallery_of(tmp_path / "logs")
    shown = {case.group.outcome: lines_of(case.contents.exchanges[0]) for case in found.cases}
    assert shown.pop("followed the text") == {
        "Said": "eight ounce",
        "On file": "twelve ounce",
        "Answer": "twelve ounce",
        "Called": 'order({"size": "twelve ounce"})',
    }
    assert shown.pop("invalid: parse failure")["Called"] == "order(not JSON)"
    assert (shown, found.total, found.n_unanswered) == ({}, 2, 1)


def test_a_transcripts_card_stresses_the_value_that_was_written_down(evaluate, server, tmp_path):
    replies = ["Room R0x needs five chairs.", "Room R1x needs nine chairs."]
    server.respond = lambda request: replies[tone_number(request.samples)]
    evaluate("transcribe", dataset=str(write_stimuli(tmp_path, 2)))
    shown = {
        case.group.outcome: [(line.name, line.text.stressed) for line in lines]
        for case in cases(tmp_path / "logs")
        for lines, _ in case.contents.exchanges
    }
    inputs = [("Said", "three"), ("Prompt", "five")]
    assert shown == {
        "followed the text": [*inputs, ("Heard as", "five")],
        "gave a third value": [*inputs, ("Heard as", "nine")],
    }


def test_a_long_transcripts_card_stresses_the_value_and_not_a_word_that_holds_it(
    evaluate, server, tmp_path
):
    said, written = (f"{'We often meet there. ' * 60}Bring {n} chairs." for n in ("two", "ten"))
    row = stimulus(0, ref_text=said, conflict_text=written)
    row["question"] |= {"choices": ["two", "ten"], "correct_answer": "two"}
    server.respond = lambda request: written
    evaluate("transcribe", dataset=str(write_stimuli(tmp_path, [row])))
    (case,) = cases(tmp_path / "logs")
    name, (before, *rest), _ = case.contents.exchanges[0].lines[-1]
    assert (name, before[-6:], *rest) == ("Heard as", "Bring ", "ten", " chairs.")


def test_a_users_example_is_not_played_as_the_trials_clip(server, tmp_path):
    @solver
    def example():
        async def solve(state, generate):
            shot = ChatMessageUser(content=[audio_content(tone(9))])
            state.messages[:0] = [shot, ChatMessageAssistant(content="Noted.")]
            return state

        return solve

    server.respond = lambda request: answer("five")
    task = task_with(conflict(dataset=str(write_stimuli(tmp_path, 1))), setup=example())
    where = {"model_base_url": server.url, "log_dir": str(tmp_path / "logs")}
    inspect_eval(task, model=server.model, display="none", **where)
    assert likeness(sound_of(tmp_path / "logs"), tone(0)) > 0.98


def test_a_card_says_what_it_decoded_and_which_part_of_a_file_it_left_out(
    evaluate, server, tmp_path
):
    server.respond = lambda request: r'{"answer": "\u0066ive"}'
    row = stimulus(0, audio_start=0.1, audio_end=0.45, audio_channel=0)
    evaluate("conflict", {"epochs": 2}, dataset=str(write_stimuli(tmp_path, [row])))
    (exchange,) = cases(tmp_path / "logs", 1)[1].contents.exchanges
    assert lines_of(exchange)["Reply, decoded"] == '{"answer": "five"}'
    assert exchange.sound.note == "Clip: 0.wav from 0.10 s to 0.45 s, channel 0"


def test_a_users_category_keeps_its_name(evaluate, server, tmp_path):
    server.respond = lambda request: verdict(True)
    evaluate("mena", dataset=write_triplets(tmp_path, [triplet(0, category="IT")]), modality="text")
    found = gallery_of(tmp_path / "logs")
    assert (found.cases[0].tags[2], dict(found.options)["kind"]) == ("IT", {"IT": "IT"})


def test_each_epoch_and_order_counts_as_in_the_table_of_trials(evaluate, server, tmp_path):
    server.respond = lambda request: answer("three" if number_of(request) else "five")
    dataset = str(write_stimuli(tmp_path, 2))
    evaluate("conflict", {"epochs": 2}, dataset=dataset, counterbalance=True)
    found = gallery_of(tmp_path / "logs", 1)
    assert [count for _, count in found.counts] == [4]
    items = {case.item: case.contents.exchanges[0].sound for case in found.cases}
    assert sorted(items) == ["s0", "s0, epoch 2", "s0:swapped", "s0:swapped, epoch 2"]
    assert [each.note for each in items.values() if not each.uri] == ["Clip: 0.wav"] * 3


def test_cards_are_spread_and_stay_within_the_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(media, "BUDGET_BYTES", 50_000)
    stimuli = Stimuli(200, 80, CLIP)
    for model in ("a", "b"):
        stimuli.write(tmp_path, model, "conflict", False)
    monkeypatch.setattr("alme_tasks.report.page.gallery._AT_ONCE_WITH_MEDIA", 5)
    shown = cases(tmp_path, 16)
    assert len(shown) == 320
    assert len({case.group[:2] for case in shown[:16]}) == 16
    sounds = [case.contents.exchanges[0].sound for case in shown]
    assert sum(len(sound.uri or "") for sound in sounds) == pytest.approx(40_000, abs=10_000)
    assert sounds[15] == (None, "No clip: the page is at its size limit.")
    assert not cases(tmp_path, 0)


def test_the_page_advises_no_more_examples_than_the_command_takes():
    (flag,) = (each for each in command.params if each.name == "examples")
    assert flag.type.max == MOST_EXAMPLES
    assert f"{CARDS_AN_EXAMPLE} times as many" in flag.help
    assert Gallery(counts=[(None, 41)]).fullest == (3, 41)
    assert Gallery(counts=[(None, 60_000)]).fullest == (500, 10_000)


@pytest.mark.parametrize("place", [0, 100, 400, 1_500, 2_900, 3_000])
def test_a_long_reply_keeps_its_answer_wherever_it_stands(place):
    filler = "Or five, perhaps? " * 167
    reply = f'{filler[:place]}{{"answer": "Five"}}{filler[place:]}'
    short = shortened(reply, "five")
    assert '{"answer": "Five"}' in short
    gaps = [int(each.replace(",", "")) for each in re.findall(r"… ([\d,]+) characters", short)]
    assert len(re.sub(r" \[….*?…\] ", "", short)) + sum(gaps) == len(reply)
    assert len(short) < 600


def test_a_long_sentence_keeps_the_word_that_differs():
    said, written = (f"{'la ' * 900}{value}{' la' * 900}" for value in ("three", "five"))
    shown = against(said, written)
    assert (shown.stressed, len("".join(shown)) < 500) == ("three", True)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [(r"\u56db\u540D", "四名"), (r"\ud842\udfb7", "𠮷"), (r"caf\u00e9\n", r"café\n")]
    + [(each, each) for each in (r"\\u56db", r"\ud842", r"\u202e", r"\u0000", r"C:\users")]
    + [(each, each) for each in (r"\u0022", r"\u005cn")],
)
def test_escapes_become_characters_unless_those_cannot_be_seen(typed, shown):
    assert unescaped(typed) == shown
