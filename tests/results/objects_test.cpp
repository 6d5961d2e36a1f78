#include <QTemporaryDir>
#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/format.h>

#include "engine/base/os/file.h"
#include "engine/results/export/object_sheets.h"
#include "engine/results/export/workbook.h"
#include "engine/results/summary/summary.h"
#include "engine/results/summary/trust.h"
#include "tests/support/seeds.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

namespace objects = results::objects;
using objects::Dimension;

std::string boxJson(const Box& box, const std::string& name = "car", double confidence = 0.9,
                    int64_t track = -1) {
    return fmt::format(
        R"({{"x":{},"y":{},"width":{},"height":{},"class":"{}","confidence":{},"tracker_id":{}}},)",
        box.center().x, box.center().y, box.width(), box.height(), name, confidence, track);
}

std::string rowJson(const std::string& head, std::string boxes) {
    if (!boxes.empty()) boxes.pop_back();
    return fmt::format(R"({{{},"seen":{{"image":{{"width":1280,"height":720}},"predictions":[{}]}}}})", head,
                       boxes) +
           '\n';
}

std::string photoJson(int number, const std::string& boxes) {
    return rowJson(fmt::format(R"("image":"{}/{:05}.jpg")", number % 2 == 0 ? "east" : "west", number),
                   boxes);
}

std::string frameJson(int frame, const std::string& boxes) {
    return rowJson(fmt::format(R"("video":"a.mp4","frame_number":{},"timestamp":{})", frame, frame / 30.0),
                   boxes);
}

/// An output folder with rows alone.
class RowFolder {
public:
    explicit RowFolder(const std::string& rows) { write(rows, std::ios::trunc); }

    std::filesystem::path path() const { return m_folder.path().toStdString(); }
    void write(const std::string& rows, std::ios::openmode mode) const {
        std::ofstream(path() / "results.jsonl", mode) << rows;
    }
    objects::ObjectSet read(const objects::Setup& setup = {}) {
        return m_reader.read(std::make_shared<results::ResultSet>(path()), {.setup = setup});
    }
    /// With a new reader. Also gives whether that had to parse any row.
    std::pair<size_t, bool> reopen() const {
        bool hasParsed = false;
        const objects::ObjectSet set = objects::ObjectReader().read(
            std::make_shared<results::ResultSet>(path()), {.progress = [&](double) { hasParsed = true; }});
        return {set.objects.size(), hasParsed};
    }

private:
    QTemporaryDir m_folder;
    objects::ObjectReader m_reader;
};

/// A camera 8 m above a road, looking along it and 20 degrees down.
PointF seenFromPole(double right, double ahead) {
    const double depth = ahead * std::cos(0.35) + 8 * std::sin(0.35),
                 low = 8 * std::cos(0.35) - ahead * std::sin(0.35);
    return {640 + 1000 * right / depth, 360 + 1000 * low / depth};
}

void append(results::Change& change, const results::Change& more) {
    std::ranges::copy(more.withdrawn, std::back_inserter(change.withdrawn));
    std::ranges::copy(more.added, std::back_inserter(change.added));
}

/// Photos in which a model has false boxes, which are the less sure, and misses animals in groups.
struct FallibleSurvey {
    std::string rows;
    std::map<std::string, int> missed;
    int truth = 0;

    explicit FallibleSurvey(Dice& dice) {
        const int percentFalse = dice.between(2, 30), percentWithMisses = dice.between(5, 40);
        for (int photo = 0; photo < 200; ++photo) {
            std::string boxes;
            for (int left = dice.between(0, 4); left > 0; --left) {
                const bool isFalse = dice.between(1, 100) <= percentFalse;
                const double x = left * 200 + dice.between(0, 99);
                boxes += boxJson({x, 10, x + 40, 50}, "deer", isFalse ? 0.45 : 0.9);
                truth += !isFalse;
            }
            rows += photoJson(photo, boxes);
            const int group = dice.between(1, 100) <= percentWithMisses ? dice.between(1, 3) : 0;
            missed[fmt::format("{}/{:05}.jpg", photo % 2 == 0 ? "east" : "west", photo)] = group;
            truth += group;
        }
    }

