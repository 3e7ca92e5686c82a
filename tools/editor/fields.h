// What the page builds its forms from, so that they cannot drift from the loader.
#pragma once

#include "common/base/json_writer.h"
#include "common/model/rules.h"

/// The map's table of fields, with those of its lists inside, as the array "fields".
void pp_describe_map_fields(pp_json *json);

/// The names that previews and props can choose from, as the arrays "units" and "weapons".
void pp_describe_rules(pp_json *json, const pp_rules *rules);
