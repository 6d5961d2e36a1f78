#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "engine/models/model_store.h"

namespace framemill::media {
class ImageDecoder;
}

namespace framemill::jobs {

class PreparedJob;

/// What a job may use. Memory is in bytes, and is what is free before models are loaded.
struct MachineResources {
    int cores = 1;
    int64_t hostMemory = 0;
    /// Only if the job runs on a GPU.
    std::optional<int64_t> gpuMemory;
    /// What keeps the decoders busiest.
    int imageDecoders = 1;
    int decodeBatch = 1;
    int videoReaders = 1;
};

/// What a job needs.
struct Demand {
    /// 0 leaves the choice to the plan.
    int workers = 0;
    /// The full-size pictures that the steps make of an input, besides the input itself.
    int imageCopies = 0;
    bool savesImages = false;
    bool savesVideo = false;
    /// The requests to language models that may be in flight at once.
    int requests = 0;
    /// Of all models together, when they take so many images at a time.
    std::function<models::ModelFootprint(int modelBatch)> modelFootprint;
};

/// How much work goes on at once. No figure here changes a result. An *item* is an image or a frame, and
/// its size is that of its decoded pixels, in bytes.
struct ResourcePlan {
    int workers = 1;
    /// The most that a worker takes at a time.
    int batchItems = 1;
    int64_t batchBytes = 0;
    /// The images, slices or crops that go through a network together.
    int modelBatch = 1;

    int imageDecoders = 1;
    int decodeBatch = 1;
    int videoReaders = 1;
    int threadsPerReader = 1;
    /// The segments of saved videos that are encoded at once.
    int videoEncoders = 1;

    /// The most that is decoded and not yet written. A larger item runs alone.
    int64_t bytesInFlight = 0;
    /// For the reference frames of open videos.
    int64_t readerBytes = 0;
    /// A larger item cannot fit even alone.
    int64_t largestItem = 0;

    int itemsInFlight() const;
    /// Halves the batches or, once those are down to one, the workers. False if nothing is left to halve.
    bool halve();
    /// "8 workers, batches of up to 32"
    std::string describe() const;
};

/// As much at once as is useful and fits.
ResourcePlan planResources(const MachineResources& machine, const Demand& demand);

/// This machine now, within the job's --max-memory. `alreadyUsed` of that is gone, in bytes.
MachineResources measureMachine(const PreparedJob& job, const media::ImageDecoder& decoder,
                                int64_t alreadyUsed);
/// The job must outlive the result, whose footprint changes the batch size of its models.
Demand demandOf(PreparedJob& job);

}  // namespace framemill::jobs
