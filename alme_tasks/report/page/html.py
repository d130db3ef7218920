"""The document as one page, with nothing to fetch."""

import base64
import hashlib
import math
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files

import regex
from jinja2 import Environment, PackageLoader, StrictUndefined

from alme_tasks.report.analysis import wording
from alme_tasks.report.document import Document, Mark
from alme_tasks.report.page.gallery import Gallery
from alme_tasks.stats.intervals import Interval

_LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def as_html(document: Document, galleries: Sequence[Gallery]) -> str:
    """The page. `galleries` has one for each of the document's parts."""
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "percent": wording.percent,
        "span": _span,
        "kind": _kind,
        "direction": _direction,
    }
    templates.tests["known"] = lambda value: not math.isnan(value)
    page = templates.get_template("page.html")
    folder = files(__package__) / "templates"
    script = "".join((folder / name).read_text("utf-8") for name in ("page.js", "failures.js"))
    return page.render(
        document=document,
        galleries=galleries,
        version=version("alme-tasks"),
        script=script,
        # The page's policy lets this script run, and no other.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _span(mark: Mark) -> str:
    return wording.span(Interval(mark.low, mark.high))


def _direction(text: str) -> str:
    """By most of its letters. A browser goes by the first, and Arabic may open with a brand."""
    rightwards, leftwards = (len(each.findall(text)) for each in (_LEFT_TO_RIGHT, _RIGHT_TO_LEFT))
    return "rtl" if leftwards > rightwards else "ltr"


def _kind(block: object) -> str:
    return type(block).__name__
