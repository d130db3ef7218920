title: "ALME and the MENA triplets: does a speech model believe its ears?"
description: |
  ALME plays speech beside a transcript that contradicts it, in eight languages, and measures how
  often a model follows the text although told to trust the audio (Text Dominance Ratio). The MENA
  triplets measure whether a model that judges statements about an image keeps its verdicts when
  the statements are spoken (Contrastive Instability).
arxiv: https://arxiv.org/abs/2602.11488
group: Multimodal
version: "1-A"
contributors:
  - alme-tasks maintainers
tags: [Multimodal, Audio, Multilingual]
tasks:
  - {name: conflict, task_path: alme_tasks/conflict.py}
  - {name: aligned, task_path: alme_tasks/aligned.py}
  - {name: audio_only, task_path: alme_tasks/audio_only.py}
  - {name: text_only, task_path: alme_tasks/text_only.py}
  - {name: question_only, task_path: alme_tasks/question_only.py}
  - {name: interventions, task_path: alme_tasks/interventions.py}
  - {name: cascade, task_path: alme_tasks/cascade.py}
  - {name: agent, task_path: alme_tasks/agent.py}
  - {name: mena, task_path: alme_tasks/mena.py}
