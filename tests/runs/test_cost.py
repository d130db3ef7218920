"""Tokens, dollars, latency and --max-cost, against a server that bills planted counts."""

import json
import shutil
import statistics

import pytest
from click.testing import CliRunner
from inspect_ai import eval as inspect_eval
from inspect_ai.util import EarlyStop

import alme_tasks
from alme_tasks.cli import main
from alme_tasks.conflict import conflict
from alme_tasks.cost.charges import Account, Charge
from alme_tasks.cost.ledger import Ledger
from alme_tasks.cost.prices import Price, Tokens, listed_dollars
from alme_tasks.cost.table import as_dollars
from alme_tasks.cost.totals import Cost
from tests.runs.conftest import ROWS
from tests.support import chat_server
from tests.support.chat_server import Reply
from tests.support.stimuli import number_of

PRICE = "100,1000,2000"
EACH = (200 * 100 + 50 * 1000 + 15 * 2000) / 1e6  # ten cents
USAGE = {
    "prompt_tokens": 250,
    "completion_tokens": 15,
    "total_tokens": 265,
    "prompt_tokens_details": {"audio_tokens": 50},
}
ONE_AT_A_TIME = ("--max-connections", 1)
IN_FLIGHT = 5


@pytest.fixture(autouse=True)
def billed(monkeypatch):
    """The usage that every reply reports."""
    usage, payload = dict(USAGE), chat_server._payload

    def with_usage(*arguments):
        body = payload(*arguments)
        return body | {"usage": usage or None} if "choices" in body else body

    monkeypatch.setattr(chat_server, "_payload", with_usage)
    return usage


def from_python(run, study="conflict", model=None, **options):
    options = {"check": False, "log_dir": run.log_dir, "display": "none", **options}
    task_args = {"dataset": str(run.dataset)}
    return alme_tasks.run(study, model or run.server.model, task_args=task_args, **options)


def report(*paths, folder):
    file = folder / "report.md"
    result = CliRunner().invoke(main, ["report", *map(str, paths), "-o", str(file)])
    assert result.exit_code == 0, result.output
    return file.read_text().replace("\\", "").partition("Cost and latency")[2]


def test_an_unknown_price_is_unknown_until_one_is_given(run, tmp_path):
    unpriced = from_python(run)
    cost = unpriced.cost
    assert (cost.requests, cost.input_tokens, cost.audio_tokens) == (ROWS, 3000, 600)
    assert (cost.output_tokens, cost.dollars) == (180, None)
    assert 0 < cost.latency_median <= cost.latency_p95
    assert "unknown" in str(unpriced) and "$" not in str(unpriced)
    assert unpriced.tasks[0].cost == cost
    run.asked()

    assert "$1.20" in run("conflict", "--price", PRICE).stdout
    assert from_python(run).cost.dollars == pytest.approx(ROWS * EACH)
    assert not run.asked()
    page = report(run.log_dir, folder=tmp_path)
    assert "$1.20" in page and "3,000" in page and f"{cost.latency_p95:.2f} s" in page


