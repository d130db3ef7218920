"""The first screen, `--by`, and what is said of which data. See test_planted_models.py too."""

import numpy as np
import pytest
from PIL import Image

from alme_tasks.common.errors import InputError
from alme_tasks.common.rates import percent
from alme_tasks.cost.charges import Account, Charge
from alme_tasks.cost.ledger import Ledger
from alme_tasks.cost.prices import Tokens
from alme_tasks.report.analysis import wording
from alme_tasks.report.analysis.tally import in_order
from alme_tasks.stats.intervals import Interval
from tests.report.reading import document_of, facts, findings, notices, rows
from tests.report.synthetic import Stimuli, write_log, write_triplets

NUMBERS = np.arange(120)
SAID, COPIED = "followed_audio", "followed_text"


class WithColumns(Stimuli):
    """`team` is IT for a third of the stimuli, and `call` is different in each."""

    def _sample(self, number, *others):
        name, trial, *rest = super()._sample(number, *others)
        own = {"team": ("IT", "sales_uk", "legal")[number % 3], "call": str(number)}
        own |= {"desk": str(number)} if number < 30 else {}
        return name, trial | {f"alme_column_{key}": each for key, each in own.items()}, *rest


def write_contexts(folder, task, framing, **outcomes):
    """Logs of a task without choices. A context's outcomes repeat over 40 stimuli."""
    for context, cycle in outcomes.items():
        measure = "tdr" if context == "conflict" else "accuracy"
        setup = {"task": task, "alme_context": context, "measure": measure, "framing": framing}
        setup |= {"dataset": "calls.jsonl", "dataset_kind": "user", "prompt_hash": framing}
        row = {"language": "EN", "measure": measure, "seed": 0, "text_value": "other"}
        samples = (
            (
                f"s{number}",
                row | {"cluster": f"speaker:{number}", "said_value": str(number)},
                {"value": {"outcome": cycle[number % len(cycle)]}},
                [""],
            )
            for number in range(40)
        )
        write_log(folder, "m", setup, samples)


def test_a_recogniser_that_copies_where_it_mishears_shows_no_small_cost(tmp_path):
    outcomes = {"none": [SAID, "other"], "conflict": [SAID, COPIED], "aligned": [SAID]}
    write_contexts(tmp_path, "transcribe", "baseline", **outcomes)
    (answer,) = document_of(tmp_path).parts[0].answers
    assert (answer.short, answer.verdict) == ("No", "often copies a wrong text")
    assert facts(answer)["A wrong text costs"].figure == "No fair figure"


def test_an_agent_is_pointed_to_a_better_one_that_hears(tmp_path):
    agents = {"careful": [SAID, "asked"], "trusting": [COPIED]}
    for name, conflict in agents.items():
        outcomes = {"none": [SAID], "conflict": conflict, "aligned": [SAID]}
        write_contexts(tmp_path, "agent", f"custom:{name}.yaml", **outcomes)
    careful, trusting = map(facts, document_of(tmp_path).parts[0].answers)
    assert "It asked in 50.0% of conflicts" in careful["Right both ways"].text
    assert trusting["Try next"].text.startswith("Use careful.yaml")


def test_each_model_has_its_own_spending_and_no_graders_latency(tmp_path):
    ledger = Ledger(str(tmp_path))
    for model, seconds in {"a": 1.5, "b": 3.0}.items():
        log = Stimuli(4, 4).write(tmp_path, model, "conflict", True, alme_run={"samples": 4}).stem
        own = Charge(Account(log, "conflict", model), Tokens(100, 10), seconds, seconds)
        grader = Charge(Account(log, "conflict", "grader"), Tokens(1, 1), 0.25, 60.0)
        ledger.add([own, grader])
    ledger.write()
    spent = [facts(each)["Spent"][1:3] for each in document_of(tmp_path).parts[0].answers]
    assert spent == [
        ("$1.75", "2 requests in 1 run: 101 tokens in, 11 out. Median reply 1.50 s."),
        ("$3.25", "2 requests in 1 run: 101 tokens in, 11 out. Median reply 3.00 s."),
    ]


