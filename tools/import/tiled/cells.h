// The cells of a tile layer, or of one chunk of it, in any of Tiled's encodings.
#pragma once

#include "tools/import/tiled/reader.h"

/// The top bits of a cell. The diagonal flip comes first. The fourth turns hexagons, and is
/// ignored.
#define PP_FLIP_X 0x80000000u
#define PP_FLIP_Y 0x40000000u
#define PP_FLIP_DIAGONAL 0x20000000u
#define PP_GID_MASK 0x0fffffffu

/// Exactly `count` cells, which the caller frees, or NULL after a failure. `layer` says how `data`
/// is encoded.
uint32_t *pp_tiled_cells(pp_tiled_reader *in, const json_t *layer, const json_t *data,
                         size_t count);
