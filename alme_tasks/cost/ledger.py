"""A run folder's record of every request, which any number of processes write and read at once.

Each process appends lines of JSON to a file of its own in `.spent/`. A reader keeps its place in
each file, so reading again costs only what is new.
"""

import json
import math
import re
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import fsspec
from inspect_ai.log import list_eval_logs, read_eval_log

from alme_tasks.common.paths import written_whole
from alme_tasks.cost.charges import Account, Charge, charges_in_log
from alme_tasks.cost.prices import Price, Tokens
from alme_tasks.cost.totals import Spending, Sums

_EARLIER = "earlier.jsonl"
"""What the logs show of commands from before the folder had a ledger."""
_REMOTE_SECONDS = 5.0
"""How often S3 is written and read."""
_REMOTE_FILE_BYTES = 500_000
"""S3 cannot append, so a file is written again whole until it is this long."""
_LOG = re.compile(r"(.*?)[/\\]([^/\\]+?)(?:\.eval|\.json|\.shards[/\\].*)")


def folder_and_name(log: str) -> tuple[str, str]:
    """Of a log, or of the log that a shard will be merged into."""
    found = _LOG.fullmatch(log)
    return (found[1], found[2]) if found else ("", log)


class Ledger:
    """Reading it writes nothing."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.prices: dict[str, Price] = {}
        """The last `--price` of each model. It holds for all that model's requests here."""
        self._dir = f"{folder}/.spent"
        self._is_local = "://" not in folder
        protocol = "file" if self._is_local else folder.partition("://")[0]
        self._files = fsspec.filesystem(protocol, use_listings_cache=False)
        self._sums: defaultdict[Account, Sums] = defaultdict(Sums)
        self._priced_at: dict[str, float] = {}
        self._read_to: dict[str, float] = {}
        self._earlier = self._unwritten = self._written = b""
        self._own = self._new_file()
        self._read_at = self._written_at = -math.inf

    @property
    def spending(self) -> list[Spending]:
        """As of the last `read`, with all that this process has added."""
        return [
            Spending(each, sums, self.prices.get(each.model)) for each, sums in self._sums.items()
        ]

    def exists(self) -> bool:
        return bool(self._sizes())

    def open(self) -> None:
        """Read it. A folder that has logs and no ledger begins with what those logs show."""
        charges = [] if self.exists() else list(self._charges_in_logs())
        if charges and not self.exists():  # or another worker has begun meanwhile
            self._earlier, self._read_to[_EARLIER] = _lines(map(_as_json, charges)), math.inf
            for charge in charges:
                self._sums[charge.account].add(charge)
        self._read()

    def add(self, charges: Iterable[Charge]) -> None:
        for charge in charges:
            self._sums[charge.account].add(charge)
            self._unwritten += _lines([_as_json(charge)])

    def set_price(self, model: str, price: Price) -> None:
        if self.prices.get(model) != price:
            entry = {"model": model, "price": price, "at": time.time()}
            self._take(entry)
            self._unwritten += _lines([entry])

    def write(self, *, at_once: bool = False) -> None:
        """Write what has been added. S3 gets it every few seconds, unless `at_once`."""
        if self._unwritten and (at_once or self._is_due(self._written_at)):
            self._write()
            self._written_at = time.monotonic()

    def read(self, *, at_once: bool = False) -> None:
        """Take in what other processes have written. S3 is spared as in `write`."""
        if at_once or self._is_due(self._read_at):
            self._read()
            self._read_at = time.monotonic()

    def _is_due(self, last: float) -> bool:
        return self._is_local or time.monotonic() - last > _REMOTE_SECONDS

    def _write(self) -> None:
        if self._earlier:
            self._put(_EARLIER, self._earlier)
            self._earlier = b""
        if self._is_local:
            Path(self._dir).mkdir(parents=True, exist_ok=True)
            with Path(self._dir, self._own).open("ab") as file:
                file.write(self._unwritten)
        else:
            self._put(self._own, self._written + self._unwritten)
            self._written += self._unwritten
            if len(self._written) > _REMOTE_FILE_BYTES:
                self._own, self._written = self._new_file(), b""
        self._unwritten = b""

    def _put(self, name: str, content: bytes) -> None:
        if not self._is_local:
            self._files.pipe_file(f"{self._dir}/{name}", content)
            return
        with written_whole(Path(self._dir, name)) as scratch:
            scratch.write_bytes(content)

    def _read(self) -> None:
        for name, size in self._sizes().items():
            start = self._read_to.get(name, 0)
            if size > start:
                new = self._files.cat_file(f"{self._dir}/{name}", start=start, end=size)
                whole = new[: new.rfind(b"\n") + 1]
                self._read_to[name] = start + len(whole)
                for line in whole.splitlines():
                    with suppress(KeyError, TypeError, ValueError):  # torn by a full disk
                        self._take(json.loads(line))

    def _take(self, entry: dict[str, Any]) -> None:
        if "price" not in entry:
            charge = _from_json(entry)
            self._sums[charge.account].add(charge)
        elif entry["at"] >= self._priced_at.get(entry["model"], 0):
            self.prices[entry["model"]] = Price(*entry["price"])
            self._priced_at[entry["model"]] = entry["at"]

    def _sizes(self) -> dict[str, int]:
        try:
            files = self._files.ls(self._dir, detail=True)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        sizes = {file["name"].rpartition("/")[2]: file["size"] for file in files}
        return {name: sizes[name] for name in sorted(sizes) if re.fullmatch(r"\w.*\.jsonl", name)}

    def _new_file(self) -> str:
        name = f"{time.strftime('%Y-%m-%dT%H-%M-%S', time.gmtime())}-{uuid.uuid4().hex[:8]}.jsonl"
        self._read_to[name] = math.inf
        return name

    def _charges_in_logs(self) -> Iterable[Charge]:
        seen: set[str] = set()
        is_there = self._files.isdir(self.folder)
        for log in list_eval_logs(self.folder, ["eval"], descending=False) if is_there else ():
            file = log.name.removeprefix("file://")
            folder, name = folder_and_name(file)
            with suppress(Exception):  # The run itself deals with a damaged log.
                header = read_eval_log(file, header_only=True)
                if folder == self.folder and "alme_run" in (header.eval.metadata or {}):
                    yield from charges_in_log(header, name, seen)


def _as_json(charge: Charge) -> dict[str, Any]:
    """Without the fields that have their defaults."""
    fields = charge._asdict() | {
        "tokens": charge.tokens and {k: n for k, n in charge.tokens._asdict().items() if n},
        "seconds": charge.seconds and round(charge.seconds, 4),
    }
    given = {name: fields[name] for name, v in Charge._field_defaults.items() if fields[name] != v}
    return charge.account._asdict() | given


def _from_json(entry: dict[str, Any]) -> Charge:
    given = {name: entry[name] for name in Charge._field_defaults if name in entry}
    if "tokens" in given:
        given["tokens"] = Tokens(**given["tokens"])
    return Charge(Account(entry["log"], entry["task"], entry["model"]), **given)


def _lines(entries: Iterable[dict[str, Any]]) -> bytes:
    return "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in entries).encode()
