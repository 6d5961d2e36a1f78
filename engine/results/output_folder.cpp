#include "engine/results/output_folder.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "engine/base/checksum.h"
#include "engine/base/files.h"
#include "engine/base/ids.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/media/fingerprint.h"
#include "engine/results/transform_file.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::results {
namespace {

std::string modificationTime(const fs::path& file) {
    std::error_code error;
    return std::to_string(fs::last_write_time(file, error).time_since_epoch().count());
}

/// Tells an edited file from ours.
std::string checksumOf(const fs::path& path) {
    return checksumOfFile(File(path, File::Mode::Read), sizeOfFile(path)).uuid();
}

bool beginsWithFile(const fs::path& file, const fs::path& start) {
    const int64_t bytes = sizeOfFile(start);
    return bytes > 0 && bytes <= sizeOfFile(file) &&
           checksumOfFile(File(file, File::Mode::Read), bytes).uuid() == checksumOf(start);
}

std::set<std::string> linesOfList(const fs::path& file) {
    std::set<std::string> lines;
    std::ifstream list(file);
    for (std::string line; std::getline(list, line);) lines.insert(line);
    return lines;
}

void appendToList(const fs::path& file, const std::string& lines) {
    std::ofstream list(file, std::ios::app);
    if (!(list << lines << std::flush)) throwStorageError("write", file);
}

/// It names no file, and so holds wherever that is moved. Empty if the file cannot be read.
std::string receiptOfSaved(const fs::path& file) {
    const media::Fingerprint fingerprint = media::fingerprintOf(file);
    return fingerprint.isKnown() ? std::to_string(fingerprint.contents) : "";
}

/// Without a byte order mark, carriage returns or blank lines, and with an end to its last line.
void copyPlainLines(std::istream& text, const fs::path& target) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    ReplacingFile file(target);
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with(byteOrderMark)) line.erase(0, byteOrderMark.size());
        for (const std::string& part : split(line, '\r'))
            if (!trimmed(part).empty()) file.write(std::string(trimmed(part)) + '\n');
    }
    file.commit();
}

/// As the file was before an editor saved it, if nothing was typed. False if it is no text.
bool undoSaving(const fs::path& saved, const fs::path& target) try {
    std::ifstream bytes(saved, std::ios::binary);
    if (!bytes) return false;
    if (const bool isUtf16 = bytes.peek() >= 0xfe; !isUtf16) return copyPlainLines(bytes, target), true;
    constexpr size_t mostMebibytes = 1024;
    std::istringstream text(readTextFile(saved, mostMebibytes));
    return copyPlainLines(text, target), true;
} catch (const InputError&) {
    return false;
}

struct Receipt {
    std::string time;
    std::string checksum;
};

/// Nothing unless there is one, and it gives the size of `file`.
std::optional<Receipt> receiptFor(const fs::path& file, const fs::path& receipt) {
    if (!pathExists(receipt)) return std::nullopt;
    const std::vector<std::string> words = split(trimmed(readFile(receipt, 1)), ' ');
    if (words.size() != 3 || words[0] != std::to_string(sizeOfFile(file))) return std::nullopt;
    return Receipt{words[1], words[2]};
}

}  // namespace

void setAside(const fs::path& file, const OutputFolder::SetAsideLog& log) {
    if (!pathExists(file)) return;
    fs::path kept = file;
    for (int number = 1; pathExists(kept); ++number)
        kept.replace_filename(file.stem().string() + "-kept-" + std::to_string(number) +
                              file.extension().string());
    moveFile(file, kept);
    log(file.string() + " was edited, or not written by a job. It is kept as " + kept.filename().string() +
        ".");
}

fs::path OutputFolder::results(AggregationFormat format) const {
    return m_path / (format == AggregationFormat::Csv ? "results.csv" : "results.jsonl");
}

fs::path OutputFolder::replacedRows(int number) const {
    return m_path / ("replaced-" + std::to_string(number) + ".jsonl");
}

bool OutputFolder::holdsReplacedRows(const fs::path& file) const {
    return file.filename().native().starts_with("replaced-") && hasOwner();
}

std::vector<fs::path> OutputFolder::products() const {
    std::vector<fs::path> paths{results(AggregationFormat::Jsonl),
                                results(AggregationFormat::Csv),
                                failures(),
                                doubts(),
                                transforms(),
                                report(),
                                savedImages()};
    for (int number = 1; pathExists(replacedRows(number)); ++number) paths.push_back(replacedRows(number));
    return paths;
}

fs::path OutputFolder::rowFile(int64_t generation) const {
    return hidden() / ("rows-" + std::to_string(generation) + ".jsonl");
}

std::vector<fs::path> OutputFolder::rowFiles() const {
    std::error_code missing;
    std::vector<fs::path> files(fs::directory_iterator(hidden(), missing), {});
    std::erase_if(files, [](const fs::path& file) { return !file.filename().native().starts_with("rows-"); });
    std::ranges::sort(files, std::greater(),
                      [](const fs::path& file) { return std::pair(file.native().size(), file.native()); });
    return files;
}

