"""The one thing to try next. Gaps in the evidence come first, and then cures for what it shows."""

from collections.abc import Iterator

from alme_tasks.measurement.families import AGENT, ALME, TRANSCRIBE
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.agents import RANKING
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.alme.variations import other_prompts
from alme_tasks.report.analysis.breakdowns import failures_link
from alme_tasks.report.analysis.listening import Listening, valid_only
from alme_tasks.report.analysis.ranking import ranking_verdict, rankings
from alme_tasks.report.analysis.steps import RESUME, SAME_SERVER, check_step, step
from alme_tasks.report.analysis.tally import paired_change
from alme_tasks.report.analysis.transcription.effects import text_effects
from alme_tasks.report.analysis.verdict import (
    NOTABLE_LOSS,
    Verdict,
    contrary_words,
    hears_alone,
    invalid_share,
    is_broken,
    lacks_guesses,
)
from alme_tasks.report.document import Fact
from alme_tasks.report.reading.run import Run

_PROMISING = 0.15
"""A lead over chance that more stimuli may well confirm."""


def study_of(run: Run) -> str:
    return "listening" if run.setup.family == ALME else f"{run.setup.task}_listening"


class NextSteps:
    def __init__(self, run_set: AlmeRunSet) -> None:
        self._run_set = run_set
        self._prompts = other_prompts(run_set)
        self._rankings = rankings(map(run_set.listening, run_set.of("conflict")))

    def fact(self, listening: Listening, verdict: Verdict) -> Fact:
        return next(self._steps(listening, verdict))

    def _steps(self, each: Listening, verdict: Verdict) -> Iterator[Fact]:
        """All that apply, the most pressing first."""
        run, heard = each.run, each.audio_only
        answered = [tally for tally in (each.under_wrong_text, each.true_text, heard) if tally]
        invalid = max(map(invalid_share, answered))
        text = f"Find out why its replies are invalid. In one run, {w.percent(invalid)} are."
        read = step(text, "Valid replies")
        if any(tally.unfinished for tally in answered):
            yield step(f"Finish the unfinished run. {RESUME}")
        runs = (tally.planned for tally in (self._run_set.tally(run), *answered))
        failed = [(of["outcome"] == "failed").mean() for of in runs if of is not None]
        if max([*failed, each.failed.rate.value if each.failed else 0]) > NOTABLE_LOSS:
            yield step(f"Send the failed requests again. {RESUME}")
        if is_broken(each):
            yield step("Check how the server passes a prompt to the model, or send none.")
        if invalid >= 0.5:
            yield read
        if command := each.missing_control_command:
            yield step(f"Add the control, {SAME_SERVER}:", command=command)
        yield from self._better_prompts(each)
        yield from self._better_agents(run)
        if contrary_words(each):
            cure = "Leave" if run.setup.family == TRANSCRIBE else "Reword the prompt, or leave"
            yield step(f"{cure} the text out: even a true one misleads it.")
        if heard is None:
            yield step(f"Run the study `{study_of(run)}`, which adds the audio with no text.")
        elif not hears_alone(each):
            lead = valid_only(heard).rate.value - each.chance.value
            yield _more_stimuli(each) if lead > _PROMISING else check_step(run)
        if verdict.short == "No":
            yield self._against_giving_in(each)
        if invalid > NOTABLE_LOSS:
            yield read
        if lacks_guesses(each):
            yield step(
                "Run the study `listening`, which adds `question_only`. If the model will not "
                "guess, let a `--text-model` stand in."
            )
        if each.mixes_versions:
            yield step("Run the study again in a new folder, on one version of the model.")
        if both := each.both_ways:
            is_promising = both.rate.value - each.chance.value > _PROMISING
            if is_promising and not each.above_chance:
                yield _more_stimuli(each)
        if not verdict.believes:
            text = "Listen to its failures, to see whether the clips or the model are at fault."
            yield step(text)._replace(failures=failures_link(self._run_set.label(run)))
        if self._run_set.kind == "demo":
            yield step("Run it on your own recordings: `alme build stimuli` makes a set of them.")
        if not self._run_set.has_tried("noise", run):
            yield step(
                "Try harder audio: add `-T snr_db=10` or `-T line=phone`, and a new `--log-dir`."
            )
        yield step("Keep it so: run `alme gate` on each release.")

    def _better_prompts(self, listening: Listening) -> Iterator[Fact]:
        """A lower TDR counts only if the model hears, and is right both ways more often too."""
        run_set, before = self._run_set, listening.both_ways
        changes = self._prompts.shown(listening.run)
        found = []
        for run in (run for run, change in changes.items() if change.difference.value < 0):
            other = run_set.listening(run)
            if before and other.both_ways and _listens(other):
                found.append((run, paired_change(before, other.both_ways)))
        for run, change in sorted(found, key=lambda each: -each[1].difference.value):
            if (rise := change.difference).interval.low > 0:
                yield step(
                    f"Use the prompt “{run_set.brief_label(run, listening.run)}”. Right both ways "
                    f"rose from {w.percent(rise.before)} to {w.percent(rise.after)} "
                    f"{w.on_shared(change.after.n_items)}"
                    f"{w.only_in(change.after, listening.trials)}.",
                    "Framings",
                )

    def _better_agents(self, run: Run) -> Iterator[Fact]:
        for best, *others in self._rankings:
            behind = (each for each in others if best.agent not in each.tied_with)
            is_behind = any(each.listening.run is run for each in behind)
            if is_behind and not ranking_verdict([best, *others])[1]:
                text = f"Use {best.agent}, which is right both ways more often on the same stimuli."
                yield step(text, RANKING)

    def _against_giving_in(self, listening: Listening) -> Fact:
        run, run_set = listening.run, self._run_set
        if run.setup.family == AGENT:
            return step("Tell the agent to ask when the caller and the file differ, and run both.")
        if run.setup.family == TRANSCRIBE:
            effects = text_effects(listening)
            if effects and (even := effects.break_even):
                share = w.percent(even.interval.low)
                return step(f"Send a text only where under {share} of texts have a wrong value.")
            return step("Send no text that may hold a wrong value.")
        if not run_set.has_tried("framing", run):
            return step(
                "It hears, so try other warnings. The study `framings` tests four, in English and "
                "Japanese unless `-T languages` names others."
            )
        return step(
            "No other prompt was shown to cure it. Leave out a text that may be wrong.", "Framings"
        )


def _listens(listening: Listening) -> bool:
    return listening.above_chance and hears_alone(listening) and not contrary_words(listening)


def _more_stimuli(listening: Listening) -> Fact:
    stimuli = w.counted(listening.trials.n_items, "stimulus", "stimuli")
    return step(f"Add stimuli and speakers: {stimuli} cannot tell it from guessing.")
