#include "engine/results/result_set.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include <sys/stat.h>

#include "engine/base/checksum.h"
#include "engine/base/files.h"
#include "engine/base/ids.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/media/content_checksum.h"
#include "engine/results/final_classes.h"
#include "engine/results/job_report.h"
#include "engine/results/made_by.h"
#include "engine/results/output_folder.h"
#include "engine/results/seen_files.h"

namespace fs = std::filesystem;

namespace framemill::results {
namespace {

constexpr int64_t pieceBytes = 1 << 20;
/// No longer one is ever written.
constexpr size_t longestLine = 1 << 30;

struct stat statusOf(const File& file, const fs::path& path) {
    struct stat status{};
    if (fstat(file.descriptor(), &status) != 0) throwStorageError("examine", path);
    return status;
}

/// With the aggregation format CSV, or after a crash, the rows are in the hidden folder.
fs::path findRowFile(const OutputFolder& output) {
    if (fs::path results = output.results(AggregationFormat::Jsonl); pathExists(results)) return results;
    const std::vector<fs::path> hidden = output.rowFiles();
    if (pathExists(output.results(AggregationFormat::Csv)) && !hidden.empty()) return hidden.front();
    if (output.wasDeleted(output.results(AggregationFormat::Jsonl)))
        throw Refusal("results.jsonl is gone from " + output.path().string() +
                      ". Put it back, or run the job again to have it restored.");
    throw Refusal(output.path().string() +
                  " holds no results. Name a job's output folder. If the job is running or was killed, give "
                  "its --data-dir too.");
}

void readLines(const File& file, const fs::path& path, RowPlace run,
               const std::function<void(RowPlace, std::string_view)>& visit, const std::stop_token& stop) {
    std::string buffer;
    for (int64_t next = run.offset, runEnd = run.offset + run.bytes; next < runEnd;) {
        const int64_t bufferOffset = next - std::ssize(buffer);
        size_t searched = buffer.size(), start = 0;
        buffer += file.read(next, std::min(pieceBytes, runEnd - next));
        next = bufferOffset + std::ssize(buffer);
        if (next == runEnd && !buffer.ends_with('\n')) buffer += '\n';
        for (size_t lineEnd = 0; (lineEnd = buffer.find('\n', searched)) != std::string::npos;) {
            if (stop.stop_requested()) throw Stopped();
            const std::string_view line(buffer.data() + start, lineEnd - start);
            if (!trimmed(line).empty()) visit({bufferOffset + int64_t(start), std::ssize(line)}, line);
            searched = start = lineEnd + 1;
        }
        buffer.erase(0, start);
        if (buffer.size() > longestLine)
            throw Refusal(path.string() +
                          " has a line of more than 1 GiB, so it is damaged. Run its job again.");
    }
}

}  // namespace

struct ResultSet::State : CommittedRows {
    bool wasEdited = false;
    std::string definition;
    std::string parameters;
    std::mutex settling;
    std::shared_ptr<const FinalClasses> finalClasses;

    /// A video is asked for again with each frame. This hashes the last name and stamp that have passed.
    std::atomic<uint64_t> lastSeen = 0;
    /// By such hashes, since a checksum takes a whole video.
    std::map<uint64_t, int64_t> checksums;
    std::mutex summing;

    explicit State(CommittedRows rows = {}) : CommittedRows(std::move(rows)) {}

    /// The rows of an input that has changed stay in the file, but no longer count.
    int64_t bytesBefore(int64_t offset) const {
        int64_t kept = 0;
        for (const RowPlace& run : runs) kept += std::clamp<int64_t>(offset - run.offset, 0, run.bytes);
        return kept;
    }

    /// Of the file that is open, which may have lost its name since.
    int64_t stamp() const {
        const struct stat status = statusOf(*file, rowFile);
        const Seed time = Seed().with(uint64_t(status.st_mtim.tv_sec)).with(uint64_t(status.st_mtim.tv_nsec));
        return int64_t(time.with(uint64_t(status.st_size)).with(uint64_t(status.st_ino)).bits());
    }

    int64_t checksumOf(const fs::path& path, uint64_t question) {
        if (const std::scoped_lock lock(summing); checksums.contains(question)) return checksums.at(question);
        const int64_t checksum = media::readChecksum(path);
        if (const std::scoped_lock lock(summing); checksum != 0) checksums.emplace(question, checksum);
        return checksum;
    }

