// Paths, and saving a file so that it is never left half written.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"

/// The end of `path`, without its folder.
const char *pp_file_name(const char *path);

/// The end of `path`, such as ".json"; it may be empty.
const char *pp_file_suffix(const char *path);

/// The name without its folder or suffix, or NULL when out of memory.
const char *pp_file_stem(const char *path, pp_arena *arena);

/// Whether it is "-", which as the name of an output is standard output.
bool pp_is_standard_output(const char *path);

/// False if either is NULL.
bool pp_is_same_file(const char *a, const char *b);

/// Such as a pipe, which cannot be replaced and has nothing beside it.
bool pp_is_special_file(const char *path);

/// Replaces the file whole, or leaves it as it was. It keeps its permissions and any symbolic links
/// to it. An error names it.
bool pp_save_file(const char *path, const void *bytes, size_t size, pp_error *error);
