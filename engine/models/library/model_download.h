#pragma once

#include <filesystem>
#include <stop_token>

#include "engine/models/library/model_library.h"

namespace framemill::models {

/// Brings a model's files into `folder`, each at its path, and checks their sizes and SHA-256. Goes on from
/// what an earlier call left there. Throws Error (DownloadFailed), StorageError and Stopped.
void downloadModel(const RemoteModel& model, const std::filesystem::path& folder,
                   const DownloadProgress& progress, const std::stop_token& stop);

}  // namespace framemill::models
