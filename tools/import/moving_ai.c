// Moving AI's benchmark grids: a short header, then a letter for each tile.
#include "common/base/text.h"
#include "tools/import/floor.h"
#include "tools/import/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct lines {
    const char *next, *end;
    /// The present one, without the space around it.
    const char *text;
    size_t size;
    int number;
} lines;

bool pp_is_moving_ai(const pp_import_input *input)
{
    const pp_import_head head = pp_import_head_of(input);
    return strncasecmp(head.text, "type", 4) == 0 &&
           strncasecmp(head.text + 4 + strspn(head.text + 4, " \t"), "octile", 6) == 0;
}

/// Passes over blank ones. False at the end.
static bool next_line(lines *in)
{
    for (in->size = 0; in->size == 0 && in->next < in->end; in->number++) {
        in->text = in->next + strspn(in->next, " \t");
        in->size = strcspn(in->text, "\r\n");
        in->next = in->text + in->size + 1;
        if (in->next < in->end && in->next[-1] == '\r' && in->next[0] == '\n') in->next++;
        while (in->size > 0 && strchr(" \t", in->text[in->size - 1])) in->size--;
    }
    return in->size > 0;
}

static bool read_side(const lines *in, const char *name, int32_t *side, pp_error *error)
{
    char *end;
    const long value = strtol(in->text + strlen(name), &end, 10);
    if (end != in->text + in->size || value < 1 || value > PP_MAX_MAP_SIDE)
        return pp_fail(
            error, PP_OVER_LIMIT,
            "line %d: \"%s\": give a whole number within the limit of 1 to %d tiles a side",
            in->number, pp_safe_bytes(in->text, in->size).text, PP_MAX_MAP_SIDE);
    *side = (int32_t)value;
    return true;
}

static bool read_header(lines *in, pp_map *map, pp_error *error)
{
    *map = pp_default_map(0, 0);
    next_line(in);
    while (next_line(in)) {
        const bool is_width = strncasecmp(in->text, "width", 5) == 0;
        if (!is_width && strncasecmp(in->text, "height", 6) != 0) break;
        if (!read_side(in, is_width ? "width" : "height", is_width ? &map->width : &map->height,
                       error))
            return false;
    }
    if (in->size == 0) return pp_fail(error, PP_TRUNCATED, "the file is cut short in its header");
    if (map->width && map->height && in->size == 3 && strncasecmp(in->text, "map", 3) == 0)
        return true;
    return pp_fail(
        error, PP_INVALID,
        "line %d: found \"%s\"; after the type come \"height N\", \"width N\" and \"map\"",
        in->number, pp_safe_bytes(in->text, in->size).text);
}

static bool read_row(const lines *in, pp_tile_patch *row, int32_t width, pp_error *error)
{
    const size_t known = strspn(in->text, ".GS@OTWgsotw");
    if (known < in->size)
        return pp_fail(
            error, PP_INVALID,
            "line %d, column %zu: \"%s\" is no terrain; give . G or S for open, and @ O T "
            "or W for blocked",
            in->number, known + 1, pp_safe_bytes(in->text + known, 1).text);
    if (in->size != (size_t)width)
        return pp_fail(error, PP_INVALID, "line %d: the row has %zu tiles, and the width is %d%s",
                       in->number, in->size, (int)width,
                       in->next > in->end && in->size < (size_t)width ? "; the file is cut short"
                                                                      : "");
    for (int32_t i = 0; i < width; i++)
        if (!strchr(".GSgs", in->text[i])) row[i].kind = PP_TILE_BLOCKED;
    return true;
}

static bool read_grid(lines *in, pp_import *import, pp_error *error)
{
    pp_map *map = &import->map;
    if (!read_header(in, map, error)) return false;
    pp_tile_patch *floor = pp_floor_create(map, import->arena);
    if (!floor) return pp_fail_memory(error);
    for (int32_t j = 0; j < map->height; j++) {
        if (!next_line(in))
            return pp_fail(error, PP_TRUNCATED, "the file is cut short after %d of its %d rows",
                           (int)j, (int)map->height);
        if (!read_row(in, floor + j * map->width, map->width, error)) return false;
    }
    if (next_line(in))
        return pp_fail(error, PP_INVALID, "line %d: there are more rows than the height, %d",
                       in->number, (int)map->height);
    pp_floor_finish(map, floor);
    return true;
}

static void print_summary(const pp_import *import)
{
    const pp_map *map = &import->map;
    int blocked = 0;
    for (int32_t n = 0; n < map->tile_count; n++)
        blocked += map->tiles[n].area.width * map->tiles[n].area.height;
    printf("  made     open tiles: %d, blocked: %d\n", (int)(map->width * map->height) - blocked,
           blocked);
}

bool pp_import_moving_ai(pp_import *import, const pp_import_input *input, pp_error *error)
{
    pp_text_buffer text;
    if (!pp_text_decode(input->file.bytes, input->file.size, &text, error)) return false;
    import->print_summary = print_summary;
    const bool ok =
        read_grid(&(lines){.next = text.bytes, .end = text.bytes + text.size}, import, error);
    free(text.bytes);
    return ok;
}
