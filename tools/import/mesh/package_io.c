#include "tools/import/mesh/package_io.h"

#include <stdlib.h>
#include <string.h>

typedef struct open_file {
    struct aiFile file;
    pp_text_buffer content;
    size_t at;
} open_file;

static size_t read_file(struct aiFile *file, char *bytes, size_t size, size_t count)
{
    open_file *self = (open_file *)file;
    const size_t left = size ? (self->content.size - self->at) / size : 0;
    if (count > left) count = left;
    if (count) memcpy(bytes, self->content.bytes + self->at, size * count);
    self->at += size * count;
    return count;
}

static size_t tell(struct aiFile *file)
{
    return ((open_file *)file)->at;
}

static size_t size_of(struct aiFile *file)
{
    return ((open_file *)file)->content.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    open_file *self = (open_file *)file;
    if (origin == aiOrigin_CUR) offset += self->at;
    if (origin == aiOrigin_END) offset += self->content.size;
    if (offset > self->content.size) return aiReturn_FAILURE;
    self->at = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_packed(struct aiFileIO *io, const char *path, const char *mode)
{
    const pp_package *package = (const pp_package *)(void *)io->UserData;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (int32_t n = 0; n < package->count && *mode == 'r'; n++) {
        if (strcmp(name, package->files[n].name) != 0) continue;
        open_file *self = malloc(sizeof *self);
        if (!self) return NULL;
        *self = (open_file){
            {.ReadProc = read_file, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
            package->files[n].content,
            0};
        return &self->file;
    }
    return NULL;
}

static void close_packed(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    free(file);
}

struct aiFileIO pp_package_io(const pp_package *package)
{
    return (struct aiFileIO){open_packed, close_packed, (char *)package};
}
