"""WTForms that turn what was typed into the core's values and commands."""
