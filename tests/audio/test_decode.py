import io
import select
import socket
import struct
import tracemalloc

import av
import numpy as np
import pytest
import soundfile

from alme_tasks.audio.decode import Segment, audio_info, decode, duration, resample, stream
from alme_tasks.audio.survey import survey_clip, survey_segments
from alme_tasks.common.errors import InputError
from tests.support.audio import Pipe, encode, sweep

# The file, its container, codec and rate, and how many samples at 16 kHz a segment may be off.
FORMATS = [
    ("a.wav", "wav", "pcm_s16le", 16_000, 0),
    ("alaw.wav", "wav", "pcm_alaw", 8_000, 0),
    ("g722.wav", "wav", "g722", 16_000, 0),
    ("ima.wav", "wav", "adpcm_ima_wav", 8_000, 0),
    ("a.flac", "flac", "flac", 44_100, 0),
    ("a.mp3", "mp3", "libmp3lame", 44_100, 0),
    ("low.mp3", "mp3", "libmp3lame", 8_000, 0),
    ("a.m4a", "ipod", "aac", 44_100, 0),
    ("a.aac", "adts", "aac", 16_000, 0),
    ("a.opus", "ogg", "libopus", 48_000, 0),
    ("a.webm", "webm", "libopus", 48_000, 16),
]


def lag(part, whole, start):
    """How many samples from `start` the part lies in the whole."""
    near = whole[round(start * 16_000) - 400 :][: len(part) + 400]
    return int(np.correlate(near, part[:-400]).argmax()) - 400


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize(("name", "container", "codec", "rate", "margin"), FORMATS)
def test_a_format_is_read_whole_and_cut_where_asked(
    name, container, codec, rate, margin, piped, tmp_path
):
    file = tmp_path / name
    target = Pipe() if piped and container != "ipod" else io.BytesIO()
    file.write_bytes(encode(sweep(8, rate), rate, container, codec, target))
    whole = decode(file)
    assert 8 <= len(whole) / 16_000 < 8.25
    assert duration(file) == pytest.approx(len(whole) / 16_000, abs=0.03)
    assert np.array_equal(decode(file.read_bytes()), whole)
    assert np.concatenate(list(stream(file))) == pytest.approx(whole, abs=1e-5)
    for start in (0.2, 0.6, 3.4, 7):
        part = decode(file, start, start + 0.5)
        assert len(part) == 8_000
        assert abs(lag(part, whole, start)) <= margin


