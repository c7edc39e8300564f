"""pi: a package with the skill, and an extension that pipes each event to `plainly hook pi`."""
