"""The benchmark: every speed target, measured side by side in one run. docs/performance.md has the method."""
