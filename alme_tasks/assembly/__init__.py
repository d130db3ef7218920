"""A task's parameters become a plan, and the plan an Inspect `Task`. Task files only declare."""
