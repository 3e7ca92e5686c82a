#include "tests/fuzz/http.h"

#include "tests/fuzz/checks.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/// Turns of the loop with nothing to read, after which a request counts as incomplete. The
/// later ones sleep, since another thread may be working on the answer.
enum { QUICK_TURNS = 20, PATIENCE_TURNS = 40, CLOSING_TURNS = 4 };

/// False if the service has not hung up.
static bool collect(uv_loop_t *loop, int fd, pp_buffer *answer)
{
    for (int idle = 0; idle < PATIENCE_TURNS; idle++) {
        if (idle >= QUICK_TURNS) uv_sleep(1);
        uv_run(loop, UV_RUN_NOWAIT);
        char bytes[16384];
        const ssize_t size = read(fd, bytes, sizeof bytes);
        if (size == 0) return true;
        if (size > 0) {
            pp_buffer_add(answer, bytes, (size_t)size);
            idle = 0;
        }
    }
    return false;
}

static int check_answer(const char *answer)
{
    const char *body = strstr(answer, "\r\n\r\n");
    if (!body || strncmp(answer, "HTTP/1.", strlen("HTTP/1.")) != 0) return 0;
    const int status = (int)strtol(answer + strlen("HTTP/1.1"), NULL, 10);
    const char *type = strstr(answer, "application/json");
    body += strlen("\r\n\r\n");
    if (!type || type > body || !body[0]) return status;
    pp_require_json_lines((pp_bytes){(const uint8_t *)body, strlen(body)});
    PP_REQUIRE(status < 400 || (strstr(body, "\"error\":\"") && !strstr(body, "\"error\":\"\"")));
    return status;
}

int pp_fuzz_request(pp_web *web, pp_bytes request)
{
    int ends[2];
    PP_REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    PP_REQUIRE(write(ends[0], request.data, request.size) >= 0);
    pp_web_adopt(web, ends[1]);
    pp_buffer answer = {0};
    const bool whole = collect(web->loop, ends[0], &answer);
    close(ends[0]);
    for (int turn = 0; turn < CLOSING_TURNS; turn++) uv_run(web->loop, UV_RUN_NOWAIT);
    pp_buffer_add(&answer, "", 1);
    const int status = whole ? check_answer((const char *)answer.data) : 0;
    pp_buffer_free(&answer);
    return status;
}
