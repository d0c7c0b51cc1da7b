// Prints the `json` export of the first seed, from SEED on, that passes a level's checks.
//
//     cc examples/c/fresh_seed.c -I target/bindings -L target/bindings -lhedgerow -o fresh_seed
//     LD_LIBRARY_PATH=target/bindings ./fresh_seed "$(cat levels/boss-key.ron)" 7

#include <stdio.h>
#include <stdlib.h>

#include "hedgerow.h"

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: fresh_seed LEVEL_TEXT SEED\n", stderr);
        return 2;
    }
    uint32_t start = (uint32_t)strtoul(arguments[2], NULL, 10);
    char *error = NULL;
    char *json = NULL;

    HedgerowLevel *level = hedgerow_level_new(arguments[1], &error);
    if (level) {
        int64_t seed = hedgerow_first_passing(level, start, (uint64_t)start + 1000, &error);
        if (seed >= 0) {
            json = hedgerow_grow(level, (uint32_t)seed, &error);
        }
    }

    int status = json ? 0 : 1;
    if (json) {
        fputs(json, stdout);
    } else {
        fprintf(stderr, "error: %s\n", error ? error : "none of 1000 seeds passes");
    }
    hedgerow_string_free(json);
    hedgerow_string_free(error);
    hedgerow_level_free(level);
    return status;
}
