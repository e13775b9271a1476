"""Speed, memory and calibration. Run one with `python -m benchmarks.NAME`."""
