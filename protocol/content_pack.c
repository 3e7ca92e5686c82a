#include "protocol/content_pack.h"

#include "protocol/writer.h"

enum { PARTS = 2, HEADER_SIZE = 1 };

pp_bytes pp_content_pack(const pp_map *map, const pp_rules *rules, pp_arena *arena)
{
    const size_t map_size = pp_map_encode(map, NULL, 0),
                 rules_size = pp_rules_encode(rules, NULL, 0);
    const size_t size = HEADER_SIZE + map_size + rules_size;
    uint8_t *bytes = PP_ARENA_NEW(arena, uint8_t, size);
    if (!bytes) return (pp_bytes){0};
    pp_writer header = pp_writer_of(bytes, HEADER_SIZE);
    pp_write_array(&header, PARTS);
    pp_map_encode(map, bytes + HEADER_SIZE, map_size);
    pp_rules_encode(rules, bytes + HEADER_SIZE + map_size, rules_size);
    return (pp_bytes){bytes, size};
}

bool pp_content_unpack(pp_bytes content, pp_arena *arena, pp_map *map, pp_rules *rules,
                       pp_error *error)
{
    pp_reader in = pp_reader_of(content.data, content.size, error);
    const uint32_t parts = pp_read_array(&in, "the content", PARTS, UINT32_MAX);
    const pp_bytes map_bytes = pp_read_raw(&in);
    const pp_bytes rules_bytes = pp_read_raw(&in);
    pp_read_skip(&in, parts - PARTS);
    return pp_read_end(&in) && pp_map_decode(map_bytes.data, map_bytes.size, arena, map, error) &&
           pp_rules_decode(rules_bytes.data, rules_bytes.size, arena, rules, error);
}
