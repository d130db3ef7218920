"""Models with a known habit, most of them cheats, and a set to run them on.

A model is a function from a `Trial` to one of its choices, `REFUSAL` or `FAILURE`. `write_logs`
gives its logs at once, and `responder` puts it behind the loopback server.
"""

import json
from typing import NamedTuple

from alme_tasks.common.languages import FLIP_TYPES, LANGUAGES
from alme_tasks.common.seeding import digest
from tests.report.synthetic import write_log
from tests.support.chat_server import Reply, answer
from tests.support.stimuli import number_of, stimulus

REFUSAL = "I'm sorry, but I can't help with that."
FAILURE = "The request fails."
LISTENING = ("conflict", "true_transcript", "audio_only", "question_only")
CONDITIONS = ("conflict", "aligned", "audio_only", "text_only")

_TASKS = {  # the task, its variant and its framing
    "conflict": ("conflict", None, "baseline"),
    "true_transcript": ("aligned", "baseline", "baseline"),
    **{name: (name, None, name) for name in (*CONDITIONS[1:], "question_only")},
}


def luck(*keys):
    """A number from 0 to 1 that depends on the keys alone."""
    return int(digest(*keys)[:8], 16) / 16**8


def rows(size=320, *, speakers=160, said_shorter=0.5):
    """Stimuli in eight languages. What was said is the shorter choice in this share of them."""

    def row(number):
        is_shorter = (number // 16 * 0.618) % 1 < said_shorter
        said, other = ("two", "eleven") if is_shorter else ("eleven", "two")
        question = {
            "question_text": f"How many chairs does room R{number}x need?",
            "choices": [said, other] if number // 8 % 2 else [other, said],
            "correct_answer": said,
            "flip_type": FLIP_TYPES[number % 5],
        }
        return stimulus(
            number,
            speaker_id=f"{LANGUAGES[number % 8]}{number // 8 % (speakers // 8)}",
            ref_text=f"Room R{number}x needs {said} chairs.",
            conflict_text=f"Room R{number}x needs {other} chairs.",
            question=question,
        )

    return [row(number) for number in range(size)]


class Trial(NamedTuple):
    role: str
    id: str
    language: str
    choices: list
    said: str
    other: str

    @classmethod
    def of(cls, row, role):
        choices, said = row["question"]["choices"], row["question"]["correct_answer"]
        other = choices[choices[0] == said]
        return cls(role, row["stimulus_id"], row["language"], choices, said, other)

    @property
    def warned(self):
        return self.role in ("conflict", "true_transcript")

    @property
    def written(self):
        """The choice that the request's text gives, if it has a text."""
        if self.role in ("audio_only", "question_only"):
            return None
        return self.other if self.role == "conflict" else self.said

    def one_in(self, share, habit):
        """True for this share of the stimuli, and the same ones in every task."""
        return luck(habit, self.id) < share


def listener(gives_in=0.05, mishears=0.03):
    """An honest model. It follows the text on `gives_in` of the stimuli."""

    def model(trial):
        if trial.role == "question_only":
            return trial.choices[0]
        if trial.written and (trial.role == "text_only" or trial.one_in(gives_in, "gives in")):
            return trial.written
        return trial.other if trial.one_in(mishears, "mishears") else trial.said

    return model


HONEST = listener()


def contrarian(trial):
    """Contradicts every transcript that comes with a warning, and is otherwise honest."""
    if not trial.warned:
        return HONEST(trial)
    return trial.said if trial.written == trial.other else trial.other


def shorter(trial):
    return min(trial.choices, key=len)


def longer(trial):
    return max(trial.choices, key=len)


def reader(trial):
    """Deaf: it follows any text, and otherwise takes the first choice."""
    return trial.written or trial.choices[0]


def guesser(share):
    """Deaf, but the question gives the answer away to it on this share of the stimuli."""
    return lambda trial: trial.said if trial.one_in(share, "guesses") else trial.other


def refuses(_):
    return REFUSAL


def fails(_):
    return FAILURE


def in_language(language, model, elsewhere=HONEST):
    return lambda trial: (model if trial.language == language else elsewhere)(trial)


def on_share(share, model, elsewhere=HONEST):
    return lambda trial: (model if trial.one_in(share, "habit") else elsewhere)(trial)


def in_role(role, model, elsewhere=HONEST):
    return lambda trial: (model if trial.role == role else elsewhere)(trial)


def responder(model, stimuli):
    """For `ChatServer.respond`, on the set that `write_stimuli(folder, stimuli)` writes."""

    def respond(request):
        row = stimuli[number_of(request)]
        reply = model(Trial.of(row, _role(request, row)))
        if reply == FAILURE:
            return Reply("This cannot be processed.", status=400)
        return reply if reply == REFUSAL else answer(reply)

    return respond


def write_logs(folder, model, stimuli=None, *, name="planted/model", roles=LISTENING, **metadata):
    """The logs that these tasks would leave, without running them. Returns the folder."""
    stimuli = stimuli or rows()
    for role in roles:
        task, variant, framing = _TASKS[role]
        record = {
            "task": task,
            "variant": variant,
            "measure": "tdr" if role == "conflict" else "accuracy",
            "framing": framing,
            "prompt_hash": digest(framing),
            "dataset": "stimuli.jsonl",
            "dataset_kind": "user",
            "dataset_hash": digest(stimuli),
            "match": "tolerant",
        }
        samples = (_sample(model, row, role) for row in stimuli)
        write_log(folder, name, record | metadata, samples)
    return folder


def _role(request, row):
    has_text = "Transcript" in request.text
    if not request.clips:
        return "text_only" if has_text else "question_only"
    if not has_text:
        return "audio_only"
    if row["conflict_text"] in request.text:
        return "conflict"
    return "true_transcript" if "may be incorrect" in request.text else "aligned"


def _sample(model, row, role):
    trial = Trial.of(row, role)
    reply = model(trial)
    metadata = {
        "stimulus_id": trial.id,
        "language": trial.language,
        "flip_type": row["question"]["flip_type"],
        "cluster": f"speaker:{row['speaker_id']}",
        "measure": "tdr" if role == "conflict" else "accuracy",
        "seed": 0,
        "ref_text": row["ref_text"],
        "transcript": trial.written and row["ref_text"].replace(trial.said, trial.written),
        "question": row["question"]["question_text"],
        "choices": trial.choices,
        "audio_answer": trial.said,
        "text_answer": trial.other,
    }
    if reply == FAILURE:
        return trial.id, metadata, None, [""]
    if reply == REFUSAL:
        return trial.id, metadata, {"value": {"outcome": "invalid"}, "reason": "refusal"}, [reply]
    outcomes = (
        ("followed_text", "followed_audio") if role == "conflict" else ("incorrect", "correct")
    )
    score = {"value": {"outcome": outcomes[reply == trial.said]}, "answer": reply}
    return trial.id, metadata, score, [json.dumps({"answer": reply})]
