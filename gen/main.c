#include "gen.h"

int main(int argc, char **argv) {
    static all_tables tables;
    require(argc == 2, "usage: handrank-gen OUTPUT.c");
    check_games();
    for (unsigned i = 0; i < HR_ORDER_WILD; i++) {
        build_order(&all_rules[i], &tables.orders[i]);
    }
    build_term_bytes(tables.terms);
    build_tally(&tables.tally);
    build_hand(&tables);
    build_omaha(&tables);
    build_wild(&tables);
    build_index(&tables.index);
    prove(&tables);

    FILE *out = fopen(argv[1], "wb");
    require(out != NULL, "cannot open the output");
    emit(&tables, out);
    require(fclose(out) == 0, "cannot write the tables");
    return EXIT_SUCCESS;
}