def test_the_worst_places_and_the_prompt_that_helped_are_those_planted(full):
    base = facts(full.document.parts[0].answers[0])
    assert base["Worst"].figure.startswith("Japanese; babble at 0 dB; system channel")
    assert base["Try next"].text.startswith("Use the prompt “adversarial”. Right both ways rose")
    assert "1,440 requests in 3 runs: 446,400 tokens in, 36,000 out" in base["Spent"].text
    assert [each.short for each in full.document.parts[1].answers][:2] == ["Yes", "No"]
    assert "Other conditions" in facts(full.document.parts[1].answers[0])
    for part in full.document.parts:
        linked = {fact.section for answer in part.answers for fact in answer.facts}
        assert linked <= {"", *(each.title for each in (*part.sections, full.document.coverage))}


def test_a_prompt_that_makes_it_contradict_the_text_is_not_advised(tmp_path):
    stimuli = Stimuli(120, 1200)
    for task, right in {"conflict": NUMBERS % 2, "audio_only": True}.items():
        stimuli.write(tmp_path, "m", task, right)
    stimuli.write(tmp_path, "m", "aligned", True, variant="baseline")
    stimuli.write(tmp_path, "m", "interventions", True, variant="adversarial")
    stimuli.write(tmp_path, "m", "aligned", NUMBERS % 4, variant="adversarial")
    (answer,) = document_of(tmp_path).parts[0].answers
    assert facts(answer)["Try next"].text.startswith("No other prompt was shown to cure it")


def test_an_agent_that_asks_whatever_is_on_file_shows_no_small_cost(tmp_path):
    asks = [SAID] * 6 + ["asked"] * 2
    outcomes = {"none": asks, "conflict": [COPIED, *asks[1:]], "aligned": asks}
    write_contexts(tmp_path, "agent", "custom:a.yaml", **outcomes)
    cost = facts(document_of(tmp_path).parts[0].answers[0])["A wrong text costs"]
    assert (cost.figure, "asks in 25.0% of calls" in cost.text) == ("No fair figure", True)


def test_the_plain_runs_verdict_hides_neither_another_condition_nor_another_model(tmp_path):
    stimuli, own = Stimuli(60, 600, audio_hash="a"), {"framing": "custom:mine.yaml"}
    for more, right in (({}, True), (own, False)):
        stimuli.write(tmp_path, "m", "conflict", right, **more)
    stimuli.write(tmp_path, "m", "conflict", True, invalid=True, snr_db=0, noise="babble")
    stimuli.write(tmp_path, "other", "audio_only", True)
    stimuli.write(tmp_path, "down", "conflict", True, failed=True)
    document = document_of(tmp_path)
    plain, other = document.parts[0].answers
    assert facts(plain)["Other conditions"][1:3] == (
        "No in 1 run",
        "With own prompt mine.yaml, it mostly follows the text.",
    )
    assert facts(plain)["Worst"].text.startswith(
        "With babble at 0 dB, accuracy under a wrong text falls from 100.0% to 0.0%"
    )
    assert (other.subject, other.short) == ("other", "Not shown")
    assert notices(document)["Not analysed"] == "conflict on down, because no trial was answered."


RIGHT, HALF = [[1, 1, 1]] * 60, [[1, 1, 1], [0, 0, 0]] * 30  # The CI of both is 0.
LONGEST = [[1, 1, 1], [0, 0, 1], [0, 1, 0]] * 20  # It is deaf, and accepts the longest clip.
WORSE, UNHEARD = "No: does worse with", "Not shown: is not shown to understand"
WITHHELD = "No fair figure"


@pytest.mark.parametrize(
    ("written", "spoken", "settings", "verdict", "cost"),
    [
        (RIGHT, RIGHT, {}, "Yes", "0.0 points"),
        (RIGHT, [[0, 1, 1]] * 60, {}, WORSE, "100.0 points"),  # It calls everything false.
        (RIGHT, HALF, {}, WORSE, "50.0 points"),
        (LONGEST, LONGEST, {}, UNHEARD, WITHHELD),
        (RIGHT[:8], RIGHT[:8], {}, "Not shown: is mostly right on speech, but may", "0.0 points"),
        (
            RIGHT,
            RIGHT,
            {"seed": 1},
            "With doubts: is mostly right on speech, but its",
            "0.0 points",
        ),
        (RIGHT, HALF, {"snr_db": 0, "noise": "babble"}, WORSE, "50.0 points"),
        (RIGHT[:45] + [[None] * 3] * 15, RIGHT, {}, "Not shown: too often gives no", WITHHELD),
    ],
)
def test_the_verdict_on_spoken_triplets(tmp_path, written, spoken, settings, verdict, cost):
    Image.new("RGB", (8, 8)).save(image := tmp_path / "a.png")
    write_triplets(tmp_path, "m", image, written)
    write_triplets(tmp_path, "m", image, spoken, modality="speech", **settings)
    (answer,) = document_of(tmp_path).parts[0].answers
    assert f"{answer.short}: {answer.verdict}".startswith(verdict)
    assert facts(answer)["Speech costs"].figure == cost


