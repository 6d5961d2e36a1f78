// The formats "jsonl" and "archive".

#include "engine/base/archive.h"
#include "engine/results/export/export_run.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::results {
namespace {

void writeRows(ExportRun& run, const fs::path& path,
               const std::function<void(const ResultRow&)>& alsoVisit = {}) {
    ReplacingFile file(path);
    RowParser parser;
    run.forEachRow(
        [&](const ResultRow& row, std::string_view line) {
            file.write(parser.filtered(line, run.filter()) + '\n');
            if (alsoVisit) alsoVisit(row);
        },
        /*needsLines=*/true);
    file.commit();
}

void addSavedImages(ExportRun& run, const ResultRow& row, const AddToArchive& add) {
    const fs::path& folder = run.results().outputFolder();
    for (const auto& [output, name] : row.savedImages) {
        // A Workflow can put any text in a row, so only the job's own pictures are taken.
        if (pathExists(folder / name) && isInside(folder / name, folder / savedImagesFolder))
            add({fs::path(name).lexically_normal(), folder / name});
        else
            run.note("Some images that the rows name are no longer in the output folder.");
    }
}

void addSavedVideos(ExportRun& run, const AddToArchive& add) {
    const fs::path& folder = run.results().outputFolder();
    std::error_code error;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(folder / savedImagesFolder, error)) {
        if (run.stop().stop_requested()) throw Stopped();
        if (entry.path().extension() == ".mp4" && entry.is_regular_file(error))
            add({entry.path().lexically_relative(folder), entry.path()});
    }
}

}  // namespace

void writeFilteredRows(ExportRun& run) {
    writeRows(run, run.draft().path());
}

void writeResultArchive(ExportRun& run) {
    const OutputFolder output(run.results().outputFolder());
    const fs::path rows = run.draft().scratch(output.results(AggregationFormat::Jsonl).filename().native());
    const fs::path transforms = run.draft().scratch(output.transforms().filename().native());
    writeArchive(run.draft().path(), [&](const AddToArchive& add) {
        std::optional<ReplacingFile> records;
        writeRows(run, rows, [&](const ResultRow& row) {
            addSavedImages(run, row, add);
            if (row.transforms.empty()) return;
            if (!records) records.emplace(transforms);
            records->write(row.transforms + '\n');
        });
        if (records) records->commit();
        addSavedVideos(run, add);
        for (const fs::path& file : {rows, transforms, output.failures(), output.doubts(), output.report()})
            if (pathExists(file)) add({file.filename(), file});
    });
}

}  // namespace framemill::results
