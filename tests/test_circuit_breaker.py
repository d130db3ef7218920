"""Giving up after failures in a row."""

from alme_tasks.common.circuit_breaker import CircuitBreaker


def test_failures_are_in_a_row_by_when_they_began_not_by_when_they_ended():
    breaker = CircuitBreaker(10)
    turns = [breaker.begin() for _ in range(30)]
    for turn in (*turns[::2], 9, 3, 7, 1):
        breaker.record_failure(turn)
    assert not breaker.is_open
    breaker.record_failure(5)
    assert breaker.is_open


def test_an_open_breaker_stays_open():
    breaker = CircuitBreaker(2)
    turns = [breaker.begin() for _ in range(4)]
    for turn in (turns[0], turns[1], turns[3]):
        breaker.record_failure(turn)
    assert breaker.is_open
