#include "tests/fuzz/fuzz.h"

#include "common/content/json_text.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/scratch.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char mark[] = "\n~~~\n";

extern const pp_fuzz_target pp_fuzz_message, pp_fuzz_core, pp_fuzz_websocket, pp_fuzz_client,
    pp_fuzz_delta_plain, pp_fuzz_delta_packed, pp_fuzz_content, pp_fuzz_replay, pp_fuzz_resume,
    pp_fuzz_map, pp_fuzz_rules, pp_fuzz_scenario, pp_fuzz_uvtt, pp_fuzz_tmx, pp_fuzz_tiled_json,
    pp_fuzz_moving_ai, pp_fuzz_mesh, pp_fuzz_mesh_package, pp_fuzz_token, pp_fuzz_admin,
    pp_fuzz_agones, pp_fuzz_editor;

const pp_fuzz_target *const pp_fuzz_targets[] = {&pp_fuzz_message,
                                                 &pp_fuzz_core,
                                                 &pp_fuzz_websocket,
                                                 &pp_fuzz_client,
                                                 &pp_fuzz_delta_plain,
                                                 &pp_fuzz_delta_packed,
                                                 &pp_fuzz_content,
                                                 &pp_fuzz_replay,
                                                 &pp_fuzz_resume,
                                                 &pp_fuzz_map,
                                                 &pp_fuzz_rules,
                                                 &pp_fuzz_scenario,
                                                 &pp_fuzz_uvtt,
                                                 &pp_fuzz_tmx,
                                                 &pp_fuzz_tiled_json,
                                                 &pp_fuzz_moving_ai,
                                                 &pp_fuzz_mesh,
                                                 &pp_fuzz_mesh_package,
                                                 &pp_fuzz_token,
                                                 &pp_fuzz_admin,
                                                 &pp_fuzz_agones,
                                                 &pp_fuzz_editor,
                                                 NULL};

const pp_fuzz_target *pp_fuzz_find(const char *name)
{
    for (size_t n = 0; pp_fuzz_targets[n]; n++)
        if (strcmp(pp_fuzz_targets[n]->name, name) == 0) return pp_fuzz_targets[n];
    fprintf(stderr, "there is no fuzz target \"%s\"; give one of:", name);
    for (size_t n = 0; pp_fuzz_targets[n]; n++) fprintf(stderr, " %s", pp_fuzz_targets[n]->name);
    fputc('\n', stderr);
    exit(2);
}

pp_fuzz_seeds pp_fuzz_open(const pp_fuzz_target *target)
{
    pp_scratch_open();
    if (target->open) target->open();
    pp_fuzz_seeds seeds = {0};
    if (target->sow) target->sow(&seeds);
    char pattern[64];
    snprintf(pattern, sizeof pattern, "tests/fuzz/corpus/%s/*", target->name);
    pp_fuzz_add_files(&seeds, pattern);
    return seeds;
}

void pp_fuzz_close(const pp_fuzz_target *target, pp_fuzz_seeds *seeds)
{
    for (size_t n = 0; n < seeds->count; n++) pp_buffer_free(&seeds->items[n]);
    free(seeds->items);
    if (target->close) target->close();
    pp_scratch_close();
}

pp_buffer *pp_fuzz_add_seed(pp_fuzz_seeds *seeds)
{
    pp_buffer *items = realloc(seeds->items, (seeds->count + 1) * sizeof *items);
    PP_REQUIRE(items);
    seeds->items = items;
    items[seeds->count] = (pp_buffer){0};
    return &items[seeds->count++];
}

void pp_fuzz_add_files(pp_fuzz_seeds *seeds, const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) return;
    for (size_t n = 0; n < found.gl_pathc; n++) {
        pp_text_buffer file;
        pp_error error;
        pp_require_done(pp_file_read(found.gl_pathv[n], &file, &error), &error);
        pp_buffer_add(pp_fuzz_add_seed(seeds), file.bytes, file.size);
        free(file.bytes);
    }
    globfree(&found);
}

void pp_fuzz_add_piece(pp_buffer *input, const void *bytes, size_t size)
{
    pp_buffer_add(input, bytes, size);
    pp_buffer_add(input, mark, strlen(mark));
}

bool pp_fuzz_next_piece(pp_fuzz_pieces *pieces)
{
    free((void *)pieces->piece.data);
    const pp_bytes rest = pieces->rest;
    if (rest.size == 0) return false;
    const uint8_t *end = memmem(rest.data, rest.size, mark, strlen(mark));
    const size_t size = end ? (size_t)(end - rest.data) : rest.size;
    const size_t used = end ? size + strlen(mark) : size;
    uint8_t *copy = malloc(size ? size : 1);
    PP_REQUIRE(copy);
    pieces->piece = (pp_bytes){memcpy(copy, rest.data, size), size};
    pieces->rest = (pp_bytes){rest.data + used, rest.size - used};
    return true;
}

uint8_t pp_fuzz_take_byte(pp_bytes *bytes)
{
    if (bytes->size == 0) return 0;
    bytes->size--;
    return *bytes->data++;
}
