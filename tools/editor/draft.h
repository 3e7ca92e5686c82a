// The map as the page has it, saved or not: checked, and kept ready for previews.
#pragma once

#include "tools/opened_map.h"

/// Ready for use when zeroed, once `opened.rules` is set. It must not move.
typedef struct pp_draft {
    pp_opened_map opened;
    bool has_rules;
    /// Counts the drafts, so that a page can tell that this one is still its own.
    int32_t number;
    /// Otherwise it has faults that leave nothing to preview.
    bool loaded;
    pp_arena arena;
} pp_draft;

/// Takes the place of the last draft. Writes what `map check` would say as the array "findings".
void pp_draft_replace(pp_draft *draft, const void *text, size_t size, pp_json *json);

void pp_draft_free(pp_draft *draft);
