"""Find things in a report's document."""

from alme_tasks.report.analysis.report import analyse
from alme_tasks.report.reading.trials import read_runs


def document_of(*paths, base=None, by=()):
    return analyse(read_runs(paths, skip_corrupt=True), base, by).document


def rows(document, title):
    """The user's one table of this title, as a dictionary of cells a row."""
    (table,) = (each for _, each in document.tables() if each.title == title and not each.published)
    return [dict(zip(table.header, row, strict=True)) for row in table.cells]


def findings(document, title):
    sections = (each for part in document.parts for each in part.sections if each.title == title)
    return [finding for section in sections for finding in section.findings]


def facts(answer):
    return {fact.name: fact for fact in answer.facts}


def notices(document):
    return {notice.mark: notice.text for notice in document.notices}
