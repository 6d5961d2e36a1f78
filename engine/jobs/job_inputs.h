#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/media/fingerprint.h"
#include "engine/media/input_listing.h"

namespace framemill::jobs {

/// What stays of a photo when it is given keywords.
struct PictureKey {
    /// As media::hashOfJpegPicture().
    int64_t hash = 0;
    /// Of its capture time; 0 if it has none.
    int64_t seconds = 0;

    auto operator<=>(const PictureKey&) const = default;
};

struct JobInputs {
    media::InputListing listing;
    /// For an input list, where each file is below the listing's root. Otherwise empty.
    std::vector<std::string> sources;
    /// Whether the job reads them.
    bool haveSidecars = false;
    /// By place in the listing, those that have been taken.
    mutable std::vector<media::Fingerprint> fingerprints;

    std::filesystem::path pathOf(size_t file) const;
    /// Its place in the listing.
    std::optional<size_t> fileNamed(const std::string& name) const;
    /// Takes those that are not known yet, several at a time.
    void takeFingerprints(const std::vector<size_t>& files) const;
    /// Several at a time.
    std::vector<PictureKey> picturesOf(const std::vector<size_t>& files) const;
};

/// A job's inputs as they are now, without those in its output and data folders, or those that other jobs
/// have made. Throws as listInputs().
JobInputs listJobInputs(const JobSettings& settings, const std::filesystem::path& dataFolder,
                        const std::stop_token& stop = {});

/// Writes a file for JobSettings::inputIsList: absolute paths, by the names that their rows will carry.
/// Throws StorageError.
void writeInputList(const std::filesystem::path& list,
                    const std::map<std::string, std::filesystem::path>& files);

bool isSamePlace(const std::filesystem::path& first, const std::filesystem::path& second);

/// Call it before an output folder is first touched, since its disk may be dead. Throws as readPatiently().
void awaitOutput(const std::filesystem::path& output, const std::function<bool()>& isInterrupted = {});

/// Throws Refusal if the job would write over its input. An empty output passes.
void checkPlaces(const JobSettings& settings);

}  // namespace framemill::jobs