@pytest.mark.parametrize(
    ("name", "subtype"),
    [
        *(("a.wav", each) for each in ("PCM_U8", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW")),
        *(("a.flac", "PCM_24"), ("a.aiff", "PCM_16"), ("a.nist", "PCM_16"), ("a.rf64", "PCM_16")),
        *(("a.ogg", "VORBIS"), ("a.mp3", "MPEG_LAYER_III"), ("a.au", "ALAW"), ("a.caf", "ALAC_16")),
    ],
)
def test_the_samples_are_those_that_libsndfile_reads(name, subtype, tmp_path):
    file, samples = tmp_path / name, sweep(3, 22_050)
    soundfile.write(file, np.stack([samples, samples[::-1]], axis=1), 22_050, subtype)
    theirs = soundfile.read(file, dtype="float32")[0]
    assert np.abs(decode(file) - resample(theirs.mean(axis=1), 22_050)).max() < 2e-5
    right = resample(theirs[44_100:55_125, 1].copy(), 22_050)
    assert np.abs(decode(file, 2, 2.5, channel=1) - right).max() < 2e-5
    assert audio_info(file)[1:] == (2, 22_050)


@pytest.mark.parametrize("name", ["a.ogg", "a.flac", "a.mp3"])
@pytest.mark.parametrize("length", [3_000, 5_512, 5_700, 20_000, 60_000])
def test_a_short_stereo_clip_keeps_its_length(name, length, tmp_path):
    samples = np.tile(sweep(length / 16_000, 16_000), (2, 1)).T
    soundfile.write(file := tmp_path / name, samples, 16_000)
    assert decode(file) == pytest.approx(soundfile.read(file)[0].mean(axis=1), abs=1e-4)
    assert survey_clip(file).seconds == pytest.approx(length / 16_000, abs=0.04)


@pytest.mark.parametrize("name", ["a.wav", "a.ogg"])
def test_eight_channels_are_read(name, tmp_path):
    soundfile.write(tmp_path / name, np.tile(sweep(1, 16_000), (8, 1)).T, 16_000)
    assert np.corrcoef(decode(tmp_path / name, channel=1), sweep(1, 16_000))[0, 1] > 0.9


def test_gsm_is_read_and_cut(tmp_path):
    soundfile.write(file := tmp_path / "a.wav", sweep(4, 8_000), 8_000, "GSM610")
    assert duration(file) == pytest.approx(4, abs=0.05)
    assert lag(decode(file, 2.5, 3), decode(file), 2.5) == 0


@pytest.mark.parametrize("subtype", ["GSM610", "IMA_ADPCM", "MS_ADPCM"])
def test_a_telephone_codec_seeks_exactly_without_counting_packets(subtype, tmp_path, monkeypatch):
    soundfile.write(file := tmp_path / "a.wav", np.tile(sweep(7, 8_000), 20), 8_000, subtype)
    monkeypatch.setattr("alme_tasks.audio.reader.Reader._skipped_to", None)
    whole = decode(file)
    for start in (0.6, 61.23, 137):
        assert lag(decode(file, start, start + 0.5), whole, start) == 0


def test_amr_is_read_and_cut(tmp_path):
    frames = np.random.default_rng(0).integers(256, size=(200, 32), dtype=np.uint8)
    frames[:, 0] = 0x3C  # 20 ms at 12.2 kbit/s
    (file := tmp_path / "a.amr").write_bytes(b"#!AMR\n" + frames.tobytes())
    assert (duration(file), len(decode(file)), len(decode(file, 3, 4))) == (4, 64_000, 16_000)


def test_mp3_files_that_were_joined_are_read_to_the_end(tmp_path):
    one = encode(sweep(3, 16_000), 16_000, "mp3", "libmp3lame")
    (file := tmp_path / "a.mp3").write_bytes(2 * one + b"TAG" + bytes(125))
    assert len(decode(file)) / 16_000 == pytest.approx(6, abs=0.3)
    assert survey_clip(file).header_misleads
    file.write_bytes(one)
    assert not survey_clip(file).header_misleads


def test_a_pause_that_a_recorder_left_out_keeps_its_time(tmp_path):
    file = tmp_path / "a.webm"
    whole = encode(sweep(6, 48_000), 48_000, "webm", "libopus")
    with av.open(io.BytesIO(whole)) as source, av.open(file, "w") as target:
        track = target.add_stream_from_template(source.streams.audio[0])
        for packet in source.demux():
            if packet.size and not 1000 < packet.pts < 3000:
                packet.stream = track
                target.mux(packet)
    assert duration(file) == pytest.approx(6, abs=0.03)
    assert abs(lag(decode(file, 4, 5), decode(file), 4)) <= 16
    assert not decode(file, 2, 2.5).any()


@pytest.mark.parametrize(
    ("segment", "message"),
    [
        (Segment(3, 5), "from 3 s to 5 s is past the end of .*a.wav, at 4.00 s"),
        (Segment(1500), "from 1500 s is past the end"),
        (Segment(channel=1), "no channel 1: it has 1"),
        (Segment(2, 1), "no segment from 2 s"),
    ],
)
def test_a_segment_that_is_not_there_is_refused(segment, message, tmp_path):
    soundfile.write(file := tmp_path / "a.wav", sweep(4, 8_000), 8_000)
    with pytest.raises(InputError, match=message) as refused:
        decode(file, *segment)
    assert survey_segments(file, [segment]) == {segment: str(refused.value)}
    assert len(decode(file, 3, 4.05)) == 16_000


@pytest.mark.parametrize("name", ["list.m3u8", "list.wav", "list.ffconcat"])
def test_a_playlist_is_not_followed(name, tmp_path):
    (tmp_path / "a.mp3").write_bytes(encode(sweep(1, 16_000), 16_000, "mp3", "libmp3lame"))
    hls = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.mp3\n#EXT-X-ENDLIST\n"
    (tmp_path / name).write_text(hls if "m3u8" in name else "ffconcat version 1.0\nfile a.mp3\n")
    with pytest.raises(InputError, match="cannot be decoded"):
        decode(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile {url}\n",
    ],
)
def test_an_address_inside_a_file_is_not_called(text, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/a.mp3"
        (file := tmp_path / "a.m3u8").write_text(text.format(url=url))
        for clip in (file, file.read_bytes()):
            with pytest.raises(InputError):
                decode(clip)
        assert select.select([listener], [], [], 0)[0] == []


@pytest.mark.parametrize("stated", [0, 640, 32_000, 0x7FFF_FFFF])
def test_a_wav_is_whole_whatever_length_its_header_states(stated, tmp_path):
    soundfile.write(file := tmp_path / "a.wav", sweep(4, 16_000), 16_000)
    whole, good = decode(file), file.read_bytes()
    sizes = (struct.pack("<I", size) for size in (stated + 36, stated))
    file.write_bytes(good[:4] + next(sizes) + good[8:40] + next(sizes) + good[44:])
    assert np.array_equal(decode(file), whole)
    assert np.array_equal(decode(file, 3, 3.5), whole[48_000:56_000])
    assert survey_clip(file).seconds == 4


@pytest.mark.parametrize("start", [b"LIST" + struct.pack("<I", 2000), b"ID3\x03"])
def test_tags_after_a_wav_are_not_audio(start, tmp_path):
    soundfile.write(file := tmp_path / "a.wav", sweep(1, 16_000), 16_000)
    assert len(decode(file.read_bytes() + start + b"x" * 2000)) == 16_000


def test_a_name_is_never_taken_for_a_protocol(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    soundfile.write(tmp_path / "concat:12:30 %d.wav", sweep(1, 16_000), 16_000)
    assert duration(type(tmp_path)("concat:12:30 %d.wav")) == 1


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.ogg", "a.mp3"])
def test_a_damaged_file_gives_audio_or_one_error(name, tmp_path):
    soundfile.write(file := tmp_path / name, sweep(1, 16_000), 16_000)
    good, rng, outcomes = file.read_bytes(), np.random.default_rng(0), set()
    for _ in range(60):
        bad = np.frombuffer(good, np.uint8)[: rng.choice([60, 3000, len(good)])].copy()
        bad[rng.integers(rng.choice([60, len(bad)]), size=3)] = rng.integers(256, size=3)
        file.write_bytes(bad.tobytes())
        try:
            outcomes.add(survey_clip(file).seconds > 0 and len(decode(file)) > 0)
        except InputError:
            outcomes.add("refused")
    assert outcomes <= {True, "refused"}
    assert "refused" in outcomes


@pytest.mark.parametrize("name", ["a.flac", "a.ogg"])
def test_a_hole_in_a_file_is_not_passed_over(name, tmp_path):
    soundfile.write(file := tmp_path / name, sweep(20, 16_000), 16_000)
    good = file.read_bytes()
    file.write_bytes(good[: len(good) // 2] + bytes(500) + good[len(good) // 2 + 500 :])
    for read in (decode, survey_clip):
        with pytest.raises(InputError, match="damaged"):
            read(file)


def test_four_hours_are_cut_and_streamed_in_little_memory(tmp_path):
    with soundfile.SoundFile(file := tmp_path / "a.wav", "w", 1000, 1, "PCM_U8") as sound:
        for minute in range(240):
            sound.write(np.full(60_000, minute // 2 / 128))
    tracemalloc.start()
    assert audio_info(file).seconds == 4 * 3600
    assert decode(file, 14_000, 14_010)[80_000] == pytest.approx(233 // 2 / 128, abs=1e-3)
    assert sum(map(len, stream(file, 0, 700))) == 700 * 16_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    with soundfile.SoundFile(file, "r+") as sound:
        sound.seek(0, soundfile.SEEK_END)
        sound.write(np.zeros(5000))
    with pytest.raises(InputError, match="limit of 4 hours"):
        audio_info(file)


def test_tags_that_are_not_utf8_do_no_harm(tmp_path):
    with soundfile.SoundFile(file := tmp_path / "a.wav", "w", 16_000, 1) as sound:
        sound.title = "cafe"
        sound.write(np.full(1_600, 0.5))
    file.write_bytes(file.read_bytes().replace(b"cafe", b"caf\xe9"))

    assert len(decode(file)) == 1_600
