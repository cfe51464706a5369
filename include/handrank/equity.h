#ifndef HANDRANK_EQUITY_H
#define HANDRANK_EQUITY_H

#include <handrank/base.h>

#endif
