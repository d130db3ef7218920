description: What a wrong text costs a transcript, and what a true one gains, against no text.
tasks:
  - task: transcribe
    each:
      context: [conflict, aligned, none]
