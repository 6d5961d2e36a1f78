#pragma once

// What made an output folder: `made_by` in its job.json. It holds no secret, and needs no data folder.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace framemill::inline base {
class Json;
class JsonWriter;
}  // namespace framemill::inline base

namespace framemill::results {

/// A release on a device, and the rows that came from it.
struct RowMaker {
    /// Rows of the results, counted from 1. Both ends belong to it.
    struct Range {
        int64_t first = 0;
        int64_t last = 0;
    };

    std::string version;
    /// Where the models ran: "cpu" or "gpu". It and `device` are empty for rows of release 0.1.0.
    std::string machineType;
    std::string device;
    /// Why the job, or one of its models, did not get the GPU. Empty if it did, or if the CPU was asked for.
    std::string whyNotGpu;
    /// In order. Empty while a job with several makers runs.
    std::vector<Range> ranges;

    int64_t rows() const;
};

struct MadeBy {
    struct Model {
        /// As the Workflow calls it.
        std::string id;
        /// What to call it: the id, or the file's own name if the file stood in for another model.
        std::string name;
        /// Of its network's file, or of the manifest of several.
        std::string sha256;
    };

    /// The bare definition and the given parameters as JSON, with stars for secrets. Empty if unknown.
    std::string definition;
    std::string parameters;
    /// The options that decide the rows, as words of a command line.
    std::vector<std::string> options;
    std::vector<Model> models;
    /// Oldest first.
    std::vector<RowMaker> makers;
};

/// All is empty for a folder without a job.json, or with one of release 0.1.0. Throws InputError if the file
/// cannot be read.
MadeBy readMadeBy(const std::filesystem::path& outputFolder);
/// The same from the root of a job.json.
MadeBy madeByIn(const Json& report);
/// The value of that key.
void writeMadeBy(JsonWriter& json, const MadeBy& madeBy);

}  // namespace framemill::results
