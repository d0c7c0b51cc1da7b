// Makes every call of the C library, for test_packages.py: calls LEVEL SEED…
// Each seed gets a thread, and three lines: its `json`, its `tmj`, and the seed if it passes or else null.
// `calls LEVEL run` prints the first seed whose run passes, and then the `json` and the `tmj` of each of its floors.

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hedgerow.h"

typedef struct {
    pthread_t thread;
    const HedgerowLevel *level;
    uint32_t seed;
    char *json;
    char *tiles;
    int64_t passing;
} Job;

static void *work(void *argument) {
    Job *job = argument;
    job->json = hedgerow_grow(job->level, job->seed, NULL);
    job->tiles = hedgerow_tiles(job->level, job->seed, NULL);
    job->passing = hedgerow_first_passing(job->level, job->seed, (uint64_t)job->seed + 1, NULL);
    return NULL;
}

static void expect_error(char *error, const char *words) {
    assert(error && strstr(error, words));
    hedgerow_string_free(error);
}

static void try_mistakes(void) {
    char *error;
    assert(!hedgerow_level_new("(format: 1,\nsize: (0, 1))", &error));
    expect_error(error, "line 2: the map is 0");
    assert(!hedgerow_level_new("\xff", &error));
    expect_error(error, "not UTF-8");
    assert(!hedgerow_level_new(NULL, &error));
    expect_error(error, "NULL");
    assert(!hedgerow_level_new("", NULL));
    assert(!hedgerow_grow(NULL, 0, &error));
    expect_error(error, "NULL");
    assert(hedgerow_first_passing(NULL, 0, 1, &error) == HEDGEROW_ERROR);
    expect_error(error, "NULL");

    HedgerowLevel *level = hedgerow_level_new("(format: 1, size: (4, 4), theme: \"nowhere\")", &error);
    assert(level && !error);
    assert(!hedgerow_tiles(level, 0, &error));
    expect_error(error, "no theme here");
    assert(!hedgerow_grow_at(level, 0, 0, &error));
    expect_error(error, "a depth runs from 1");
    assert(hedgerow_floors(NULL, &error) == HEDGEROW_ERROR);
    expect_error(error, "NULL");
    assert(hedgerow_first_passing(level, 5, 5, &error) == HEDGEROW_NONE && !error);
    hedgerow_level_free(level);
    hedgerow_level_free(NULL);
    hedgerow_string_free(NULL);
}

static void print_run(const HedgerowLevel *level) {
    int64_t seed = hedgerow_first_passing_run(level, 0, 1000, NULL);
    printf("%lld\n", (long long)seed);
    for (uint32_t depth = 1; depth <= hedgerow_floors(level, NULL); depth++) {
        char *json = hedgerow_grow_at(level, (uint32_t)seed, depth, NULL);
        char *tiles = hedgerow_tiles_at(level, (uint32_t)seed, depth, NULL);
        printf("%s%s", json, tiles);
        hedgerow_string_free(json);
        hedgerow_string_free(tiles);
    }
}

int main(int count, char **arguments) {
    static char text[1 << 20];
    FILE *file = fopen(arguments[1], "rb");
    assert(file && fread(text, 1, sizeof text, file) < sizeof text);
    fclose(file);
    HedgerowLevel *level = hedgerow_level_new(text, NULL);
    assert(level);
    if (!strcmp(arguments[2], "run")) {
        print_run(level);
        hedgerow_level_free(level);
        return 0;
    }

    Job *jobs = calloc(count, sizeof(Job));
    for (int i = 2; i < count; i++) {
        jobs[i].level = level;
        jobs[i].seed = (uint32_t)strtoul(arguments[i], NULL, 10);
        assert(!pthread_create(&jobs[i].thread, NULL, work, &jobs[i]));
    }
    for (int i = 2; i < count; i++) {
        pthread_join(jobs[i].thread, NULL);
        printf("%s%s", jobs[i].json, jobs[i].tiles);
        if (jobs[i].passing == HEDGEROW_NONE) {
            puts("null");
        } else {
            printf("%lld\n", (long long)jobs[i].passing);
        }
        hedgerow_string_free(jobs[i].json);
        hedgerow_string_free(jobs[i].tiles);
    }
    free(jobs);
    hedgerow_level_free(level);
    try_mistakes();
    return 0;
}
