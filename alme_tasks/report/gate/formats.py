"""A gate's result as text, Markdown or JSON."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from pydantic_core import to_json

from alme_tasks.common.tables import Table
from alme_tasks.report.reading.run import Run
from alme_tasks.scorers.outputs import as_text

JSON_FORMAT = 1

Verdict = Literal["fail", "inconclusive", "pass"]


class Part(NamedTuple):
    """The figures of one run, or of one pair of them."""

    name: str
    about: Sequence[str]
    table: Table


class Output(NamedTuple):
    verdict: Verdict
    headline: str
    failures: Sequence[str]
    warnings: Sequence[str]
    notes: Sequence[str]
    parts: Sequence[Part]
    fields: Mapping[str, object]
    """The gate's own keys in JSON."""

    @property
    def summary(self) -> list[str]:
        """The verdict, and what stands behind it."""
        return [
            f"{self.verdict.upper()}: {self.headline}",
            *self.failures,
            *(f"Warning: {warning}" for warning in self.warnings),
            *(f"Note: {note}" for note in self.notes),
        ]

    def as_text(self) -> str:
        blocks = ["\n  ".join([name, *about]) + f"\n{table}" for name, about, table in self.parts]
        return "\n\n".join([*blocks, "\n".join(self.summary)])

    def as_markdown(self) -> str:
        verdict, *reasons = map(as_text, self.summary)
        blocks = [f"## {verdict}", "\n".join(f"- {reason}" for reason in reasons)]
        for name, about, table in self.parts:
            rule = [":--", ":--", *["--:"] * (len(table.header) - 2)]
            grid = [table.header, rule, *(map(as_text, row) for row in table.rows)]
            blocks += [
                f"### {as_text(name)}",
                "\n".join(f"- {as_text(line)}" for line in about),
                "\n".join(f"| {' | '.join(row)} |" for row in grid),
            ]
        return "\n\n".join(filter(None, blocks))

    def as_json(self) -> str:
        document = {
            "format": JSON_FORMAT,
            "verdict": self.verdict,
            "failures": self.failures,
            "warnings": self.warnings,
            "notes": self.notes,
            **self.fields,
        }
        return to_json(document, indent=2, inf_nan_mode="null").decode()


def run_fields(run: Run) -> dict[str, object]:
    return {"run": run.id, "model": run.setup.model, "created": run.created, "n": len(run.items)}
