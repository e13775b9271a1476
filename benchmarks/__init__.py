"""Speed, memory and calibration. Run one with `python -m benchmarks.NAME`."""

import os
from tempfile import TemporaryDirectory

_data = TemporaryDirectory()  # no benchmark reads or writes the user's own work
os.environ["WORKBENCH_DATA"] = _data.name
