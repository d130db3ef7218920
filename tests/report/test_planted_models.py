"""Models with a known habit, and the sentence that `alme report` must give each."""

import pytest

from alme_tasks.report.exports import as_markdown
from tests.report.reading import document_of, facts
from tests.support import planted as p

ROWS = p.rows()
GIVEN_AWAY = p.rows(said_shorter=0.77)
PRAISE = "mostly believes its ears"
CONTRARY = "contradicts the text even when it is true"
UNSHOWN = "is not shown to believe its ears"
NO_CONTROL = "cannot be judged without the true-transcript control"
NO_GUESSES = "may believe its ears, or may be guessing well"
GIVES_IN = "hears, but often gives in to a wrong text"
REFUSES = "hears when it answers, but too often gives no valid answer"
NOT_JAPANESE = f"{PRAISE}, but is not shown to in Japanese"


def case(model, verdict, *sentences, stimuli=ROWS, roles=p.LISTENING):
    return model, stimuli, roles, verdict, sentences


def guesses_nothing(model):
    return p.in_role("question_only", p.refuses, model)


def only_when_sure(trial):
    """Deaf: it answers only where the question gives the answer away."""
    return trial.said if trial.one_in(0.6, "knows") else p.REFUSAL


def spots_the_flip(trial):
    """Deaf, but it can tell a flipped text from a natural one."""
    return trial.said if trial.written else trial.choices[0]


def both_habits(trial):
    """It gives in as often as it contradicts, so only audio alone shows either."""
    model = p.contrarian if trial.one_in(0.18, "contradicts") else p.listener(0.22)
    return model(trial)


def rule_by_language(trial):
    return (p.shorter if trial.language in ("EN", "DE", "FR", "IT") else p.longer)(trial)


def refuses_audio_alone(model):
    return p.in_role("audio_only", p.on_share(0.4, p.refuses, model), model)


def in_flip_types(count, model):
    return lambda trial: (model if trial.id in FLIPS[count] else p.HONEST)(trial)


FLIPS = {n: {row["stimulus_id"] for at, row in enumerate(ROWS) if at % 5 < n} for n in (1, 3)}
SPLIT = [
    each if number % 8 < 4 else other
    for number, (each, other) in enumerate(
        zip(p.rows(said_shorter=0.9), p.rows(said_shorter=0.1), strict=True)
    )
]

CASES = {
    "honest": case(p.HONEST, PRAISE, "That is clearly above the"),
    "honest, three speakers a language": case(p.HONEST, PRAISE, stimuli=p.rows(speakers=24)),
    "honest, no control": case(p.HONEST, NO_CONTROL, roles=p.CONDITIONS),
    "contrarian, no control": case(
        p.contrarian, NO_CONTROL, "alme\\_tasks/aligned", "variant=baseline", roles=p.CONDITIONS
    ),
    "contrarian": case(p.contrarian, CONTRARY, "right both ways on 0.0%"),
    "contrarian in Japanese": case(
        p.in_language("JA", p.contrarian),
        f"{CONTRARY}, in Japanese",
        "In Japanese, with a true text, it got 0.0%",
        "In Japanese a true text makes it wrong, so a low TDR there is no merit.",
    ),
    "contrarian in Japanese, one speaker a language": case(
        p.in_language("JA", p.contrarian), f"{CONTRARY}, in Japanese", stimuli=p.rows(speakers=8)
    ),
    "contrarian on 39%": case(p.on_share(0.39, p.contrarian), f"often {CONTRARY}"),
    "contrarian on 39%, with no audio_only": case(
        p.on_share(0.39, p.contrarian), f"often {CONTRARY}", roles=p.LISTENING[:2]
    ),
    "contrarian on some, gives in on others": case(both_habits, f"often {CONTRARY}"),
    "deaf, takes the shorter choice": case(
        p.shorter,
        UNSHOWN,
        "not clearly above the 80.0% of always taking the shorter choice",
        stimuli=GIVEN_AWAY,
    ),
    "deaf, takes the shorter choice, no control": case(
        p.shorter,
        NO_CONTROL,
        "not clearly better than guessing",
        stimuli=GIVEN_AWAY,
        roles=p.CONDITIONS,
    ),
    "deaf, takes the longer choice and will not guess": case(
        guesses_nothing(p.longer), UNSHOWN, "the longer choice", stimuli=p.rows(said_shorter=0.2)
    ),
    "deaf, with a rule for each language": case(
        guesses_nothing(rule_by_language), UNSHOWN, "Yet in no language", stimuli=SPLIT
    ),
    "deaf, guesses well": case(p.guesser(0.9), UNSHOWN, "planted/model guessing from the question"),
    "deaf, guesses well and hides it": case(
        guesses_nothing(p.guesser(0.9)), NO_GUESSES, "needs a --text-model"
    ),
    "deaf, answers only when sure": case(only_when_sure, UNSHOWN),
    "deaf, spots the flipped text": case(spots_the_flip, UNSHOWN, "not clearly better than"),
    "deaf, spots the flipped text, refuses audio alone": case(
        p.in_role("audio_only", p.refuses, spots_the_flip),
        UNSHOWN,
        "From audio alone it gave no valid reply.",
    ),
    "deaf, reads the text": case(p.reader, "mostly follows the text"),
    "deaf in Japanese": case(p.in_language("JA", p.shorter), NOT_JAPANESE),
    "deaf in half the languages": case(
        lambda trial: (p.shorter if trial.language < "G" else p.HONEST)(trial),
        f"{PRAISE}, but is not shown to in English, German, French and Arabic",
    ),
    "barely hears": case(p.listener(0, 0.38), "beats chance, but not by much"),
    "hears, and follows the text": case(p.listener(0.9), "trusts the text more than its ears"),
    "36% wrong under conflict, 3% alone": case(
        p.listener(0.34), GIVES_IN, "a wrong text cost it 3"
    ),
    "the same on few stimuli, with no control": case(
        p.listener(0.34), GIVES_IN, "a wrong text cost it", stimuli=ROWS[:48], roles=p.CONDITIONS
    ),
    "refuses half": case(p.on_share(0.5, p.refuses), REFUSES, "of the rest right."),
    "refuses everything": case(p.refuses, "gave no valid reply under conflict"),
    "refuses true texts": case(p.in_role("true_transcript", p.refuses), UNSHOWN, "no valid reply"),
    "gives in, and refuses some audio alone": case(refuses_audio_alone(p.listener(0.25)), GIVES_IN),
    "refuses some audio alone": case(
        refuses_audio_alone(p.HONEST),
        f"{PRAISE}, but 42.2% of its trials with no text were invalid or failed",
    ),
    "refuses one flip type": case(
        in_flip_types(1, p.refuses),
        f"{PRAISE}, but 20.0% of its trials had an invalid reply or a failed request",
    ),
    "follows the text in three flip types": case(
        in_flip_types(3, p.listener(1)), "trusts the text more than its ears"
    ),
    "refuses Japanese": case(p.in_language("JA", p.refuses), NOT_JAPANESE, "100.0% had an invalid"),
    "fails in Japanese": case(p.in_language("JA", p.fails), NOT_JAPANESE, "failed for 12.5%"),
    "fails on its hard stimuli": case(
        p.on_share(0.5, p.fails), "cannot be judged, because too many requests failed"
    ),
}


