/* handrank: poker hand evaluation. Include this header; it brings in the others.
 *
 * There is no set-up call, and every function is safe from any thread. Buffers are the caller's
 * and need no alignment or padding. Arguments come in one order: the game, the inputs (each
 * pointer before its count), the outputs, the error. */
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