    /// As a user would: the least sure, the sample of objects, and all in the sample of pictures.
    results::Change review(const objects::ObjectSet& set) const {
        std::vector<objects::ObjectIndex> leastSure = objects::selectObjects(set, {});
        objects::sortLeastSureFirst(set, leastSure);
        std::set<objects::ObjectIndex> chosen(leastSure.begin(), leastSure.begin() + 10);
        for (const objects::ObjectIndex index : objects::sampleObjects(set, {}, 60)) chosen.insert(index);
        results::Change change;
        for (const objects::PictureRef picture : objects::samplePictures(set, {}, 40)) {
            for (objects::ObjectIndex index = 0; index < std::ssize(set.objects); ++index)
                if (set.objects[index].best.input == picture.input) chosen.insert(index);
            for (int animal = 0; animal < missed.at(set.inputs[picture.input]->name); ++animal)
                append(change, objects::addBox(set, picture, {animal * 100.0, 300, animal * 100.0 + 40, 340},
                                               "deer"));
            change.added.push_back(objects::markChecked(set, picture).added.back());
        }
        for (const objects::ObjectIndex index : chosen)
            append(change, objects::judge(set, {&index, 1},
                                          set.objects[index].confidence < 0.5 ? results::Verdict::Wrong
                                                                              : results::Verdict::Right));
        return change;
    }
};

/// A video in which a tracker has short false tracks, loses cars for a frame, and never sees some.
struct FallibleVideo {
    static constexpr int frames = 600;
    std::string rows;
    /// By frame, the true boxes that the rows lack.
    std::vector<std::vector<Box>> missed{frames};
    int truth = 0;

    explicit FallibleVideo(Dice& dice) {
        const int percentFalse = dice.between(2, 25), percentMissed = dice.between(0, 15);
        std::vector<std::string> boxes(frames);
        for (int track = 0; track < 200; ++track) {
            const bool isFalse = dice.between(1, 100) <= percentFalse;
            const bool isMissed = !isFalse && dice.between(1, 100) <= percentMissed;
            const int length = isFalse ? dice.between(3, 10) : dice.between(8, 24), first = track * 14 / 5;
            truth += !isFalse;
            for (int step = 0; step < length; ++step) {
                const double x = 20 + 40 * step, y = 10 + track % 14 * 50;
                const Box box{x, y, x + 60, y + 40};
                const bool isLost = step > 0 && step + 1 < length && dice.between(1, 10) == 1;
                if (!isMissed && !isLost)
                    boxes[first + step] += boxJson(box, "car", isFalse ? 0.45 : 0.9, track);
                else if (!isFalse)
                    missed[first + step].push_back(box);
            }
        }
        for (int frame = 0; frame < frames; ++frame) rows += frameJson(frame, boxes[frame]);
    }

    /// The sample of tracks, and then that of frames, in which each box is put right.
    void review(RowFolder& folder) const {
        objects::ObjectSet set = folder.read();
        results::Change tracks, pictures;
        for (const objects::ObjectIndex index : objects::sampleObjects(set, {}, 60))
            append(tracks, objects::judge(set, {&index, 1},
                                          set.objects[index].confidence < 0.5 ? results::Verdict::Wrong
                                                                              : results::Verdict::Right));
        results::storeChange(folder.path(), tracks);
        set = folder.read();
        for (const objects::PictureRef picture : objects::samplePictures(set, {}, 40)) {
            for (const Box& box : missed[picture.picture])
                append(pictures, objects::addBox(set, picture, box, "car"));
            results::Change checked = objects::markChecked(set, picture);
            for (const objects::SightingRef ref : objects::sightingsIn(set, picture))
                for (results::Correction& correction : checked.added)
                    if (set.sighting(ref).confidence < 0.5 &&
                        correction.path[0].box == set.sighting(ref).box())
                        correction.verdict = results::Verdict::Wrong;
            append(pictures, checked);
        }
        results::storeChange(folder.path(), pictures);
    }
};

}  // namespace

class ObjectsTest : public QObject {
    Q_OBJECT

private slots:
    void speedsAreWithinThreePercent() {
        double worst = 0;
        forEachSeed(20, [&](Dice& dice) {
            const double kmh = dice.between(20, 130), lane = dice.between(-3, 3);
            const int step = dice.toss() ? 1 : 3;
            const auto jitter = [&] { return dice.between(-100, 100) / 100.0; };
            std::string rows;
            for (int frame = 0; kmh / 3.6 * frame / 30 < 40; frame += step) {
                const double ahead = 10 + kmh / 3.6 * frame / 30;
                const PointF left = seenFromPole(lane - 0.9, ahead), right = seenFromPole(lane + 0.9, ahead);
                const Box box{left.x + jitter(), left.y - (right.x - left.x), right.x + jitter(),
                              left.y + jitter()};
                rows += frameJson(frame, boxJson(box, "car", 0.9, 1));
            }
            objects::Calibration road{
                {{seenFromPole(-4, 14), seenFromPole(4, 14), seenFromPole(4, 44), seenFromPole(-4, 44)}},
                {8, 30}};
            if (dice.toss()) road.metres = {8, 30, 8, 30, std::hypot(8, 30)};
            const objects::ObjectSet set = RowFolder(rows).read({.calibrations = {road}});
            const double error = std::abs(set.objects.at(0).speed / kmh - 1);
            QCOMPARE_LT(error, 0.03);
            worst = std::max(worst, error);
        });
        qInfo("The worst speed is off by %.2f%%.", 100 * worst);
    }

