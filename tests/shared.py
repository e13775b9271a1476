"""Real corpora and the paper's implementation, where a copy lies beside the checkout."""

import importlib.util
import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("WORKBENCH_SHARED", Path(__file__).resolve().parents[2] / "shared"))
MIRROR = SHARED / "mirror"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference material is absent")


def load_oracle():
    spec = importlib.util.spec_from_file_location("oracle", SHARED / "oracle/operation_axis.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
