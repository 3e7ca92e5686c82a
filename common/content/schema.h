// JSON Schemas for editors, from the same tables that the loader reads by.
#pragma once

#include "common/base/json_writer.h"
#include "common/model/field.h"

/// `record` is that of a map, rules or a scenario. The schema is of draft 7 and stands alone.
void pp_schema_write(pp_json *json, const pp_record *record);
