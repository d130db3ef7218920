import numpy as np
import pytest
import soundfile
from scipy.signal import welch

from alme_tasks.audio.decode import decode
from alme_tasks.audio.degrade import Degradation
from alme_tasks.audio.phone import mu_law
from alme_tasks.cascade import cascade
from alme_tasks.common.errors import InputError
from alme_tasks.conflict import conflict
from alme_tasks.measurement.setup import Aspect, Setup
from alme_tasks.mena import mena
from tests.support.stimuli import tone, write_stimuli


@pytest.fixture
def hiss(tmp_path):
    """One stimulus whose clip is two minutes of white noise."""
    dataset = write_stimuli(tmp_path, 1)
    samples = np.random.default_rng(0).normal(0, 0.1, 120 * 16_000 + 1)
    soundfile.write(tmp_path / "clips/0.wav", samples, 16_000)
    return str(dataset)


def test_the_wire_has_the_telephone_band_alone_noise_included(evaluate, server, hiss):
    evaluate("conflict", dataset=hiss, line="phone", snr_db=10, noise="white")
    sent = decode(server.requests[0].clips[0])
    hertz, power = welch(sent, 16_000, nperseg=1024, detrend=False)
    level = 10 * np.log10(power / 0.011 * 8000)
    assert len(sent) == 120 * 16_000 + 1
    assert np.abs(level[(hertz > 400) & (hertz < 3300)]).max() < 1
    assert level[(hertz < 180) | (hertz > 3550)].max() < -30
    assert level[hertz > 4000].max() < -60


@pytest.mark.parametrize("line", [None, "phone"])
def test_the_wire_loses_that_share_of_frames_in_bursts(line, evaluate, server, hiss):
    evaluate("audio_only", dataset=hiss, line=line, packet_loss=0.2, snr_db=10)
    frames = decode(server.requests[0].clips[0])[:-1].reshape(-1, 320)
    lost = frames[:, 80:240].std(axis=1) < 0.002
    assert lost.mean() == pytest.approx(0.2, abs=0.03)
    assert lost.sum() / np.sum(lost[1:] & ~lost[:-1]) == pytest.approx(3, abs=0.4)


def test_the_codec_is_libsndfiles_mu_law(tmp_path):
    pcm = np.arange(-32_764, 32_768, 4, dtype=np.int16)
    soundfile.write(tmp_path / "a.wav", pcm, 8_000, subtype="ULAW")
    assert np.array_equal(mu_law(pcm / 32_768), soundfile.read(tmp_path / "a.wav")[0])


def test_losses_follow_the_seed_and_the_id_alone():
    lossy, speech = Degradation(line="phone", packet_loss=0.1), tone(9, seconds=3).astype("f4")
    keys = [(0, "a"), (0, "b"), (1, "a"), (0, "a")]
    assert len({lossy.apply(speech, *key).tobytes() for key in keys}) == 3


@pytest.mark.parametrize("length", [1, 2, 319, 320, 321, 639])
def test_a_short_clip_keeps_its_length_though_every_packet_be_lost(length):
    for key in "abcd":
        sent = Degradation(line="phone", packet_loss=0.5).apply(np.ones(length, "f4"), 0, key)
        assert len(sent) == length
        assert np.isfinite(sent).all()


def test_the_setup_keeps_lines_apart_and_ignores_the_users_metadata(tmp_path):
    def setup(metadata=None, **arguments):
        task = conflict(dataset=str(write_stimuli(tmp_path, 1)), **arguments)
        return Setup.of_task(task.metadata | (metadata or {}), name="conflict", version="1-A")

    lossy = setup(line="Phone", packet_loss=0.05)
    setups = [setup(), setup(line="phone"), setup(packet_loss=0.05), lossy]
    assert len({each.key(Aspect.CONDITION) for each in setups}) == 4
    assert len({each.degradation_hash for each in setups}) == 4
    assert lossy.described(Aspect.CONDITION)["noise"] == "phone line with 5.0% packet loss"
    assert setup({"line": "support", "packet_loss": "low"}) == setup(packet_loss=0) == setup()


@pytest.mark.parametrize(
    ("task", "arguments", "message"),
    [
        (conflict, {"line": "fax"}, "phone"),
        (conflict, {"packet_loss": 5}, "Use 0 to 0.5"),
        (cascade, {"variant": "c", "line": "phone"}, "have no effect"),
        (mena, {"packet_loss": 0.1}, "apply to speech"),
    ],
)
def test_a_line_that_cannot_apply_is_refused(task, arguments, message):
    with pytest.raises(InputError, match=message):
        task(**arguments)