    void thePercentileIsASpreadsheets() {
        objects::ObjectSet set;
        for (const float speed : {50.F, 10.F, NAN, 40.F, 20.F, 30.F}) set.objects.push_back({.speed = speed});
        const auto speeds = objects::speedsOf(set, std::vector{0, 1, 2, 3, 4, 5});
        QCOMPARE(speeds->tracks, 5);
        QCOMPARE(speeds->mean, 30);
        QCOMPARE(speeds->percentile85, 44);
    }

    void oneReaderFollowsASplitRecordingAsItGrowsAndIsCorrected() {
        // In each file of two seconds a car comes in, which crosses the line at the next cut.
        const auto rowsOf = [](int file, int from, int until) {
            std::string rows;
            for (int frame = from; frame < until; ++frame) {
                const auto carAt = [](double x, int track) {
                    return boxJson({x, 90, x + 60, 130}, "car", 0.9, track);
                };
                rows += rowJson(
                    fmt::format(R"("video":"20240501_0800{:02}.mp4","frame_number":{},"timestamp":{})",
                                2 * file, frame, frame / 10.0),
                    carAt(200 + 20 * frame, 1) + (file > 0 ? carAt(600 + 20 * frame, 2) : ""));
            }
            return rows;
        };
        objects::Setup setup;
        setup.lines = {{"gate", {.points = {{620, 0}, {620, 720}}}}};
        const auto crossingsIn = [](const objects::ObjectSet& set) {
            return objects::tabulate(set, {.rows = Dimension::Line}).columnTotal(0);
        };
        RowFolder folder(rowsOf(0, 0, 20));
        for (int file = 1; file < 12; ++file)
            for (const int from : {0, 10}) {
                folder.write(rowsOf(file, from, from + 10), std::ios::app);
                const objects::ObjectSet set = folder.read(setup);
                QCOMPARE(std::ssize(set.objects), file + 1);
                QCOMPARE(crossingsIn(set), file);
            }
        const auto rows = std::make_shared<results::ResultSet>(folder.path());
        objects::ObjectReader reader;
        for (objects::ObjectIndex wrong = 0; wrong < 4; ++wrong) {
            const objects::ObjectSet set = reader.read(rows, {.setup = setup});
            QCOMPARE(crossingsIn(set), 11 - wrong);
            const objects::ObjectIndex index = 5 + wrong;
            results::storeChange(folder.path(), objects::judge(set, {&index, 1}, results::Verdict::Wrong));
        }
    }

    void theIntervalCoversTheTruth() {
        int trials = 0, covered = 0;
        double widths = 0;
        forEachSeed(100, [&](Dice& dice) {
            const FallibleSurvey survey(dice);
            RowFolder folder(survey.rows);
            QVERIFY(!objects::trustOf(folder.read()).count);
            results::storeChange(folder.path(), survey.review(folder.read()));
            const objects::Estimate count = objects::trustOf(folder.read()).count.value();
            ++trials;
            covered += count.low <= survey.truth && survey.truth <= count.high;
            widths += (count.high - count.low) / survey.truth;
        });
        qInfo("%d of %d intervals cover the truth; they span %.0f%% of it.", covered, trials,
              100 * widths / trials);
        QCOMPARE_GE(covered, 0.9 * trials);
        QCOMPARE_LT(widths / trials, 0.4);
    }

