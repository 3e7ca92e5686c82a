#include "server/host/heap.h"

#include <malloc.h>

void pp_prefer_fresh_pages(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 * 1024);
    mallopt(M_TOP_PAD, 0);
    malloc_trim(0);
#endif
}
