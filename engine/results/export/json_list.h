#pragma once

#include <string>

#include "engine/base/json_writer.h"
#include "engine/base/os/file.h"

namespace framemill::results {

/// Writes the elements of a JSON list into a file as they come, one a line. The brackets are the caller's.
class JsonList {
public:
    /// `file` must outlive it.
    explicit JsonList(ReplacingFile& file) : m_file(file) {}

    /// `write` gets a JsonWriter for one element. If it throws, nothing is added.
    template <class Write>
    void add(const Write& write) {
        m_text = m_size == 0 ? "\n" : ",\n";
        JsonWriter json(m_text);
        write(json);
        m_file.write(m_text);
        ++m_size;
    }

    int64_t size() const { return m_size; }

private:
    ReplacingFile& m_file;
    std::string m_text;
    int64_t m_size = 0;
};

}  // namespace framemill::results
