#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/jobs/pipeline/item.h"

namespace framemill::inline base {
class JsonWriter;
}

namespace framemill::jobs {

/// Turns finished items into lines of results.jsonl, and saves their images. Each thread needs its own.
class RowWriter {
public:
    /// All must outlive it. `gpu` may be null.
    RowWriter(const Workflow& workflow, const JobSettings& settings, media::MediaHardware* gpu);

    /// The item's row, whose images are safely on disk, or its failure. Throws StorageError, OutOfMemory,
    /// GpuError and Stopped.
    Rows write(const Item& item);

private:
    std::string rowOf(const Item& item);
    void writeOutputs(JsonWriter& json, const Item& item);
    std::string saveImage(const Image& image, std::string path);

    const Workflow& m_workflow;
    const JobSettings& m_settings;
    media::MediaHardware* m_gpu;
    std::vector<std::string> m_imageKeys;
    std::vector<std::string> m_videoKeys;
    Named<int> m_videoOutputs;
    /// Grows to the longest row, once.
    std::string m_buffer;
    std::set<std::filesystem::path> m_foldersToSync;
    std::vector<std::string> m_savedFiles;
};

}  // namespace framemill::jobs
