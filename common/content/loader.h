// Fills records from parsed JSON by their tables of fields, going on after a fault to find more.
#pragma once

#include "common/base/text.h"
#include "common/content/content.h"
#include "common/model/field.h"

#include <jansson.h>

enum { PP_MAX_FAULTS = 100 };

/// The way from the top of a file to a value: a member's `key`, or else an item's `index`.
typedef struct pp_trail {
    const struct pp_trail *outer;
    const char *key;
    size_t index;
} pp_trail;

typedef struct pp_loader {
    pp_source source;
    pp_arena *arena;
    /// The first fault.
    pp_error *error;
    int32_t fault_count;
    /// The outermost record.
    const void *root;
    /// For each catalog's noun, an object from names to indices. Owned.
    json_t *indices;
} pp_loader;

static inline bool pp_loader_gave_up(const pp_loader *loader)
{
    return loader->fault_count >= PP_MAX_FAULTS || loader->arena->failed;
}

/// Each reports a fault and returns false. `at` is NULL for the whole file.
bool pp_loader_report(pp_loader *loader, const pp_trail *at, pp_error fault);
__attribute__((format(printf, 3, 4))) bool pp_loader_fault(pp_loader *loader, const pp_trail *at,
                                                           const char *format, ...);
bool pp_loader_out_of_memory(pp_loader *loader);
bool pp_loader_mismatch(pp_loader *loader, const pp_trail *at, const json_t *value,
                        const char *wanted);

/// Reports the failure of a record's own check, whose message starts with a field.
bool pp_loader_report_field(pp_loader *loader, const pp_trail *at, pp_error fault);

/// Whether `value` is an array of no more items than the field has room for.
bool pp_load_is_list(pp_loader *loader, const pp_trail *at, const json_t *value,
                     const pp_field *field);

bool pp_load_text(pp_loader *loader, const pp_trail *at, const char *text, const char **kept);

/// Any field but an object or a list.
bool pp_load_value(pp_loader *loader, const pp_trail *at, const json_t *value,
                   const pp_field *field, void *item);

/// Reads the outermost record. `other_keys`, which ends with NULL, are left to the caller.
bool pp_load_root(pp_loader *loader, const pp_trail *at, json_t *object, const pp_record *record,
                  void *root, const char *const *other_keys);
