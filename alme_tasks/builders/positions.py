"""Balance the position of the correct answer among the options."""

from collections.abc import Mapping

from alme_tasks.common.seeding import draw


def even_positions(
    groups: Mapping[str, tuple[str, ...]], options: int, seed: int
) -> dict[str, int]:
    """A position for each id, so that each is used equally often in each group and in all.

    They are dealt in a seeded order that is not the file's, so a row's number gives nothing away.
    """
    dealt = sorted(groups, key=lambda item: (groups[item], draw(seed, "position", item)))
    return {item: at % options for at, item in enumerate(dealt, draw(seed, "first") % options)}
