#include "tests/bench/peers/embree.h"

#include <assert.h>
#include <stdlib.h>

#if __has_include(<embree3/rtcore.h>)
#include <embree3/rtcore.h>
#define CONTEXT(name) \
    struct RTCIntersectContext name; \
    rtcInitIntersectContext(&(name))
#define OF(scene, context, ray) scene, context, ray
#else
#include <embree4/rtcore.h>
#define CONTEXT(name) (void)0
#define OF(scene, context, ray) scene, ray, NULL
#endif

enum { PACKET = 16, EDGES = 4, WALL_HEIGHT = 3 };

struct pp_embree {
    RTCDevice device;
    RTCScene scene;
    bool for_sight;
    int32_t count;
    /// One of the two.
    struct RTCRay *rays;
    struct RTCRay16 *packets;
};

static float tiles(int64_t length)
{
    return (float)length / PP_ONE;
}

static pp_segment face_of(const pp_level *level, int32_t n)
{
    if (n >= EDGES) return level->index.segments[n - EDGES];
    const pp_fixed right = level->map->width * PP_ONE, bottom = level->map->height * PP_ONE;
    const pp_vec2 corners[EDGES] = {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}};
    return (pp_segment){.a = corners[n], .b = corners[(n + 1) % EDGES]};
}

static void add_faces(pp_embree *self, const pp_level *level, bool as_triangles)
{
    const size_t faces = (size_t)level->index.segment_count + EDGES;
    RTCGeometry mesh = rtcNewGeometry(self->device, as_triangles ? RTC_GEOMETRY_TYPE_TRIANGLE
                                                                 : RTC_GEOMETRY_TYPE_QUAD);
    float *point = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                           3 * sizeof(float), 4 * faces);
    unsigned *index = rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, as_triangles ? RTC_FORMAT_UINT3 : RTC_FORMAT_UINT4,
        (as_triangles ? 3 : 4) * sizeof(unsigned), as_triangles ? 2 * faces : faces);
    static const unsigned corners[] = {0, 1, 2, 3, 0, 2};
    for (unsigned n = 0; n < faces; n++) {
        const pp_segment face = face_of(level, (int32_t)n);
        for (int corner = 0; corner < 4; corner++) {
            const pp_vec2 at = corner == 0 || corner == 3 ? face.a : face.b;
            *point++ = tiles(at.x);
            *point++ = tiles(at.y);
            *point++ = corner < 2 ? 0 : WALL_HEIGHT;
        }
        for (int k = 0; k < (as_triangles ? 6 : 4); k++) *index++ = 4 * n + corners[k];
    }
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(self->scene, mesh);
    rtcReleaseGeometry(mesh);
}

static struct RTCRay convert(const pp_ray *ray)
{
    return (struct RTCRay){.org_x = tiles(ray->from.x),
                           .org_y = tiles(ray->from.y),
                           .org_z = tiles(ray->from.z),
                           .dir_x = tiles((int64_t)ray->to.x - ray->from.x),
                           .dir_y = tiles((int64_t)ray->to.y - ray->from.y),
                           .dir_z = tiles((int64_t)ray->to.z - ray->from.z),
                           .tfar = 1,
                           .mask = ~0U};
}

static void pack(struct RTCRay16 *packet, int lane, struct RTCRay ray)
{
    if (lane == 0) *packet = (struct RTCRay16){0};
    packet->org_x[lane] = ray.org_x;
    packet->org_y[lane] = ray.org_y;
    packet->org_z[lane] = ray.org_z;
    packet->dir_x[lane] = ray.dir_x;
    packet->dir_y[lane] = ray.dir_y;
    packet->dir_z[lane] = ray.dir_z;
    packet->tfar[lane] = ray.tfar;
    packet->mask[lane] = ray.mask;
}

pp_embree *pp_embree_create(const pp_level *level, pp_embree_way way, const pp_ray *rays,
                            int32_t count)
{
    pp_embree *self = calloc(1, sizeof *self);
    void *memory = aligned_alloc(64, (size_t)count * sizeof(struct RTCRay));
    assert(self && memory && count % PACKET == 0);
    self->device = rtcNewDevice("threads=1");
    self->scene = rtcNewScene(self->device);
    rtcSetSceneBuildQuality(self->scene, RTC_BUILD_QUALITY_HIGH);
    add_faces(self, level, way == PP_EMBREE_TRIANGLES);
    rtcCommitScene(self->scene);
    self->for_sight = rays[0].kind == PP_RAY_SIGHT;
    self->count = count;
    if (way == PP_EMBREE_PACKETS) {
        self->packets = memory;
        for (int32_t n = 0; n < count; n++)
            pack(&self->packets[n / PACKET], n % PACKET, convert(&rays[n]));
    } else {
        self->rays = memory;
        for (int32_t n = 0; n < count; n++) self->rays[n] = convert(&rays[n]);
    }
    return self;
}

static float share_of(bool for_sight, float far, unsigned geometry)
{
    if (for_sight) return far < 0 ? 0 : 2;
    return geometry == RTC_INVALID_GEOMETRY_ID ? 2 : far;
}

static void trace_singly(const pp_embree *self, float *shares)
{
    CONTEXT(context);
    for (int32_t n = 0; n < self->count; n++) {
        struct RTCRayHit query;
        query.ray = self->rays[n];
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        if (self->for_sight)
            rtcOccluded1(OF(self->scene, &context, &query.ray));
        else
            rtcIntersect1(OF(self->scene, &context, &query));
        shares[n] = share_of(self->for_sight, query.ray.tfar, query.hit.geomID);
    }
}

static void trace_packets(const pp_embree *self, float *shares)
{
    CONTEXT(context);
    _Alignas(64) int valid[PACKET];
    for (int lane = 0; lane < PACKET; lane++) valid[lane] = -1;
    for (int32_t n = 0; n < self->count / PACKET; n++) {
        struct RTCRayHit16 query;
        query.ray = self->packets[n];
        for (int lane = 0; lane < PACKET; lane++) query.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
        if (self->for_sight)
            rtcOccluded16(valid, OF(self->scene, &context, &query.ray));
        else
            rtcIntersect16(valid, OF(self->scene, &context, &query));
        for (int lane = 0; lane < PACKET; lane++)
            *shares++ = share_of(self->for_sight, query.ray.tfar[lane], query.hit.geomID[lane]);
    }
}

void pp_embree_trace(const pp_embree *embree, float *shares)
{
    if (embree->packets)
        trace_packets(embree, shares);
    else
        trace_singly(embree, shares);
}

void pp_embree_destroy(pp_embree *embree)
{
    rtcReleaseScene(embree->scene);
    rtcReleaseDevice(embree->device);
    free(embree->rays);
    free(embree->packets);
    free(embree);
}
