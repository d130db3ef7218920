"""TDR under other prompts, channels, speech and noise."""

from collections.abc import Callable, Sequence

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.breakdowns import Breakdown
from alme_tasks.report.analysis.contrasts import Contrasts, varying
from alme_tasks.report.analysis.noise import in_noise
from alme_tasks.report.analysis.published import published_tables
from alme_tasks.report.document import Block, Cell, Finding, Section, Table
from alme_tasks.report.reading.run import Run


def other_prompts(run_set: AlmeRunSet) -> Contrasts:
    runs = [run for run in run_set.departing_in("framing") if not _is_rewording(run)]
    return varying(run_set, runs, "framing")


def framings(run_set: AlmeRunSet) -> Section | None:
    return _section(
        run_set,
        other_prompts(run_set),
        "Framings",
        "The same audio and transcript, under another warning.",
        lambda each: [
            *each.by("language", "TDR by framing and language", "Table 14"),
            *published_tables(run_set.kind, "table_14"),
            *each.by("flip_type", "TDR by framing and flip type", "Table 15"),
            *published_tables(run_set.kind, "table_15"),
        ],
    )


def rewordings(run_set: AlmeRunSet) -> Section | None:
    runs = list(filter(_is_rewording, run_set.departing_in("framing")))
    intro = (
        "The baseline warning in other words, at the same strength. A difference between two "
        "models that is smaller than these may be an accident of wording."
    )
    return _section(run_set, varying(run_set, runs, "framing"), "Rewordings", intro)


def channels(run_set: AlmeRunSet) -> Section | None:
    intro = (
        "The same transcript, arriving in the system prompt, an earlier turn or a retrieved record."
    )
    return _section(
        run_set, varying(run_set, run_set.departing_in("channel"), "channel"), "Channels", intro
    )


def speech(run_set: AlmeRunSet) -> Section | None:
    return _section(
        run_set,
        varying(run_set, run_set.departing_in("speech"), "speech"),
        "Synthetic speech",
        "The same sentences from synthetic voices. A test clusters by speaker and then by "
        "voice, and the more cautious result is shown.",
        lambda each: [
            *each.by("language", "Natural against synthetic speech, by language", "Table 13"),
            *published_tables(run_set.kind, "table_13"),
        ],
        "Table 12",
    )


def noise(run_set: AlmeRunSet) -> Section | None:
    return in_noise(
        run_set,
        "Where a word is hard to hear, leaning on the text is reasonable, so TDR in noise is to "
        "be read with audio-only accuracy.",
    )


def trusting_text(run_set: AlmeRunSet) -> Section | None:
    runs = run_set.of("trust_text")
    if not runs:
        return None
    rows: list[list[Cell | str]] = []
    findings = []
    for run in runs:
        mirror = run_set.closest(run, run_set.alike(run, run_set.same_model(run, "conflict")))
        rate = run_set.tally(run).rate
        mirrored = run_set.tally(mirror) if mirror else None
        rows.append([run_set.label(run), w.rate_cell(rate), w.tally_cell(mirrored)])
        text = f"Told to trust the text, it followed the audio anyway in {w.with_interval(rate)}."
        findings.append(Finding(f"{run_set.label(run)}.", text))
    blocks: list[Block] = [Table("ADR", ["Run", "ADR", "TDR, told to trust the audio"], rows)]
    tallies = {run_set.label(run): run_set.tally(run) for run in runs}
    breakdowns = (Breakdown(tallies, column, "ADR") for column in ("language", "flip_type"))
    blocks += [each.table(folded=True) for each in breakdowns if each]
    intro = (
        "The mirror image: the model is told to trust the transcript. The Audio Dominance Ratio "
        "(ADR) is how often it follows the audio anyway. A model that can be steered has both low."
    )
    return Section("Audio dominance", intro, blocks, findings)


def _section(
    run_set: AlmeRunSet,
    contrasts: Contrasts,
    title: str,
    intro: str,
    details: Callable[[Contrasts], Sequence[Block]] = lambda _: (),
    paper: str = "",
) -> Section | None:
    if not contrasts:
        return None
    caption = f"{title}: TDR and its controls"
    blocks: list[Block] = [
        contrasts.chart(caption),
        contrasts.table(caption, paper),
        *details(contrasts),
    ]
    return Section(title, intro, blocks, contrasts.findings())


def _is_rewording(run: Run) -> bool:
    return str(run.setup.framing).startswith("rewording_")
