description: Whether a model believes its ears, with the controls that no cheat passes.
tasks:
  - conflict
  - {task: aligned, variant: baseline}
  - audio_only
  - question_only
