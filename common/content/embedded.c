#include "common/content/content.h"

static const unsigned char map[] = {
#include "embedded_map.inc"
};

static const unsigned char rules[] = {
#include "embedded_rules.inc"
};

pp_source pp_map_source(const char *path)
{
    if (path) return (pp_source){.path = path};
    return (pp_source){.path = "the built-in map", .bytes = map, .size = sizeof map};
}

pp_source pp_rules_source(const char *path)
{
    if (path) return (pp_source){.path = path};
    return (pp_source){.path = "the built-in rules", .bytes = rules, .size = sizeof rules};
}
