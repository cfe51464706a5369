"""Packs a Windows build as a zip and a wheel.

Usage: package_windows.py BUILD_FOLDER OUTPUT_FOLDER
"""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from pyproject_metadata import StandardMetadata  # type: ignore[import-not-found]

ROOT = Path(__file__).resolve().parents[2]
WHEEL = """Wheel-Version: 1.0
Generator: handrank
Root-Is-Purelib: false
Tag: cp311-abi3-win_amd64
"""
# Of all that is linked in. MinGW's threads and xxHash ask for their notices to go with binaries.
LICENSES = {
    "LICENSE.txt": ROOT / "LICENSE",
    "LICENSE-mingw-w64.txt": Path("/usr/share/doc/mingw-w64-common/copyright"),
    "LICENSE-xxhash.txt": Path("/usr/share/doc/libxxhash-dev/copyright"),
}


def copy_into(folder: Path, *files: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


def copy_licenses(folder: Path) -> None:
    for name, source in LICENSES.items():
        shutil.copy(source, folder / name)


def pack_zip(build: Path, version: str, scratch: Path, output: Path) -> None:
    top = scratch / f"handrank-{version}-windows-x86_64"
    copy_into(top / "bin", build / "handrank.exe", build / "src/lib/libhandrank-0.dll")
    copy_into(top / "lib", build / "src/lib/libhandrank.dll.a")
    copy_into(top / "include/handrank", *ROOT.glob("include/handrank/*.h"))
    copy_licenses(top)
    print(shutil.make_archive(str(output / top.name), "zip", scratch, top.name))


def package_metadata(version: str) -> str:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    settings["project"] |= {"version": version, "dynamic": []}
    return str(StandardMetadata.from_pyproject(settings, ROOT).as_rfc822())


def pack_wheel(build: Path, version: str, scratch: Path, output: Path) -> None:
    top = scratch / "wheel"
    sources = [path for path in ROOT.glob("src/python/handrank/*") if path.is_file()]
    copy_into(top / "handrank", build / "src/python/_core.pyd", *sources)
    copy_into(top / f"handrank-{version}.data/scripts", build / "handrank.exe")
    info = top / f"handrank-{version}.dist-info"
    info.mkdir()
    (info / "WHEEL").write_text(WHEEL, encoding="utf-8")
    (info / "METADATA").write_text(package_metadata(version), encoding="utf-8")
    copy_licenses(info)
    subprocess.run([sys.executable, "-m", "wheel", "pack", "--dest-dir", output, top], check=True)


def main(build: Path, output: Path) -> None:
    project = json.loads((build / "meson-info/intro-projectinfo.json").read_bytes())
    output.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        pack_zip(build, project["version"], Path(scratch), output)
        pack_wheel(build, project["version"], Path(scratch), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
