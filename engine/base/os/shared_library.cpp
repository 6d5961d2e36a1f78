#include "engine/base/os/shared_library.h"

#include <cstring>
#include <map>
#include <span>

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace framemill::inline base {

std::filesystem::path libraryFolderOf(const void* function) {
    Dl_info library{};
    if (dladdr(function, &library) == 0) return {};
    return std::filesystem::path(library.dli_fname).parent_path();
}

bool redirectImport(const void* address, const char* name, void* replacement) {
    Dl_info info{};
    link_map* library = nullptr;
    if (dladdr1(address, &info, reinterpret_cast<void**>(&library), RTLD_DL_LINKMAP) == 0) return false;
    std::map<int64_t, uintptr_t> tables;
    for (const Elf64_Dyn* entry = library->l_ld; entry->d_tag != DT_NULL; ++entry)
        tables[entry->d_tag] = entry->d_un.d_val;

    // NOLINTBEGIN(performance-no-int-to-ptr): the loader keeps addresses as numbers
    const auto* symbols = reinterpret_cast<const Elf64_Sym*>(tables[DT_SYMTAB]);
    const auto* names = reinterpret_cast<const char*>(tables[DT_STRTAB]);
    const auto pageBytes = uintptr_t(getpagesize());
    bool isRedirected = false;
    for (const auto& [start, bytes] : {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)})
        for (const Elf64_Rela& import : std::span(reinterpret_cast<const Elf64_Rela*>(tables[start]),
                                                  tables[bytes] / sizeof(Elf64_Rela))) {
            if (std::strcmp(names + symbols[ELF64_R_SYM(import.r_info)].st_name, name) != 0) continue;
            const uintptr_t slot = library->l_addr + import.r_offset;
            if (mprotect(reinterpret_cast<void*>(slot - slot % pageBytes), pageBytes,
                         PROT_READ | PROT_WRITE) != 0)
                return false;
            *reinterpret_cast<void**>(slot) = replacement;
            isRedirected = true;
        }
    // NOLINTEND(performance-no-int-to-ptr)
    return isRedirected;
}

}  // namespace framemill::inline base
