// assimp trusts its input, so it runs in a child process with limits on time and memory.
#include "common/base/text.h"
#include "tools/import/mesh/package.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MEBIBYTE = 1 << 20,
    /// The reader gets these, and the second of each again for every mebibyte of input.
    LEAST_SECONDS = 5,
    SECONDS_EACH = 1,
    LEAST_MEBIBYTES = 512,
    MEBIBYTES_EACH = 64,
};

static rlim_t bytes_mapped(void)
{
    char text[64] = "";
    FILE *stream = fopen("/proc/self/statm", "r");
    if (stream && !fgets(text, sizeof text, stream)) *text = '\0';
    if (stream) fclose(stream);
    return strtoull(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= value) return;
    limit.rlim_cur = value;
    setrlimit(resource, &limit);
}

static void confine(const pp_package *package)
{
    const rlim_t size = package->size / MEBIBYTE;
    signal(SIGXCPU, SIG_DFL);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, LEAST_SECONDS + SECONDS_EACH * size);
    lower_limit(RLIMIT_AS, bytes_mapped() + (LEAST_MEBIBYTES + MEBIBYTES_EACH * size) * MEBIBYTE);
    const int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere < 0) return;
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
}

static bool is_finite(pp_xyz at)
{
    return isfinite(at.x) && isfinite(at.y) && isfinite(at.z);
}

/// Room for `count` items in a list of `had`. Its capacity is the next power of two.
static void *enlarge(void *items, int32_t had, int32_t count, size_t item_size)
{
    size_t capacity = 1;
    while (capacity < (size_t)had) capacity *= 2;
    if (items && (size_t)count <= capacity) return items;
    while (capacity < (size_t)count) capacity *= 2;
    return realloc(items, capacity * item_size);
}

static bool make_room(pp_soup *soup, int32_t more, pp_error *error)
{
    if (soup->object_count == PP_MAX_OBJECTS || more < 0 ||
        more > PP_MAX_TRIANGLES - soup->triangle_count)
        return pp_fail(error, PP_OVER_LIMIT,
                       "with its instances, the level passes the limit of %d triangles or %d "
                       "objects; export its collision meshes alone",
                       PP_MAX_TRIANGLES, PP_MAX_OBJECTS);
    pp_object *objects =
        enlarge(soup->objects, soup->object_count, soup->object_count + 1, sizeof *objects);
    if (objects) soup->objects = objects;
    pp_triangle *triangles = enlarge(soup->triangles, soup->triangle_count,
                                     soup->triangle_count + more, sizeof *triangles);
    if (triangles) soup->triangles = triangles;
    return (objects && triangles) || pp_fail_memory(error);
}

static bool receive_object(pp_soup *soup, const pp_object *object, FILE *in, pp_error *error)
{
    if (!make_room(soup, object->triangle_count, error)) return false;
    pp_triangle *triangles = soup->triangles + soup->triangle_count;
    const size_t count = fread(triangles, sizeof *triangles, (size_t)object->triangle_count, in);
    bool finite = is_finite(object->at);
    for (size_t n = 0; n < count; n++) {
        triangles[n].object = soup->object_count;
        for (int k = 0; k < 3; k++) finite &= is_finite(triangles[n].corners[k]);
    }
    soup->triangle_count += (int32_t)count;
    soup->objects[soup->object_count++] = *object;
    return finite ||
           pp_fail(error, PP_INVALID,
                   "object \"%s\" has a coordinate that is not finite; repair or delete it",
                   pp_safe(object->name).text);
}

/// A stream that ends early is no failure here: the child's exit status tells of that.
static bool receive(pp_soup *soup, FILE *in, pp_error *error)
{
    pp_reading reading;
    if (fread(&reading, sizeof reading, 1, in) != 1) return true;
    if (reading.error.code == PP_NO_MEMORY)
        return pp_fail(error, PP_OVER_LIMIT,
                       "reading it passes the limit of %d MiB of memory and %d more for each MiB; "
                       "the file is damaged, or has very many objects",
                       LEAST_MEBIBYTES, MEBIBYTES_EACH);
    if (reading.error.code != PP_OK) {
        *error = reading.error;
        return false;
    }
    soup->up = reading.up;
    for (pp_object object; !feof(in) && !ferror(in) && fread(&object, sizeof object, 1, in) == 1;)
        if (!receive_object(soup, &object, in, error)) return false;
    return true;
}

static bool check_exit(int status, pp_error *error)
{
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0) return true;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return pp_fail(error, PP_OVER_LIMIT,
                       "reading it passes the limit of %d seconds and %d more for each MiB; the "
                       "file is damaged, or has faces with very many corners",
                       LEAST_SECONDS, SECONDS_EACH);
    return pp_fail(
        error, PP_INVALID,
        "the mesh is damaged: assimp crashed or ran out of memory on it; export it again");
}

static bool collect(pp_soup *soup, pid_t child, int descriptor, pp_error *error)
{
    FILE *in = fdopen(descriptor, "rb");
    const bool received = in ? receive(soup, in, error) : pp_fail_memory(error);
    if (!received) kill(child, SIGKILL);
    if (in)
        fclose(in);
    else
        close(descriptor);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return received && check_exit(status, error);
}

static bool read_apart(pp_soup *soup, const pp_package *package, const pp_mesh_options *options,
                       const pp_map *map, pp_error *error)
{
    int ends[2];
    if (pipe(ends) != 0)
        return pp_fail(error, PP_SYSTEM, "cannot make a pipe: %s", strerror(errno));
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        confine(package);
        FILE *out = fdopen(ends[1], "wb");
        if (out) pp_package_read(package, options, map, out);
        _exit(!out || ferror(out) || fclose(out) != 0);
    }
    if (child < 0) pp_fail(error, PP_SYSTEM, "cannot start the reader: %s", strerror(errno));
    close(ends[1]);
    if (child > 0) return collect(soup, child, ends[0], error);
    close(ends[0]);
    return false;
}

bool pp_soup_load(pp_soup *soup, const pp_mesh_file *file, const pp_mesh_options *options,
                  const pp_map *map, pp_error *error)
{
    *soup = (pp_soup){0};
    pp_package package;
    const bool ok =
        pp_package_make(&package, file, error) && read_apart(soup, &package, options, map, error);
    pp_package_free(&package);
    return ok;
}

void pp_soup_free(pp_soup *soup)
{
    free(soup->triangles);
    free(soup->objects);
    *soup = (pp_soup){0};
}
