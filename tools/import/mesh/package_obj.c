// Rewrites OBJ text into the plain form that assimp reads without silently dropping lines.
#include "tools/import/mesh/package.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Beyond this, a float's rounding would show in the map.
static const double far_away = 1024;

typedef struct rewrite {
    FILE *out;
    pp_xyz *shift;
    long line, vertices, last_used;
} rewrite;

static bool has_keyword(const char *line, const char *keyword)
{
    const size_t size = strlen(keyword);
    return strncmp(line, keyword, size) == 0 && isblank((unsigned char)line[size]);
}

bool pp_is_obj(pp_text_buffer content)
{
    enum { REACH = 1 << 20 };
    bool line_start = true, after_v = false;
    for (size_t n = 0; n < content.size && n < REACH; n++) {
        const unsigned char c = (unsigned char)content.bytes[n];
        // Zeros and the bytes of a byte order mark are passed over, which reads UTF-16 as well.
        if (c == 0 || (c >= 0x80 && n < 3)) continue;
        if (c < ' ' && !isspace(c)) return false;
        if (after_v && isblank(c)) return true;
        if (line_start && (c == '{' || c == '<')) return false;
        after_v = line_start && c == 'v';
        line_start = c == '\n' || c == '\r' || (line_start && isblank(c));
    }
    return false;
}

static double shift_for(double coordinate)
{
    return fabs(coordinate) > far_away ? round(coordinate) : 0;
}

static bool copy_vertex(rewrite *text, const char *line, pp_error *error)
{
    double at[3];
    const char *rest = line + 1;
    for (int n = 0; n < 3; n++) {
        char *end;
        at[n] = strtod(rest, &end);
        if (end == rest || (*end && *end != '#' && !isblank((unsigned char)*end)))
            return pp_fail(
                error, PP_INVALID,
                "line %ld: a vertex needs three numbers; the file is truncated or damaged",
                text->line);
        if (!isfinite(at[n]))
            return pp_fail(error, PP_INVALID,
                           "line %ld: a coordinate is not finite; repair or delete that vertex",
                           text->line);
        rest = end;
    }
    pp_xyz *shift = text->shift;
    if (text->vertices++ == 0)
        *shift = (pp_xyz){shift_for(at[0]), shift_for(at[1]), shift_for(at[2])};
    if (shift->x == 0 && shift->y == 0 && shift->z == 0)
        fprintf(text->out, "%.*s\n", (int)(rest - line), line);
    else
        fprintf(text->out, "v %.9g %.9g %.9g\n", at[0] - shift->x, at[1] - shift->y,
                at[2] - shift->z);
    return true;
}

static int count_slashes(const char *corner)
{
    int slashes = 0;
    for (; *corner && !isblank((unsigned char)*corner); corner++) slashes += *corner == '/';
    return slashes;
}

/// For a face with no line break after it, which a whole file may have too.
static bool looks_cut(const rewrite *text, int corners, const char *first, const char *last)
{
    return corners < 3 || count_slashes(last) < count_slashes(first) ||
           text->vertices - text->last_used >= 3;
}

/// Keeps only each corner's vertex, as a number from the file's start.
static bool copy_face(rewrite *text, const char *line, bool is_unended, pp_error *error)
{
    int corners = 0;
    const char *first = line + 1 + strspn(line + 1, " \t"), *last = first;
    fputc('f', text->out);
    for (const char *rest = first; *(rest += strspn(rest, " \t")) && *rest != '#'; corners++) {
        const long index = strtol(rest, NULL, 10);
        if (index == 0 || index < -text->vertices || index > INT32_MAX)
            return pp_fail(
                error, PP_INVALID,
                "line %ld: a face names a vertex that does not exist; the file is damaged",
                text->line);
        const long vertex = index < 0 ? text->vertices + 1 + index : index;
        fprintf(text->out, " %ld", vertex);
        if (vertex > text->last_used) text->last_used = vertex;
        last = rest;
        rest += strcspn(rest, " \t");
    }
    fputc('\n', text->out);
    return !is_unended || !looks_cut(text, corners, first, last) ||
           pp_fail(error, PP_TRUNCATED,
                   "line %ld: the file is truncated in the middle of a face; if it is whole, end "
                   "it with a line break",
                   text->line);
}

static bool copy_line(rewrite *text, const char *line, bool is_unended, pp_error *error)
{
    line += strspn(line, " \t");
    if (has_keyword(line, "v")) return copy_vertex(text, line, error);
    if (has_keyword(line, "f")) return copy_face(text, line, is_unended, error);
    if (has_keyword(line, "o") || has_keyword(line, "g") || has_keyword(line, "usemtl"))
        fprintf(text->out, "%s\n", line);
    return true;
}

/// Terminates the line, joined with any that continue it. Returns the next, or NULL at the end.
static char *cut_line(char *line, long *number)
{
    for (char *end = line;;) {
        end += strcspn(end, "\r\n");
        ++*number;
        if (!*end) return NULL;
        const size_t size = end[0] == '\r' && end[1] == '\n' ? 2 : 1;
        if (end == line || end[-1] != '\\' || (*line != 'v' && *line != 'f')) {
            *end = '\0';
            return end + size;
        }
        memset(end - 1, ' ', size + 1);
    }
}

/// Text in an older encoding is taken byte for byte: only names and comments can differ.
static char *decode(pp_text_buffer content)
{
    pp_text_buffer text;
    pp_error ignored;
    if (pp_text_decode(content.bytes, content.size, &text, &ignored)) return text.bytes;
    return strndup(content.bytes, content.size);
}

bool pp_package_obj(pp_package *package, const pp_mesh_file *file, pp_error *error)
{
    pp_text_buffer *result = &package->files[0].content;
    rewrite text = {open_memstream(&result->bytes, &result->size), &package->shift, 0, 0, 0};
    if (!text.out) return pp_fail_memory(error);
    char *source = decode(file->content);
    bool ok = source || pp_fail_memory(error);
    fputs("# assimp refuses a very short file\n", text.out);
    for (char *line = source, *next; ok && line; line = next) {
        next = cut_line(line, &text.line);
        ok = copy_line(&text, line, !next, error);
    }
    free(source);
    const bool written = !ferror(text.out);
    if (fclose(text.out) != 0 || !written) return pp_fail_memory(error);
    return ok;
}
