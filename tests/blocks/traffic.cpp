#include "tests/blocks/traffic.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <random>

namespace framemill::blocks {
namespace {

constexpr double tick = 1.0 / Traffic::framesPerSecond, laneWidth = 3.5;

class Chance {
public:
    explicit Chance(unsigned seed) : m_engine(seed) {}

    double between(double least, double most) { return least + (most - least) * double(m_engine()) / 0x1p32; }
    bool oneIn(double count) { return between(0, count) < 1; }
    /// Bell-shaped.
    double noise(double deviation) { return (between(-1, 1) + between(-1, 1) + between(-1, 1)) * deviation; }

private:
    std::mt19937 m_engine;
};

/// In metres and seconds. `travelled` is that of its middle.
struct Vehicle {
    bool isLorry;
    double aside, length, width, height, wantedSpeed, speed;
    double travelled = 0;
    std::optional<bool> wasAbove;
};

/// It looks along the road, which runs from `nearEnd` to `farEnd` in front of it.
struct Camera {
    double height, tilt, focalLength, nearEnd, farEnd;

    PointF project(double aside, double ahead, double up) const {
        const double depth = std::max(ahead * std::cos(tilt) + (height - up) * std::sin(tilt), 0.5);
        const double down = (height - up) * std::cos(tilt) - ahead * std::sin(tilt);
        return {Traffic::frame.width / 2.0 + focalLength * aside / depth,
                Traffic::frame.height / 2.0 + focalLength * down / depth};
    }

    Box boxOf(const Vehicle& vehicle, double ahead) const {
        Box box{INFINITY, INFINITY, -INFINITY, -INFINITY};
        for (const double side : {-0.5, 0.5})
            for (const double end : {-0.5, 0.5})
                for (const double up : {0.0, vehicle.height}) {
                    const PointF at =
                        project(vehicle.aside + side * vehicle.width, ahead + end * vehicle.length, up);
                    box = box.united({at.x, at.y, at.x, at.y});
                }
        return box;
    }
};

struct Lane {
    double aside;
    bool leadsAway;
    double speedLimit;
    /// The first one leads.
    std::deque<Vehicle> vehicles;

    double aheadOf(const Camera& camera, double travelled) const {
        return leadsAway ? camera.nearEnd + travelled : camera.farEnd - travelled;
    }

    void admit(Chance& chance) {
        const bool hasRoom = vehicles.empty() || vehicles.back().travelled > 12 + vehicles.back().speed * 0.6;
        if (!hasRoom || !chance.oneIn(2.5 * Traffic::framesPerSecond)) return;
        const bool isLorry = chance.oneIn(8);
        const double wanted = speedLimit * chance.between(0.85, 1.15);
        vehicles.push_back(
            {isLorry, aside + chance.noise(0.25), isLorry ? chance.between(7, 11) : chance.between(3.8, 5),
             isLorry ? 2.5 : chance.between(1.7, 1.9), isLorry ? 3.2 : chance.between(1.4, 1.8), wanted,
             vehicles.empty() ? wanted : std::min(wanted, vehicles.back().speed + 3)});
    }

