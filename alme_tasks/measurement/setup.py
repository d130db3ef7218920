"""A run's setup. Resuming, the report and the gate all take "the same measurement" from here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from functools import cache
from pathlib import PurePath
from typing import Annotated, Any, Self

from inspect_ai.log import EvalLog, EvalPlanStep
from inspect_ai.model import GenerateConfig
from pydantic import BaseModel, Field

from alme_tasks.measurement.families import Family, family_of
from alme_tasks.measurement.fingerprints import (
    NO_MODEL_ARGS,
    added_steps,
    generation_json,
    model_args_hash,
    roles_text,
)
from alme_tasks.measurement.measures import ADR, MEASURES, Measure


class Aspect(Flag):
    """What a field of the setup is about."""

    TASK = auto()
    CONDITION = auto()
    """What the model is given, apart from the prompt's words."""
    PROMPT = auto()
    DATA = auto()
    SELECTION = auto()
    """Follows from the data and from which of its rows were selected."""
    SETTING = auto()
    """Anything else that can move a result. Runs that are compared ought to agree in these."""
    MODEL = auto()
    NOTE = auto()
    """Worth telling the user, but no reason to keep two runs apart."""


EVERY_ASPECT = ~Aspect(0)


@dataclass(frozen=True)
class About:
    """How a field of the setup is compared and named."""

    aspect: Aspect
    label: str = ""
    """Its name in a message. The report varies fields with one label as one factor."""
    words: str = ""
    """Its value in a run's name, as a format string over the setup's fields."""
    usual: object = None
    """A value that means the same as none."""


Text = str | None


