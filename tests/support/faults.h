#pragma once

#include <cstdlib>
#include <map>
#include <string>

#include "engine/base/os/process.h"

namespace framemill {

/// While it lives, programs start under tests/jobs/faults.cpp with these settings.
class Faults {
public:
    explicit Faults(std::map<std::string, std::string> settings) : m_settings(std::move(settings)) {
        m_settings["LD_PRELOAD"] = framemillProgram().parent_path() / "../lib/libjob_faults.so";
        for (const auto& [name, value] : m_settings) setenv(name.c_str(), value.c_str(), 1);
    }
    Faults(const Faults&) = delete;
    ~Faults() {
        for (const auto& [name, value] : m_settings) unsetenv(name.c_str());
    }

private:
    std::map<std::string, std::string> m_settings;
};

}  // namespace framemill
