#include "common/content/schema.h"
#include "tools/commands/commands.h"
#include "tools/output.h"

typedef struct settings {
    int kind;
} settings;

static const char *const kinds[] = {"map", "rules", "scenario", NULL};

static const pp_option options[] = {
    {PP_OPTION("KIND", CHOICE, settings, kind), .choices = kinds, .positional = true,
     .required = true, .help = "map, rules or scenario"},
};

static int print_schema(const pp_cli_call *call)
{
    static const pp_record *const records[] = {&pp_map_record, &pp_rules_record,
                                               &pp_scenario_record};
    const settings *given = call->settings;
    pp_json json = {0};
    pp_schema_write(&json, records[given->kind]);
    return pp_print_result(&json);
}

const pp_cli_command pp_schema_command = {
    .name = "schema",
    .summary = "print the JSON Schema of a kind of file",
    .details =
        "Prints a JSON Schema, with which an editor completes and checks a file as you type.",
    .example = "parapet schema map > map.schema.json",
    PP_OPTIONS(options, settings),
    .run = print_schema,
};
