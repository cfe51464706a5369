"""The installed package: its program, its types, its examples and the ways to install it."""

import doctest
import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import handrank
import pytest
from helpers import PROGRAM, ROOT, output_of, program

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_program_is_included():
    version = program("--version")
    assert version.startswith(f"handrank {handrank.__version__}\n".encode())
    assert metadata.version("handrank") == handrank.__version__
    assert output_of(sys.executable, "-m", "handrank", "--version") == version
    assert subprocess.run([sys.executable, "-m", "handrank"], capture_output=True).returncode == 2


def test_the_wheel_can_be_published():
    assert metadata.metadata("handrank")["Description"].startswith("# handrank")
    assert re.search(
        r"^Tag: cp3\d+-abi3-(manylinux_|win_amd64)",
        metadata.distribution("handrank").read_text("WHEEL"),
        re.M,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads ELF files")
def test_nothing_but_the_c_library_is_needed():
    for binary in PROGRAM, handrank._core.__file__:
        needed = re.findall(r"NEEDED.*\[lib([a-z]+)", output_of("readelf", "-d", binary).decode())
        assert "c" in needed and set(needed) <= {"c", "m", "pthread"}
    exported = output_of("nm", "-D", "--defined-only", "-j", handrank._core.__file__).split()
    assert exported == [b"PyInit__core"]


def test_dask_is_optional():
    hide_dask = "import sys; sys.modules['dask'] = None; import handrank; print('fine')"
    command = [sys.executable, "-c", f"{hide_dask}; import handrank.dask"]
    child = subprocess.run(command, capture_output=True, text=True)
    assert child.stdout == "fine\n"
    assert 'pip install "handrank[dask]"' in child.stderr


def test_the_stubs_match_the_code(tmp_path):
    output_of(sys.executable, "-m", "mypy.stubtest", "handrank._core", cwd=tmp_path)


def test_callers_get_the_right_types(tmp_path):
    usage = Path(__file__).with_name("typed_usage.py")
    output_of(sys.executable, "-m", "mypy", "--strict", usage, cwd=tmp_path)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if p.exists() and "```pycon" in p.read_text()], ids=lambda p: p.name
)
def test_examples_in_the_docs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text(), re.M | re.S)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > 0 and failed == 0


@pytest.mark.from_source
@pytest.mark.parametrize(
    "kind", ["folder", "git", pytest.param("sdist", marks=pytest.mark.from_sdist)]
)
def test_pip_installs_from_source(kind, tmp_path):
    output_of(sys.executable, "-m", "venv", tmp_path)
    scripts = tmp_path / "bin"
    source = f"git+file://{ROOT}" if kind == "git" else ROOT
    if kind == "sdist":
        output_of(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, ROOT)
        source = next(tmp_path.glob("handrank-*.tar.gz"))
    quickly = os.environ | {"CFLAGS": "-O0 -DHR_NO_FORCED_INLINE"}
    output_of(scripts / "pip", "install", source, cwd=tmp_path, env=quickly)
    code = "import handrank; print(handrank.rank(['As Ks Qs Js Ts']))"
    assert output_of(scripts / "python", "-c", code, cwd=tmp_path) == b"[1]\n"
    assert output_of(scripts / "handrank", "rank", "--cards=AsKsQsJsTs") == b"1\tstraight flush\n"


def test_examples_in_docstrings():
    public = [handrank, *(getattr(handrank, name) for name in handrank.__all__)]
    texts = [each.__doc__ for each in public if ">>>" in (each.__doc__ or "")]
    names = dict(vars(handrank))
    test = doctest.DocTestParser().get_doctest("\n\n".join(texts), names, "docstrings", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert not failed and attempted >= 10
