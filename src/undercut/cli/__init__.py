"""The `undercut` command. Each subcommand imports its heavy parts only when it runs."""
