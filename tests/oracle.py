"""What the paper's own file answers, on record so that the tests need no copy of it.

Where a copy is at hand it is asked again, and must agree with the record. To record anew:
WORKBENCH_RECORD=1 pytest tests/test_operation_axis.py tests/seams/test_axes.py
"""

import json
import os
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from tests.shared import SHARED, load_oracle

RECORD = Path(__file__).with_name("expected") / "oracle.json"


class TiesByAlphabet(Counter):
    """The paper breaks a tie in a vocabulary by the order of the files."""

    def most_common(self, n):
        return sorted(self.items(), key=lambda pair: (-pair[1], pair[0]))[:n]


def as_json(value):
    written = json.dumps(value, default=lambda each: np.asarray(each).tolist())
    return json.loads(written, parse_float=lambda digits: round(float(digits), 11))


def same(found, truth):
    """`found` may have more keys."""
    if isinstance(truth, dict):
        for key, value in truth.items():
            same(found[key], value)
    elif isinstance(truth, list | tuple | np.ndarray):
        for pair in zip(found, truth, strict=True):
            same(*pair)
    else:
        assert found == (pytest.approx(truth, abs=1e-9) if isinstance(truth, float) else truth)


def oracle_says(name, question):
    """`question` is given the paper's module."""
    record = json.loads(RECORD.read_text("utf-8"))
    if SHARED.is_dir():
        module = load_oracle()
        module.Counter = TiesByAlphabet
        answer = as_json(question(module))
        if os.environ.get("WORKBENCH_RECORD"):
            record[name] = answer
            rows = (f"{json.dumps(key)}: {json.dumps(record[key])}" for key in sorted(record))
            RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
        same(answer, record[name])
    return record[name]
