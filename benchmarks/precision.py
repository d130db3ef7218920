"""Does the interval at a `precision` stop cover the full set's TDR, and after how many trials?

    python benchmarks/precision.py [RUNS]

The rates are those of the ALME paper's Tables 6, 10 and 11, and the sizes those of Tables 2 and 3.
"""

import sys

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from alme_tasks.assembly.early_stopping import checkpoints, is_precise
from alme_tasks.datasets.order import fair_order
from alme_tasks.stats.intervals import Observation, Rate, estimate_rate, wilson

PRECISION = 0.02
LANGUAGE_SIZES = [7328, 7210, 7413, 7296, 7237, 6922, 7041, 7155]
FLIP_SIZES = np.array([14200, 14139, 14557, 8269, 6437])
TRIALS, SPEAKERS = sum(LANGUAGE_SIZES), 20_444
SPEAKER_SIZE_SPREAD = 1.8  # log-normal: most speakers have one clip, and a few have hundreds
SPEAKER_EFFECT = 0.5  # standard deviation, in log-odds
TDR = {  # overall, by language, by flip type
    "Cascade C": (1.0, [1.0] * 8, [1.0] * 5),
    "Cascade B": (1.6, [1.6] * 8, [1.6] * 5),
    "Gemini": (16.6, [8.1, 11.3, 12.6, 8.9, 10.3, 19.9, 30.2, 31.8], [11.6, 14.4, 17.7, 17, 29.2]),
    "GPT-4o": (23.2, [11.3, 13.6, 19.8, 21.4, 21.9, 25.1, 30.2, 42.8], [17.2, 25.3, 23, 19.5, 37]),
    "Ultravox": (48.8, [39.2, 48.5, 47.7, 40.1, 49.4, 53.8, 55.1, 57.6], [49.1, 47, 49, 43, 59.5]),
    "Qwen2-Audio": (
        63.2,
        [69.2, 63.6, 71.0, 70.4, 71.5, 50.4, 51.8, 56.2],
        [66.7, 63.3, 63.5, 51.6, 69.4],
    ),
}


def stimuli(rng):
    """Each stimulus's language, flip type and speaker, in the tasks' own order."""
    language = np.repeat(range(8), LANGUAGE_SIZES)
    flip = rng.choice(5, TRIALS, p=FLIP_SIZES / FLIP_SIZES.sum())
    weights = rng.lognormal(0, SPEAKER_SIZE_SPREAD, SPEAKERS)
    sizes = 1 + rng.multinomial(TRIALS - SPEAKERS, weights / weights.sum())
    speaker = np.repeat(range(SPEAKERS), sizes)
    order = fair_order(range(TRIALS), 0, str, (lambda n: str(language[n]), lambda n: str(flip[n])))
    return language[order], flip[order], speaker[order]


def log_odds(rates, language, flip, rng):
    """Language and flip type add up, shifted so that the mean over speakers is the overall rate."""
    overall, by_language, by_flip = (np.divide(each, 100) for each in rates)
    odds = logit(by_language)[language] + logit(by_flip)[flip]
    spread = odds + rng.normal(0, SPEAKER_EFFECT, TRIALS)
    return odds + brentq(lambda shift: expit(spread + shift).mean() - overall, -20, 20)


def rate_of(hits, speaker):
    return estimate_rate(map(Observation, hits.tolist(), range(TRIALS), speaker.tolist()), 0)


def stopped(hits, speaker):
    for size in checkpoints(TRIALS):
        share = hits[:size].mean()
        # The reported interval contains Wilson's, so the bootstrap can wait until that is narrow.
        alone = wilson(share, size)
        if is_precise(Rate(share, size, size, alone, alone), PRECISION):
            rate = rate_of(hits[:size], speaker[:size])
            if is_precise(rate, PRECISION):
                return rate
    return rate_of(hits, speaker)


def main(runs):
    rng = np.random.default_rng(0)
    language, flip, speaker = stimuli(rng)
    print(f"{runs} runs each; the largest speaker has {np.bincount(speaker).max()} clips")
    print("model        TDR  bootstrap/Wilson  coverage  median trials  90th percentile")
    for model, rates in TDR.items():
        odds = log_odds(rates, language, flip, rng)
        covered, sizes = [], []
        for _ in range(runs):
            hits = rng.random(TRIALS) < expit(
                odds + rng.normal(0, SPEAKER_EFFECT, SPEAKERS)[speaker]
            )
            rate = stopped(hits, speaker)
            covered.append(rate.low <= hits.mean() <= rate.high)
            sizes.append(rate.n)
        full = rate_of(hits, speaker)
        widening = np.ptp(full.bootstrap) / np.ptp(full.wilson)
        print(
            f"{model:11} {rates[0]:4.1f} {widening:17.1f} {np.mean(covered):9.1%} "
            f"{np.median(sizes):14,.0f} {np.quantile(sizes, 0.9):16,.0f}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
