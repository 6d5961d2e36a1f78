#include "engine/base/os/shared_library.h"

#include <dlfcn.h>

namespace framemill::inline base {

std::filesystem::path libraryFolderOf(const void* function) {
    Dl_info library{};
    if (dladdr(function, &library) == 0) return {};
    return std::filesystem::path(library.dli_fname).parent_path();
}

}  // namespace framemill::inline base
