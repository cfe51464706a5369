/* Which columns of a table hold the cards: those that the user names, or the header's roles. */
#pragma once

#include "rows/read/table.h"

typedef enum {
    CHOICE_NONE,  /* the header does not have what is needed */
    CHOICE_GIVEN, /* by the user */
    CHOICE_ROLES,
    CHOICE_ALL /* but ids */
} column_choice;

typedef struct {
    column_choice choice;
    size_t names_found; /* of those that the user gave */
    bool is_certain; /* the roles' hands hold cards in the sample, or there is an id to leave out */
    bool is_ambiguous; /* two columns could serve */
    hr_fault fault;    /* says that, or else which name is unknown */
} choice_report;

/* Fills in a table that has its delimiter and header, and the game and hands of an annotation.
 * Where several columns have a name, a sample row decides; it may be NULL. */
choice_report choose_columns(row_format *format, const line *sample, table *layout);

/* What the chosen cells of a line are like. */
typedef struct {
    size_t cells, filled;
    size_t empty, missing, with_cards, with_text; /* missing: a word that means no cards */
    bool has_number;                              /* a cell with digits and no letters */
} cell_census;

cell_census take_cell_census(const row_format *format, const table *layout, const line *text);
