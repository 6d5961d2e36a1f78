#include "engine/results/discarding.h"

#include <vector>

#include "engine/base/os/file.h"

namespace fs = std::filesystem;

namespace framemill::results {

void discardResults(const fs::path& output) {
    if (!pathExists(output / exportsFolder)) return removePath(output);
    for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(output), {}))
        if (entry.filename() != exportsFolder) removePath(entry);
}

}  // namespace framemill::results
