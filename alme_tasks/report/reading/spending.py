"""What the runs have cost: from their folders' ledgers, or else from their logs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from inspect_ai.log import list_eval_logs, read_eval_log

from alme_tasks.cost.charges import Account, charges_in_log
from alme_tasks.cost.ledger import Ledger, folder_and_name
from alme_tasks.cost.totals import Spending, Sums
from alme_tasks.report.reading.run import Run


def read_spending(runs: Sequence[Run]) -> dict[str, list[Spending]]:
    """By folder. A ledger has every request: a log lacks latency, audio tokens and the check."""
    own = (run for run in runs if run.setup.dataset_kind != "imported")
    files = dict.fromkeys(str(file) for run in own for file in run.trials["log"].unique())
    ledgers = {folder: Ledger(folder) for folder, _ in map(folder_and_name, files)}
    ledgers = {folder: ledger for folder, ledger in ledgers.items() if ledger.exists()}
    names: defaultdict[str, set[str]] = defaultdict(set)
    from_logs: defaultdict[tuple[str, Account], Sums] = defaultdict(Sums)
    seen: set[str] = set()
    for file in files:
        folder, name = folder_and_name(file)
        header = read_eval_log(file, header_only=True)
        if folder in ledgers and "alme_run" in (header.eval.metadata or {}):
            names[folder].add(name)
            continue
        for charge in charges_in_log(header, name, seen):
            from_logs[folder, charge.account].add(charge)
    found = {folder: [*_of_logs(ledgers[folder], names[folder])] for folder in names}
    for (folder, account), sums in from_logs.items():
        found.setdefault(folder, []).append(Spending(account, sums, None))
    return found


def _of_logs(ledger: Ledger, names: set[str]) -> Iterator[Spending]:
    """All of it, but for the finished logs in its folder that the report was not given."""
    ledger.open()
    logs = list_eval_logs(ledger.folder, recursive=False)
    left_out = {folder_and_name(log.name)[1] for log in logs} - names
    return (each for each in ledger.spending if each.account.log not in left_out)
