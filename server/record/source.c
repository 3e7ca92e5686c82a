#include "server/record/source.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_memory(const pp_replay_source *source, uint64_t offset, void *bytes, size_t size)
{
    if (size > 0) memcpy(bytes, source->data + offset, size);
    return true;
}

pp_replay_source pp_replay_in_memory(pp_bytes bytes)
{
    return (pp_replay_source){read_memory, bytes.size, bytes.data, -1};
}

static bool read_file(const pp_replay_source *source, uint64_t offset, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(source->fd, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0) errno = ENODATA;
        if (got <= 0 && errno != EINTR) return false;
        if (got > 0) done += (size_t)got;
    }
    return true;
}

bool pp_replay_in_file(int fd, pp_replay_source *source, pp_error *error)
{
    struct stat status;
    if (fstat(fd, &status) != 0) return pp_fail(error, PP_SYSTEM, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return pp_fail(error, PP_INVALID, "this is a %s; give a replay file",
                       S_ISDIR(status.st_mode) ? "folder" : "pipe or a device");
    *source = (pp_replay_source){read_file, (uint64_t)status.st_size, NULL, fd};
    return true;
}
