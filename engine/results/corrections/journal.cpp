// The file of corrections: a line for each change, which is only ever appended to.

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "engine/base/files.h"
#include "engine/base/json.h"
#include "engine/base/json_writer.h"
#include "engine/base/os/file_lock.h"
#include "engine/base/text.h"
#include "engine/results/corrections/corrections.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::results {
namespace {

constexpr size_t mostMebibytesOfJournal = 1024;
constexpr int64_t lastPossibleFrame = 100'000'000;
constexpr std::array<std::string_view, 3> subjectNames{"box", "track", "picture"};

void writeCorners(JsonWriter& json, const Box& box) {
    json.number(box.x1).number(box.y1).number(box.x2).number(box.y2);
}

void writeCorrection(JsonWriter& json, const Correction& correction) {
    json.beginObject().key("id").integer(correction.id);
    json.key("subject").string(subjectNames[size_t(correction.subject)]);
    json.key("file").string(correction.input).key("fingerprint").string(std::to_string(correction.contents));
    json.key("width").integer(correction.size.width).key("height").integer(correction.size.height);
    json.key("output").string(correction.output).key("path").beginArray();
    for (const Keyframe& keyframe : correction.path) {
        writeCorners(json.beginArray().integer(keyframe.frame), keyframe.box);
        json.endArray();
    }
    json.endArray().key("found").string(correction.foundClass);
    json.key("right").boolean(correction.verdict == Verdict::Right);
    json.key("class").string(correction.className).key("class_id").integer(correction.classId);
    if (correction.movedTo) {
        writeCorners(json.key("moved_to").beginArray(), *correction.movedTo);
        json.endArray();
    }
    if (correction.isSeparate) json.key("separate").boolean(true);
    json.endObject();
}

Box cornersIn(Json list, size_t first) {
    const auto at = [&](size_t index) { return list.element(first + index).number().value_or(0); };
    return {at(0), at(1), at(2), at(3)};
}

Correction correctionIn(Json json) {
    const auto subject = std::ranges::find(subjectNames, json["subject"].string());
    Correction correction{.id = json["id"].integer().value_or(0),
                          .input = std::string(json.required("file", Json::Type::String).string()),
                          .contents = json["fingerprint"].quotedInteger(),
                          .size = {roundToInt(json["width"].number().value_or(0)),
                                   roundToInt(json["height"].number().value_or(0))},
                          .output = std::string(json["output"].string()),
                          .foundClass = std::string(json["found"].string()),
                          .verdict = json["right"].boolean() == true ? Verdict::Right : Verdict::Wrong,
                          .className = std::string(json["class"].string()),
                          .classId = json["class_id"].integer().value_or(-1),
                          .isSeparate = json["separate"].boolean() == true};
    if (json["moved_to"].isList()) correction.movedTo = cornersIn(json["moved_to"], 0);
    for (const Json keyframe : json["path"].elements())
        correction.path.push_back({keyframe.element(0).integer().value_or(-1), cornersIn(keyframe, 1)});
    const std::vector<Keyframe>& path = correction.path;
    if (subject == subjectNames.end() || correction.id < 1 || correction.id > INT32_MAX || path.empty() ||
        path.front().frame < 0 || path.back().frame > lastPossibleFrame ||
        std::ranges::adjacent_find(path, std::greater_equal(), &Keyframe::frame) != path.end())
        throw InputError(Cause::BadJson, "A correction needs an id, a subject and frames in order.");
    correction.subject = Correction::Subject(subject - subjectNames.begin());
    return correction;
}

/// Without a last line that a crash has cut short.
std::string wholeLinesOf(const fs::path& file) {
    std::string text = pathExists(file) ? readFile(file, mostMebibytesOfJournal) : "";
    const size_t lastLine = text.rfind('\n') + 1;
    if (!JsonDocument::ifValid(std::string_view(text).substr(lastLine), JsonAuthor::Framemill))
        text.resize(lastLine);
    return text;
}

MovedInputs::const_iterator moveOf(const Correction& correction, const MovedInputs& moves) {
    auto move = moves.find({correction.input, correction.contents});
    for (const int64_t former : correction.formerContents)
        if (move == moves.end()) move = moves.find({correction.input, former});
    return move;
}

void applyMove(Correction& correction, const InputKey& before, const InputKey& after) {
    correction.input = after.first;
    if (after.second != before.second && after.second != correction.contents)
        correction.formerContents.push_back(std::exchange(correction.contents, after.second));
}

/// What the lines come to, without the changes that were taken back.
struct Journal {
    std::vector<Change> changes;
    int64_t nextId = 1;

    void addChange(Json json) {
        Change& change = changes.emplace_back();
        for (const Json id : json["withdraw"].elements())
            change.withdrawn.push_back(id.integer().value_or(0));
        for (const Json added : json.required("add", Json::Type::List))
            nextId = std::max(nextId, change.added.emplace_back(correctionIn(added)).id + 1);
    }