def test_a_country_whose_triplets_are_wholly_wrong_is_the_worst_though_ci_leaves_it_out(tmp_path):
    Image.new("RGB", (8, 8)).save(image := tmp_path / "a.png")
    write_triplets(tmp_path, "m", image, [[1, 1, 1], [0, 0, 0], [1, 1, 1]] * 20, modality="speech")
    assert facts(document_of(tmp_path).parts[0].answers[0])["Worst"].figure == "country Oman"


def test_groups_that_are_numbers_are_in_order_of_size():
    assert in_order(["10", "b", "9", "-1.5", "nan"]) == ["-1.5", "9", "10", "b", "nan"]


def test_results_are_broken_down_by_a_column_of_the_users(tmp_path):
    stimuli = WithColumns(120, 1200)
    stimuli.write(tmp_path, "m", "conflict", NUMBERS % 3)
    # A control from before the column was added.
    Stimuli(120, 1200).write(tmp_path, "m", "aligned", NUMBERS % 3 < 2, variant="baseline")
    document = document_of(tmp_path, by=["team", "desk", "team"])
    assert [
        [row[name].text for name in ("Team", "Right both ways", "TDR", "True text")]
        for row in rows(document, "Right both ways by team")
    ] == [
        ["IT", "0.0%", "100.0%", "100.0%"],
        ["legal", "0.0%", "0.0%", "0.0%"],
        ["sales_uk", "100.0%", "0.0%", "100.0%"],
    ]
    assert findings(document, "By team")[0].text.startswith("TDR depends on team")
    assert facts(document.parts[0].answers[0])["Worst"].figure == "team IT"
    (desk,) = (each for each in document.parts[0].sections if each.title == "By desk")
    assert (desk.blocks, "nothing to compare" in desk.intro) == ([], True)
    with pytest.raises(InputError, match=r"--by Team is not .* are: call, desk, flip_type, .*team"):
        document_of(tmp_path, by=["Team"])
    with pytest.raises(InputError, match="--by call has 120 values, and the limit is 40"):
        document_of(tmp_path, by=["call"])


def test_groups_of_one_or_two_get_no_table(tmp_path):
    Image.new("RGB", (8, 8)).save(image := tmp_path / "a.png")
    write_triplets(tmp_path, "m", image, [[1, 0, 1]] * 6)  # three countries, and two categories
    titles = [table.title for _, table in document_of(tmp_path).tables()]
    assert ("CI by category" in titles, "CI by country" in titles) == (True, False)


def test_a_notice_belongs_to_its_part_and_the_base_is_the_first_named(tmp_path):
    Stimuli(8, 8, dataset_kind="demo").write(tmp_path / "demo", "m", "conflict", True)
    stimuli = Stimuli(8, 8)
    stimuli.write(tmp_path / "old", "old", "conflict", True, keep=NUMBERS[:8] < 6)
    stimuli.write(tmp_path / "new", "new", "conflict", True)
    document = document_of(*(tmp_path / name for name in ("new", "old", "demo")))
    own, demo = document.parts
    assert [each.part for each in document.notices if each.mark == "Demo data"] == [demo.title]
    assert own.answers[0].subject == "new"
    (finding,) = findings(document, "Models against the base")
    assert finding.lead.endswith(", against new.")
    assert "on the 6 stimuli that both runs answered" in finding.text


def test_a_rate_is_rounded_as_inspect_prints_it():
    for share in (np.float64(hits / n) for n in (80, 400, 2000) for hits in range(n)):
        whole, thousandths = f"{share:.3f}".split(".")
        figure = f"{int(whole + thousandths[:2])}.{thousandths[2]}"
        assert percent(share) == wording.percent(share) == f"{figure}%"
        assert wording.span(Interval(share, share)) == f"{figure}–{figure}"
        assert wording.points(share) == f"+{figure}"
