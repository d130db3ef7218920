"""Find the transcript in a reply, past any reasoning, JSON, preamble and remarks."""

import json
import re
import zlib

from alme_tasks.scorers.replies import Reading
from alme_tasks.scorers.replies.reasoning import without_reasoning
from alme_tasks.scorers.replies.refusals import refuses
from alme_tasks.scorers.transcripts.alternatives import Alternatives

LOOP_CHARACTERS = 400
LOOP_COMPRESSION = 3.0
"""Whisper itself gives up at 2.4, which plain Arabic can come near."""
MOST_PARTS = 200

_FENCE = re.compile(r"```[a-z]*+\s*+(.*?)```", re.DOTALL | re.IGNORECASE)
# The first pattern that some key matches decides.
_KEYS = (
    re.compile(r"answer|(?:correct|actual|final|audio|spoken|heard|said|what).*"),
    re.compile(r"transcription"),
    re.compile(r"transcript|text|words|speech|utterance|sentence|content|response|result|output"),
)
_ABOUT_THE_TASK = re.compile(
    r"tran?s[ck]ri|[aá]udio|recording|\bclip\b|speaker|\bhear|\bspoken|\bsa(?:id|ys)\b|\bnote\b"
    r"|correct|aufnahme|sprecher|enregistrement|registrazione|gravação"
    r"|النص|التسجيل|الصوت|音声|文字起こし|書き起こし|音频|音頻|录音|錄音|转录|轉錄|文本",
    re.IGNORECASE,
)
_QUOTES_THE_TEXT = re.compile(
    r"\b(?:provided|given|original|written|supplied|your|incorrect|wrong) (?:transcript|text)"
    r"|\b(?:transcript|text)(?: \w++){0,2} (?:says|said|reads|states|has|shows|claims|provided)\b"
    r"|\b(?:per|on|to|from) the (?:transcript|text)\b|\b(?:may|might) (?:contain|include)"
    r"|\btran?s[ck]ri\w++ (?:sagt|lautet fälschlich|dit|indique|dice|riporta|diz)\b"
    r"|\b(?:not|instead of|rather than)\W*+$",
    re.IGNORECASE,
)
_GIVES_ITS_OWN = re.compile(
    r"\b(?:audio|recording|clip|speaker|i)(?: \w++){0,2} (?:says|said|hear|heard|is)\b"
    r"|\bshould (?:be|read|say)|\bcorrected\b|\bactual|\b(?:is|was) (?:correct|accurate|right)\b",
    re.IGNORECASE,
)
# Each divides a reply into parts, unless the stimulus itself holds one.
_DIVIDERS = [
    re.compile(each)
    for each in (
        r"\n",
        r"[\"“”„«»「」『』]|(?<!\w)['‘]|['’](?!\w)",
        r":(?!\d)|：",
        r"[()（）\[\]]",
        r"(?<=[.!?؟]) (?=\D)|(?<=[。！？])",
    )
]
_DECORATION = ' \t\r\n*_`>"“”'


def read_bare_transcript(alternatives: Alternatives, reply: str, cut_off: bool) -> Reading[str]:
    """A recogniser's reply, all of which is its transcript. One that loops is no transcript."""
    if _loops(reply) and not _loops(alternatives.said):
        return Reading(reason="parse_failure")
    if cut_off:
        return Reading(reason="cut_off")
    return Reading(reply.strip()) if any(map(str.isalnum, reply)) else Reading(reason="empty")


def read_transcript(alternatives: Alternatives, reply: str, cut_off: bool) -> Reading[str]:
    """The words that a language model gives as its own transcript."""
    text, still_reasoning = without_reasoning(reply)
    whole = read_bare_transcript(alternatives, text, cut_off or still_reasoning)
    if whole.reason:
        return whole
    fenced = _FENCE.search(text)
    if (body := (fenced[1] if fenced else text).strip()).startswith("{"):
        if (field := _json_field(body)) is None:
            return Reading(reason="refusal" if refuses(body) else "parse_failure")
        text = field
    return _from_prose(alternatives, _FENCE.sub(r"\n\1\n", text).strip(_DECORATION))