std::optional<fs::path> OutputFolder::findRows(const RowFileRecord& record) const {
    fs::path working = rowFile(record.generation), exported = results(AggregationFormat::Jsonl);
    if (sizeOfFile(working) >= record.bytes) return working;
    if (sizeOfFile(exported) == record.bytes && isAsExported(exported)) return exported;
    if (record.bytes == 0) return working;
    return std::nullopt;
}

bool OutputFolder::wasEdited(const fs::path& exported) const {
    return pathExists(exported) && pathExists(receiptOf(exported)) && !isAsExported(exported);
}

bool OutputFolder::wasDeleted(const fs::path& exported) const {
    return !pathExists(exported) && pathExists(receiptOf(exported));
}

std::optional<OutputFolder::Owner> OutputFolder::owner() const {
    if (!hasOwner()) return std::nullopt;
    std::vector<std::string> words = split(trimmed(readFile(ownerFile(), 1)), ' ');
    words.resize(2);
    return Owner{words[0], words[1]};
}

bool OutputFolder::isInUse() const {
    return owner() || std::ranges::any_of(products(), [](const fs::path& path) { return pathExists(path); });
}

// Not synced: a line that a power cut loses only leaves a picture behind.
void OutputFolder::recordSaved(const fs::path& relative) const {
    appendToList(savedList(), relative.string() + '\n');
}

// The list has the receipts, and the paths that have got one.
void OutputFolder::recordFinished(const std::vector<std::string>& relatives) const {
    std::string lines;
    for (const std::string& relative : relatives)
        if (const std::string receipt = receiptOfSaved(m_path / relative); !receipt.empty())
            lines += receipt + '\n' + relative + '\n';
    if (!lines.empty()) appendToList(savedReceipts(), lines);
}

void OutputFolder::recordMoved(const std::string& relative) const {
    recordSaved(relative);
    appendToList(savedReceipts(), relative + '\n');
}

std::set<std::string> OutputFolder::savedFiles() const {
    std::set<std::string> files = linesOfList(savedList());
    std::erase_if(files, [&](const std::string& file) { return !isInside(m_path / file, savedImages()); });
    return files;
}

