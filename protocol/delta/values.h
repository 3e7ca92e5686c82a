// One field's value as a number on the wire, and back.
#pragma once

#include "protocol/delta/forecast.h"
#include "protocol/delta/tokens.h"

/// `value` and `forecast` are in the wire's units. Only ids need the backdrop's views.
void pp_value_write(pp_token_writer *out, const pp_backdrop *backdrop, const pp_wire_field *field,
                    int32_t value, int64_t forecast);

/// Not yet held to the field's range.
int64_t pp_value_read(pp_token_reader *in, const pp_backdrop *backdrop, const pp_wire_field *field,
                      int64_t forecast);

/// Stores a value in a row, or fails if it is out of range.
void pp_value_store(pp_token_reader *in, const pp_codec *codec, const pp_wire_field *field,
                    void *row, int64_t value);
