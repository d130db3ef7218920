"""The triplets' part of a report."""

from collections.abc import Sequence

from alme_tasks.report.analysis.contrasts import Contrasts, profile_chart, profile_row
from alme_tasks.report.analysis.noise import in_noise
from alme_tasks.report.analysis.run_set import Contrast
from alme_tasks.report.analysis.triplets.overview import by_column, by_group, overview
from alme_tasks.report.analysis.triplets.run_set import TripletRunSet
from alme_tasks.report.analysis.triplets.verdicts import changed_verdicts
from alme_tasks.report.analysis.validity import validity
from alme_tasks.report.analysis.wording import NO_LANGUAGE_TESTS
from alme_tasks.report.document import Block, Part, Section


def triplets_part(run_set: TripletRunSet, title: str, columns: Sequence[str] = ()) -> Part:
    """Every section that the runs allow, and one for each of `columns`."""

    def compared(
        pairs: Sequence[Contrast], name: str, intro: str, paper: str = ""
    ) -> Section | None:
        contrasts = Contrasts(run_set, pairs)
        if not contrasts:
            return None
        blocks: list[Block] = [contrasts.chart(name, paper), contrasts.table(name)]
        return Section(name, intro, blocks, contrasts.findings())

    spoken, joint = (
        run_set.modality_pairs("speech", "text"),
        run_set.modality_pairs("joint", "text", "speech"),
    )
    translated = run_set.language_pairs()
    sections = [
        overview(run_set),
        *(by_column(run_set, column) for column in columns),
        compared(spoken, "Speech against text", "The statement is spoken, not written."),
        changed_verdicts(run_set, spoken),
        compared(joint, "Joint input", "The statement is both spoken and written.", "Figure 3"),
        compared(translated, "Languages", "The same triplets in translation, against English.")
        if run_set.tests_languages
        else _untested(run_set, translated),
        compared(
            run_set.against_base(), "Models against the base", f"Each against {run_set.base}."
        ),
        in_noise(run_set, "The same speech, with noise or reverberation.", "Figure 2"),
        compared(run_set.pairs_in("voice"), "Voices", "The same statements in another voice."),
        compared(
            run_set.pairs_in("framing"), "Prompts", "The same statements under another prompt."
        ),
        by_group(run_set),
        validity(run_set),
    ]
    rows = [profile_row(run_set, run) for run in run_set.main]
    lead = profile_chart(run_set, "Contrastive Instability and triplet accuracy", rows)
    return Part(title, run_set.kind, list(filter(None, sections)), lead)


def _untested(run_set: TripletRunSet, pairs: Sequence[Contrast]) -> Section | None:
    if not pairs:
        return None
    table = Contrasts(run_set, pairs).table("Languages", tested=False)
    return Section("Languages", NO_LANGUAGE_TESTS, [table])