std::string OutputFolder::nextFolderOfReplacedFiles() const {
    for (int number = 1;; ++number)
        if (std::string folder = fs::path(savedImagesFolder) / replacedFilesFolder / std::to_string(number);
            !pathExists(m_path / folder))
            return folder;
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

void OutputFolder::clear(const SetAsideLog& log) const {
    removePath(ledgerCopy());
    setEditedSavedFilesAside(log);
    removeSaved();
    for (const fs::path& file : {results(AggregationFormat::Jsonl), results(AggregationFormat::Csv),
                                 failures(), doubts(), transforms()})
        vacate(file, log);
    if (!owner()) setAside(report(), log);
    removePath(report());
    removePath(seenFiles());
    removePath(answers());
    removePath(setupsBeforeMoving());
    removePath(ownerFile());
    removeRowFilesExcept(-1);
    removePath(transformsMark(rowFile(0)));
    removeVideoSegmentsExcept({});
}

void OutputFolder::discard() const {
    removeSaved();
    for (const fs::path& product : products())
        if (product != savedImages()) removePath(product);
    removePath(hidden());
    std::error_code notEmpty;
    fs::remove(m_path, notEmpty);
}

std::vector<std::pair<std::string, bool>> OutputFolder::examineSaved() const {
    const std::set<std::string> receipts = linesOfList(savedReceipts());
    std::error_code error;
    const fs::file_time_type lastListed = fs::last_write_time(savedList(), error);
    const auto isEdited = [&](const std::string& file) {
        if (receipts.contains(receiptOfSaved(m_path / file))) return false;
        // A job that was killed gave no receipt, nor did release 0.1.0. Each wrote just after listing.
        return receipts.contains(file) || fs::last_write_time(m_path / file, error) > lastListed + 10s;
    };
    std::vector<std::pair<std::string, bool>> files;
    for (const std::string& file : savedFiles())
        if (fs::is_regular_file(m_path / file, error)) files.emplace_back(file, isEdited(file));
    return files;
}

void OutputFolder::setEditedSavedFilesAside(const SetAsideLog& log) const {
    for (const auto& [file, isEdited] : examineSaved())
        if (isEdited) setAside(m_path / file, log);
}

void OutputFolder::removeSaved() const {
    for (const auto& [file, isEdited] : examineSaved()) {
        if (isEdited) continue;
        removePath(m_path / file);
        removeEmptyFoldersAbove(file);
    }
    removePath(savedList());
    removePath(savedReceipts());
}

void OutputFolder::removeEmptyFoldersAbove(const fs::path& relative) const {
    std::error_code error;
    for (fs::path folder = relative.parent_path(); folder.has_filename(); folder = folder.parent_path())
        if (fs::is_symlink(m_path / folder, error) || !fs::remove(m_path / folder, error)) break;
}

fs::path OutputFolder::receiptOf(const fs::path& exported) const {
    return hidden() / (exported.filename().string() + ".receipt");
}

/// Copying a folder changes its times, so then the contents decide.
bool OutputFolder::isAsExported(const fs::path& exported) const {
    const std::optional<Receipt> receipt = receiptFor(exported, receiptOf(exported));
    return receipt &&
           (receipt->time == modificationTime(exported) || receipt->checksum == checksumOf(exported));
}

bool OutputFolder::equalsPublishedRows(const fs::path& file) const {
    const std::optional<Receipt> receipt = receiptFor(file, receiptOf(results(AggregationFormat::Jsonl)));
    return receipt && receipt->checksum == checksumOf(file);
}

void OutputFolder::vacate(const fs::path& exported, const SetAsideLog& log) const {
    if (exported == results(AggregationFormat::Jsonl)) removePath(spareRows());
    if (isAsExported(exported)) {
        removePath(exported);
        syncFolder(m_path);
    }
    setAside(exported, log);
    removePath(receiptOf(exported));
}

/// The receipt comes first, so that no exported file is ever without one.
void OutputFolder::publish(const fs::path& finished, const fs::path& exported, const SetAsideLog& log) const {
    const std::string receipt = std::to_string(sizeOfFile(finished)) + " " + modificationTime(finished) +
                                " " + checksumOf(finished) + "\n";
    vacate(exported, log);
    replaceFile(receiptOf(exported), receipt);
    moveFile(finished, exported);
}

void OutputFolder::keepReplacedRows(const fs::path& finished) const {
    int number = 1;
    while (pathExists(replacedRows(number))) ++number;
    if (number > 1 && beginsWithFile(finished, replacedRows(number - 1))) --number;
    moveFile(finished, replacedRows(number));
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

/// Not synced, since it is checked before it is used.
void OutputFolder::keepSpareRows() const {
    constexpr int64_t mostBytes = 256 << 20;
    const fs::path exported = results(AggregationFormat::Jsonl);
    const int64_t bytes = sizeOfFile(exported);
    if (bytes > mostBytes || sizeOfFile(spareRows()) == bytes) return;
    try {
        File(spareRows(), File::Mode::Replace).copy(0, File(exported, File::Mode::Read), 0, bytes);
    } catch (const StorageError&) {
        removePath(spareRows());
    }
}

void OutputFolder::requireRows(const RowFileRecord& record) const {
    if (findRows(record)) return;
    const auto takeIfRight = [&](const fs::path& file) {
        if (sizeOfFile(file) != record.bytes || !equalsPublishedRows(file)) return false;
        File(file, File::Mode::Update).sync();
        moveFile(file, rowFile(record.generation));
        return true;
    };
    const fs::path exported = results(AggregationFormat::Jsonl), draft = hidden() / "results.draft";
    if (takeIfRight(spareRows()) || (undoSaving(exported, draft) && takeIfRight(draft))) return;
    removePath(draft);
    throw Refusal(
        "The job's rows are no longer in " + m_path.string() +
        " as it wrote them, so it cannot go on. Nothing was changed. Put results.jsonl or the whole "
        "folder back as it was, from the trash or a backup. Or leave the folder as it is, and choose "
        "another --output. Or start from the beginning with --overwrite, which keeps an edited file.");
}

void OutputFolder::reclaimRows(const RowFileRecord& record) const {
    requireRows(record);
    const fs::path working = rowFile(record.generation), found = findRows(record).value_or(working);
    if (found != working) {
        // The finished results stay in sight, whatever becomes of this run.
        const fs::path draft = hidden() / "results.draft";
        try {
            const File copy(draft, File::Mode::Replace);
            copy.copy(0, File(found, File::Mode::Read), 0, record.bytes);
            copy.sync();
        } catch (const StorageError&) {
            removePath(draft);
            throw;
        }
        moveFile(draft, working);
    }
    // The user may have made the exported file read-only, to guard it against an editor.
    std::error_code unsupported;
    fs::permissions(working, fs::perms::owner_write, fs::perm_options::add, unsupported);
    if (sizeOfFile(working) == record.bytes) return;
    const File file(working, File::Mode::Update);
    file.truncate(record.bytes);
    file.sync();
}

void OutputFolder::removeRowFilesExcept(int64_t generation) const {
    for (const fs::path& file : rowFiles())
        if (file != rowFile(generation)) removePath(file);
}

bool isMadeByAJob(const fs::path& folder, std::string_view name) {
    return (name == savedImagesFolder || name == exportsFolder) && OutputFolder(folder).hasOwner();
}

}  // namespace framemill::results
