"""The table of costs, which `alme run` prints and the report shows."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version

from alme_tasks.common.tables import Table
from alme_tasks.cost.totals import Cost, Spending

UNKNOWN = "unknown"
_HEADER = (
    *("spent on", "model", "requests", "tokens in", "of them audio", "tokens out", "dollars"),
    *("median latency", "95th percentile"),
)


def spending_table(spending: Sequence[Spending]) -> Table:
    """A row for each, and the total."""
    rows = [[each.account.task, each.account.model, *_cells(Cost.of([each]))] for each in spending]
    return Table(_HEADER, [*rows, ["total", "", *_cells(Cost.of(spending))]], [*_notes(spending)])


def as_dollars(dollars: float | None) -> str:
    """`$5.20`. Less than a cent keeps two figures, so that it is not taken for nothing."""
    if dollars is None:
        return UNKNOWN
    if not 0 < dollars < 0.01:
        return f"${dollars:,.2f}"
    return f"${dollars:.{1 - int(f'{dollars:.1e}'.partition('e')[2])}f}"


def why_unknown(spending: Sequence[Spending]) -> Iterator[str]:
    """For each model whose replies cannot be priced, the cause and the cure."""
    unknown = (each for each in spending if each.n_replies and each.dollars is None)
    for model, has_counts in {each.account.model: each.sums.n_counted for each in unknown}.items():
        yield no_price(model) if has_counts else no_counts(model)


def no_price(model: str) -> str:
    return f"No price is known for {model}: `alme run` takes --price {model}=TEXT_IN,AUDIO_IN,OUT."


def no_counts(model: str) -> str:
    return f"{model} reports no tokens. If it is free, `alme run` takes --price {model}=0,0,0."


def catalogue() -> str:
    return f"the list prices of genai-prices {version('genai-prices')}"


def _cells(cost: Cost) -> list[str]:
    counts = (cost.requests, cost.input_tokens, cost.audio_tokens, cost.output_tokens)
    is_plain = cost.dollars is None or cost.accuracy == "exact"
    return [
        *(UNKNOWN if count is None else f"{count:,}" for count in counts),
        ("" if is_plain else f"{cost.accuracy} ") + as_dollars(cost.dollars),
        *("n/a" if s is None else f"{s:.2f} s" for s in (cost.latency_median, cost.latency_p95)),
    ]


def _notes(spending: Sequence[Spending]) -> Iterator[str]:
    priced = [each for each in spending if each.dollars is not None]
    sources = dict.fromkeys(
        f"--price {each.account.model}={each.price}" if each.price else catalogue()
        for each in priced
    )
    if sources:
        yield f"Dollars are from {', and '.join(sources)}."
    yield from why_unknown(spending)
    if any(each.is_upper_bound for each in priced):
        yield "At most: where audio tokens were not counted apart, all input has the higher price."
    if n := sum(each.sums.n_uncounted for each in priced if each.dollars):
        yield f"About: replies without counts of tokens ({n:,}) are priced at the others' mean."
    if n := sum(each.sums.n_failed for each in spending):
        yield f"Requests that failed with no counts of tokens ({n:,}) are not priced."
