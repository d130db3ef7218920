"""How often `alme compare` fails, warns and passes cleanly, on 1,600 pairs with a limit of 5.

    python benchmarks/gate.py [RUNS]

It is a hard case: TDR is near 50%, and given the speaker the two runs are independent. Each model
also has speakers that suit it. 3% of replies are invalid, and the control is 95% right.
"""

import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from alme_tasks.common.languages import LANGUAGES
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.gate.checks import judge, measure
from alme_tasks.report.gate.watched import RIGHT_BOTH_WAYS, counted_in_both

PAIRS, LIMIT = 1_600, 0.05
LANGUAGE = np.repeat(LANGUAGES, PAIRS // 8)
JAPANESE = LANGUAGE == "JA"
RISES = {
    "equal": 0.0,
    "3 points overall": 0.03,
    "4 points overall": 0.04,
    "10 points overall": 0.1,
    "15 points in Japanese": 0.15 * JAPANESE,
    "25 points in Japanese": 0.25 * JAPANESE,
}
THREE_SPEAKERS = {"25 points in Japanese, with three speakers": 0.25 * JAPANESE}
SPEAKERS = {"Common Voice's spread of speakers": (300, 1.8), "20 speakers a language": (20, 0.5)}
VERDICTS = ("fail", "warn", "pass")

_IDS = {"item_id": range(PAIRS), "sample_id": range(PAIRS), "cluster": 0, "epoch": 1}
_TRIALS = Tally.over(pd.DataFrame(_IDS | {"language": LANGUAGE, "hit": 0, "counted": 1}), 0)


def draw_speakers(rng, pool, spread):
    """Each language's stimuli come from `pool` speakers of log-normal weight."""
    weights = rng.lognormal(0, spread, (8, pool))
    chosen = [rng.choice(pool, PAIRS // 8, p=each / each.sum()) for each in weights]
    return np.concatenate([pool * number + each for number, each in enumerate(chosen)])


class Model:
    """One model's luck on every trial, which all the rises share."""

    def __init__(self, rng, speaker, tdr):
        self.trials = replace(_TRIALS, clusters=speaker)
        self.tdr = tdr + rng.normal(0, 0.05, speaker.max() + 1)[speaker]
        self.draw = rng.random(PAIRS)
        self.valid, self.control_valid = rng.random((2, PAIRS)) > 0.03
        self.control_right = self.control_valid & (rng.random(PAIRS) < 0.95)

    def conflict(self, rise=0.0):
        return self.trials.counting(self.valid & (self.draw < self.tdr + rise), self.valid)

    def right(self, rise=0.0):
        return self.valid & (self.draw >= self.tdr + rise)


def simulate(rng, speaker, rises):
    """For each rise, the checks of a conflict run and of its control, as `judge` takes them."""
    tdr = 0.42 + rng.normal(0, 0.1, speaker.max() + 1)[speaker]
    base, new = Model(rng, speaker, tdr), Model(rng, speaker, tdr)

    def checks(metric, before, after):
        return [*measure({metric: (base.trials.counting(before), new.trials.counting(after))})]

    valid = checks("valid_rate", base.valid, new.valid)
    control = checks("accuracy", base.control_right, new.control_right)
    control += checks("valid_rate", base.control_valid, new.control_valid)
    for name, rise in rises.items():
        conflict = [*measure({"tdr": counted_in_both(base.conflict(), new.conflict(rise))}), *valid]
        before, after = base.right(), new.right(rise)
        both = checks(RIGHT_BOTH_WAYS, before & base.control_right, after & new.control_right)
        yield name, [conflict + both, control]


def verdict(groups):
    checks = [check for group in judge(groups, LIMIT) for check in group]
    if any(check.failed for check in checks):
        return "fail"
    return "warn" if any(check.doubtful for check in checks) else "pass"


def verdicts(speakers, runs, seed=0):
    """How often each rise got each verdict."""
    rng, counts = np.random.default_rng(seed), Counter()
    for _ in range(runs):
        speaker = draw_speakers(rng, *speakers)
        three = np.where(JAPANESE, speaker.max() + 1 + rng.integers(3, size=PAIRS), speaker)
        cases = [*simulate(rng, speaker, RISES), *simulate(rng, three, THREE_SPEAKERS)]
        counts.update((name, verdict(groups)) for name, groups in cases)
    return counts


if __name__ == "__main__":
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    for crowd, speakers in SPEAKERS.items():
        counts = verdicts(speakers, runs)
        print(f"{crowd}, {runs} simulations")
        for name in RISES | THREE_SPEAKERS:
            shares = (f"{each} {counts[name, each] / runs:6.1%}" for each in VERDICTS)
            print(f"  {name:44}", *shares, flush=True)
