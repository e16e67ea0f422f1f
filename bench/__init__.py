"""Benchmarks against peers. Run them with scripts/benchmark."""
