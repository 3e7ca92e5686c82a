// A film and its player as one HTML file.
#pragma once

#include "tools/film/film.h"

/// Appends it to `html`. Nothing from the replay appears in it but as base64.
bool pp_film_export(const pp_film *film, pp_buffer *html, pp_error *error);