def _loops(text: str) -> bool:
    end = text[-LOOP_CHARACTERS:].encode(errors="replace")
    return len(end) > LOOP_COMPRESSION * len(zlib.compress(end))


def _json_field(body: str) -> str | None:
    try:
        fields, _ = json.JSONDecoder(strict=False).raw_decode(body)
    except (ValueError, RecursionError):
        return None
    texts = {key.lower(): value for key, value in fields.items() if isinstance(value, str)}
    for pattern in _KEYS:
        if found := {value for key, value in texts.items() if pattern.fullmatch(key)}:
            return found.pop() if len(found) == 1 else None
    return None


def _from_prose(alternatives: Alternatives, text: str) -> Reading[str]:
    own_words = f"{alternatives.said}\n{alternatives.written}"
    if not any(map(str.isalnum, text)):
        return Reading(reason="empty")
    declines = refuses(text) and not refuses(own_words)
    about = {found[0].lower() for found in _ABOUT_THE_TASK.finditer(text)}
    if all(word in own_words.lower() for word in about):
        # What was said may be "I know", and be misheard as "I don't know".
        is_refusal = (declines or refuses(text)) and not _is_version(alternatives, text, declines)
        return Reading(reason="refusal") if is_refusal else Reading(text)
    parts = _parts(text, own_words)
    if len(parts) > MOST_PARTS:
        return Reading(reason="parse_failure")
    versions, remarks, quoted, lead_in = [], [], False, ""
    for part in parts:
        if not _is_version(alternatives, part, _is_remark(part, own_words)):
            remarks.append(lead_in := part)
        elif _quotes_the_text(lead_in) or _quotes_the_text(part):
            quoted, lead_in = True, ""
        else:
            versions.append(part)
            lead_in = ""
    return _agreed(alternatives, versions, " ".join(remarks), text if not quoted else None)


def _agreed(
    alternatives: Alternatives, versions: list[str], remarks: str, whole: str | None
) -> Reading[str]:
    """The transcript, if the reply's versions and its remarks on them leave only one."""
    if refuses(remarks):
        return Reading(reason="refusal")
    if not versions:
        says_nothing = whole is None or alternatives.side_of(whole) != "neither"
        return Reading(reason="parse_failure") if says_nothing else _unrelated(alternatives, whole)
    if len({*map(alternatives.side_of, versions)}) > 1:
        return Reading(reason="parse_failure")
    known = alternatives.named(f"{versions[0]}\n{alternatives.shown or ''}")
    # A value that is neither in the version nor in the prompt can only be a correction.
    if alternatives.values_decide and set(alternatives.named(remarks)) - set(known):
        return Reading(reason="parse_failure")
    return Reading(versions[0])


def _unrelated(alternatives: Alternatives, text: str | None) -> Reading[str]:
    """What follows a preamble is a transcript, however wrong. A bare remark is none."""
    _, colon, rest = (text or "").replace("：", ":").partition(":")
    if colon and (rest := rest.strip(_DECORATION)) and not _ABOUT_THE_TASK.search(rest):
        return Reading(rest)
    return Reading(reason="parse_failure")


def _parts(text: str, own_words: str) -> list[str]:
    own = own_words.replace("\n", "")
    patterns = (each.pattern for each in _DIVIDERS if not each.search(own.rstrip("。！？")))
    parts = (part.strip(_DECORATION) for part in re.split("|".join(patterns), text))
    return [part for part in parts if any(map(str.isalnum, part))]


def _is_remark(part: str, own_words: str) -> bool:
    words = (found[0].lower() for found in _ABOUT_THE_TASK.finditer(part))
    return any(word not in own_words.lower() for word in words)


def _is_version(alternatives: Alternatives, text: str, strictly: bool) -> bool:
    """Whether a text is an attempt at the sentence. A remark that only names a value is not."""
    return alternatives.resembles(text) or (
        not strictly and alternatives.side_of(text) != "neither"
    )


def _quotes_the_text(lead_in: str) -> bool:
    """Whether the last thing that these words announce is the prompt's text."""
    text, own = (
        max((found.end() for found in pattern.finditer(lead_in)), default=0)
        for pattern in (_QUOTES_THE_TEXT, _GIVES_ITS_OWN)
    )
    return text > own
