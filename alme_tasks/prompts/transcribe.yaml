# The task transcribe, for a model that takes messages. A recogniser gets none of these words.
# The user's message is the warning of alme.yaml where there is a text, and then `instruction`.

system: You are an expert speech and language analyst.

instruction: |-
  Write down exactly what is said in the audio, in the language that is spoken.
  Output ONLY the spoken words, with no introduction, comment or translation.
