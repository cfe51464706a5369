"""What `meson install` gives, used as a C or C++ programmer would use it."""

import re
import unittest
from pathlib import Path

from installed import (
    CC,
    CXX,
    ROYAL_FLUSH,
    ROYAL_FLUSH_OUTPUT,
    STRICT,
    build_and_run,
    declared_calls,
    installed,
    output_of,
    pkg_config,
)
from support import ROOT, Case

HEADERS = sorted(path.name for path in (ROOT / "include" / "handrank").glob("*.h"))
EXPORTS = set(Path(__file__).with_name("exported-symbols.txt").read_text().split())
INLINE_TABLES = {"hr_hand_tables_v1"}

INLINE = """
#include <handrank/hand.h>
#include <stdio.h>

int main(void) {
    const hr_card hearts[] = {50, 46, 42, 38, 34}, worst[] = {0, 4, 8, 12, 21};
    hr_hand royal = hr_hand_empty(), seven_high = hr_hand_empty();
    for (int i = 0; i < 5; i++) {
        royal = hr_hand_add(royal, hearts[i]);
        seven_high = hr_hand_add(seven_high, worst[i]);
    }
    printf("%d %d ", hr_hand_rank(royal), hr_hand_rank_unchecked(seven_high));
    printf("%d\\n", hr_hand_rank(hr_hand_join(royal, seven_high)));
    return 0;
}
"""
INLINE_OUTPUT = "1 7462 0\n"

CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(example C)
find_package(handrank 99 QUIET)
find_package(handrank 0...<0.1 QUIET)
if(TARGET handrank::handrank)
  message(FATAL_ERROR "a version that does not fit was taken")
