// Embree 4: rays against round linear curves or triangles, and nearest through
// rtcPointQuery. That skips curves, so for it segments are user geometry.
#include <embree4/rtcore.h>

#include <algorithm>
#if defined(__SSE3__)
#include <pmmintrin.h>
#endif

#include "harness.h"

namespace {

struct Float3 {
  float x, y, z;
  Float3 operator-(Float3 v) const { return {x - v.x, y - v.y, z - v.z}; }
  Float3 operator*(float k) const { return {x * k, y * k, z * k}; }
  Float3 cross(Float3 v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }
  float dot(Float3 v) const { return x * v.x + y * v.y + z * v.z; }
};

Float3 narrow(Vec3 v) { return {float(v.x), float(v.y), float(v.z)}; }

// Embree's curves have an absolute tolerance, which gives false hits beyond the
// ends of very short segments. Scaling by a power of two avoids it, and is exact.
constexpr float curveScale = 4096;

// Both ends lie together, so that a callback misses the cache once.
struct Ends { Float3 a, b; };
struct CurveVertex { Float3 position; float radius; };

void bound(const RTCBoundsFunctionArguments* args) {
  auto [a, b] = static_cast<const Ends*>(args->geometryUserPtr)[args->primID];
  *args->bounds_o = {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z), 0,
                     std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z), 0};
}

float squareToSegment(Float3 p, Float3 a, Float3 b) {
  Float3 along = b - a, offset = p - a;
  float length2 = along.dot(along);
  float t = length2 > 0 ? std::clamp(offset.dot(along) / length2, 0.f, 1.f) : 0;
  Float3 gap = offset - along * t;
  return gap.dot(gap);
}

bool shrink(RTCPointQuery& query, float distance2) {
  if (distance2 >= query.radius * query.radius) return false;
  query.radius = std::sqrt(distance2);
  return true;
}

bool shrinkToSegment(RTCPointQueryFunctionArguments* args) {
  auto [a, b] = static_cast<const Ends*>(args->userPtr)[args->primID];
  RTCPointQuery& query = *args->query;
  return shrink(query, squareToSegment({query.x, query.y, query.z}, a, b));
}

// It leaves early if the triangle's plane is too far, and measures only to the edges that p is outside of.
bool shrinkToTriangle(RTCPointQueryFunctionArguments* args) {
  const Float3* corner = static_cast<const Float3*>(args->userPtr) + 3 * size_t(args->primID);
  RTCPointQuery& query = *args->query;
  Float3 p = {query.x, query.y, query.z}, normal = (corner[1] - corner[0]).cross(corner[2] - corner[0]);
  float height = normal.dot(p - corner[0]), area2 = normal.dot(normal);
  if (height * height > query.radius * query.radius * area2) return false;
  float distance2 = INFINITY;
  for (int i = 0; i < 3; i++) {
    Float3 a = corner[i], b = corner[(i + 1) % 3];
    if (normal.dot((b - a).cross(p - a)) <= 0) distance2 = std::min(distance2, squareToSegment(p, a, b));
  }
  return shrink(query, distance2 == INFINITY ? height * height / area2 : distance2);
}

class Embree {
 public:
  explicit Embree(const Data& data) : data(data) {
#if defined(__SSE3__)
    // Embree's manual asks for both.
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
  }

  // Only the commit is timed: Embree shares the buffers that are filled here.
  double build(Settings& settings) {
    if (scene) rtcReleaseScene(scene);
    if (device) rtcReleaseDevice(device);
    device = rtcNewDevice(("threads=1," + settings["device"]).c_str());
    if (!device) fail("Embree cannot make a device");
    rtcSetDeviceErrorFunction(device, [](void*, RTCError, const char* why) { fail(why); }, nullptr);

    const std::map<std::string, RTCBuildQuality> qualities = {
        {"low", RTC_BUILD_QUALITY_LOW}, {"medium", RTC_BUILD_QUALITY_MEDIUM}, {"high", RTC_BUILD_QUALITY_HIGH}};
    const std::map<std::string, RTCSceneFlags> flags = {
        {"", RTC_SCENE_FLAG_NONE}, {"compact", RTC_SCENE_FLAG_COMPACT}, {"dynamic", RTC_SCENE_FLAG_DYNAMIC}};
    scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, qualities.at(settings["quality"]));
    rtcSetSceneFlags(scene, flags.at(settings["flags"]));

