#pragma once

#include <string>

#include <dlfcn.h>

#include "engine/base/errors.h"

namespace framemill::inline base {

/// A shared library that few commands need, and that would slow the start of all if it were linked. It stays
/// loaded. Throws Error ("no_library").
class OnDemandLibrary {
public:
    explicit OnDemandLibrary(const std::string& file)
        : m_file(file), m_handle(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {}

    void* find(const char* name) const {
        void* function = m_handle ? dlsym(m_handle, name) : nullptr;
        if (!function) throw Error("no_library", m_file + " cannot be loaded. Install Framemill again.");
        return function;
    }

private:
    std::string m_file;
    void* m_handle;
};

}  // namespace framemill::inline base

/// A pointer to the library's function, of the type that its header declares.
#define FIND_FUNCTION(library, function) reinterpret_cast<decltype(&(function))>((library).find(#function))