    void readFingerprints(const OutputFolder& output) {
        if (output.holdsReplacedRows(rowFile)) {
            fingerprintOf = [](const std::string&) { return media::Fingerprint::ofNoFile(); };
            return;
        }
        const auto seen = std::make_shared<const SeenFiles>(readSeenFiles(output.seenFiles()));
        fingerprintOf = [seen](const std::string& name) {
            const auto found = seen->find(name);
            return found == seen->end() ? std::nullopt : std::optional(found->second.fingerprint);
        };
        headerOf = [seen](const std::string& name) {
            return seen->contains(name) ? seen->at(name).header : "";
        };
    }

    void openFile(const fs::path& path) {
        rowFile = path;
        wasEdited = OutputFolder(outputFolder).wasEdited(path);
        readFingerprints(OutputFolder(outputFolder));
        end = statusOf(file.emplace(path, File::Mode::Read), path).st_size;
        // An editor may have put a byte order mark first.
        const int64_t start = end >= 3 && file->read(0, 3) == "\xef\xbb\xbf" ? 3 : 0;
        runs = {{start, end - start}};
        const std::optional<JsonDocument> report = readJobReport(outputFolder);
        if (!report) return;
        const Json fields = report->root();
        setInput(fields["input"].string());
        bands = media::parseBands(fields["bands"].string());
        MadeBy madeBy = madeByIn(fields);
        definition = std::move(madeBy.definition);
        if (!madeBy.parameters.empty()) parameters = std::move(madeBy.parameters);
        isComplete = fields["inputs_left"].number().value_or(0) == 0;
    }

