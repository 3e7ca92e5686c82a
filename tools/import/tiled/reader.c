#include "tools/import/tiled/reader.h"

#include "common/base/text.h"
#include "tools/import/import.h"
#include "tools/import/tiled/xml.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// About as much as 64 full layers of the largest map.
enum { MOST_WORK = 64 << 20 };

bool pp_tiled_fail(pp_tiled_reader *in, pp_code code, const char *format, ...)
{
    if (in->failed) return false;
    in->failed = true;
    in->error->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(in->error->message, sizeof in->error->message, format, arguments);
    va_end(arguments);
    return false;
}

void *pp_tiled_allocate(pp_tiled_reader *in, size_t count, size_t size)
{
    void *items = in->failed ? NULL : pp_arena_alloc(in->arena, count, size);
    if (!items) pp_tiled_fail(in, PP_NO_MEMORY, "out of memory");
    return items;
}

bool pp_tiled_spend(pp_tiled_reader *in, int64_t work)
{
    in->work += work;
    if (in->work <= MOST_WORK) return !in->failed;
    return pp_tiled_fail(in, PP_OVER_LIMIT,
                         "the map unpacks to over the limit of %d cells, or as much in shapes; "
                         "leave some layers out with --skip",
                         MOST_WORK);
}

static bool is_in_range(double value)
{
    return fabs(value) <= 1e10;
}

static double fail_number(pp_tiled_reader *in, const char *what, const char *text)
{
    pp_tiled_fail(in, PP_INVALID, "%s: found \"%s\"; give a finite number up to 10^10", what,
                  pp_safe_bytes(text, strnlen(text, 32)).text);
    return 0;
}

double pp_tiled_scan(pp_tiled_reader *in, const char **text, const char *what)
{
    char *end;
    const double value = strtod(*text, &end);
    if (end == *text || !is_in_range(value)) return fail_number(in, what, *text);
    *text = end;
    return value;
}

double pp_tiled_number(pp_tiled_reader *in, const json_t *object, const char *key, double fallback)
{
    const json_t *value = json_object_get(object, key);
    if (!value) return fallback;
    const char *text = json_string_value(value), *rest = text;
    const double number = text ? pp_tiled_scan(in, &rest, key) : json_number_value(value);
    if (text && rest[strspn(rest, " ")]) fail_number(in, key, text);
    if (!text && (!json_is_number(value) || !is_in_range(number)))
        pp_tiled_fail(in, PP_INVALID, "%s: give a finite number up to 10^10", key);
    return in->failed ? fallback : number;
}

int64_t pp_tiled_whole(pp_tiled_reader *in, const json_t *object, const char *key, int64_t min,
                       int64_t max, int64_t fallback)
{
    const double number = pp_tiled_number(in, object, key, (double)fallback);
    if (number >= (double)min && number <= (double)max && number == floor(number))
        return (int64_t)number;
    if (!json_object_get(object, key)) pp_tiled_fail(in, PP_INVALID, "\"%s\" is missing", key);
    pp_tiled_fail(in, PP_OVER_LIMIT,
                  "%s: found %.12g; give a whole number within the limit of %lld to %lld", key,
                  number, (long long)min, (long long)max);
    return fallback;
}

const char *pp_tiled_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool pp_tiled_has_text(const json_t *object, const char *key, const char *text)
{
    return pp_text_equal_folded(pp_tiled_text(object, key), text);
}

bool pp_tiled_flag(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_true(value) || json_is_object(value) || json_number_value(value) != 0 ||
           pp_tiled_has_text(object, key, "1") || pp_tiled_has_text(object, key, "true");
}

static bool resolve(pp_tiled_reader *in, const char *from, const char *name, char *joined)
{
    if (strstr(name, "://"))
        return pp_tiled_fail(
            in, PP_INVALID,
            "this is a network address; save the file beside the map, and name that");
    const char *slash = strrchr(from, '/');
    const int folder = name[0] == '/' || !slash ? 0 : (int)(slash + 1 - from);
    if (snprintf(joined, PATH_MAX, "%.*s%s", folder, from, name) >= PATH_MAX)
        return pp_tiled_fail(in, PP_OVER_LIMIT, "the path is too long");
    for (char *at = joined + folder; (at = strchr(at, '\\'));) *at = '/';
    return true;
}

static json_t *parse(pp_tiled_reader *in, const char *path)
{
    pp_import_input input = {0};
    struct stat status;
    // The kernel's own files have no size, and reading one can wait for ever.
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        pp_tiled_fail(in, PP_INVALID,
                      "this is empty, or a device, a pipe or a folder; name an ordinary file");
    if (in->failed || !pp_tiled_spend(in, status.st_size / 4)) return NULL;
    json_t *root = NULL;
    if (pp_file_read(path, &input.file, in->error))
        root = (pp_import_head_of(&input).text[0] == '<' ? pp_tiled_parse_xml : pp_json_parse)(
            input.file.bytes, input.file.size, in->error);
    free(input.file.bytes);
    in->failed = !root;
    return root;
}

pp_tiled_file pp_tiled_open(pp_tiled_reader *in, const char *from, const char *name)
{
    char joined[PATH_MAX], real[PATH_MAX];
    if (in->failed || !resolve(in, from, name, joined)) return (pp_tiled_file){0};
    if (!realpath(joined, real)) {
        pp_tiled_fail(in, PP_SYSTEM, "cannot open %s: %s", pp_safe(joined).text, strerror(errno));
        return (pp_tiled_file){0};
    }
    json_t *root = json_object_get(in->documents, real);
    if (!root && json_object_set_new_nocheck(in->documents, real, root = parse(in, real)) != 0)
        pp_tiled_fail(in, PP_NO_MEMORY, "out of memory");
    char *path = pp_tiled_allocate(in, strlen(joined) + 1, 1);
    if (!path) return (pp_tiled_file){0};
    return (pp_tiled_file){memcpy(path, joined, strlen(joined)), root};
}