class Setup(
    BaseModel,
    frozen=True,
    coerce_numbers_to_str=True,
    protected_namespaces=(),
    populate_by_name=True,
):
    """All that decides what a run measures. docs/logs.md gives the fields' meanings."""

    model: Annotated[str, About(Aspect.MODEL)] = ""
    arm: Annotated[Text, About(Aspect.NOTE)] = None
    """The user's label for a model in a fine-tuning study. `base` marks the untrained one."""
    task: Annotated[str, About(Aspect.TASK)]
    task_version: Annotated[
        Text, About(Aspect.SETTING, "task version", "task version {task_version}")
    ] = None
    variant: Annotated[Text, About(Aspect.TASK)] = None
    measure: Annotated[str, About(Aspect.TASK)]
    dataset: Annotated[str, About(Aspect.DATA)]
    dataset_kind: Annotated[str, About(Aspect.DATA)]
    dataset_hash: Annotated[Text, About(Aspect.DATA, "the dataset's content")] = None
    audio_hash: Annotated[Text, About(Aspect.SELECTION, "the audio")] = None
    image_hash: Annotated[Text, About(Aspect.DATA, "the images")] = None
    framing: Annotated[Text, About(Aspect.PROMPT)] = None
    prompt_source: Annotated[str, About(Aspect.PROMPT)]
    prompt_hash: Annotated[Text, About(Aspect.PROMPT, "the prompt")] = None
    channel: Annotated[
        Text, About(Aspect.CONDITION, "channel", "{channel} channel", usual="transcript")
    ] = None
    modality: Annotated[Text, About(Aspect.CONDITION, "modality", "{modality}")] = None
    speech: Annotated[Text, About(Aspect.CONDITION, usual="natural")] = None
    tts: Annotated[Text, About(Aspect.CONDITION)] = None
    voice: Annotated[Text, About(Aspect.CONDITION)] = None
    snr_db: Annotated[
        float | None, About(Aspect.CONDITION, "noise", "{noise} at {snr_db:g} dB")
    ] = None
    noise: Annotated[Text, About(Aspect.CONDITION)] = None
    rt60: Annotated[float | None, About(Aspect.CONDITION, "noise", "RT60 {rt60:g} s")] = None
    degradation_hash: Annotated[Text, About(Aspect.DATA, "the noise")] = None
    asr: Annotated[Text, About(Aspect.DATA)] = None
    asr_hash: Annotated[Text, About(Aspect.SELECTION, "the ASR transcripts")] = None
    match: Annotated[Text, About(Aspect.SETTING, "matching rule", "{match} match")] = None
    escape_choices: Annotated[
        bool, About(Aspect.SETTING, "escaped choices", "escaped choices", usual=False)
    ] = False
    counterbalance: Annotated[
        bool, About(Aspect.SETTING, "counterbalancing", "both orders", usual=False)
    ] = False
    seed: Annotated[int, About(Aspect.SETTING, "seed", "seed {seed}")] = 0
    generation: Annotated[Text, About(Aspect.SETTING, "generation settings")] = None
    """Every setting of the requests but those of transport, as JSON."""
    model_args_hash: Annotated[
        Text, About(Aspect.MODEL, "model arguments", "model arguments {model_args_hash:.8}")
    ] = None
    # New fields go below, and are None by default.
    cluster_unit: Annotated[Text, About(Aspect.SELECTION)] = None
    own_task: Annotated[Text, About(Aspect.PROMPT)] = None
    """The name of the user's task, where one is built on `task`."""
    added_steps: Annotated[Text, About(Aspect.PROMPT)] = None
    """The solvers that the user put in the plan, and a hash of their arguments."""
    model_roles: Annotated[Text, About(Aspect.SETTING, "model roles", "{model_roles}")] = None
    # Keys newer than log format 1 have a prefix, so that they meet none of the user's --metadata.
    decoder_version: Annotated[int, Field(alias="alme_decoder_version"), About(Aspect.NOTE)] = 1
    context: Annotated[Text, Field(alias="alme_context"), About(Aspect.TASK)] = None
    """Which text a task without choices sends: `conflict`, `aligned` or `none`."""
    line: Annotated[
        Text, Field(alias="alme_line"), About(Aspect.CONDITION, "noise", "{line} line")
    ] = None
    packet_loss: Annotated[
        float | None,
        Field(alias="alme_packet_loss"),
        About(Aspect.CONDITION, "noise", "{packet_loss:.1%} packet loss"),
    ] = None

    @classmethod
    def of_task(
        cls,
        metadata: Mapping[str, Any],
        *,
        name: str,
        version: object,
        steps: Sequence[EvalPlanStep] = (),
        roles: Mapping[str, Any] | None = None,
    ) -> Self:
        """The setup of a task, as Inspect names and plans it, before it has a model."""
        bare_name = name.rpartition("/")[2]
        return cls.model_validate(
            {
                **cls.without_users_keys(metadata),
                "model": "",
                "task_version": version,
                "own_task": None if bare_name == metadata["task"] else bare_name,
                "added_steps": added_steps(steps),
                "model_roles": roles_text(roles or {}),
                "generation": None,
                "model_args_hash": None,
            },
            by_name=False,
        )

    @classmethod
    def without_users_keys(cls, metadata: Mapping[str, Any]) -> dict[str, Any]:
        """A field with a prefix is logged under that alone. Its bare name is the user's key."""
        bare = {name for name, field in cls.model_fields.items() if field.alias}
        return {name: value for name, value in metadata.items() if name not in bare}

    def on_model(self, model: str, config: GenerateConfig, arguments_hash: str) -> Self:
        """The same task, run on this model with these settings."""
        return self.model_copy(
            update={
                "model": model,
                "generation": generation_json(config),
                "model_args_hash": None if arguments_hash == NO_MODEL_ARGS else arguments_hash,
            }
        )

    @classmethod
    def of_log(cls, log: EvalLog) -> Self:
        """The setup that a log's header records."""
        spec, metadata = log.eval, log.eval.metadata or {}
        task = cls.of_task(
            metadata,
            name=spec.task,
            version=spec.task_version,
            steps=log.plan.steps,
            roles=spec.model_roles,
        )
        # `alme run` records these as they were typed, where Inspect may have rewritten them.
        run = metadata.get("alme_run", {})
        return task.on_model(
            spec.model,
            spec.model_generate_config.merge(log.plan.config),
            run.get("model_args_hash") or model_args_hash(spec.model_args),
        )

    @property
    def family(self) -> Family:
        return family_of(self.task)

    @property
    def headline(self) -> Measure:
        return MEASURES[self.measure]

    @property
    def inputs(self) -> str:
        """Which of the stimulus's audio and texts go to the model, whichever task sent them."""
        if self.context:
            return "audio_only" if self.context == "none" else self.context
        if self.task == "cascade":
            return f"cascade_{self.variant}"
        if self.headline is ADR:
            return "trust_text"
        return "conflict" if self.task == "interventions" else self.task

    @property
    def role(self) -> str:
        """The run's place in an analysis. A true transcript under a warning is a control for it."""
        is_control = self.task == "aligned" and self.framing != "aligned"
        return "true_transcript" if is_control or self.context == "aligned" else self.inputs

    @property
    def words(self) -> tuple[str | None, str | None]:
        """Equal for runs whose requests have the very same instructions."""
        return self.prompt_hash, self.added_steps

    @property
    def identity(self) -> dict[str, Any]:
        """What a run's id is a hash of. A newer field counts only when set, so that ids last."""
        fields = self.model_dump(exclude={"cluster_unit", "decoder_version"})
        newer = list(fields)[list(fields).index("model_args_hash") + 1 :]
        return {
            name: each for name, each in fields.items() if each is not None or name not in newer
        }

    def values(self, aspects: Aspect = EVERY_ASPECT) -> dict[str, Any]:
        """The fields of these aspects, as they are compared: None for a usual value."""
        values: dict[str, Any] = {}
        for name, field in about_fields().items():
            if field.aspect in aspects:
                value = getattr(self, name)
                values[name] = None if value == field.usual else value
        if values.get(
            "noise"
        ):  # a folder of recordings may move: `degradation_hash` is its content
            values["noise"] = PurePath(values["noise"]).name
        return values

    def key(self, aspects: Aspect) -> tuple[object, ...]:
        """Equal for setups that agree in these aspects."""
        return tuple(self.values(aspects).values())

    def differences(
        self, other: "Setup", aspects: Aspect = EVERY_ASPECT
    ) -> dict[str, tuple[Any, Any]]:
        """Each field of these aspects that differs, with its value here and in `other`."""
        ours, theirs = self.values(aspects), other.values(aspects)
        changed = (name for name in ours if ours[name] != theirs[name])
        return {name: (getattr(self, name), getattr(other, name)) for name in changed}

    def described(self, aspects: Aspect) -> dict[str, str]:
        """Words for these aspects, by label. They are empty where all is as usual."""
        values = self.values()
        words: dict[str, list[str]] = {}
        for name, field in about_fields().items():
            if field.aspect in aspects and field.words:
                said = [] if values[name] is None else [field.words.format(**values)]
                words.setdefault(field.label, []).extend(said)
        return {label: " with ".join(each) for label, each in words.items()}


@cache
def about_fields() -> dict[str, About]:
    """What each field of the setup is about. A field that does not say is an error here."""
    return {
        name: next(each for each in field.metadata if isinstance(each, About))
        for name, field in Setup.model_fields.items()
    }
