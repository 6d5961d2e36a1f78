// A worker's records when it works on a shard.

#include <mutex>
#include <set>

#include "engine/jobs/pipeline/saved_video.h"
#include "engine/jobs/runner/shards/attempt.h"
#include "engine/jobs/runner/shards/chosen_models.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

class AttemptRecords : public WorkRecords {
public:
    AttemptRecords(Manifest manifest, int shard, int number)
        : m_manifest(std::move(manifest)), m_attempt(m_manifest, shard, number), m_progress(catchUp(shard)) {}

    Assignment assignment() const override {
        Assignment assignment{settingsForTask(m_manifest), m_manifest.inputRoot, m_attempt.rows(), 0,
                              m_manifest.tasksOnMachine,   m_manifest.identity};
        assignment.settings.output = m_attempt.folder();
        return assignment;
    }
    std::vector<PendingInput> pendingAfter(const std::string& path, int limit) override {
        const std::scoped_lock lock(m_mutex);
        return m_progress.pendingAfter(path, limit);
    }
    void setDevice(const Device& device) override { m_attempt.append({.device = device}); }
    bool chooseModel(const std::string& id, const std::string& hashes) override {
        return chooseModelFor(m_manifest, id, hashes);
    }
    void commit(Checkpoint checkpoint) override;
    void fail(const Failure& failure) override { commit({.pieces = m_progress.givingUp(failure)}); }
    /// That was seen to when the job was split.
    void replayUnusableCheckpoints(const Workflow& /*workflow*/) override {}

private:
    ShardProgress catchUp(int shard) const;
    void publish(const std::vector<Piece>& pieces) const;

    Manifest m_manifest;
    Attempt m_attempt;
    std::mutex m_mutex;
    ShardProgress m_progress;
};

/// A video that is being saved needs the segments of its earlier frames, whoever made them.
ShardProgress AttemptRecords::catchUp(int shard) const {
    if (!m_manifest.settings.saveVideo) return {m_manifest, shard};
    forEachInputOf(m_manifest, shard, [this](const PendingInput& input) {
        if (input.nextFrame > 0)
            copyVideoSegments(input.path, 0, input.nextFrame, m_manifest.settings.output, m_attempt.folder());
    });
    return {m_manifest, shard, [this](const Attempt& earlier, const Piece& piece) {
                if (piece.nextFrame > piece.firstFrame)
                    copyVideoSegments(piece.path, piece.firstFrame, piece.nextFrame, earlier.folder(),
                                      m_attempt.folder());
            }};
}

void AttemptRecords::commit(Checkpoint checkpoint) {
    publish(checkpoint.pieces);
    {
        const std::scoped_lock lock(m_mutex);
        for (const Piece& piece : checkpoint.pieces) m_progress.add(piece);
    }
    m_attempt.append({std::move(checkpoint)});
}

/// A rename puts a whole file in place, so a second attempt can only replace it with its like.
void AttemptRecords::publish(const std::vector<Piece>& pieces) const {
    std::set<fs::path> folders;
    for (const Piece& piece : pieces)
        for (const std::string& file : piece.savedFiles) {
            const fs::path target = m_manifest.settings.output / file;
            if (folders.insert(target.parent_path()).second) createFolders(target.parent_path());
            if (std::rename((m_attempt.folder() / file).c_str(), target.c_str()) != 0)
                throwStorageError("rename a file to", target);
        }
    for (const fs::path& folder : folders) syncFolder(folder);
}

}  // namespace

std::unique_ptr<WorkRecords> openAttemptRecords(const fs::path& attempt) {
    const fs::path shard = attempt.parent_path();
    return std::make_unique<AttemptRecords>(readManifest(Manifest{.folder = shard.parent_path()}.file()),
                                            std::stoi(shard.filename()), std::stoi(attempt.filename()));
}

}  // namespace framemill::jobs
