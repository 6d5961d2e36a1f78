#include "engine/results/export/preview.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/os/file.h"
#include "engine/results/export/export_run.h"

namespace framemill::results {
namespace {

std::string startOfFile(const std::filesystem::path& path, int64_t mostBytes) {
    const File file(path, File::Mode::Read);
    return file.read(0, std::min(file.size(), mostBytes));
}

/// Of whole lines, as CsvWriter writes them.
std::vector<std::vector<std::string>> firstCsvLines(std::string_view text) {
    std::vector<std::vector<std::string>> lines;
    std::vector<std::string> cells(1);
    bool isQuoted = false;
    for (size_t at = 0; at < text.size() && lines.size() <= ExportRun::rowsInPreview; ++at) {
        if (text[at] == '"') {
            isQuoted = !isQuoted;
            if (isQuoted && at > 0 && text[at - 1] == '"') cells.back() += '"';
        } else if (isQuoted || (text[at] != ',' && text[at] != '\n')) {
            cells.back() += text[at];
        } else if (text[at] == ',') {
            cells.emplace_back();
        } else {
            lines.push_back(std::exchange(cells, std::vector<std::string>(1)));
        }
    }
    return lines;
}

ExportPreview previewOfFolder(const std::filesystem::path& folder) {
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (!entry.is_directory()) files.insert(entry.path());
    ExportPreview preview;
    for (const std::filesystem::path& file : files) {
        preview.text += file.lexically_relative(folder).string() + '\n';
        if (preview.jpeg.empty() && file.extension() == ".jpg" && !is_symlink(file))
            preview.jpeg = startOfFile(file, INT64_MAX);
    }
    return preview;
}

}  // namespace

ExportPreview readPreview(const std::filesystem::path& path) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    constexpr int64_t mostTableBytes = 1 << 16, mostTextBytes = 3000;
    if (is_directory(path)) return previewOfFolder(path);
    const std::string start = startOfFile(path, mostTableBytes);
    if (start.starts_with(byteOrderMark))
        return {.table = firstCsvLines(std::string_view(start).substr(byteOrderMark.size()))};
    return {.text = start.substr(0, mostTextBytes)};
}

}  // namespace framemill::results
