#include "common/content/json_text.h"

#include "common/base/limits.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/// Blanks out what strict JSON forbids, so that every position stays where it was.
typedef struct scanner {
    char *start, *at, *end;
    /// The last character that was no space or comment, and a comma that may prove to be trailing.
    char previous, *comma;
    char open[PP_MAX_JSON_DEPTH];
    int depth;
    pp_error *error;
} scanner;

static bool fail_at(const scanner *in, const char *place)
{
    long line = 1, column = 1;
    for (const char *at = in->start; at < place; at++) {
        const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + (((unsigned char)*at & 0xc0) != 0x80);
    }
    return pp_fail_within(in->error, "line %ld, column %ld", line, column);
}

static bool refuse(const scanner *in, const char *message)
{
    pp_fail(in->error, PP_INVALID, "%s", message);
    return fail_at(in, in->at);
}

static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void blank_until(scanner *in, const char *end)
{
    for (; in->at < end; in->at++)
        if (*in->at != '\n' && *in->at != '\r') *in->at = ' ';
}

static bool skip_comment(scanner *in)
{
    if (in->at[1] == '/') {
        blank_until(in, in->at + strcspn(in->at, "\r\n"));
        return true;
    }
    for (const char *at = in->at + 2; at < in->end; at++)
        if (at[0] == '*' && at[1] == '/') {
            blank_until(in, at + 2);
            return true;
        }
    return refuse(in, "this comment never ends; close it with */");
}

static bool skip_string(scanner *in)
{
    char *at = in->at + 1;
    for (; at < in->end && *at != '"' && *at != '\n' && *at != '\r'; at++)
        if (*at == '\\' && at + 1 < in->end) at++;
    if (*at != '"') return refuse(in, "this text never ends; close it with \" on the same line");
    const size_t size = (size_t)(at - in->at), valid = pp_utf8_valid_size(in->at, size);
    in->at += valid;
    return valid == size || refuse(in, "this is not UTF-8; save the file as UTF-8");
}

static bool take_comma(scanner *in)
{
    const bool in_object = in->depth > 0 && in->open[in->depth - 1] == '{';
    if (in_object && isdigit((unsigned char)in->previous) && isdigit((unsigned char)in->at[1]))
        return refuse(in, "a number has a comma in it; write a decimal point, as in 0.5, and "
                          "nothing between thousands");
    if (!strchr("[{,:", in->previous)) in->comma = in->at;
    return true;
}

static bool take_token(scanner *in)
{
    char *comma = in->comma;
    in->comma = NULL;
    switch (*in->at) {
    case '"': return skip_string(in);
    case ',': return take_comma(in);
    case '[':
    case '{':
        if (in->depth == PP_MAX_JSON_DEPTH) {
            pp_fail(in->error, PP_OVER_LIMIT, "this is over the depth limit of %d levels",
                    PP_MAX_JSON_DEPTH);
            return fail_at(in, in->at);
        }
        in->open[in->depth++] = *in->at;
        return true;
    case ']':
    case '}':
        if (comma) *comma = ' ';
        in->depth -= in->depth > 0;
        return true;
    default:
        if (*in->at == '\'' || starts(in->at, "\xe2\x80\x9c") || starts(in->at, "\xe2\x80\x9d"))
            return refuse(in, "this is the wrong kind of quote; use straight double quotes (\")");
        if (starts(in->at, "\xe2\x88\x92") || starts(in->at, "\xe2\x80\x93"))
            return refuse(in, "this is a typographic dash; use a plain minus sign (-)");
        return true;
    }
}

static bool make_strict(scanner *in)
{
    while (in->at < in->end) {
        const char next = *in->at;
        if (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
            in->at++;
        } else if (next == '/' && (in->at[1] == '/' || in->at[1] == '*')) {
            if (!skip_comment(in)) return false;
        } else if (next == '\xc2' && in->at[1] == '\xa0') {
            blank_until(in, in->at + 2);
        } else {
            if (!take_token(in)) return false;
            in->previous = next;
            in->at++;
        }
    }
    return in->previous || pp_fail(in->error, PP_TRUNCATED, "the file is empty");
}

static const char *cure_for(const json_error_t *fault)
{
    switch (json_error_code(fault)) {
    case json_error_duplicate_key: return "a field is repeated: keep one of the two";
    case json_error_premature_end_of_input: return "the file is cut short, or a bracket is missing";
    case json_error_end_of_input_expected: return "remove what follows the last bracket";
    case json_error_invalid_utf8: return "save the file as UTF-8 text";
    case json_error_null_character: return "remove it";
    case json_error_numeric_overflow: return "give a smaller number, 9223372036854775807 at most";
    default: break;
    }
    if (starts(fault->text, "invalid escape")) return "write a backslash as \\\\, or use /";
    if (starts(fault->text, "invalid token"))
        return "JSON has text in double quotes, numbers such as 0.5, true, false and null";
    return "look for a missing comma, quote or bracket here or just before";
}

static json_t *parse_strict(const scanner *in)
{
    json_error_t fault;
    const size_t size = (size_t)(in->end - in->start);
    json_t *root = json_loadb(in->start, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (root) return root;
    if (json_error_code(&fault) == json_error_out_of_memory || !fault.text[0]) {
        pp_fail_memory(in->error);
        return NULL;
    }
    const bool has_nul = json_error_code(&fault) == json_error_null_character;
    pp_fail(in->error, PP_INVALID, "%s; %s",
            pp_safe(has_nul ? "text has \\u0000 in it" : fault.text).text, cure_for(&fault));
    fail_at(in, in->start + (fault.position > 0 ? fault.position - 1 : 0));
    return NULL;
}

json_t *pp_json_parse(const void *bytes, size_t size, pp_error *error)
{
    pp_text_buffer text;
    if (!pp_text_decode(bytes, size, &text, error)) return NULL;
    scanner in = {text.bytes, text.bytes, text.bytes + text.size, .error = error};
    json_t *root = make_strict(&in) ? parse_strict(&in) : NULL;
    free(text.bytes);
    return root;
}
