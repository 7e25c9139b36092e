// What the harnesses share: the data, the clock, and the conversation with the
// benchmark on stdin and stdout. The other end is in ../harness.go.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

[[noreturn]] inline void fail(const std::string& why) {
  std::cerr << why << '\n';
  std::exit(1);
}

// An array travels as its size in bytes, then its bytes, in the machine's order.
template <class T>
std::vector<T> receive() {
  uint64_t bytes = 0;
  std::cin.read(reinterpret_cast<char*>(&bytes), sizeof bytes);
  std::vector<T> array(bytes / sizeof(T));
  std::cin.read(reinterpret_cast<char*>(array.data()), bytes);
  if (!std::cin) fail("the data ends early");
  return array;
}

inline void reply(const std::vector<double>& array) {
  uint64_t bytes = array.size() * sizeof(double);
  std::cout.write(reinterpret_cast<const char*>(&bytes), sizeof bytes);
  std::cout.write(reinterpret_cast<const char*>(array.data()), bytes).flush();
}

struct Vec3 { double x, y, z; };
struct Ray { Vec3 origin, direction; };
struct Pixel { double x, y; };
struct Pose { double columns[16]; };
// A segment joins the vertex `first` to the next one.
struct Segment { uint32_t first, line; };

struct Data {
  std::vector<Vec3> vertices = receive<Vec3>();
  std::vector<Segment> segments = receive<Segment>();
  std::vector<uint32_t> indices = receive<uint32_t>();  // three to a triangle
  std::vector<Vec3> points = receive<Vec3>();
  std::vector<Ray> rays = receive<Ray>();
  std::vector<Ray> aimedRays = receive<Ray>();
  std::vector<Pixel> cursors = receive<Pixel>();
  // Column-major, from the world to homogeneous pixels and GL depth.
  std::vector<double> toWindow = receive<double>();
  std::vector<Pose> capsulePoses = receive<Pose>();
  std::vector<Pose> turnedPoses = receive<Pose>();
  std::vector<Pose> raisedPoses = receive<Pose>();
  std::vector<Pose> nudgedPoses = receive<Pose>();
};

// Settings are the key=value words of a build command.
using Settings = std::map<std::string, std::string>;

// The answer to a query that finds nothing.
constexpr double miss = INFINITY;

// Processor time, as on graze's side, so that other programs disturb it less.
template <class Work>
double seconds(Work work) {
  std::clock_t start = std::clock();
  work();
  return double(std::clock() - start) / CLOCKS_PER_SEC;
}

// Answers commands, one to a line, until stdin ends:
//
//   build KEY=VALUE...  Peer::build replaces the index, and returns the seconds that count
//   time N              the seconds that Peer::ask takes for the first N queries
//   answer N            Peer::answer for each of them, which may do untimed work
template <class Peer>
int serve() {
  const Data data;
  Peer peer(data);
  for (std::string line, verb; std::getline(std::cin, line);) {
    std::istringstream words(line);
    words >> verb;
    if (verb == "build") {
      Settings settings;
      for (std::string word; words >> word;) {
        size_t equals = word.find('=');
        settings[word.substr(0, equals)] = word.substr(equals + 1);
      }
      reply({peer.build(settings)});
      continue;
    }
    size_t count = 0;
    if (!(words >> count) || count > data.points.size()) fail("bad command: " + line);
    std::vector<double> answers(count);
    if (verb == "time") {
      // The sum is sent so that no query can be optimised away.
      double sum = 0, time = seconds([&] { for (size_t i = 0; i < count; i++) sum += peer.ask(i); });
      reply({time, sum});
    } else {
      for (size_t i = 0; i < count; i++) answers[i] = peer.answer(i);
      reply(answers);
    }
  }
  return 0;
}
