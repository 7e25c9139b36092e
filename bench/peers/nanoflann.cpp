// nanoflann: the nearest point of a cloud, from a k-d tree in float32 or float64.
#include <nanoflann.hpp>

#include <array>
#include <memory>

#include "harness.h"

namespace {

template <class Real>
class Cloud {
 public:
  double build(const std::vector<Vec3>& vertices, size_t leaf) {
    tree.reset();
    points.clear();
    for (Vec3 v : vertices) points.push_back({Real(v.x), Real(v.y), Real(v.z)});
    return seconds([&] { tree = std::make_unique<Tree>(3, *this, nanoflann::KDTreeSingleIndexAdaptorParams(leaf)); });
  }

  double nearest(Vec3 p) const {
    Real query[3] = {Real(p.x), Real(p.y), Real(p.z)}, square;
    uint32_t index;
    tree->knnSearch(query, 1, &index, &square);
    return std::sqrt(square);
  }

  // What nanoflann asks of its data.
  size_t kdtree_get_point_count() const { return points.size(); }
  Real kdtree_get_pt(size_t i, size_t axis) const { return points[i][axis]; }
  template <class Box>
  bool kdtree_get_bbox(Box&) const { return false; }

 private:
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<Real, Cloud>, Cloud, 3>;
  std::vector<std::array<Real, 3>> points;
  std::unique_ptr<Tree> tree;
};

class Nanoflann {
 public:
  explicit Nanoflann(const Data& data) : data(data) {}

  double build(Settings& settings) {
    single = settings["real"] == "float";
    size_t leaf = std::stoul(settings["leaf"]);
    return single ? floats.build(data.vertices, leaf) : doubles.build(data.vertices, leaf);
  }

  double ask(size_t i) { return single ? floats.nearest(data.points[i]) : doubles.nearest(data.points[i]); }
  double answer(size_t i) { return ask(i); }

 private:
  const Data& data;
  bool single = false;
  Cloud<float> floats;
  Cloud<double> doubles;
};

}  // namespace

int main() { return serve<Nanoflann>(); }
