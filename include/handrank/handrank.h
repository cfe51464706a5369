/* handrank: poker hand evaluation. Include this header, which includes all the others.
 *
 * No initialisation is needed, and every function is thread-safe. The caller owns all buffers,
 * which need no special alignment or padding. Arguments always come in this order: the game, the
 * inputs (each pointer before its count), the outputs, the error. */
#ifndef HANDRANK_HANDRANK_H
#define HANDRANK_HANDRANK_H

#include <handrank/base.h>
#include <handrank/board.h>
#include <handrank/cards.h>
#include <handrank/describe.h>
#include <handrank/equity.h>
#include <handrank/eval.h>
#include <handrank/hand.h>
#include <handrank/index.h>
#include <handrank/labels.h>
#include <handrank/showdown.h>

#endif
