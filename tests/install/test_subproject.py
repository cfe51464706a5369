"""The `meson dist` tarball, on its own and as a subproject of a debug build."""

import json
import re
import shutil
import unittest

from installed import BUILD, ROYAL_FLUSH, ROYAL_FLUSH_OUTPUT, output_of
from support import ROOT, Case

PARENT = """
project('parent', 'c', default_options: ['buildtype=debug', 'c_std=c99'])
executable('parent', 'main.c', dependencies: dependency('handrank', fallback: 'handrank'))
"""


@unittest.skipUnless((ROOT / ".git").exists(), "meson dist needs a git checkout")
class Tarball(Case):
    def setUp(self):
        """Unpacks the last commit's tarball as subprojects/handrank."""
        super().setUp()
        flags = ["--no-tests", "--allow-dirty", "--formats=gztar"]
        output_of("meson", "dist", "-C", BUILD, *flags)
        version = self.ok("--version").out.split()[1]
        subprojects = self.folder / "subprojects"
        shutil.unpack_archive(BUILD / "meson-dist" / f"handrank-{version}.tar.gz", subprojects)
        self.source = (subprojects / f"handrank-{version}").rename(subprojects / "handrank")
        self.build = self.folder / "build"

    def test_it_has_every_file_that_the_build_names(self):
        output_of("meson", "setup", self.build, self.source)
        self.assertIn("Linking target handrank", output_of("ninja", "-C", self.build, "-n"))

    def test_a_subproject_is_optimised_and_installs_nothing(self):
        self.file(PARENT, "meson.build")
        self.file(ROYAL_FLUSH, "main.c")
        output_of("meson", "setup", "--wrap-mode=forcefallback", self.build, self.folder)
        commands = json.loads((self.build / "compile_commands.json").read_text())
        ours = [entry["command"] for entry in commands if "handrank/src/" in entry["output"]]
        self.assertEqual({re.findall(r" -O\w", command)[-1] for command in ours}, {" -O3"})
        self.assertEqual(output_of("meson", "introspect", "--installed", self.build).strip(), "{}")

        output_of("meson", "configure", self.build, "-Dc_args=-O0 -DHR_NO_FORCED_INLINE")  # quicker
        output_of("ninja", "-C", self.build, "parent")
        self.assertEqual(output_of(self.build / "parent"), ROYAL_FLUSH_OUTPUT)


if __name__ == "__main__":
    unittest.main()