    void theIntervalCoversTheTruthInVideo() {
        int trials = 0, covered = 0;
        double widths = 0, errors = 0;
        forEachSeed(100, [&](Dice& dice) {
            const FallibleVideo video(dice);
            RowFolder folder(video.rows);
            video.review(folder);
            const objects::Estimate count = objects::trustOf(folder.read()).count.value();
            ++trials;
            covered += count.low <= video.truth && video.truth <= count.high;
            widths += (count.high - count.low) / video.truth;
            errors += count.value / video.truth - 1;
        });
        qInfo(
            "%d of %d intervals cover the truth; they span %.0f%% of it, and the estimate is off by %.1f%% "
            "on average.",
            covered, trials, 100 * widths / trials, 100 * errors / trials);
        QCOMPARE_GE(covered, 0.9 * trials);
        QCOMPARE_LT(widths / trials, 0.4);
        QCOMPARE_LT(std::abs(errors / trials), 0.03);
    }

    void checkingAllLeavesNoDoubt() {
        RowFolder folder(photoJson(0, boxJson({0, 0, 9, 9}) + boxJson({20, 0, 29, 9})));
        results::storeChange(folder.path(), objects::deleteBox(folder.read(), {0, 0}));
        for (const double x : {100, 200})
            results::storeChange(folder.path(),
                                 objects::addBox(folder.read(), {0, 0}, {x, 0, x + 9, 9}, "bus"));
        results::storeChange(folder.path(), objects::markChecked(folder.read(), {0, 0}));
        const objects::Estimate count = objects::trustOf(folder.read()).count.value();
        QCOMPARE(count.low, 3);
        QCOMPARE(count.high, 3);
    }

    void everyNumberGivesItsObjects() {
        Dice dice(1);
        const objects::ObjectSet set =
            RowFolder(FallibleSurvey(dice).rows + photoJson(201, boxJson({0, 0, 9, 9}))).read();
        const objects::Table table = objects::tabulate(set, {Dimension::Folder, Dimension::Class});
        QCOMPARE(table.rows.at(1).label + table.columns.at(0).label, "westcar");
        QCOMPARE(table.at(0, 0), 0);
        QCOMPARE(table.at(1, 0), 1);
        QCOMPARE(table.rowTotal(0) + table.rowTotal(1), objects::totalsOf(set).objects);
        const auto behind = objects::objectsBehind(set, table, 0, 1);
        QCOMPARE(std::ssize(behind), table.at(0, 1));
        QCOMPARE(behind, objects::selectObjects(set, {.folder = "east", .classes = {"deer"}}));
    }

    void theCacheFollowsTheRows() {
        const std::string car = boxJson({0, 0, 9, 9});
        const RowFolder folder(photoJson(0, car));
        using Opening = std::pair<size_t, bool>;
        QCOMPARE(folder.reopen(), Opening(1, true));
        QCOMPARE(folder.reopen(), Opening(1, false));
        folder.write(photoJson(1, car + car), std::ios::app);
        QCOMPARE(folder.reopen(), Opening(3, true));
        folder.write(photoJson(0, car) + photoJson(1, car + car), std::ios::trunc);
        QCOMPARE(folder.reopen(), Opening(3, false));
        folder.write(photoJson(0, car + car) + photoJson(1, car + car), std::ios::trunc);
        QCOMPARE(folder.reopen(), Opening(4, true));
        std::filesystem::resize_file(folder.path() / ".framemill/sightings", 200);
        QCOMPARE(folder.reopen(), Opening(4, true));
    }

    void aTrackGrowsWithTheRowsAndFollowsAMovedLine() {
        const auto frames = [](int first, int end) {
            std::string rows;
            for (int frame = first; frame < end; ++frame)
                rows += frameJson(frame,
                                  boxJson({600, 100.0 + 10 * frame, 640, 140.0 + 10 * frame}, "car", 0.9, 7));
            return rows;
        };
        RowFolder folder(frames(0, 10));
        const auto crossingsAt = [&](double y) {
            const objects::ObjectSet set =
                folder.read({.lines = std::vector<objects::Line>{{"gate", {{{0, y}, {1280, y}}}}}});
            return objects::tabulate(set, {Dimension::Line}).cells;
        };
        QCOMPARE(crossingsAt(300), (std::vector<int64_t>{0, 0}));
        folder.write(frames(10, 30), std::ios::app);
        QCOMPARE(crossingsAt(300), (std::vector<int64_t>{0, 1}));
        QCOMPARE(crossingsAt(600), (std::vector<int64_t>{0, 0}));
        QCOMPARE(folder.read().objects.size(), size_t{1});
    }

