// Opens a URL in the user's browser.
#pragma once

#include <stdbool.h>
#include <uv.h>

/// A handle of the loop: keep it until the loop is closed.
typedef uv_process_t pp_browser;

/// Runs $BROWSER or, on a desktop, xdg-open. False if there is neither. The browser outlives us.
bool pp_browser_open(pp_browser *browser, uv_loop_t *loop, const char *url);
