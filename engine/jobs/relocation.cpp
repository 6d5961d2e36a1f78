#include "engine/jobs/jobs.h"
#include "engine/jobs/runner/claim.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

void copyLastingly(const fs::path& from, const fs::path& to) {
    if (fs::is_directory(from)) {
        createFolders(to);
        for (const fs::path& entry : fs::directory_iterator(from))
            copyLastingly(entry, to / entry.filename());
        syncFolder(to);
    } else if (pathExists(from)) {
        const File copy(to, File::Mode::Replace);
        copy.copy(0, File(from, File::Mode::Read), 0, sizeOfFile(from));
        copy.sync();
    }
}

}  // namespace

void copyResults(JobStore& store, const std::string& id, const fs::path& folder) {
    const Claim claim = claimExisting(JobRecord(store, id));
    JobSettings settings = claim.job.settings();
    const results::OutputFolder from(std::exchange(settings.output, folder)), to(folder);
    checkPlaces(settings);
    // A copy that broke off is the job's own, and is simply made again.
    if (isInside(folder, from.path()) || (to.owner() != from.owner() && to.isInUse()))
        throw Refusal(folder.string() +
                      " holds results already, or lies among them. Choose an empty folder.");
    const FileLock lock = to.lock();
    to.setOwner(*from.owner());
    copyLastingly(from.hidden(), to.hidden());
    for (const fs::path& entry : from.products()) copyLastingly(entry, folder / entry.filename());
    syncFolder(folder);
}

}  // namespace framemill::jobs
