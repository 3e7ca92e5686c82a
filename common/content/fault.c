#include "common/content/loader.h"

#include <stdarg.h>
#include <string.h>

static void spell(const pp_trail *at, char *text, size_t capacity)
{
    if (!at) return;
    spell(at->outer, text, capacity);
    const size_t used = strlen(text);
    if (at->key)
        snprintf(text + used, capacity - used, "%s%s", used ? "." : "", pp_safe(at->key).text);
    else
        snprintf(text + used, capacity - used, "[%zu]", at->index);
}

static bool report(pp_loader *loader, const pp_trail *at, const char *joint, const pp_error *cause)
{
    if (loader->fault_count >= PP_MAX_FAULTS) return false;
    char place[160] = "";
    spell(at, place, sizeof place);
    pp_error fault;
    pp_fail(&fault, cause->code, "%s: %s%s%s", pp_safe(loader->source.path).text,
            pp_safe(place).text, at ? joint : "", cause->message);
    if (loader->fault_count++ == 0) *loader->error = fault;
    if (!loader->source.on_fault) return false;
    loader->source.on_fault(&fault, loader->source.context);
    if (loader->fault_count < PP_MAX_FAULTS) return false;
    pp_fail(&fault, PP_INVALID, "%s: stopped after %d faults", pp_safe(loader->source.path).text,
            PP_MAX_FAULTS);
    loader->source.on_fault(&fault, loader->source.context);
    return false;
}

bool pp_loader_report(pp_loader *loader, const pp_trail *at, pp_error fault)
{
    return report(loader, at, ": ", &fault);
}

bool pp_loader_report_field(pp_loader *loader, const pp_trail *at, pp_error fault)
{
    return report(loader, at, ".", &fault);
}

bool pp_loader_fault(pp_loader *loader, const pp_trail *at, const char *format, ...)
{
    pp_error fault = {.code = PP_INVALID};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault.message, sizeof fault.message, format, arguments);
    va_end(arguments);
    return pp_loader_report(loader, at, fault);
}

bool pp_loader_out_of_memory(pp_loader *loader)
{
    pp_error fault;
    pp_fail_memory(&fault);
    return pp_loader_report(loader, NULL, fault);
}

bool pp_loader_mismatch(pp_loader *loader, const pp_trail *at, const json_t *value,
                        const char *wanted)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true",    [JSON_FALSE] = "false",
        [JSON_NULL] = "null"};
    if (json_is_string(value))
        return pp_loader_fault(loader, at, "found the text \"%s\"; give %s",
                               pp_safe(json_string_value(value)).text, wanted);
    return pp_loader_fault(loader, at, "found %s; give %s", names[json_typeof(value)], wanted);
}