    void setInput(const fs::path& path) {
        std::error_code error;
        const bool isFile = !fs::is_directory(path, error) && media::mediaKindOf(path.filename().native());
        input = path;
        inputRoot = isFile ? path.parent_path() : path;
    }
};

ResultSet::ResultSet(const fs::path& folderOrFile) : m_state(std::make_unique<State>()) {
    std::error_code error;
    const bool isFile = fs::is_regular_file(folderOrFile, error);
    m_state->outputFolder = isFile ? folderOrFile.parent_path() : folderOrFile;
    m_state->openFile(isFile ? folderOrFile : findRowFile(OutputFolder(folderOrFile)));
}

ResultSet::ResultSet(CommittedRows rows) : m_state(std::make_unique<State>(std::move(rows))) {}

ResultSet::ResultSet(ResultSet&&) noexcept = default;
ResultSet& ResultSet::operator=(ResultSet&&) noexcept = default;
ResultSet::~ResultSet() = default;

void ResultSet::setWorkflow(std::string definition, std::string parameters) {
    m_state->definition = std::move(definition);
    m_state->parameters = std::move(parameters);
}

void ResultSet::setMovedInput(const fs::path& input) {
    if (!pathExists(input)) throw Refusal("The input " + input.string() + " does not exist.");
    m_state->setInput(fs::absolute(input).lexically_normal());
}

const fs::path& ResultSet::outputFolder() const {
    return m_state->outputFolder;
}

const fs::path& ResultSet::rowFile() const {
    return m_state->rowFile;
}

const std::string& ResultSet::definition() const {
    return m_state->definition;
}

const std::string& ResultSet::parameters() const {
    return m_state->parameters;
}

std::shared_ptr<const FinalClasses> ResultSet::finalClasses(const std::stop_token& stop) const {
    const std::scoped_lock lock(m_state->settling);
    if (!m_state->finalClasses) m_state->finalClasses = std::make_shared<FinalClasses>(*this, stop);
    return m_state->finalClasses;
}

bool ResultSet::wasEdited() const {
    return m_state->wasEdited;
}

bool ResultSet::isComplete() const {
    return m_state->isComplete;
}

const fs::path& ResultSet::input() const {
    return m_state->input;
}

const media::Bands& ResultSet::bands() const {
    return m_state->bands;
}

int64_t ResultSet::bytes() const {
    int64_t sum = 0;
    for (const RowPlace& run : m_state->runs) sum += run.bytes;
    return sum;
}

int64_t ResultSet::end() const {
    return m_state->end;
}

bool ResultSet::extends(const ResultSet& earlier) const {
    if (earlier.end() == 0) return true;
    if (end() < earlier.end()) return false;
    const struct stat now = statusOf(*m_state->file, rowFile());
    const struct stat then = statusOf(*earlier.m_state->file, earlier.rowFile());
    if (m_state->bytesBefore(earlier.end()) != earlier.bytes()) return false;
    if (now.st_dev == then.st_dev && now.st_ino == then.st_ino) return true;
    // A later run works on a copy of the results. Comparing that is far quicker than parsing it again.
    return checksumOfFile(*m_state->file, earlier.end()).uuid() ==
           checksumOfFile(*earlier.m_state->file, earlier.end()).uuid();
}

bool ResultSet::extends(const RowsMark& earlier) const {
    if (earlier.end == 0) return true;
    if (end() < earlier.end || m_state->bytesBefore(earlier.end) != earlier.bytes) return false;
    return m_state->stamp() == earlier.stamp ||
           checksumOfFile(*m_state->file, earlier.end).uuid() == earlier.checksum;
}

RowsMark ResultSet::mark() const {
    if (end() == 0) return {};
    return {end(), bytes(), m_state->stamp(), checksumOfFile(*m_state->file, end()).uuid()};
}

void ResultSet::forEachLine(const std::function<void(RowPlace, std::string_view)>& visit, int64_t fromOffset,
                            const std::stop_token& stop) const {
    for (const RowPlace& run : m_state->runs) {
        const int64_t start = std::max(run.offset, fromOffset);
        if (m_state->file)
            readLines(*m_state->file, rowFile(), {start, run.offset + run.bytes - start}, visit, stop);
    }
}

std::string ResultSet::line(RowPlace place) const {
    return m_state->file ? m_state->file->read(place.offset, place.bytes) : "";
}

void ResultSet::forEachFailure(const std::function<void(const Failure&)>& visit) const {
    if (m_state->forEachFailure) return m_state->forEachFailure(visit);
    const fs::path path = OutputFolder(outputFolder()).failures();
    if (!pathExists(path)) return;
    const auto visitLine = [&](RowPlace, std::string_view line) {
        const auto document = JsonDocument::ifValid(line, JsonAuthor::Framemill);
        const Json fields = document ? document->root() : Json();
        const bool isVideo = fields["video"].isString();
        const Failure failure{std::string(fields[isVideo ? "video" : "image"].string()),
                              isVideo ? media::MediaKind::Video : media::MediaKind::Image,
                              fields["frame_number"].integer(), Cause::named(fields["cause"].string()),
                              std::string(fields["message"].string())};
        if (!failure.path.empty()) visit(failure);
    };
    readLines(File(path, File::Mode::Read), path, {0, sizeOfFile(path)}, visitLine, {});
}

std::optional<DoubtfulInputs> ResultSet::doubts() const {
    if (m_state->doubts) return m_state->doubts();
    const OutputFolder output(outputFolder());
    const fs::path path = output.doubts();
    DoubtfulInputs inputs;
    // A job without doubts writes no such file, but it does list the files that it saw.
    if (!pathExists(path)) return pathExists(output.seenFiles()) ? std::optional(inputs) : std::nullopt;
    const auto readLine = [&](RowPlace, std::string_view line) { readDoubtLine(line, inputs); };
    readLines(File(path, File::Mode::Read), path, {0, sizeOfFile(path)}, readLine, {});
    return inputs;
}

void ResultSet::requireSeen(const std::string& input) const {
    const fs::path file = inputPath(input);
    const media::InputFile status = media::examineFile(file);
    const int64_t stamp = media::stampOf(status);
    const uint64_t question = Seed().with(input).with(uint64_t(stamp)).bits();
    if (!status.exists() || m_state->lastSeen == question) return;
    const std::optional<media::Fingerprint> seen = m_state->fingerprintOf(input);
    if (seen && seen->stamp != stamp) {
        const media::Fingerprint now = seen->isKnown() ? media::fingerprintOf(file) : media::Fingerprint();
        if (seen->isKnown() && !now.isKnown())
            throw InputError(Cause::Unreadable,
                             "Cannot read " + file.string() + ". Check its permissions and its disk.");
        const bool needsChecksum = seen->checksum != 0 && seen->modified != status.modified;
        if (status.size != seen->size || now.contents != seen->contents ||
            (needsChecksum && m_state->checksumOf(file, question) != seen->checksum))
            throw InputError(Cause::Changed, file.string() + " is not the file that the job saw.");
    }
    m_state->lastSeen = question;
}

fs::path ResultSet::seenFileOf(const std::string& input) const {
    fs::path file = inputPath(input);
    if (file.empty())
        throw InputError(Cause::Unreadable, "The results do not record the folder of " + input + ".");
    requireSeen(input);
    return file;
}

std::string ResultSet::recordedHeaderOf(const std::string& input) const {
    return m_state->headerOf ? m_state->headerOf(input) : "";
}

int64_t ResultSet::contentsOf(const std::string& input) const {
    const std::optional<media::Fingerprint> seen = m_state->fingerprintOf(input);
    return seen && seen->isKnown() ? seen->contents : media::fingerprintOf(inputPath(input)).contents;
}

fs::path ResultSet::inputPath(const std::string& input) const {
    // Rows may come from anywhere, and an export copies the files that they name.
    const fs::path name(input);
    if (m_state->inputRoot.empty() || name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0)
        return {};
    return m_state->inputRoot / (m_state->input.empty() ? m_state->sourceOf(input) : input);
}

}  // namespace framemill::results
