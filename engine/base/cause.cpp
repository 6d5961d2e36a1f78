#include "engine/base/cause.h"

#include <algorithm>

namespace framemill::inline base {
namespace {

struct NamedCause {
    Cause::Code code;
    std::string_view name;
};

constexpr NamedCause namedCauses[] = {
    {Cause::None, ""},
    {Cause::Internal, "internal"},
    {Cause::Refused, "refused"},
    {Cause::Stopped, "stopped"},
    {Cause::Unreadable, "unreadable"},
    {Cause::EmptyFile, "empty_file"},
    {Cause::NotAnImage, "not_an_image"},
    {Cause::NotAVideo, "not_a_video"},
    {Cause::UnsupportedCodec, "unsupported_codec"},
    {Cause::Undecodable, "undecodable"},
    {Cause::TooLarge, "too_large"},
    {Cause::BadMetadata, "bad_metadata"},
    {Cause::BadJson, "bad_json"},
    {Cause::BadRow, "bad_row"},
    {Cause::BadCheckpoint, "bad_checkpoint"},
    {Cause::Changed, "changed"},
    {Cause::UnknownMap, "unknown_map"},
    {Cause::StepFailed, "step_failed"},
    {Cause::NotANumber, "not_a_number"},
    {Cause::BadRequest, "bad_request"},
    {Cause::UnsupportedModel, "unsupported_model"},
    {Cause::DownloadFailed, "download_failed"},
    {Cause::ConversionFailed, "conversion_failed"},
    {Cause::OutOfMemory, "out_of_memory"},
    {Cause::GpuFault, "gpu_fault"},
    {Cause::DiskFull, "disk_full"},
    {Cause::DiskGone, "disk_gone"},
    {Cause::StorageFailed, "storage_failed"},
    {Cause::WriteFailed, "write_failed"},
    {Cause::NoProcess, "no_process"},
    {Cause::Crashed, "crashed"},
    {Cause::Killed, "killed"},
    {Cause::Paused, "paused"},
    {Cause::Aborted, "aborted"},
    {Cause::Interrupted, "interrupted"},
    {Cause::TimedOut, "timed_out"},
    {Cause::TooManyFailures, "too_many_failures"},
    {Cause::AwaitingShards, "awaiting_shards"},
    {Cause::InputsUnseen, "inputs_unseen"},
    {Cause::ShardFailed, "shard_failed"},
    {Cause::SlurmFailed, "slurm_failed"},
    {Cause::TasksLost, "tasks_lost"},
    {Cause::JobFailed, "job_failed"},
    {Cause::NoRows, "no_rows"},
    {Cause::TrialFailed, "trial_failed"},
};
static_assert(std::size(namedCauses) == Cause::TrialFailed + 1, "Each cause needs a name.");

}  // namespace

Cause Cause::named(std::string_view name) {
    const NamedCause* found = std::ranges::find(namedCauses, name, &NamedCause::name);
    return found == std::end(namedCauses) ? Internal : found->code;
}

std::string Cause::name() const {
    return std::string(std::ranges::find(namedCauses, m_code, &NamedCause::code)->name);
}

}  // namespace framemill::inline base
