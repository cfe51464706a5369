#ifndef HANDRANK_SHOWDOWN_H
#define HANDRANK_SHOWDOWN_H

#include <handrank/base.h>

#endif
