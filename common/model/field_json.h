// A field's value as a file has it.
#pragma once

#include "common/base/json_writer.h"
#include "common/model/field.h"

/// A stored number, in the field's quantity.
void pp_quantity_to_json(pp_json *json, const char *key, const pp_field *field, int64_t value);

void pp_field_to_json(pp_json *json, const char *key, const pp_field *field, const void *item,
                      const void *root);

/// A whole map or whole rules, with the defaults filled in.
void pp_record_to_json(pp_json *json, const pp_record *record, const void *root);
