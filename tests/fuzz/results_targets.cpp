// What is read back from an output folder, and the labels that it is scored against.

#include "engine/base/files.h"
#include "engine/results/browse/index_cache.h"
#include "engine/results/cache_file.h"
#include "engine/results/evaluation/evaluation.h"
#include "engine/results/evaluation/yolo_description.h"
#include "engine/results/export/export.h"
#include "engine/results/job_report.h"
#include "engine/results/made_by.h"
#include "engine/results/output_folder.h"
#include "engine/results/summary/summary.h"
#include "engine/results/summary/trust.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "tests/fuzz/targets.h"

namespace framemill::fuzz {
namespace {

namespace fs = std::filesystem;
namespace objects = results::objects;
using SharedResults = std::shared_ptr<results::ResultSet>;

Inputs folderSeeds() {
    return linesOf("fuzz/seeds/folder.jsonl");
}

void writeOutputFolder(const fs::path& output, const Value& files) {
    writeFiles(output, files,
               {"results.jsonl", "transforms.jsonl", "doubts.jsonl", "failures.jsonl", "job.json",
                "corrections.jsonl", "counting.json", ".framemill/seen-files", ".framemill/owner"});
}

void browse(const SharedResults& rows) {
    const results::ResultIndex index = results::indexResults(rows);
    for (const auto& input : index.inputs) {
        input->forEachRow([&](int64_t, std::span<const results::Hit> hits) {
            for (const results::Hit& hit : hits)
                if (index.outputs.at(index.series.at(hit.series).output).lowestPercent > hit.percent) return;
        });
        rows->line(input->row(input->rowCount() - 1).place);
    }
}

void feedFolder(std::string_view input, const fs::path& folder) {
    const Value files = parseJson(input);
    const fs::path output = folder / "out";
    fs::remove_all(output);
    writeOutputFolder(output, files);
    results::OutputFolder(output).owner();
    results::readJobWarnings(output);
    for (const results::RowMaker& maker : results::readMadeBy(output).makers)
        if (maker.rows() < 0) throw std::logic_error("A count of rows has overflowed.");
    const auto rows = std::make_shared<results::ResultSet>(output);
    fs::create_directories(folder / "in");
    rows->setMovedInput(folder / "in");  // Whatever job.json says, no file elsewhere is read.
    browse(rows);
    summarise(rows);
    if (files.find("export")) results::exportResults(*rows, {.format = textMember(files, "export")});
    if (files.find("evaluate")) results::evaluation::evaluate(*rows, {});
}

/// An input's first byte chooses among these. The last two are of all rows.
constexpr std::array cacheNames{"sightings", "crossings", "index-1", "classes-1"};

/// The first seed's, without caches. For those of all rows, a long last line makes it worth caching.
SharedResults folderForCache(size_t kind, const fs::path& folder) {
    const fs::path output = folder / (kind < 2 ? "short" : "long");
    if (!fs::exists(output)) {
        writeOutputFolder(output, parseJson(folderSeeds().front()));
        if (kind >= 2)
            writeBytes(output / "results.jsonl",
                       readFile(output / "results.jsonl") + std::string(1 << 20, 'x'));
    }
    fs::remove_all(results::OutputFolder(output).hidden());
    return std::make_shared<results::ResultSet>(output);
}

Inputs cacheSeeds(const fs::path& folder) {
    Inputs seeds;
    for (size_t kind = 0; kind < cacheNames.size(); ++kind) {
        const SharedResults rows = folderForCache(kind, folder);
        kind < 2 ? summarise(rows) : browse(rows);
        const auto read = kind < 2 ? results::readCacheFile : results::readCacheOfAllRows;
        seeds.push_back(char(kind) + read(*rows, cacheNames[kind]).value());
    }
    return seeds;
}

/// The checksum is made to fit. Nothing that a cache holds may keep the rows from being read.
void feedCache(std::string_view input, const fs::path& folder) try {
    if (input.empty()) return;
    const size_t kind = uint8_t(input.front()) % cacheNames.size();
    const SharedResults rows = folderForCache(kind, folder);
    if (kind < 2) {
        results::writeCacheFile(*rows, cacheNames[kind], input.substr(1));
        return summarise(rows);
    }
    results::writeCacheOfAllRows(*rows, cacheNames[kind], input.substr(1));
    if (kind == 3) rows->finalClasses();
    if (results::IndexCache(*rows).load()) browse(rows);
} catch (const StorageError& error) {
    throw std::logic_error(error.what());
}

void feedLabels(std::string_view input, const fs::path& folder) {
    const Value files = parseJson(input);
    // Class names are also looked for in the two folders above.
    const fs::path output = folder / "scored", dataset = folder / "far/above/dataset";
    if (!fs::exists(output)) writeOutputFolder(output, parseJson(folderSeeds().at(1)));
    writeFiles(dataset, files,
               {"coco.json", "data.yaml", "classes.txt", "val/obj.names", "val/labels/a.txt",
                "val/labels/b.txt", "val/images/a.jpg", "val/images/c.jpg"});
    const bool givesYaml = files.find("data.yaml") && files.find("give data.yaml");
    if (givesYaml)
        for (const fs::path& named : results::evaluation::readYoloYaml(dataset / "data.yaml").folders)
            if (named != dataset && !isInside(named, dataset)) return;
    results::evaluation::evaluate(results::ResultSet(output),
                                  {.labels = givesYaml ? dataset / "data.yaml" : dataset});
}

}  // namespace

void summarise(const std::shared_ptr<const results::ResultSet>& rows) {
    const objects::ObjectSet set = objects::ObjectReader().read(rows);
    objects::setupText(set.setup);
    objects::totalsOf(set);
    objects::trustOf(set);
    for (const objects::Object& object : set.objects) objects::timeText(object.start);
    for (const objects::Place& place : set.places)
        if (!(std::abs(place.position.latitude) <= 90))
            throw std::logic_error("A place is not on the earth.");
    for (const objects::Site& site : set.sites)
        if (site.last > 1e11) throw std::logic_error("A file ends after the last date.");
    for (const auto& input : set.inputs) input->ground.footprint();
    // Long intervals, since a table that is large but within the limit would only take time.
    for (const auto& [name, dimension] : objects::dimensionNames())
        if (dimension != objects::Dimension::Day)
            objects::tabulate(set, {.rows = dimension, .intervalSeconds = 100'000'000});
}

const Target folderTarget{"folder", [](const fs::path&) { return folderSeeds(); }, feedFolder};
const Target cacheTarget{"cache", cacheSeeds, feedCache};
const Target labelsTarget{"labels", [](const fs::path&) { return linesOf("fuzz/seeds/labels.jsonl"); },
                          feedLabels};

}  // namespace framemill::fuzz
