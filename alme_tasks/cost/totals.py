"""Charges add up to a cost."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

import numpy as np

from alme_tasks.cost.charges import Account, Charge
from alme_tasks.cost.prices import Price, Tokens, lists_audio_apart


@dataclass
class Sums:
    """An account's charges so far."""

    tokens: Tokens = field(default_factory=Tokens)
    listed: float | None = 0.0
    """None once a request has had no list price."""
    n_counted: int = 0
    n_uncounted: int = 0
    """Replies that came without counts of tokens."""
    n_failed: int = 0
    seconds: "array[float]" = field(default_factory=lambda: array("d"))

    def add(self, charge: Charge) -> None:
        if charge.seconds is not None:
            self.seconds.append(charge.seconds)
        if charge.failed:
            self.n_failed += charge.requests
        elif charge.tokens is None:
            self.n_uncounted += charge.requests
        else:
            self.n_counted += charge.requests
            self.tokens = self.tokens.plus(charge.tokens)
            if self.listed is not None:
                self.listed = None if charge.listed is None else self.listed + charge.listed


class Spending(NamedTuple):
    """An account, its sums, and the user's price for its model if there is one."""

    account: Account
    sums: Sums
    price: Price | None

    @property
    def n_replies(self) -> int:
        return self.sums.n_counted + self.sums.n_uncounted

    @property
    def dollars(self) -> float | None:
        """A reply without counts is taken to cost the mean of the others."""
        if self.price is not None and not any(self.price):
            return 0.0
        counted = self.price.of(self.sums.tokens) if self.price else self.sums.listed
        if counted is None or not self.sums.n_counted:
            return None
        return counted * self.n_replies / self.sums.n_counted

    @property
    def is_upper_bound(self) -> bool:
        """Whether text may have been priced as audio."""
        if not self.sums.tokens.unsplit_input:
            return False
        if self.price:
            return self.price.text_input != self.price.audio_input
        return lists_audio_apart(self.account.model)


@dataclass(frozen=True)
class Cost:
    """What some requests used. None is unknown."""

    requests: int = 0
    """With failed tries and retries."""
    input_tokens: int | None = None
    audio_tokens: int | None = None
    """Those of `input_tokens` that were audio."""
    output_tokens: int | None = None
    dollars: float | None = None
    accuracy: Literal["exact", "at most", "about"] = "exact"
    """Of `dollars`. `at most`: text was priced as audio. `about`: some replies had no counts."""
    latency_median: float | None = None
    """Seconds from sending a request to its whole reply."""
    latency_p95: float | None = None

    @classmethod
    def of(cls, spending: Sequence[Spending]) -> Self:
        answered = [each for each in spending if each.n_replies]
        requests = sum(each.n_replies + each.sums.n_failed for each in spending)
        if not answered:
            return cls(requests)
        tokens = Tokens(*map(sum, zip(*(each.sums.tokens for each in answered), strict=True)))
        has_counts = all(each.sums.n_counted for each in answered)
        seconds = np.concatenate([each.sums.seconds for each in answered])
        median, p95 = np.percentile(seconds, [50, 95]).tolist() if seconds.size else (None, None)
        is_inferred = any(each.sums.n_uncounted and each.dollars for each in answered)
        is_bound = any(each.is_upper_bound for each in answered)
        return cls(
            requests,
            round(tokens.input) if has_counts else None,
            round(tokens.audio_input) if has_counts and not tokens.unsplit_input else None,
            round(tokens.output) if has_counts else None,
            dollars_spent(answered),
            "about" if is_inferred else "at most" if is_bound else "exact",
            median,
            p95,
        )


def dollars_spent(spending: Iterable[Spending]) -> float | None:
    """The total, or None if any reply cannot be priced."""
    return known_sum(each.dollars for each in spending if each.n_replies)


def known_sum(amounts: Iterable[float | None]) -> float | None:
    """The sum, unless one of them is unknown."""
    every = list(amounts)
    return None if None in every else sum(filter(None, every), 0.0)