def test_a_listed_model_has_its_audio_priced_apart(run, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    result = from_python(run, model="openai/gpt-audio-1.5", model_base_url=run.server.url, limit=2)
    assert result.cost.dollars == pytest.approx(2 * (200 * 2.5 + 50 * 32 + 15 * 10) / 1e6)
    assert result.cost.accuracy == "exact"


@pytest.mark.parametrize(
    ("model", "is_known"),
    [
        ("realtime/openai/gpt-realtime-2.1", True),
        ("google/gemini-3.8-flash", True),
        ("openrouter/openai/gpt-audio", False),  # listed, but with its text price alone
        ("mistral/voxtral-small-2507", False),  # by the hour
        ("realtime/google/gemini-3.8-flash-live", False),  # which matches the text model
        ("vllm/gpt-audio", False),
        ("openai/azure/gpt-audio", False),
        ("openai-api/my-openai/gpt-audio", False),
    ],
)
def test_audio_is_never_priced_as_text_for_want_of_a_price(model, is_known):
    tokens = Tokens(input=100, output=5, audio_input=40, cached_input=80)
    dollars = listed_dollars(model, tokens)
    assert dollars > 0 if is_known else dollars is None


def test_speech_and_cache_writes_have_their_own_prices(run):
    assert listed_dollars("google/gemini-3.8-flash", Tokens(9, 5, audio_output=5)) is None
    plain, written = (
        listed_dollars("anthropic/claude-haiku-4-5", Tokens(9, cache_written=n)) for n in (0, 9)
    )
    assert written == pytest.approx(1.25 * plain)
    live = {"model": "realtime/google/gemini-3.8-live", "dry_run": True}
    speaking, writing = (
        from_python(run, **live, model_args=args) for args in ({}, {"output": "text"})
    )
    assert speaking.estimated_dollars > writing.estimated_dollars


def test_reasoning_that_shows_only_in_the_total_is_output(run, billed):
    billed["total_tokens"] += 1000
    assert from_python(run, limit=1).cost.output_tokens == 1015


def test_a_count_of_no_input_is_no_count(run, billed):
    billed.update(prompt_tokens=0, total_tokens=15)
    assert from_python(run, price=PRICE, limit=1).cost.dollars is None
    shutil.rmtree(run.log_dir / ".spent")
    assert from_python(run, price=PRICE, limit=1).cost.dollars is None


def test_input_that_is_not_split_gives_an_upper_bound(run, billed):
    del billed["prompt_tokens_details"]
    result = from_python(run, price=(100, 1000, 2000), limit=2)
    assert (result.cost.audio_tokens, result.cost.accuracy) == (None, "at most")
    assert "at most $0.56" in str(result)


@pytest.mark.parametrize("shards", [None, "small_shards"])
def test_the_limit_stops_counts_earlier_commands_and_resumes(run, request, shards):
    if shards:
        request.getfixturevalue(shards)
    options = ("conflict", "--price", PRICE, *ONE_AT_A_TIME, "--max-cost")
    stopped = run(*options, 0.15)
    first = run.asked()
    assert stopped.exit_code == 1 and "--max-cost $0.15" in stopped.stderr
    assert 2 <= first.total() <= 1 + IN_FLIGHT
    assert (
        as_dollars(first.total() * EACH) in stopped.stdout
        and "%" not in stopped.stdout.split("\n")[1]
    )

    assert run(*options, 0.15, check=True).exit_code == 1
    assert not run.server.requests

    finished = run(*options, 5)
    assert finished.exit_code == 0 and "$1.20" in finished.stdout
    assert first + run.asked() == dict.fromkeys(range(ROWS), 1)
    (log,) = run.logs()
    assert log.results.completed_samples == ROWS
    assert run(*options, 0.15).exit_code == 0


@pytest.mark.parametrize("flags", [[], ["--no-fail-on-error"]])
def test_a_shard_is_not_done_if_another_worker_spent_the_limit_as_it_began(run, monkeypatch, flags):
    with monkeypatch.context() as patch:
        patch.setattr("alme_tasks.runs.watch.Watch.schedule_sample", skip_for_cost)
        for _ in range(2):
            assert run("conflict", *flags).exit_code == 1
    assert not run.asked()

    assert run("conflict", *flags).exit_code == 0
    assert run.asked() == dict.fromkeys(range(ROWS), 1)


async def skip_for_cost(_, id, epoch):
    return EarlyStop(id=id, epoch=epoch, reason="max_cost")


def test_the_limit_is_refused_without_a_price(run):
    reader = "openai-api/loopback/reader"
    for options in ({}, {"price": PRICE, "text_model": reader}):
        with pytest.raises(alme_tasks.InputError) as refused:
            from_python(run, ["conflict", "text_only"], max_cost=5, **options)
        assert refused.value.code == "unknown_price"
    assert not run.server.requests and not run.log_dir.exists()


def test_the_limit_stops_a_model_that_reports_no_tokens(run, billed):
    billed.clear()
    result = from_python(run, price=PRICE, max_cost=5, max_connections=1)
    assert result.stopped and not result.finished
    assert (result.cost.dollars, result.cost.input_tokens) == (None, None)
    assert run.asked().total() <= IN_FLIGHT
    assert from_python(run, price="0,0,0", max_cost=5).finished


def test_failed_trials_are_paid_for_each_time(run):
    def respond(request):
        faults = {7: Reply("", finish_reason="abort"), 8: Reply("no", status=400)}
        return faults.get(number_of(request)) or run.planted(request)

    run.server.respond = respond
    assert not from_python(run, price=PRICE, limit=4, max_retries=0).finished
    run.server.respond = run.planted
    cost = from_python(run, price=PRICE, limit=4).cost
    assert cost.requests == run.asked().total() == 6
    assert cost.dollars == pytest.approx(5 * EACH)


def test_a_failed_hearing_check_is_paid_for(run):
    run.server.respond = chat_server.first_choice
    assert run("conflict", "--price", PRICE, check=True).exit_code == 1
    cost = from_python(run, dry_run=True).cost
    assert cost.requests == len(run.server.requests) >= 36
    assert cost.dollars == pytest.approx(cost.requests * EACH)


JUDGED = """
from inspect_ai import task, task_with
from inspect_ai.model import get_model
from inspect_ai.solver import solver
from alme_tasks.conflict import conflict

@solver
def consult():
    async def solve(state, generate):
        await get_model(role="grader").generate("hello")
        return state
    return solve

@task
def judged(dataset=None):
    roles = {"grader": "openai-api/loopback/judge"}
    return task_with(conflict(dataset=dataset), setup=consult(), model_roles=roles)
"""


def test_graders_and_text_models_count(run, tmp_path):
    (tmp_path / "judged.py").write_text(JUDGED)
    run.server.respond = lambda request: "three"
    reader, study = "openai-api/loopback/reader", ["judged.py@judged", "text_only"]
    prices = {run.server.model: PRICE, reader: "0,0,1000"}
    options = {"text_model": reader, "limit": 2, "max_cost": 5}
    with pytest.raises(alme_tasks.InputError, match="loopback/judge"):
        from_python(run, study, price=prices, **options)
    result = from_python(
        run, study, price=prices | {"openai-api/loopback/judge": "0,0,100"}, **options
    )
    assert result.cost.dollars == pytest.approx(2 * (EACH + 0.015 + 0.0015))
    assert [task.cost.requests for task in result.tasks] == [2, 2]


def test_logs_without_a_ledger_are_counted_once(run, tmp_path):
    from_python(run, price=PRICE, max_cost=0.15, max_connections=1)
    shutil.rmtree(run.log_dir / ".spent")
    sent = run.asked().total()
    assert from_python(run, price=PRICE, max_cost=0.15).cost.input_tokens == 250 * sent
    assert not run.asked()
    for _ in range(2):
        assert from_python(run).cost.input_tokens == 250 * ROWS

    task = conflict(dataset=str(run.dataset))
    where = {"model_base_url": run.server.url, "log_dir": str(run.log_dir)}
    inspect_eval(task, run.server.model, limit=2, display="none", **where)
    assert "3,500" in report(run.log_dir, folder=tmp_path)
    assert "3,500" not in report(*run.log_dir.glob("conflict_*.eval"), folder=tmp_path)


def test_a_dry_run_estimates_and_writes_nothing(run):
    assert from_python(run, dry_run=True).estimated_dollars is None
    by_audio = from_python(run, dry_run=True, price="0,1000000,0")
    by_text = from_python(run, dry_run=True, price="1000000,0,0")
    assert "25 tokens a second" in str(by_audio) and not run.log_dir.exists()

    from_python(run, price=PRICE, shard="1/2", epochs=2)
    requests = run.server.requests
    seconds = statistics.mean(len(each.samples) for each in requests) / 16_000
    assert by_audio.estimated_dollars == pytest.approx(25 * seconds * ROWS, rel=0.05)
    assert by_text.estimated_dollars == pytest.approx(ROWS * len(requests[0].text) / 4, rel=0.3)
    assert from_python(run, dry_run=True, epochs=2).estimated_dollars == pytest.approx(ROWS * EACH)


@pytest.mark.parametrize(
    "options",
    [
        *(["--price", price] for price in ("1,2", "a,b,c", "-1,2,3", "nan,1,1", "other/m=1,2,3")),
        ["--price", "1,2,3", "--price", "4,5,6"],
        *(["--price", PRICE, "--max-cost", limit] for limit in ("0", "nan")),
    ],
)
def test_bad_prices_and_limits_are_refused(run, options):
    assert run("conflict", *options).exit_code == 2
    assert not run.server.requests


def test_ledgers_see_each_other_and_pass_over_a_torn_line(tmp_path):
    one, other = Ledger(str(tmp_path)), Ledger(str(tmp_path))
    account, seconds = Account("log", "task", "m/m"), [n * n / 100 for n in range(1, 41)]
    one.set_price("m/m", Price(1e6, 0, 0))
    for number, each in enumerate(seconds):
        ledger = (one, other)[number % 2]
        ledger.add([Charge(account, Tokens(input=1), seconds=each)])
        ledger.write()
        one.read()
    line = json.dumps(account._asdict())
    (tmp_path / ".spent" / "killed.jsonl").write_text(f"{line}\n{line[:9]}\n{line[:9]}")
    one.read()
    other.read()
    cost = Cost.of(one.spending)
    assert cost == Cost.of(other.spending)
    assert (cost.requests, cost.dollars, cost.accuracy) == (41, 41, "about")
    assert cost.latency_median == pytest.approx(statistics.median(seconds))
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    assert cost.latency_p95 == pytest.approx(p95)


def test_dollars_are_never_rounded_to_nothing():
    amounts = [5.2, 1234.5, 0.0, 0.00123, 0.0000049, None]
    shown = ["$5.20", "$1,234.50", "$0.00", "$0.0012", "$0.0000049", "unknown"]
    assert list(map(as_dollars, amounts)) == shown