    void addMoves(Json list) {
        MovedInputs moves;
        for (const Json move : list)
            moves[{std::string(move["file"].string()), move["fingerprint"].quotedInteger()}] = {
                std::string(move.required("to", Json::Type::String).string()),
                move[move["to_fingerprint"].isString() ? "to_fingerprint" : "fingerprint"].quotedInteger()};
        for (Change& change : changes)
            for (Correction& correction : change.added)
                if (const auto move = moveOf(correction, moves); move != moves.end())
                    applyMove(correction, move->first, move->second);
    }
};

Journal readJournal(const fs::path& file) {
    Journal journal;
    JsonDocument document("null", JsonAuthor::Framemill);
    int64_t number = 0;
    for (const std::string& line : split(wholeLinesOf(file), '\n')) {
        ++number;
        if (trimmed(line).empty()) continue;
        try {
            const Json json = document.read(line);
            if (json["move"].isList())
                journal.addMoves(json["move"]);
            else if (json["undo"].boolean() != true)
                journal.addChange(json);
            else if (!journal.changes.empty())
                journal.changes.pop_back();
        } catch (const InputError& error) {
            throw Refusal(fmt::format("Line {} of {} is damaged. {} Correct or remove it.", number,
                                      file.string(), error.what()));
        }
    }
    return journal;
}

FileLock lockJournal(const fs::path& outputFolder) {
    const fs::path hidden = OutputFolder(outputFolder).hidden();
    createFolders(hidden);
    std::optional<FileLock> lock = FileLock::acquire(hidden / "corrections.lock", std::chrono::seconds(30));
    if (!lock) throw Refusal("Another command is correcting " + outputFolder.string() + ". Try again.");
    return std::move(*lock);
}

void appendToJournal(const fs::path& outputFolder, const std::string& line) {
    const fs::path path = correctionsFile(outputFolder);
    const std::string kept = wholeLinesOf(path);
    const File file(path, File::Mode::Update);
    file.truncate(std::ssize(kept));
    file.write(std::ssize(kept), (kept.empty() || kept.ends_with('\n') ? "" : "\n") + line + '\n');
    file.sync();
    if (kept.empty()) syncFolder(path.parent_path().empty() ? "." : path.parent_path());
}

}  // namespace

fs::path correctionsFile(const fs::path& outputFolder) {
    return outputFolder / "corrections.jsonl";
}

Corrections::Corrections(const fs::path& outputFolder) {
    Journal journal = readJournal(correctionsFile(outputFolder));
    m_nextId = journal.nextId;
    m_changes = std::ssize(journal.changes);
    for (Change& change : journal.changes) {
        for (const int64_t id : change.withdrawn) m_byId.erase(id);
        for (Correction& correction : change.added) std::swap(m_byId[correction.id], correction);
    }
    for (const auto& [id, correction] : m_byId) m_idsByInput[correction.input].push_back(id);
}

InputCorrections Corrections::of(const std::string& input, int64_t contents) const {
    InputCorrections found;
    if (const auto ids = m_idsByInput.find(input); ids != m_idsByInput.end())
        for (const int64_t id : ids->second) {
            const Correction& correction = m_byId.at(id);
            if (correction.isFor(contents)) found.add(correction);
        }
    return found;
}

void storeChange(const fs::path& outputFolder, Change change) {
    if (change.added.empty() && change.withdrawn.empty()) return;
    const FileLock lock = lockJournal(outputFolder);
    int64_t nextId = Corrections(outputFolder).nextId();
    std::string line;
    JsonWriter json(line);
    json.beginObject().key("withdraw").beginArray();
    for (const int64_t id : change.withdrawn) json.integer(id);
    json.endArray().key("add").beginArray();
    for (Correction& correction : change.added) {
        correction.id = nextId++;
        writeCorrection(json, correction);
    }
    json.endArray().endObject();
    appendToJournal(outputFolder, line);
}

void moveCorrections(const fs::path& outputFolder, const MovedInputs& moves) {
    if (!pathExists(correctionsFile(outputFolder))) return;
    const FileLock lock = lockJournal(outputFolder);
    MovedInputs needed;
    // Withdrawn ones too, since they can be brought back.
    for (const Change& change : readJournal(correctionsFile(outputFolder)).changes)
        for (const Correction& correction : change.added)
            if (const auto move = moveOf(correction, moves); move != moves.end()) needed.insert(*move);
    if (needed.empty()) return;
    std::string line;
    JsonWriter json(line);
    json.beginObject().key("move").beginArray();
    for (const auto& [file, after] : needed) {
        json.beginObject()
            .key("file")
            .string(file.first)
            .key("fingerprint")
            .string(std::to_string(file.second));
        json.key("to").string(after.first);
        if (after.second != file.second) json.key("to_fingerprint").string(std::to_string(after.second));
        json.endObject();
    }
    json.endArray().endObject();
    appendToJournal(outputFolder, line);
}

bool undoChange(const fs::path& outputFolder) {
    const FileLock lock = lockJournal(outputFolder);
    if (!Corrections(outputFolder).canUndo()) return false;
    appendToJournal(outputFolder, R"({"undo":true})");
    return true;
}

}  // namespace framemill::results
