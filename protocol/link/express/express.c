#include "protocol/link/express/express.h"

#include "protocol/link/express/state.h"

#include <stdlib.h>

static void lay_out(pp_batch *batch)
{
    for (size_t n = 0; n < PP_BATCH; n++) {
        batch->parts[n] = (struct iovec){batch->bytes + n * PP_BATCH_ROOM, PP_BATCH_ROOM};
        batch->messages[n].msg_hdr = (struct msghdr){.msg_name = &batch->addresses[n],
                                                     .msg_namelen = sizeof batch->addresses[n],
                                                     .msg_iov = &batch->parts[n],
                                                     .msg_iovlen = 1};
    }
}

bool pp_link_go_express(pp_link *link)
{
    pp_express *express = pp_express_has_hold(link->host) ? calloc(1, sizeof *express) : NULL;
    if (!express) return false;
    express->path =
        (pp_fast_path){pp_express_next, pp_express_send, pp_express_stir, pp_express_flush};
    lay_out(&express->in);
    lay_out(&express->out);
    link->fast = &express->path;
    return true;
}

bool pp_link_is_express(const pp_link *link)
{
    return link->fast != NULL;
}
