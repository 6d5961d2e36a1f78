#include "engine/plan/scratch_folder.h"

#include <cstdlib>

#include "engine/base/os/file.h"

namespace fs = std::filesystem;

namespace framemill::plan {

ScratchFolder::ScratchFolder() {
    std::string name = fs::temp_directory_path() / "framemill-sample-XXXXXX";
    if (!mkdtemp(name.data())) throwStorageError("create", name);
    m_path = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

int64_t ScratchFolder::bytes() const {
    int64_t total = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(m_path))
        if (entry.is_regular_file()) total += int64_t(entry.file_size());
    return total;
}

}  // namespace framemill::plan
