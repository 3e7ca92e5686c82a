#include "tools/editor/draft.h"

#include "common/base/decimal.h"
#include "tools/opened_map.h"
#include "tools/survey/findings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_exact(pp_json *json, pp_fixed value)
{
    const pp_decimal decimal = pp_decimal_exact(value, PP_ONE);
    pp_json_raw(json, NULL, decimal.text, decimal.size);
}

static void write_finding(const pp_finding *finding, void *context)
{
    pp_json *json = context;
    pp_json_begin_object(json, NULL);
    pp_json_bool(json, "fault", finding->is_fault);
    pp_json_text(json, "message", finding->message);
    if (finding->gap) {
        pp_json_begin_array(json, "move_to");
        write_exact(json, finding->gap->target.x);
        write_exact(json, finding->gap->target.y);
        pp_json_end_array(json);
    }
    pp_json_end_object(json);
}

/// The source has no name, which leaves only the colon after it.
static void write_load_fault(const pp_error *fault, void *context)
{
    write_finding(&(pp_finding){true, fault->message + strlen(": "), NULL}, context);
}

static bool load(pp_draft *draft, const void *text, size_t size, pp_json *json)
{
    const pp_source source = {"", size ? text : "", size, write_load_fault, json};
    pp_error error;
    if (!pp_map_load(source, &draft->arena, &draft->opened.map, &error)) return false;
    if (pp_make_scene(&draft->opened, &draft->arena, &error)) return true;
    write_finding(&(pp_finding){true, error.message, NULL}, json);
    return false;
}

static void survey(const pp_draft *draft, pp_json *json)
{
    const pp_fixed gap = (pp_fixed)lround(strtod(PP_USUAL_GAP, NULL) * PP_ONE);
    const pp_survey def = {&draft->opened, draft->has_rules, gap, write_finding, json};
    pp_arena scratch = {0};
    json->failed |= pp_survey_run(&def, &scratch) < 0;
    pp_arena_free(&scratch);
}

void pp_draft_replace(pp_draft *draft, const void *text, size_t size, pp_json *json)
{
    pp_draft_free(draft);
    draft->number++;
    pp_json_begin_array(json, "findings");
    draft->loaded = load(draft, text, size, json);
    if (draft->loaded) survey(draft, json);
    pp_json_end_array(json);
}

void pp_draft_free(pp_draft *draft)
{
    pp_arena_free(&draft->arena);
    draft->loaded = false;
}
