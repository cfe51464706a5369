/* What the releases' ABI tests share. The build chooses whose headers they get. */
#pragma once

#include <handrank/handrank.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define ROYAL_FLUSH 51, 47, 43, 39, 35 /* As Ks Qs Js Ts */
#define NINES 29, 30, 44, 20, 9        /* 9d 9h Kc 7c 4d */
#define REPEAT 51, 51, 43, 39, 35

#define assert_near(value, expected) assert_true(fabs((value) - (expected)) < 1e-12)

#define assert_field(type, field, offset, size)                                                    \
    assert_int_equal(offsetof(type, field), offset);                                               \
    assert_int_equal(sizeof(__typeof__(((type *)0)->field)), size)