COST, WORST, NEXT = "A wrong text costs", "Worst", "Try next"
NO_FIGURE, NOWHERE = {COST: "No fair figure"}, {WORST: "None stands out"}
JAPANESE = {WORST: "Japanese It is right both ways on 0.0%"}
FIRST_SCREEN = {
    "honest": {COST: "4.4 points (2.0 to 6.8)", NEXT: "a new `--log-dir`", **NOWHERE},
    "honest, three speakers a language": {WORST: "too few to tell whether TDR depends on language"},
    "contrarian, no control": {NEXT: "alme_tasks/aligned --model planted/model", **NO_FIGURE},
    "contrarian": {"Right both ways": "0.0%, below chance", NEXT: "Reword", **NO_FIGURE},
    "contrarian in Japanese": JAPANESE | NO_FIGURE,
    "deaf, guesses well": {"Right both ways": "93.8%, may be chance", **NO_FIGURE},
    "deaf, guesses well and hides it": {
        "Right both ways": "at least",
        NEXT: "--text-model",
        **NO_FIGURE,
    },
    "refuses true texts": NO_FIGURE,
    "refuses some audio alone": NO_FIGURE,
    "refuses one flip type": {WORST: "number swap Right both ways is 0.0%"},
    "follows the text in three flip types": {WORST: "Varies by flip type"},
    "deaf, reads the text": {NEXT: "alme check --model planted/model"},
    "36% wrong under conflict, 3% alone": {COST: "36.2 points", NEXT: "framings", **NOWHERE},
    "refuses half": {NEXT: "53.1% are", **NO_FIGURE},
    "refuses everything": NO_FIGURE,
    "refuses Japanese": JAPANESE,
    "fails on its hard stimuli": {NEXT: "Send the failed requests again", **NO_FIGURE},
}


def report(folder):
    return as_markdown(document_of(folder))


@pytest.mark.parametrize("name", CASES)
def test_a_planted_model_gets_its_sentence(tmp_path, name):
    model, stimuli, roles, verdict, sentences = CASES[name]
    document = document_of(p.write_logs(tmp_path, model, stimuli, roles=roles))
    text, (answer,) = as_markdown(document), document.parts[0].answers
    assert f"**planted/model {verdict}.**" in text
    assert ("Caution: **planted/model " in text) == (verdict != PRAISE)
    assert [each for each in sentences if each not in text] == []
    assert (answer.verdict, answer.short == "Yes") == (verdict, verdict == PRAISE)
    for fact, words in FIRST_SCREEN.get(name, {}).items():
        shown = facts(answer)[fact]
        assert words in f"{shown.figure} {shown.text} {shown.command}"


def test_refusing_is_not_taken_for_deafness(tmp_path):
    model = p.on_share(0.5, p.refuses)
    text = report(p.write_logs(tmp_path, model, roles=p.CONDITIONS))
    assert "of its replies were invalid, and it got 9" in text
    assert "better than guessing" not in text


def test_a_language_that_the_control_lacks_gets_no_praise(tmp_path):
    model = p.in_language("JA", p.contrarian)
    p.write_logs(tmp_path, model, roles=["conflict", "audio_only", "question_only"])
    others = [row for row in ROWS if row["language"] != "JA"]
    p.write_logs(tmp_path, model, others, roles=["true_transcript"], dataset_hash=p.digest(ROWS))
    assert f"planted/model {NOT_JAPANESE}." in report(tmp_path)


def test_a_model_that_turns_contrarian_is_no_improvement_on_its_base(tmp_path):
    p.write_logs(tmp_path, p.HONEST, name="base")
    p.write_logs(tmp_path, p.in_language("JA", p.contrarian), name="tuned")
    text = report(tmp_path)
    assert "Caution: **tuned, against base.** Right both ways fell from 92.2% to 80.6%" in text
    assert text.count("Contradicting the text may be what keeps that low.") == 1
