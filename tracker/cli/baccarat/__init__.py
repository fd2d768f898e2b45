"""The subcommands of `rollbook baccarat`: each module has a `command`, found by name."""
