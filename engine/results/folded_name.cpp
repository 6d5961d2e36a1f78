#include "engine/results/folded_name.h"

#include <cstdlib>
#include <memory>

#include <utf8proc.h>

namespace framemill::results {

std::string foldedName(const std::string& name) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> text(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
    return text ? reinterpret_cast<const char*>(text.get()) : name;
}

}  // namespace framemill::results
