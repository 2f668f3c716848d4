"""Games as text. docs/records.md specifies the format."""
