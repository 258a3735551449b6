"""The experiments behind docs/gap.md."""
