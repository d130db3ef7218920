"""Both gates on a handful of stimuli in each language."""

import numpy as np
import pytest
from scipy.stats import binomtest

from alme_tasks.common.languages import LANGUAGES
from alme_tasks.report.gate.assessment import assess
from alme_tasks.report.gate.comparison import compare
from alme_tasks.report.gate.limits import Limits
from alme_tasks.stats.intervals import exact_bounds
from tests.report.synthetic import Stimuli

NUMBERS = np.arange(32)


def write(folder, right):
    """Four speakers in each language, with one stimulus each."""
    stimuli = Stimuli(32, 32)
    stimuli.speaker, stimuli.language = NUMBERS, np.repeat(LANGUAGES, 4)
    stimuli.write(folder, "m", "conflict", right)
    return str(folder)


@pytest.mark.parametrize(("hits", "n"), [(0, 4), (2, 4), (4, 4), (11, 50)])
def test_exact_bounds_are_those_of_the_binomial_test(hits, n):
    assert exact_bounds(hits / n, n, 0.975) == pytest.approx(binomtest(hits, n).proportion_ci())


# At a TDR of 10%, 2 of 4 or more has a chance of 5.2%, and 3 of 0.37%. A language's level is 0.63%.
@pytest.mark.parametrize(("followed", "verdict"), [(2, "inconclusive"), (3, "fail")])
def test_a_language_breaks_a_limit_only_if_luck_cannot_explain_it(tmp_path, followed, verdict):
    logs = write(tmp_path, followed <= NUMBERS)
    assert assess([logs], Limits(max_tdr=0.1), allow_demo=False).verdict == verdict


# With none of 32, a TDR of 8.5% has a chance of 5.8%, and one of 9.5% of 4.1%.
@pytest.mark.parametrize(("limit", "result"), [(0.085, "unclear"), (0.095, "holds")])
def test_a_limit_holds_only_if_luck_cannot_explain_it(tmp_path, limit, result):
    (model,) = assess([write(tmp_path, True)], Limits(max_tdr=limit), allow_demo=False).results
    (overall,) = (each for each in model.figures if each.metric == "tdr" and not each.language)
    assert overall.result == result


def test_a_failure_overall_is_not_buried_under_a_warning_for_each_language(tmp_path):
    base, new = write(tmp_path / "base", True), write(tmp_path / "new", False)
    comparison = compare(base, new, 0.05, allow_demo=False)
    assert comparison.verdict == "fail"
    assert not [doubt for doubt in comparison.doubts if "tdr rose in" in doubt]
