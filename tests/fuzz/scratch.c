#include "tests/fuzz/scratch.h"

#include "common/content/json_text.h"
#include "tests/fuzz/checks.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[PATH_MAX], root[PATH_MAX];

void pp_scratch_open(void)
{
    char pattern[] = P_tmpdir "/parapet-fuzz-XXXXXX";
    PP_REQUIRE(mkdtemp(pattern) && realpath(pattern, folder) && realpath(".", root));
}

void pp_scratch_clear(void)
{
    DIR *list = opendir(folder);
    PP_REQUIRE(list);
    for (const struct dirent *entry; (entry = readdir(list));)
        unlinkat(dirfd(list), entry->d_name, 0);
    closedir(list);
}

void pp_scratch_close(void)
{
    pp_scratch_clear();
    PP_REQUIRE(rmdir(folder) == 0);
}

pp_scratch_path pp_scratch_path_of(const char *name)
{
    pp_scratch_path path;
    PP_REQUIRE(snprintf(path.text, sizeof path.text, "%s/%s", folder, name) < (int)sizeof path);
    return path;
}

pp_scratch_path pp_scratch_write(const char *name, pp_bytes content)
{
    const pp_scratch_path path = pp_scratch_path_of(name);
    // Some file systems flush a file that is truncated and written again.
    unlink(path.text);
    FILE *file = fopen(path.text, "wb");
    PP_REQUIRE(file && (content.size == 0 || fwrite(content.data, content.size, 1, file) == 1));
    PP_REQUIRE(fclose(file) == 0);
    return path;
}

static bool is_within(const char *path, const char *top)
{
    return strncmp(path, top, strlen(top)) == 0 && path[strlen(top)] == '/';
}

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the linker's names
bool __real_pp_file_read(const char *path, pp_text_buffer *content, pp_error *error);
bool __wrap_pp_file_read(const char *path, pp_text_buffer *content, pp_error *error);

bool __wrap_pp_file_read(const char *path, pp_text_buffer *content, pp_error *error)
{
    char real[PATH_MAX];
    const bool allowed = realpath(path, real) && (is_within(real, folder) || is_within(real, root));
    return __real_pp_file_read(allowed ? path : pp_scratch_path_of("absent").text, content, error);
}
// NOLINTEND(*-reserved-identifier,cert-dcl*)

typedef struct capture {
    FILE **stream, *original;
    char *text;
    size_t size;
} capture;

static void begin_capture(capture *self, FILE **stream)
{
    *self = (capture){.stream = stream, .original = *stream};
    *stream = open_memstream(&self->text, &self->size);
    PP_REQUIRE(*stream);
}

static pp_bytes end_capture(capture *self)
{
    PP_REQUIRE(fclose(*self->stream) == 0);
    *self->stream = self->original;
    const pp_bytes text = {(const uint8_t *)self->text, self->size};
    pp_require_printable(text);
    return text;
}

bool pp_scratch_run(const pp_cli_command *command, pp_output_form form,
                    const char *const *arguments)
{
    int count = 0;
    while (arguments[count]) count++;
    pp_arena arena = {0};
    pp_cli_call call;
    pp_error error;
    pp_require_done(pp_cli_parse(command, count, (char *const *)arguments, &arena, &call, &error),
                    &error);
    capture out, errors;
    begin_capture(&out, &stdout);
    begin_capture(&errors, &stderr);
    const bool done = command->run(&call) == PP_EXIT_SUCCESS;
    const pp_bytes complaint = end_capture(&errors), result = end_capture(&out);
    PP_REQUIRE(done || complaint.size > 0);
    if (form == PP_OUTPUT_JSON_LINES) pp_require_json_lines(result);
    free(out.text);
    free(errors.text);
    pp_arena_free(&arena);
    return done;
}