    /// Each keeps room to brake for the one in front, and for the light if it still can.
    void drive(std::optional<double> redLightAt) {
        constexpr double braking = 4;
        double obstacle = INFINITY;
        for (Vehicle& vehicle : vehicles) {
            double room = obstacle - vehicle.travelled - vehicle.length / 2 - 2;
            if (redLightAt &&
                *redLightAt - vehicle.travelled > vehicle.speed * vehicle.speed / (3 * braking) - 0.05)
                room = std::min(room, *redLightAt - vehicle.travelled);
            const double safe = std::sqrt(2 * braking * std::max(room, 0.0));
            vehicle.speed = std::min({vehicle.speed + 2 * tick, vehicle.wantedSpeed, safe});
            vehicle.travelled += vehicle.speed * tick;
            obstacle = vehicle.travelled - vehicle.length / 2 + vehicle.speed * vehicle.speed / (3 * braking);
        }
    }
};

struct InView {
    Box box;
    double ahead;
    bool isLorry;
};

/// It misses what is mostly hidden or tiny and a tenth of the rest, and now and then errs.
Detections detect(const std::vector<InView>& vehicles, Chance& chance) {
    const Box frame = Box::around(Rect::covering(Traffic::frame));
    Detections found;
    for (const InView& vehicle : vehicles) {
        const Box& whole = vehicle.box;
        const auto hides = [&](const InView& other) {
            return other.ahead < vehicle.ahead && whole.shareWithin(other.box) > 0.65;
        };
        if (whole.shareWithin(frame) < 0.25 || whole.width() < 14 || std::ranges::any_of(vehicles, hides) ||
            chance.oneIn(10))
            continue;
        const auto across = [&] { return chance.noise(0.5 + 0.03 * whole.width()); };
        const auto down = [&] { return chance.noise(0.5 + 0.03 * whole.height()); };
        const Box box{whole.x1 + across(), whole.y1 + down(), whole.x2 + across(), whole.y2 + down()};
        const bool isLorry = vehicle.isLorry != chance.oneIn(15);
        found.push_back(
            {box.intersected(frame), chance.between(0.5, 0.95), isLorry, isLorry ? "truck" : "car"});
    }
    if (chance.oneIn(30)) {
        const double x = chance.between(0, frame.x2 - 80), y = chance.between(0, frame.y2 - 80);
        found.push_back({{x, y, x + chance.between(20, 80), y + chance.between(20, 80)}, 0.45, 0, "car"});
    }
    return found;
}

}  // namespace

Traffic::Traffic(unsigned seed, int seconds) {
    Chance chance(seed);
    const bool isFromAbove = chance.oneIn(3);
    const Camera camera = isFromAbove
                              ? Camera{chance.between(60, 100), M_PI / 2, 1000, -70, 70}
                              : Camera{chance.between(7, 14), chance.between(0.25, 0.45), 1100, 0, 150};
    const double lineAhead = isFromAbove
                                 ? chance.between(-15, 15)
                                 : camera.height / std::tan(camera.tilt + chance.between(-0.08, 0.15));
    lineRow = camera.boxOf({.length = 4.4, .width = 1.8, .height = 1.6}, lineAhead).center().y;
    const bool hasLight = chance.oneIn(2);
    const double speedLimit = hasLight ? chance.between(10, 16) : chance.between(14, 30);
    std::vector<Lane> lanes;
    const int lanesEachWay = int(chance.between(1, 4));
    for (int lane = -lanesEachWay; lane < lanesEachWay; ++lane)
        lanes.push_back({(lane + 0.5) * laneWidth, lane >= 0, speedLimit});

    Frame now;
    for (int number = 0; number < seconds * framesPerSecond; ++number) {
        const bool isRed = hasLight && number / framesPerSecond % 24 >= 16;
        std::vector<InView> inView;
        for (Lane& lane : lanes) {
            lane.admit(chance);
            lane.drive(isRed ? std::optional(std::abs(lineAhead - lane.aheadOf(camera, 0))) : std::nullopt);
            std::erase_if(lane.vehicles, [&](const Vehicle& each) {
                return each.travelled > camera.farEnd - camera.nearEnd;
            });
            for (Vehicle& vehicle : lane.vehicles) {
                const double ahead = lane.aheadOf(camera, vehicle.travelled);
                const Box box = camera.boxOf(vehicle, ahead);
                inView.push_back({box, ahead, vehicle.isLorry});
                const bool isAbove = box.center().y < lineRow,
                           isOnLine = box.center().x > 0 && box.center().x < frame.width;
                if (vehicle.wasAbove == !isAbove && isOnLine) ++(isAbove ? now.inward : now.outward);
                vehicle.wasAbove = isAbove;
            }
        }
        now.found = detect(inView, chance);
        frames.push_back(now);
    }
}

}  // namespace framemill::blocks