    void crossingsAreCachedAndNeverStale() {
        const auto drive = [](double step) {
            std::string rows;
            for (int frame = 0; frame < 30; ++frame) {
                const double top = 300 + step * (frame - 15);
                rows += frameJson(frame, boxJson({600, top - 20, 640, top + 20}, "car", 0.9, 7));
            }
            return rows;
        };
        const RowFolder folder(drive(10));
        const auto crossings = [&] {
            const objects::Setup setup{.lines =
                                           std::vector<objects::Line>{{"gate", {{{0, 300}, {1280, 300}}}}}};
            const auto rows = std::make_shared<results::ResultSet>(folder.path());
            return objects::tabulate(objects::ObjectReader().read(rows, {.setup = setup}), {Dimension::Line})
                .cells;
        };
        const std::filesystem::path cache = folder.path() / ".framemill/crossings";
        QCOMPARE(crossings(), (std::vector<int64_t>{0, 1}));
        // Counting again would replace the file.
        std::filesystem::create_hard_link(cache, folder.path() / "link");
        QCOMPARE(crossings(), (std::vector<int64_t>{0, 1}));
        QCOMPARE(int(std::filesystem::hard_link_count(cache)), 2);
        folder.write(drive(-10), std::ios::trunc);
        QCOMPARE(crossings(), (std::vector<int64_t>{1, 0}));
        QCOMPARE(int(std::filesystem::hard_link_count(cache)), 1);
    }

    void countingAgainAfterCorrectionsEqualsCountingAnew() {
        Dice dice(1);
        std::string rows;
        for (int frame = 0; frame < 30; ++frame)
            rows += rowJson(
                fmt::format(R"("video":"z.mp4","frame_number":{},"timestamp":{})", frame, frame / 30.0),
                boxJson({600, 100.0 + 10 * frame, 640, 140.0 + 10 * frame}, "car", 0.9, 7));
        RowFolder folder(FallibleSurvey(dice).rows + rows);
        const objects::Setup setup{.lines = std::vector<objects::Line>{{"gate", {{{0, 300}, {1280, 300}}}}}};
        const auto textOf = [](const objects::ObjectSet& set) {
            const results::ExportedObjects exported{set, {.status = objects::Filter::Status::Any}};
            std::string text;
            for (const results::Sheet& sheet :
                 {results::objectSheet(exported, {}), results::eventSheet(exported, {})})
                for (size_t row = 0; row < sheet.rows; ++row)
                    for (const results::Sheet::Cell& cell : sheet.cellsOf(row))
                        text += results::textOfCell(cell) + ',';
            for (const objects::Object& object : set.objects)
                text += fmt::format("{} {},", int(object.verdict), set.sightingsOf(object).front().input);
            return text;
        };
        objects::ObjectSet set = folder.read(setup);
        for (int step = 0; step < 12; ++step) {
            const std::array chosen{step == 5 ? int32_t(set.objects.size()) - 1
                                              : int32_t(dice.between(0, 100))};
            if (step % 4 == 0)
                results::storeChange(folder.path(),
                                     objects::addBox(set, {step, 0}, {5, 500, 50, 550}, "deer"));
            else if (step % 4 == 3)
                results::undoChange(folder.path());
            else
                results::storeChange(folder.path(), objects::judge(set, chosen,
                                                                   step % 4 == 1 ? results::Verdict::Wrong
                                                                                 : results::Verdict::Right,
                                                                   step == 10 ? "elk" : ""));
            set = folder.read(setup);
            QCOMPARE(textOf(set), textOf(objects::ObjectReader().read(set.results, {.setup = setup})));
        }
    }

    void aLongListGoesOnInFurtherSheets() {
        const QTemporaryDir folder;
        const results::Draft draft(folder.filePath("book.xlsx").toStdString(), false);
        std::vector<size_t> asked;
        const std::array sheets{results::Sheet{"List", {"number"}, 5, [&](size_t row) {
                                                   asked.push_back(row);
                                                   return results::Sheet::Cells{
                                                       results::countCell(int64_t(row))};
                                               }}};
        results::writeWorkbook(draft, sheets, 2);
        // Each page is measured, and then written.
        QCOMPARE(asked, (std::vector<size_t>{0, 1, 0, 1, 2, 3, 2, 3, 4, 4}));
        const std::string bytes = File(draft.path(), File::Mode::Read).read(0, sizeOfFile(draft.path()));
        QVERIFY(bytes.find("sheet3.xml") != std::string::npos &&
                bytes.find("sheet4.xml") == std::string::npos);
    }
};
FRAMEMILL_TEST(ObjectsTest)
#include "objects_test.moc"
