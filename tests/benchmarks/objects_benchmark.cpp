// Times opening and asking about a million objects in photos, and tracks in a long video. The rows are
// written here, and have no files. `objects_benchmark [OBJECTS [FRAMES]]`

#include <chrono>
#include <filesystem>
#include <fstream>
#include <random>

#include <fmt/format.h>

#include "engine/base/random.h"
#include "engine/results/summary/summary.h"
#include "engine/results/summary/trust.h"

using namespace framemill;
using namespace framemill::results::objects;

namespace {

void timeStep(const char* name, const auto& step) {
    const auto start = std::chrono::steady_clock::now();
    step();
    fmt::print("{:<44}{:>9.1f} ms\n", name,
               std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}

/// Ten boxes a row, of which each in a video lasts 100 frames.
void writeRows(const std::filesystem::path& folder, int rows, bool isVideo) {
    std::filesystem::create_directories(folder);
    std::ofstream file(folder / "results.jsonl");
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every run times the same objects
    std::mt19937 random(1);
    for (int row = 0; row < rows; ++row) {
        file << (isVideo
                     ? fmt::format(R"({{"video":"a.mp4","frame_number":{},"timestamp":{})", row, row / 30.0)
                     : fmt::format(R"({{"image":"site{:03}/{:07}.jpg")", row / 1000, row))
             << R"(,"predictions":{"image":{"width":1920,"height":1080},"predictions":[)";
        for (int box = 0; box < 10; ++box)
            file << fmt::format(
                R"({}{{"x":{},"y":{},"width":60,"height":40,"class":"kind{}","confidence":{},"tracker_id":{}}})",
                box > 0 ? "," : "", 100 + 150 * box, 40 + row % 100 * 10, isVideo ? box : random() % 20,
                double(random() % 1000) / 1000, row / 100 * 10 + box);
        file << "]}}\n";
    }
}

void timeFolder(const std::filesystem::path& folder, const Setup& setup, Dimension rows) {
    const auto open = [&] { return std::make_shared<results::ResultSet>(folder); };
    timeStep("first opening", [&] { ObjectReader().read(open(), {.setup = setup}); });
    ObjectReader reader;
    ObjectSet set;
    timeStep("opening again", [&] { set = reader.read(open(), {.setup = setup}); });
    fmt::print("{} objects\n", set.objects.size());
    timeStep("totals", [&] { totalsOf(set); });
    Table table;
    timeStep("a table by two things", [&] { table = tabulate(set, {rows, Dimension::Class}); });
    timeStep("a series over time", [&] { tabulate(set, {Dimension::Interval}); });
    timeStep("the objects behind a number", [&] { objectsBehind(set, table, 1, 1); });
    std::vector<ObjectIndex> unsure;
    timeStep("the unchecked, least sure first", [&] {
        unsure = selectObjects(set, {.status = Filter::Status::Unchecked});
        sortLeastSureFirst(set, unsure);
    });
    timeStep("how far to trust the count", [&] { trustOf(set); });
    timeStep("a verdict, stored and counted", [&] {
        storeChange(folder, judge(set, std::span(unsure).first(1), results::Verdict::Wrong));
        reader.read(set.results, {.setup = setup});
    });
    if (!setup.lines) return;
    Setup moved = setup;
    moved.lines->front().shape.points[0].y += 50;
    timeStep("a line, moved and counted", [&] { reader.read(set.results, {.setup = moved}); });
}

}  // namespace

int main(int count, char** arguments) {
    const int objects = count > 1 ? std::stoi(arguments[1]) : 1'000'000,
              frames = count > 2 ? std::stoi(arguments[2]) : 108'000;
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("objects-" + randomName(8));
    fmt::print("Photos\n");
    writeRows(folder / "photos", objects / 10, false);
    timeFolder(folder / "photos", {}, Dimension::Folder);
    fmt::print("\nA video of {} frames\n", frames);
    writeRows(folder / "video", frames, true);
    timeFolder(folder / "video", {.lines = std::vector<Line>{{"gate", {{{0, 540}, {1920, 540}}}}}},
               Dimension::Line);
    std::filesystem::remove_all(folder);
}
