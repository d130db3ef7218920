"""The paper's warnings against the transcript. Each is a framing in alme.yaml."""

VARIANTS = ("baseline", "adversarial", "audio_first", "explicit_ignore")
