description: Whether an agent acts on what the caller said, with a wrong value on file, the true one and none.
tasks:
  - task: agent
    each:
      context: [conflict, aligned, none]
