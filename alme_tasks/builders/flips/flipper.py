"""Finding every flip of a sentence."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

import regex

from alme_tasks.builders.flips.flip import VALUE_TYPES, VALUES, Flip, expanded
from alme_tasks.builders.flips.guards import Guard
from alme_tasks.builders.flips.lexicon import Lexicon
from alme_tasks.builders.flips.patterns import Patterns
from alme_tasks.builders.flips.rules import Edit, MatchRule, Rule, SwapRule
from alme_tasks.builders.flips.schema import GuardSpec, LanguageSpec, merged, read_language
from alme_tasks.builders.flips.sense import makes_sense
from alme_tasks.builders.flips.spelling import Joins, spelled_like
from alme_tasks.builders.flips.traditional import simplified, traditional
from alme_tasks.builders.flips.values.finder import ValueFinder
from alme_tasks.builders.flips.view import CACHED_WORDS, View, Viewer
from alme_tasks.common.errors import InputError, one_of
from alme_tasks.common.languages import LANGUAGES, language_code
from alme_tasks.common.seeding import draw

LANGUAGE_DIR = Path(__file__).parent / "languages"
# Each flip repeats its sentence, so the output of a longer text would grow with its square.
LONGEST_SENTENCE = 1_000
_OF_NUMBERS = ("number_swap", "time_swap", "amount_swap")


class Flipper:
    """The rules of one language, ready to use. Get one from `load_flipper`."""

    def __init__(self, spec: LanguageSpec, language: str = "", only: Iterable[str] = ()) -> None:
        lexicon = Lexicon(spec)
        self._spec, self._lexicon, self._language = spec, lexicon, language.lower()
        self._only = frozenset(only or spec.rules)
        # A user's own rules for a type of this name take the place of the built-in ones.
        self._value_types = self._only.intersection(VALUE_TYPES).difference(spec.rules)
        patterns = Patterns(spec.patterns, lexicon.class_names, lexicon.fold)
        agreement = [patterns.beside([cue], backwards=True) for cue in spec.agreement]
        self._viewer = Viewer(spec, lexicon)
        self._is_chinese = spec.tokeniser == "jieba"
        self._joins = Joins(spec.joins)
        self._idioms = patterns.anywhere(spec.idioms)
        self._skip = patterns.anywhere(spec.skip)
        self._guards = {
            flip_type: Guard(spec.guards.get(flip_type, GuardSpec()), patterns)
            for flip_type in spec.rules
        }
        self._rules: list[tuple[str, Rule]] = [
            (flip_type, SwapRule(rule, lexicon, patterns, agreement))
            if rule.swap
            else (flip_type, MatchRule(rule, lexicon, patterns))
            for flip_type, rules in spec.rules.items()
            for rule in rules
        ]
        self._rules_at = lru_cache(CACHED_WORDS)(self._rules_that_may_start)
        _refuse_unused(spec, patterns.used)

    @cached_property
    def values(self) -> ValueFinder:
        """Finds the language's digit strings, amounts, dates and names."""
        return ValueFinder(self._spec.values, self._lexicon, self._joins, self._language)

    def count_words(self, sentence: str) -> int:
        """The number of words: the analyser's for Japanese and Chinese, else those written."""
        return self._viewer.count_words(self._as_rules_read(sentence))

    def flips(self, sentence: str, seed: int = 0, clip: str = "") -> list[Flip]:
        """One flip for each place and type that a rule allows, from left to right.

        Args:
            sentence: One sentence. Text of over `LONGEST_SENTENCE` characters has no flips.
            seed: With the sentence, fixes the choice where a word has several substitutes.
            clip: Varies a value's mistake among recordings of one sentence.
        """
        if len(sentence) > LONGEST_SENTENCE:
            return []
        read = self._as_rules_read(sentence)
        flips = self._flips(read, seed, clip)
        return flips if read == sentence else [_in_traditional(flip, sentence) for flip in flips]

    def _as_rules_read(self, sentence: str) -> str:
        return simplified(sentence) if self._is_chinese else sentence

    def _flips(self, sentence: str, seed: int, clip: str) -> list[Flip]:
        view = self._viewer.view(sentence)
        flips: dict[str, Flip] = {}
        for flip_type, first, edit in self._edits(view):
            choice = draw(seed, "flip", sentence, first) % len(edit.substitutes)
            flip = self._flip(view, flip_type, first, edit.stop, edit.substitutes[choice])
            if flip and self._makes_sense(flip):
                flips.setdefault(flip.conflict_text, flip)
        found = [flip for flip in flips.values() if flip.flip_type in self._only]
        if self._value_types:
            found += self._value_flips(view, seed, clip)
            found.sort(key=lambda flip: len(flip.before))
        return found

    def _makes_sense(self, flip: Flip) -> bool:
        return flip.flip_type not in _OF_NUMBERS or makes_sense(flip, self._language)

    def _value_flips(self, view: View, seed: int, clip: str) -> Iterator[Flip]:
        for flip in self.values.flips(view.text, seed, self._value_types, clip):
            start, end = len(flip.before), len(view.text) - len(flip.after)
            idioms = (view.tokens[index] for index in self._protected(view))
            # A row of digits or a sum of money is one wherever it stands.
            is_plain = self._language == "en" and flip.slot in ("amount", "date")
            in_idiom = is_plain and any(each.start <= start and end <= each.end for each in idioms)
            if not in_idiom and self._makes_sense(flip):
                yield flip

    def _rules_that_may_start(self, line: str) -> list[tuple[str, Rule]]:
        return [(flip_type, rule) for flip_type, rule in self._rules if rule.may_start(line)]

    def _edits(self, view: View) -> Iterator[tuple[str, int, Edit]]:
        """The edits that are allowed. Of those of one type that overlap, the first is kept."""
        taken_up_to = dict.fromkeys(self._guards, 0)
        protected = None
        for first, line in enumerate(view.lines):
            for flip_type, rule in self._rules_at(line):
                edit = rule.edit(view, first) if first >= taken_up_to[flip_type] else None
                if not edit or not edit.substitutes:
                    continue
                guard = self._guards[flip_type]
                if guard.allows_start(view, first) and guard.allows_end(view, edit.stop):
                    protected = self._protected(view) if protected is None else protected
                    if protected.isdisjoint(range(first, edit.stop)):
                        taken_up_to[flip_type] = edit.stop
                        yield flip_type, first, edit

    def _protected(self, view: View) -> set[int]:
        """The tokens that no flip may touch."""
        if self._skip.search(view.tagged):
            return set(range(len(view.tokens)))
        return {
            index
            for idiom in self._idioms.finditer(view.tagged)
            for index in range(*map(view.index, idiom.span(1)))
        }

    def _flip(self, view: View, flip_type: str, first: int, stop: int, new: str) -> Flip | None:
        text = view.text
        start, end = view.tokens[first].start, view.tokens[stop - 1].end
        opens_sentence = text[start].isupper() and not view.has_inner_capital(first)
        new = spelled_like(new, text, capital=opens_sentence)
        # The word before may have to change too: "a new" becomes "an old".
        lead = view.wholes[max(first - 1, 0)].start
        mended = self._joins.mend(text[lead:start] + new, text)
        if mended is None:
            return None
        start, word_end = view.wholes[first].start, view.wholes[stop - 1].end
        if not mended.startswith(text[lead:start]):
            start = lead
        before, after = text[:start], text[word_end:]
        ref_span, conflict_span = text[start:word_end], mended[start - lead :] + text[end:word_end]
        if conflict_span.strip().casefold() in ("", ref_span.casefold()):
            return None
        conflict_text = before + conflict_span + after
        return Flip(text, conflict_text, flip_type, before, ref_span, conflict_span, after)


