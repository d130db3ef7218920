"""`alme`: parses arguments and calls the other packages."""

from alme_tasks.cli.group import Commands

main = Commands(
    "alme",
    help="Measure whether a speech model believes its ears.",
    modules={
        "run": "run",
        "check": "check",
        "report": "report",
        "compare": "compare",
        "gate": "gate",
        "data": "data",
        "serve": "serve",
        "build": "build",
        "finetune": "finetune",
    },
)
