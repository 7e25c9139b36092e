// FCL: the distance from a mesh to a capsule, or to a copy of itself, in a series of poses.
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/narrowphase/distance.h>

#include <algorithm>
#include <memory>

#include "harness.h"

namespace {

using Geometry = std::shared_ptr<fcl::CollisionGeometryd>;

class Fcl {
 public:
  explicit Fcl(const Data& data) : data(data) {
    for (Vec3 v : data.vertices) vertices.emplace_back(v.x, v.y, v.z);
    for (size_t i = 0; i < data.indices.size(); i += 3) triangles.emplace_back(data.indices[i], data.indices[i + 1], data.indices[i + 2]);
  }

  double build(Settings& settings) {
    const std::string &volume = settings["volume"], &split = settings["split"];
    auto method = split == "median" ? fcl::detail::SPLIT_METHOD_MEDIAN
                  : split == "center" ? fcl::detail::SPLIT_METHOD_BV_CENTER
                                      : fcl::detail::SPLIT_METHOD_MEAN;
    double time = seconds([&] {
      mesh = volume == "rss" ? model<fcl::RSSd>(method) : volume == "kios" ? model<fcl::kIOSd>(method) : model<fcl::OBBRSSd>(method);
    });
    moving = mesh;
    const std::string& series = settings["poses"];
    poses = series == "raised" ? &data.raisedPoses : series == "nudged" ? &data.nudgedPoses : &data.turnedPoses;
    if (settings["task"] == "capsule") {
      moving = std::make_shared<fcl::Capsuled>(std::stod(settings["radius"]), std::stod(settings["length"]));
      poses = &data.capsulePoses;
    }
    request.gjk_solver_type = settings["solver"] == "libccd" ? fcl::GST_LIBCCD : fcl::GST_INDEP;
    return time;
  }

  // FCL gives no depth for shapes that overlap, so those count as 0 on both sides.
  double ask(size_t i) {
    fcl::Transform3d pose;
    pose.matrix() = Eigen::Map<const Eigen::Matrix4d>(poses->at(i).columns);
    fcl::DistanceResultd result;
    fcl::distance(mesh.get(), fcl::Transform3d::Identity(), moving.get(), pose, request, result);
    return std::max(result.min_distance, 0.0);
  }
  double answer(size_t i) { return ask(i); }

 private:
  template <class Volume>
  Geometry model(fcl::detail::SplitMethodType method) const {
    auto m = std::make_shared<fcl::BVHModel<Volume>>();
    m->bv_splitter = std::make_shared<fcl::detail::BVSplitter<Volume>>(method);
    m->beginModel(triangles.size(), vertices.size());
    m->addSubModel(vertices, triangles);
    m->endModel();
    return m;
  }

  const Data& data;
  std::vector<fcl::Vector3d> vertices;
  std::vector<fcl::Triangle> triangles;
  Geometry mesh, moving;
  const std::vector<Pose>* poses = nullptr;
  fcl::DistanceRequestd request;
};

}  // namespace

int main() { return serve<Fcl>(); }
