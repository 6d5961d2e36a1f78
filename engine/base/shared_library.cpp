#include "engine/base/shared_library.h"

#include <dlfcn.h>

namespace framemill {

std::filesystem::path libraryFolderOf(const void* function) {
    Dl_info library{};
    if (dladdr(function, &library) == 0) return {};
    return std::filesystem::path(library.dli_fname).parent_path();
}

}  // namespace framemill
