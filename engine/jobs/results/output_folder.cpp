#include "engine/jobs/results/output_folder.h"

#include <set>

#include "engine/base/files.h"
#include "engine/base/ids.h"
#include "engine/base/text.h"
#include "engine/jobs/pipeline/row_writer.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill {

fs::path OutputFolder::results(AggregationFormat format) const {
    return m_path / (format == AggregationFormat::Csv ? "results.csv" : "results.jsonl");
}

fs::path OutputFolder::rowFile(int64_t generation) const {
    return hidden() / ("rows-" + std::to_string(generation) + ".jsonl");
}

std::optional<fs::path> OutputFolder::findRows(const RowFileRecord& record) const {
    fs::path working = rowFile(record.generation), exported = results(AggregationFormat::Jsonl);
    if (sizeOfFile(working) >= record.bytes) return working;
    if (sizeOfFile(exported) == record.bytes) return exported;
    if (record.bytes == 0) return working;
    return std::nullopt;
}

std::optional<OutputFolder::Owner> OutputFolder::owner() const {
    if (!pathExists(ownerFile())) return std::nullopt;
    std::vector<std::string> words = split(trimmed(readFile(ownerFile())), ' ');
    words.resize(2);
    return Owner{words[0], words[1]};
}

bool OutputFolder::holdsResults() const {
    return pathExists(results(AggregationFormat::Jsonl)) || pathExists(results(AggregationFormat::Csv)) ||
           pathExists(failures()) || pathExists(report()) || pathExists(m_path / savedImagesFolder);
}

FileLock OutputFolder::lock() const {
    createFolders(hidden());
    std::optional<FileLock> lock = FileLock::acquire(hidden() / "lock", 200ms);
    if (!lock || !FileLock::acquire(workerLock(), 10s))
        throw Refusal("Another command is already working on " + m_path.string() +
                      ". Wait for it, stop it, or choose another --output.");
    return std::move(*lock);
}

void OutputFolder::setOwner(const Owner& owner) const {
    replaceFile(ownerFile(), owner.id + " " + owner.token + "\n");
}

void OutputFolder::clear() const {
    if (owner()) removePath(m_path / savedImagesFolder);
    for (const fs::path& file : {results(AggregationFormat::Jsonl), results(AggregationFormat::Csv),
                                 failures(), report(), ownerFile()})
        removePath(file);
    removeRowFilesExcept(-1);
    removeVideoSegmentsExcept({});
}

fs::path OutputFolder::videoSegments(const std::string& input) const {
    return allVideoSegments() / Seed().with(input).uuid();
}

void OutputFolder::removeVideoSegmentsExcept(const std::vector<std::string>& inputs) const {
    if (!pathExists(allVideoSegments())) return;
    std::set<fs::path> unwanted(fs::directory_iterator(allVideoSegments()), {});
    for (const std::string& input : inputs) unwanted.erase(videoSegments(input));
    for (const fs::path& folder : unwanted) removePath(folder);
}

void OutputFolder::reclaimRows(const RowFileRecord& record) const {
    const fs::path working = rowFile(record.generation);
    const std::optional<fs::path> found = findRows(record);
    if (!found)
        throw StorageError("storage_failed", "The rows in " + m_path.string() +
                                                 " were removed or changed. Run the job again to redo them.");
    if (*found != working) moveFile(*found, working);
    if (sizeOfFile(working) == record.bytes) return;
    const File file(working, File::Mode::Update);
    file.truncate(record.bytes);
    file.sync();
}

void OutputFolder::removeRowFilesExcept(int64_t generation) const {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(hidden(), error))
        if (entry.path().filename().string().starts_with("rows-") && entry.path() != rowFile(generation))
            removePath(entry.path());
}

}  // namespace framemill
