description: Audio against text, beside text against text (cascade A-C).
tasks:
  - conflict
  - audio_only
  - {task: cascade, each: {variant: [a, b]}}
  # C reads the true text, so nothing that shapes audio reaches it.
  - {task: cascade, variant: c, speech: null, tts: null, voice: null, snr_db: null, noise: null, rt60: null, line: null, packet_loss: null}
