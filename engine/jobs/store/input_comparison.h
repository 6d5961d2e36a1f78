#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/jobs/store/ledger.h"

namespace framemill::jobs {

/// What must happen to a Ledger so that it describes the files as they are now. Numbers are places in
/// their listing.
struct InputComparison {
    /// The rows of `from` go by another name now.
    struct Move {
        std::string from;
        std::string to;
        /// None if it is gone, and follows its folder.
        std::optional<size_t> file;
        /// Of the Fingerprint of what the rows show.
        int64_t contents = 0;
        /// The file's, if that shows the same picture with other tags.
        std::optional<int64_t> retaggedContents;
    };

    /// Finished inputs that are among the files, and those that have lost their name to other contents.
    struct Tally {
        int64_t intact = 0;
        int64_t usurped = 0;
        std::string firstUsurped;
    };

    /// They have no rows, and their records go.
    std::vector<std::string> dropped;
    std::vector<Move> moves;
    /// They get a new record.
    std::vector<size_t> fresh;
    /// They start again, and keep their rows until there are new ones.
    std::vector<size_t> outdated;
    /// They were to start again, but are gone.
    std::vector<std::string> abandoned;
    /// Videos that broke off: they keep their rows, and try again from there.
    std::vector<std::string> reopened;
    /// Videos whose failed frames stay failed.
    std::vector<std::string> notReplayed;
    /// See KnownInput::isVetted.
    std::vector<size_t> vetted;
    /// The same contents have a new stamp, or their first fingerprint.
    std::vector<size_t> restamped;

    InputChanges changes;
    /// The job's inputs, and those of them that are among the files under any name.
    int64_t known = 0;
    int64_t recognised = 0;
    /// Of each folder with all below it, by its path with a last slash; "" is the whole input. Only there do
    /// edits, which keep their capture time, count as usurped.
    std::map<std::string, Tally> folders;
    /// Those that have lost their name to a file which was taken at another time, and so is no edit of them.
    std::vector<std::string> retaken;
};

/// Opens only the files whose stamp has changed, and new ones that may be one that has gone. After
/// JobRecord::prepareRestart() failed inputs are retried, or dropped if they are gone and have no rows.
/// `checksumOf` reads a whole file, or gives 0. Without it, edits that fingerprints miss go unnoticed.
InputComparison compareInputs(const Ledger& ledger, const JobInputs& inputs,
                              const std::function<int64_t(size_t file)>& checksumOf = {});

}  // namespace framemill::jobs
