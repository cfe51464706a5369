/* What the program asks of Linux, in a folder of the test's own. */
#include "support.h"

#include "cli/os/whole_file.h"
#include "lib/os/linux/cores.h"
#include "rows/source/source.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static long of_eight_cores(const char *own_cgroups) {
    write_file("own", own_cgroups);
    return hr_cap_by_cpu_quota(8, "own", ".");
}

TEST(version_2_takes_the_least_quota_on_the_way_up) {
    assert_int_equal(mkdir("a", 0700) | mkdir("a/b", 0700) | mkdir("a/c", 0700), 0);
    write_file("a/cpu.max", "max 100000\n");
    write_file("a/b/cpu.max", "250000 100000\n");
    write_file("a/c/cpu.max", "900000 100000\n");
    assert_int_equal(of_eight_cores("0::/a/b\n"), 3);
    assert_int_equal(of_eight_cores("0::/a/c\n"), 8);
    write_file("a/cpu.max", "200000 100000\n");
    assert_int_equal(of_eight_cores("0::/a/b\n"), 2);
    assert_int_equal(of_eight_cores("0::/\n"), 8);
    write_file("cpu.max", "50000 100000\n");
    assert_int_equal(of_eight_cores("0::/\n"), 1);
    assert_int_equal(remove("cpu.max"), 0);
}

TEST(version_1_follows_the_cpu_controller) {
    assert_int_equal(mkdir("cpu", 0700) | mkdir("cpu/job", 0700), 0);
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    write_file("cpu/cpu.cfs_period_us", "100000\n");
    write_file("cpu/job/cpu.cfs_quota_us", "200000\n");
    write_file("cpu/job/cpu.cfs_period_us", "50000\n");
    assert_int_equal(of_eight_cores("3:cpuset:/\n2:cpu,cpuacct:/job\n0::/\n"), 4);
    assert_int_equal(of_eight_cores("3:cpuset:/job\n2:cpuacct:/job\n1:cpu:/\n"), 8);
    write_file("cpu/cpu.cfs_quota_us", "500000\n");
    assert_int_equal(of_eight_cores("1:cpu:/docker/hidden\n"), 5);
}

TEST(no_cgroup_is_no_cap) {
    assert_int_equal(hr_cap_by_cpu_quota(8, "absent", "."), 8);
    assert_int_equal(of_eight_cores("rubbish\n1:cpu\n"), 8);
}

static int syncs;
static int sync_result;

/* Takes the place of the C library's. */
int fsync(int fd) {
    assert_int_equal(lseek(fd, 0, SEEK_CUR), 3);
    assert_int_not_equal(access("out", F_OK), 0);
    syncs++;
    return sync_result;
}

TEST(a_file_takes_its_name_only_once_it_is_synced) {
    for (sync_result = -1; sync_result <= 0; sync_result++) {
        const int file = start_whole_file("out");
        assert_int_equal(write(file, "new", 3), 3);
        assert_int_equal(finish_whole_file(file), sync_result == 0);
        discard_whole_file();
        assert_int_equal(access("out", F_OK), sync_result);
    }
    assert_int_equal(syncs, 2);
}

static void assert_encoding(const char *text, const char *encoding) {
    write_file("text", text);
    source input;
    assert_true(source_open(&input, "text", SOURCE_READ, &(failure){0}));
    assert_string_equal(input.encoding, encoding);
    source_close(&input);
}

TEST(a_source_knows_its_encoding) {
    assert_encoding("", "UTF-8");
    assert_encoding("\xEF\xBB\xBFhand", "UTF-8");
    assert_string_equal(source_of_memory("", 0).encoding, "UTF-8");
    assert_encoding("\xFF\xFE\x60\x26", "UTF-16LE");
    assert_encoding("\xFE\xFF\x26\x60", "UTF-16BE");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int main(void) {
    char folder[] = "/tmp/handrank-test-XXXXXX";
    if (mkdtemp(folder) == NULL || chdir(folder) != 0) {
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_takes_the_least_quota_on_the_way_up),
        cmocka_unit_test(version_1_follows_the_cpu_controller),
        cmocka_unit_test(no_cgroup_is_no_cap),
        cmocka_unit_test(a_file_takes_its_name_only_once_it_is_synced),
        cmocka_unit_test(a_source_knows_its_encoding),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0 || failures != 0;
}