endif()
find_package(handrank 0.1 REQUIRED)
find_package(handrank REQUIRED)
add_executable(shared inline.c)
target_link_libraries(shared handrank::handrank)
add_executable(static equity.c)
target_link_libraries(static handrank::static)
install(TARGETS shared DESTINATION app)
install(IMPORTED_RUNTIME_ARTIFACTS handrank::handrank DESTINATION app)
"""


def symbols(*arguments):
    lines = output_of("nm", "--portability", *arguments).splitlines()
    return {line.split()[0].split("@")[0] for line in lines if line and not line.endswith(":")}


class Installed(Case):
    def test_the_program_and_its_companions_are_in_place(self):
        self.assertEqual(output_of(installed("bin/handrank"), "--help"), self.ok("--help").out)
        for path, source in [
            ("man1/handrank.1", "handrank.1"),
            ("bash-completion/completions/handrank", "completions/handrank.bash"),
            ("zsh/site-functions/_handrank", "completions/handrank.zsh"),
        ]:
            self.assertEqual(installed(path).read_bytes(), (ROOT / "share" / source).read_bytes())

    def test_the_shared_library_has_a_soname_and_needs_only_libc(self):
        section = output_of("readelf", "--dynamic", installed("libhandrank.so.0"))
        self.assertRegex(section, r"\(SONAME\).*\[libhandrank\.so\.0\]")
        needed = set(re.findall(r"\(NEEDED\).*\[(\w+)\.", section))
        self.assertLessEqual(needed, {"libc", "libm", "libpthread"})

    def test_pkg_config_has_the_version_and_no_xxhash(self):
        self.assertEqual(pkg_config("--modversion"), self.ok("--version").out.split()[1:2])
        self.assertNotIn("xxhash", installed("handrank.pc").read_text())

    def test_c_links_with_the_shared_library(self):
        self.assertEqual(build_and_run(self.folder, ROYAL_FLUSH), ROYAL_FLUSH_OUTPUT)

    def test_c_links_with_the_static_library(self):
        self.assertEqual(build_and_run(self.folder, ROYAL_FLUSH, static=True), ROYAL_FLUSH_OUTPUT)

    def test_the_inline_calls_work_with_either_library_in_c_and_cpp(self):
        fussy = ["-O2", "-Wconversion", "-Wshadow"]
        for compiler, static in [
            ((*CC, "-std=c11"), False),
            ((*CC, "-std=c11", "-fPIC", *fussy), False),
            ((*CC, "-std=c11", *fussy), True),
            ((*CXX, "-std=c++11", "-xc++", "-Wold-style-cast", *fussy), False),
        ]:
            self.assertEqual(build_and_run(self.folder, INLINE, compiler, static), INLINE_OUTPUT)

    def test_cmake_finds_both_libraries_in_a_tree_that_has_moved(self):
        (self.folder / "CMakeLists.txt").write_text(CMAKE_PROJECT)
        (self.folder / "inline.c").write_text(INLINE)
        (self.folder / "equity.c").write_text(ROYAL_FLUSH)
        build, prefix = self.folder / "build", installed("bin/handrank").parent.parent
        output_of(
            "cmake", "-GNinja", "-S", self.folder, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}"
        )
        output_of("cmake", "--build", build)
        self.assertEqual(output_of(build / "shared"), INLINE_OUTPUT)
        self.assertEqual(output_of(build / "static"), ROYAL_FLUSH_OUTPUT)
        self.assertIn("libhandrank.so.0", output_of("readelf", "--dynamic", build / "shared"))
        self.assertNotIn("libhandrank", output_of("readelf", "--dynamic", build / "static"))
        output_of("cmake", "--install", build, "--prefix", self.folder)
        app = self.folder / "app"
        self.assertTrue((app / "libhandrank.so.0").exists())
        self.assertEqual(output_of(app / "shared", env={"LD_LIBRARY_PATH": app}), INLINE_OUTPUT)

    def test_cpp_links_with_every_call(self):
        uses = "".join(f"auto *use_{name} = &{name};\n" for name in EXPORTS)
        printed = build_and_run(self.folder, ROYAL_FLUSH + uses, (*CXX, "-std=c++11", "-xc++"))
        self.assertEqual(printed, ROYAL_FLUSH_OUTPUT)

    def test_each_header_compiles_alone_as_c11_and_as_cpp(self):
        self.assertIn("handrank.h", HEADERS)
        flags = [*STRICT, *pkg_config("--cflags"), "-fsyntax-only", "-"]
        for header in HEADERS:
            twice = f"#include <handrank/{header}>\n" * 2
            output_of(*CC, "-std=c11", "-xc", *flags, input=twice)
            output_of(*CXX, "-std=c++11", "-xc++", *flags, input=twice)


class Symbols(unittest.TestCase):
    """A call in exported-symbols.txt is supported for ever: add lines, and never remove one."""

    def test_the_shared_library_exports_exactly_the_list(self):
        exported = symbols("--dynamic", "--defined-only", installed("libhandrank.so.0"))
        self.assertEqual(exported, EXPORTS)

    def test_the_headers_declare_exactly_the_list(self):
        self.assertEqual(declared_calls(), EXPORTS)

    def test_the_static_library_keeps_to_its_prefix(self):
        defined = symbols("--extern-only", "--defined-only", installed("libhandrank.a"))
        self.assertLessEqual(EXPORTS, defined)
        self.assertEqual([name for name in defined if not name.startswith(("hr_", "__"))], [])

    def test_the_library_never_prints_exits_or_handles_signals(self):
        used = symbols("--dynamic", "--undefined-only", installed("libhandrank.so.0"))
        banned = "stdout stderr printf __printf_chk puts perror exit _exit abort signal sigaction"
        self.assertIn("pthread_create", used)
        self.assertEqual(used & set(banned.split()), set())

    def test_the_c_api_page_leads_to_every_header(self):
        page = (ROOT / "docs" / "c-api.md").read_text()
        headers = {path.name for path in (ROOT / "include" / "handrank").iterdir()}
        self.assertEqual(set(re.findall(r"handrank/(\w+\.h)", page)), headers)


if __name__ == "__main__":
    unittest.main()
