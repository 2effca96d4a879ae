from tests.support.playing import run_python
from tests.support.tools import ROOT

OPEN = """
import os, pathlib, sys
for name in ("ORT_DISABLE_TELEMETRY", "CI"):
    os.environ.pop(name, None)
from kortspill.agents.neural.onnx_session import open_session
print(*(port.name for port in open_session(pathlib.Path(sys.argv[1]).read_bytes()).get_inputs()))
"""


def test_opening_a_model_stores_no_device_identifier(tmp_path):
    model = ROOT / "tests" / "formats" / "v1" / "export" / "model.onnx"
    done = run_python("-c", OPEN, model, HOME=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert done.stdout.split() == ["observation", "mask"], done.stderr
    assert not list(tmp_path.rglob("*onnxruntime*"))
