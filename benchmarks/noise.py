"""What noise adds to a trial.

python benchmarks/noise.py COMMON_VOICE_FOLDER

The folder holds `<locale>/clips/*.mp3`.
"""

import statistics
import sys
import time
from pathlib import Path

from alme_tasks.audio.decode import SAMPLE_RATE, decode
from alme_tasks.audio.degrade import Degradation


def main(common_voice):
    clips = sorted(common_voice.glob("*/clips/*.mp3"))
    speech = [decode(clip) for clip in clips]
    seconds = statistics.mean(map(len, speech)) / SAMPLE_RATE
    for label, rt60 in (("Noise", None), ("Noise and reverberation", 0.5)):
        degradation = Degradation.checked(10, None, rt60)
        for _ in range(2):  # the first pass makes the noise and the rooms
            start = time.process_time()
            for number, samples in enumerate(speech):
                degradation.apply(samples, 0, str(number))
        each = (time.process_time() - start) / len(speech)
        print(f"{label}: {each * 1000:.1f} ms of CPU a clip, of {seconds:.1f} s on average")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