    casting = settings["task"] == "cast";
    rays = settings["rays"] == "aimed" ? &data.aimedRays : &data.rays;
    meshed = !data.indices.empty();
    scale = meshed ? 1 : curveScale;
    RTCGeometry geometry = meshed    ? triangles()
                           : casting ? curves(std::stof(settings["radius"]), settings["ends"] == "joined")
                                     : userGeometry();
    rtcSetGeometryBuildQuality(geometry, qualities.at(settings["quality"]));
    return seconds([&] {
      rtcCommitGeometry(geometry);
      rtcAttachGeometry(scene, geometry);
      rtcReleaseGeometry(geometry);
      rtcCommitScene(scene);
    });
  }

  double ask(size_t i) { return casting ? cast((*rays)[i]) : nearest(data.points[i]); }
  double answer(size_t i) { return ask(i); }

 private:
  // Unless joined, each segment is a whole capsule that ignores its neighbours.
  RTCGeometry curves(float radius, bool joined) {
    curveVertices.clear();
    for (Vec3 v : data.vertices) curveVertices.push_back({narrow(v) * curveScale, radius * curveScale});
    firsts.clear();
    for (Segment s : data.segments) firsts.push_back(s.first);
    noNeighbours.assign(firsts.size() + 16, 0);  // Embree may read 16 bytes at once

    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, curveVertices.data(), 0,
                               sizeof(CurveVertex), curveVertices.size());
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT, firsts.data(), 0, sizeof(uint32_t),
                               firsts.size());
    if (!joined) {
      rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_FLAGS, 0, RTC_FORMAT_UCHAR, noNeighbours.data(), 0, 1,
                                 firsts.size());
    }
    return geometry;
  }

  RTCGeometry triangles() {
    meshVertices.clear();
    for (Vec3 v : data.vertices) meshVertices.push_back(narrow(v));
    meshVertices.emplace_back();  // Embree may read 16 bytes at once
    corners.clear();
    for (uint32_t index : data.indices) corners.push_back(meshVertices[index]);

    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, meshVertices.data(), 0,
                               sizeof(Float3), data.vertices.size());
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, data.indices.data(), 0,
                               3 * sizeof(uint32_t), data.indices.size() / 3);
    return geometry;
  }

  RTCGeometry userGeometry() {
    ends.clear();
    for (Segment s : data.segments) ends.push_back({narrow(data.vertices[s.first]), narrow(data.vertices[s.first + 1])});
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, ends.size());
    rtcSetGeometryUserData(geometry, ends.data());
    rtcSetGeometryBoundsFunction(geometry, bound, nullptr);
    return geometry;
  }

  double nearest(Vec3 point) {
    Float3 p = narrow(point);
    RTCPointQuery query = {p.x, p.y, p.z, 0, INFINITY};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    if (meshed) {
      rtcPointQuery(scene, &query, &context, shrinkToTriangle, corners.data());
    } else {
      rtcPointQuery(scene, &query, &context, shrinkToSegment, ends.data());
    }
    return query.radius;
  }

  double cast(const Ray& ray) {
    Float3 o = narrow(ray.origin) * scale, d = narrow(ray.direction);
    RTCRayHit query;
    query.ray = {o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, INFINITY, ~0u, 0, 0};
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &query);
    return query.ray.tfar / scale;
  }

  const Data& data;
  RTCDevice device = nullptr;
  RTCScene scene = nullptr;
  bool casting = false, meshed = false;
  float scale = 1;
  const std::vector<Ray>* rays = nullptr;
  std::vector<Float3> meshVertices, corners;  // the latter three to a triangle, for a callback
  std::vector<Ends> ends;
  std::vector<CurveVertex> curveVertices;
  std::vector<uint32_t> firsts;
  std::vector<uint8_t> noNeighbours;
};

}  // namespace

int main() { return serve<Embree>(); }
