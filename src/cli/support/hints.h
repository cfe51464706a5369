/* Formats a fault as a message, with advice in terms of the program's flags. */
#pragma once

#include "lib/core/fault.h"

/* The seat, the message, and the hint as advice on flags. */
typedef struct {
    char text[512];
} fault_words;
fault_words word_fault(const hr_fault *fault, uint64_t line_number);
