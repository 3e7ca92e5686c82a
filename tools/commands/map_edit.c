#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/editor/editor.h"
#include "tools/editor/map_file.h"
#include "tools/files.h"
#include "tools/output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct settings {
    const char *map, *rules;
    pp_page_options page;
} settings;

static const pp_option options[] = {
    {PP_OPTION("MAP", PATH, settings, map), .positional = true, .required = true,
     .help = "a map file, or a name for a new one"},
    {PP_OPTION("rules", PATH, settings, rules),
     .help = "the units and weapons to check and preview with"},
    PP_PAGE_OPTIONS(settings),
};

/// Better now than at the first save.
static bool has_folder(const char *path, pp_arena *arena, pp_error *error)
{
    const char *folder = pp_path_beside(arena, path, ".");
    if (!folder) return pp_fail_memory(error);
    return access(folder, F_OK) == 0 ||
           pp_fail(error, PP_SYSTEM, "%s: there is no such folder; make it, or correct the path",
                   pp_safe(path).text);
}

static bool can_edit(const char *path, pp_arena *arena, pp_error *error)
{
    pp_text_buffer text;
    pp_file_version version;
    if (!pp_map_file_read(path, &text, &version, error)) return false;
    const bool is_new = !text.bytes || strspn(text.bytes, " \t\r\n") == text.size;
    const bool ok = is_new ? has_folder(path, arena, error)
                           : pp_map_text_is_editable(path, text.bytes, text.size, error);
    free(text.bytes);
    return ok;
}

static int edit(const pp_cli_call *call)
{
    const settings *given = call->settings;
    pp_editor editor = {given->map,
                        pp_file_stem(given->map, call->arena),
                        {.opened.rules = pp_default_rules(), .has_rules = given->rules != NULL}};
    pp_error error;
    if (!editor.stem) return pp_fail_output();
    if (given->rules && !pp_rules_load(pp_reported_source(given->rules), call->arena,
                                       &editor.draft.opened.rules, &error))
        return PP_EXIT_FAILURE;
    const bool ok =
        can_edit(given->map, call->arena, &error) && pp_editor_serve(&editor, given->page, &error);
    return ok ? PP_EXIT_SUCCESS : pp_cli_fail(&error);
}

const pp_cli_command pp_map_edit_command = {
    .name = "edit",
    .summary = "edit a map in the browser",
    .details =
        "Opens a map in the editor, which is served on loopback until Ctrl-C. Saving changes "
        "only what was edited, and makes the file if it is new.",
    .example = "parapet map edit yard.json --rules rules.json",
    PP_OPTIONS(options, settings),
    .run = edit,
};
