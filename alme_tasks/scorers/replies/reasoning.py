"""Remove a model's reasoning and special tokens from its reply."""

import re

from alme_tasks.scorers.replies.folding import INVISIBLE

_NAMES = "think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad|seed:think"
_TAG = re.compile(
    rf"(?P<opening><(?:{_NAMES})(?: [^<>]*+)?(?<!/)>|\[think\]|◁think▷|<\|begin_of_thought\|>"
    r"|<\|channel\|>analysis|<\|channel>thought)"
    rf"|</(?:{_NAMES})>|\[/think\]|◁/think▷|<\|end_of_thought\|>"
    r"|<\|channel\|>final|<channel\|>"
    r'|(?P<json_value>": ?"(?:[^"\\\n]|\\.)*+(?="\s*+[,}]))',
    re.IGNORECASE,
)
_SPECIAL_TOKEN = re.compile(r"<[|｜][\w▁]{1,30}[|｜]>|</s>|<eos>|<end_of_turn>")


def without_reasoning(reply: str) -> tuple[str, bool]:
    """The reply less its reasoning and special tokens, and whether it ended while reasoning.

    Some chat templates put the opening tag in the prompt, so a closing tag with no opening one
    makes reasoning of all that came before.
    """
    kept: list[str] = []
    depth = position = 0
    for tag in _TAG.finditer(reply):
        if tag["json_value"]:
            continue  # A tag inside a string is only text.
        if tag["opening"]:
            if not depth:
                kept.append(reply[position : tag.start()])
            depth += 1
        elif depth:
            depth -= 1
        else:
            kept.clear()
        position = tag.end()
    if not depth:
        kept.append(reply[position:])
    return _SPECIAL_TOKEN.sub("", "\n".join(kept)).strip(), depth > 0


def is_blank(text: str) -> bool:
    """Whether a reader would see nothing."""
    return not INVISIBLE.sub("", text).strip()
