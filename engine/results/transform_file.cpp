#include "engine/results/transform_file.h"

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>

#include "engine/base/files.h"
#include "engine/results/migrations/described_positions.h"
#include "engine/results/output_folder.h"
#include "engine/results/transform_record.h"
#include "engine/workflow/json.h"

namespace framemill::results {
namespace {

/// `part` gives what to keep of each line, if anything.
void copyPartOfLines(const std::filesystem::path& source, const std::filesystem::path& target,
                     const std::function<std::string_view(std::string_view)>& part) {
    std::ifstream lines(source, std::ios::binary);
    ReplacingFile file(target);
    for (std::string line; std::getline(lines, line);) {
        const std::string_view kept = part(line);
        if (kept.empty()) continue;
        file.write(kept);
        file.write("\n");
    }
    if (lines.bad() || !lines.eof()) throwStorageError("read", source);
    file.commit();
}

Value reportEntry(bool isStretched) {
    const char* file = "transforms.jsonl";
    if (isStretched) return Value::Object{{"transforms", file}, {"stretched", true}};
    return Value::Object{{"transforms", file},
                         {"unknown",
                          "the rows do not record how the Workflow changed the picture. Keep the job's "
                          "transforms.jsonl beside them."}};
}

}  // namespace

std::filesystem::path transformsMark(const std::filesystem::path& rowFile) {
    return rowFile.parent_path() / "has-transforms";
}

void markTransforms(const std::filesystem::path& rowFile) {
    if (!hasTransforms(rowFile)) replaceFile(transformsMark(rowFile), "{}");
}

bool hasTransforms(const std::filesystem::path& rowFile) {
    return pathExists(transformsMark(rowFile));
}

void copyRowsAlone(const std::filesystem::path& rowFile, const std::filesystem::path& target) {
    copyPartOfLines(rowFile, target, rowAlone);
}

void copyTransformsAlone(const std::filesystem::path& rowFile, const std::filesystem::path& target) {
    std::map<std::string, bool> areStretched;
    RowParser parser;
    std::string blank;
    copyPartOfLines(rowFile, target, [&](std::string_view line) -> std::string_view {
        const std::string_view record = line.substr(std::min(rowAlone(line).size() + 1, line.size()));
        if (record.empty()) return blank = blankRecordOf(parser.parse(line));
        const Value transforms = parseTransforms(record);
        for (const auto& [output, entry] : transforms.find("outputs")->asObject())
            areStretched.try_emplace(output, true).first->second &= isStretched(entry);
        return record;
    });
    Value::Object entries;
    for (const auto& [output, isStretched] : areStretched)
        entries.emplace_back(output, reportEntry(isStretched));
    replaceFile(transformsMark(rowFile), toJson(entries));
}

Value coordinatesForReport(const OutputFolder& output, bool hasRows) {
    if (!hasRows) return Value::Object();
    Value earlier = withoutRecordedOutputs(coordinatesIn(output.report()));
    if (earlier.isNull() || !hasTransforms(output.rowFile(0))) return earlier;
    Value::Object entries = earlier.asObject();
    const Value recorded = parseJson(readFile(transformsMark(output.rowFile(0))));
    for (const auto& [name, entry] : recorded.asObject())
        if (!earlier.find(name)) entries.emplace_back(name, entry);
    return entries;
}

Value withoutRecordedOutputs(const Value& coordinates) {
    if (coordinates.isNull()) return {};
    Value::Object entries = coordinates.asObject();
    std::erase_if(entries, [](const auto& entry) { return entry.second.find("transforms") != nullptr; });
    return entries;
}

TransformFile::TransformFile(const std::filesystem::path& path) : m_file(path, File::Mode::Read) {}

std::string TransformFile::recordOf(const ResultRow& row) {
    const Key key(row.input, row.frame);
    const auto isBehind = [&] { return m_line && m_line->key < key; };
    const bool goesOn = m_asked && *m_asked <= key;
    if (goesOn && isBehind()) m_line = lineAt(m_line->end);
    if (!goesOn || isBehind()) m_line = firstLineFrom(key);
    m_asked = key;
    return m_line && m_line->key == key ? m_line->text : "";
}

std::string TransformFile::restOfLine(int64_t offset) const {
    for (int64_t bytes = 1024;; bytes *= 4) {
        std::string text = m_file.read(offset, std::min(bytes, m_size - offset));
        if (const size_t end = text.find('\n'); end != std::string::npos) return text.erase(end + 1);
        if (offset + bytes >= m_size) return text;
        if (bytes >= 1 << 30)
            throw InputError(Cause::BadRow, "A line of transforms.jsonl beside it cannot be read.");
    }
}

std::optional<TransformFile::Line> TransformFile::lineAt(int64_t offset) {
    if (offset >= m_size) return std::nullopt;
    std::string text = restOfLine(offset);
    const int64_t end = offset + std::ssize(text);
    if (text.ends_with('\n')) text.pop_back();
    try {
        ResultRow head = m_parser.parse(text);
        return Line{std::move(text), {std::move(head.input), head.frame}, end};
    } catch (const InputError&) {
        throw InputError(Cause::BadRow, "A line of transforms.jsonl beside it cannot be read.");
    }
}

std::optional<TransformFile::Line> TransformFile::firstLineFrom(const Key& key) {
    const auto firstAtOrAfter = [this](int64_t offset) {
        return lineAt(offset == 0 ? 0 : offset - 1 + std::ssize(restOfLine(offset - 1)));
    };
    int64_t low = 0, high = m_size;
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        if (const std::optional<Line> line = firstAtOrAfter(middle); line && line->key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return firstAtOrAfter(low);
}

}  // namespace framemill::results
