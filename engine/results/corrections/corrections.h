#pragma once

// What the user says of the rows. It lies in the output folder's corrections.jsonl, apart from them, and
// names places in the inputs, so it outlives a new run. docs/reference/reviewing.md describes the file.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::results {

enum class Verdict : uint8_t { Unchecked, Right, Wrong };

/// In the input's pixels. An image has the frame 0, and a classifier's answer an empty box.
struct Keyframe {
    int64_t frame = 0;
    Box box;
};

struct Correction {
    enum class Subject {
        /// One box of one picture. If it is right and the rows lack it, it is added to them.
        Box,
        /// A box that moves evenly from each keyframe to the next.
        Track,
        /// The user has checked the picture, so that no box without a correction belongs in it.
        Picture,
    };

    /// Given when it is stored.
    int64_t id = 0;
    Subject subject = Subject::Box;
    std::string input;
    /// The input's Fingerprint::contents; 0 if unknown.
    int64_t contents = 0;
    /// Those from before it was given new tags. Its rows have one of them until it has been done again.
    std::vector<int64_t> formerContents;
    Size size;
    /// The ResultOutput::name that the user looked at.
    std::string output;
    /// Where it was found, or first drawn. Never empty.
    std::vector<Keyframe> path;
    /// What the model called it; empty for a box that the user drew.
    std::string foundClass;
    Verdict verdict = Verdict::Right;
    /// What it is, and the model's number for that, or -1.
    std::string className;
    int64_t classId = -1;
    std::optional<Box> movedTo;
    /// It was drawn over a box of the model's, and so never stands for one.
    bool isSeparate = false;

    /// Whether a file with these contents, 0 if unknown, may be the one that it was made on.
    bool isFor(int64_t file) const {
        return file == 0 || contents == 0 || file == contents || std::ranges::count(formerContents, file) > 0;
    }
    /// Where the path is at a frame.
    Box boxAt(int64_t frame) const;
};

/// One step of the user's, which is stored and undone as a whole.
struct Change {
    /// The ids of those that no longer hold.
    std::vector<int64_t> withdrawn;
    std::vector<Correction> added;
};

/// The corrections of one input, ready to be laid over its rows. Those that it is made of must outlive it.
class InputCorrections {
public:
    /// What the model found.
    struct Candidate {
        Box box;
        std::string_view className;
    };

    struct Ruling {
        /// For each candidate, its correction or null.
        std::vector<const Correction*> matches;
        /// Boxes that are right, and that no candidate is.
        std::vector<const Correction*> missing;
        /// If set, the candidates without a match are wrong.
        const Correction* check = nullptr;
    };

    void add(const Correction& correction);
    /// One that may bear on the frame; null if none does.
    const Correction* anyNear(int64_t frame) const;
    /// On all that one output holds for the frame.
    Ruling rule(int64_t frame, std::string_view output, std::span<const Candidate> candidates) const;

private:
    /// By stretches of frames.
    std::map<int64_t, std::vector<const Correction*>> m_stretches;
};

/// An output folder's corrections at one moment. It never changes, so any thread may read it.
class Corrections {
public:
    Corrections() = default;
    /// None if there is no file. Throws Refusal for a damaged one, and StorageError.
    explicit Corrections(const std::filesystem::path& outputFolder);

    bool isEmpty() const { return m_byId.empty(); }
    bool canUndo() const { return m_changes > 0; }
    int64_t nextId() const { return m_nextId; }
    const std::map<int64_t, Correction>& byId() const { return m_byId; }
    bool mentions(const std::string& input) const { return m_idsByInput.contains(input); }
    /// Without those that were made on another file of that name. `contents` is 0 if unknown.
    InputCorrections of(const std::string& input, int64_t contents) const;

private:
    std::map<int64_t, Correction> m_byId;
    std::map<std::string, std::vector<int64_t>> m_idsByInput;
    int64_t m_changes = 0;
    int64_t m_nextId = 1;
};

/// An input's name and Fingerprint::contents.
using InputKey = std::pair<std::string, int64_t>;
/// By those that they had, those that they have now.
using MovedInputs = std::map<InputKey, InputKey>;

std::filesystem::path correctionsFile(const std::filesystem::path& outputFolder);

// These are on disk when they return, and safe beside other processes. They throw as Corrections does.

void storeChange(const std::filesystem::path& outputFolder, Change change);
/// Has corrections follow their files. That is no change to take back, and repeating it does nothing.
void moveCorrections(const std::filesystem::path& outputFolder, const MovedInputs& moves);
/// Takes back the latest change that still holds. False if there is none.
bool undoChange(const std::filesystem::path& outputFolder);

}  // namespace framemill::results