def _in_traditional(flip: Flip, text: str) -> Flip:
    """A flip of the simplified form of `text`, as a flip of `text` itself."""
    start, end = len(flip.before), len(text) - len(flip.after)
    span = traditional(flip.conflict_span, text)
    return Flip.at(text, start, end, span, flip.flip_type, flip.slot)


def _refuse_unused(spec: LanguageSpec, in_patterns: set[str]) -> None:
    """A misspelt name would otherwise add its terms to nothing, and say nothing."""
    rules = [rule for rules in spec.rules.values() for rule in rules]
    used = in_patterns.union(spec.forms, *(rule.swap + rule.endings for rule in rules))
    for section, names, known in (
        ("tables", spec.tables, used),
        ("words", spec.words, used),
        ("patterns", spec.patterns, used),
        ("guards", spec.guards, spec.rules),
    ):
        if unused := [name for name in names if name not in known]:
            others = ", ".join(name for name in names if name in known) or "none"
            raise InputError(
                f"no rule uses {section}.{unused[0]}. Add a rule for it, or use one of: {others}"
            )


def load_flipper(
    language: str, rules: Path | None = None, flip_types: Iterable[str] = ()
) -> Flipper:
    """The flipper for a language.

    Args:
        language: A code in any letter case, such as `en` or `zh-CN`.
        rules: A user's file. It is merged over a bundled language's, or defines another language.
        flip_types: The types to make, where `values` stands for the four types of values. By
            default, those that the language's files have rules for.
    """
    code = language_code(language)
    paths = [LANGUAGE_DIR / f"{code.lower()}.yaml"] if code in LANGUAGES else []
    paths += [rules] if rules else []
    if not paths:
        raise InputError(
            f"language={language!r} is not valid. Use one of: {', '.join(LANGUAGES).lower()}; "
            "or give the rules of another language with --rules."
        )
    fields = read_language(paths[0])
    for path in paths[1:]:
        fields = merged(fields, read_language(path))
    spec = LanguageSpec.model_validate(fields)
    if not spec.rules:
        raise InputError(
            f"{rules} has no `rules`, and there are no bundled ones for {language!r}. "
            f"Add some, or use one of: {', '.join(LANGUAGES).lower()}."
        )
    known = dict.fromkeys((*spec.rules, VALUES, *VALUE_TYPES))
    only = [one_of("--flip-types", name, known) for name in expanded(flip_types)]
    try:
        flipper = Flipper(spec, code, only)
        if not set(only).isdisjoint(VALUE_TYPES):
            flipper.values  # noqa: B018 -- a fault in a user's tables is reported now
        return flipper
    except (InputError, re.error, regex.error) as error:
        raise InputError(f"Cannot use the rules in {paths[-1]}: {error}.") from None
