#include "tools/pages/browser.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0];
}

/// $BROWSER is by custom a list with colons between.
static bool choose(char *program, size_t size)
{
    const char *wanted = getenv("BROWSER");
    if (wanted && wanted[0]) {
        snprintf(program, size, "%.*s", (int)strcspn(wanted, ":"), wanted);
        return true;
    }
    // With no display, xdg-open would start a text browser.
    snprintf(program, size, "xdg-open");
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

bool pp_browser_open(pp_browser *browser, uv_loop_t *loop, const char *url)
{
    char program[1024], argument[256];
    if (!choose(program, sizeof program)) return false;
    snprintf(argument, sizeof argument, "%s", url);
    char *arguments[] = {program, argument, NULL};
    const uv_process_options_t options = {
        .file = program, .args = arguments, .flags = UV_PROCESS_DETACHED};
    return uv_spawn(loop, browser, &options) == 0;
}
