// `review` lists what to check, and `correct` stores what the user has found.

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/object_options.h"
#include "app/terminal.h"
#include "engine/base/json_writer.h"
#include "engine/base/units.h"
#include "engine/results/summary/trust.h"

namespace framemill::app {
namespace {

namespace objects = results::objects;

struct ReviewOptions {
    ObjectOptions job;
    objects::Filter::Status status = objects::Filter::Status::Unchecked;
    int most = 20;
    bool isRandom = false;
    bool listsEmpty = false;
    bool asJson = false;
};

struct ReviewList {
    std::vector<objects::ObjectIndex> objects;
    std::vector<objects::PictureRef> pictures;
};

ReviewList listForReview(const objects::ObjectSet& set, const ReviewOptions& options) {
    objects::Filter filter = options.job.filterFor(set);
    filter.status = options.status;
    const auto most = size_t(std::max(options.most, 0));
    if (options.isRandom)
        return {objects::sampleObjects(set, filter, most), objects::samplePictures(set, filter, most)};
    ReviewList list;
    if (options.listsEmpty)
        list.pictures = objects::selectPictures(set, filter, objects::Showing::Nothing);
    else
        list.objects = objects::selectObjects(set, filter);
    objects::sortLeastSureFirst(set, list.objects);
    list.objects.resize(std::min(list.objects.size(), most));
    list.pictures.resize(std::min(list.pictures.size(), most));
    return list;
}

void writePictureName(JsonWriter& json, const objects::Input& input, int32_t picture) {
    json.key("file").string(input.name);
    if (input.isVideo) json.key("frame_number").integer(input.pictures[picture].frame);
}

void printReviewAsJson(const objects::ObjectSet& set, const ReviewList& list) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("objects").beginArray();
    for (const objects::ObjectIndex index : list.objects) {
        const objects::Object& object = set.objects[index];
        const objects::Sighting& best = set.sighting(object.best);
        json.beginObject()
            .key("id")
            .string(objects::keyText(object.key))
            .key("class")
            .string(set.classNames[object.classIndex]);
        writePictureName(json.key("confidence").number(rounded(object.confidence, 4)),
                         set.inputOf(object.best), best.picture);
        json.key("box").beginArray();
        for (const float side : {best.x1, best.y1, best.x2, best.y2}) json.number(rounded(side, 2));
        json.endArray().endObject();
    }
    json.endArray().key("pictures").beginArray();
    for (const objects::PictureRef picture : list.pictures) {
        writePictureName(json.beginObject(), *set.inputs[picture.input], picture.picture);
        json.endObject();
    }
    json.endArray().endObject();
    printLine(text);
}

std::string describePicture(const objects::Input& input, int32_t picture) {
    return input.name + (input.isVideo ? fmt::format(", frame {}", input.pictures[picture].frame) : "");
}

int runReview(const ReviewOptions& options, const Context& context) {
    const objects::ObjectSet set = options.job.read(context);
    const ReviewList list = listForReview(set, options);
    if (options.asJson) {
        printReviewAsJson(set, list);
        return 0;
    }
    for (const objects::ObjectIndex index : list.objects) {
        const objects::Object& object = set.objects[index];
        const objects::Sighting& best = set.sighting(object.best);
        printLine(fmt::format(
            "{}  {:.2f}  {}  in {} at {:.0f},{:.0f},{:.0f},{:.0f}", objects::keyText(object.key),
            object.confidence, set.classNames[object.classIndex],
            describePicture(set.inputOf(object.best), best.picture), best.x1, best.y1, best.x2, best.y2));
    }
    for (const objects::PictureRef picture : list.pictures)
        printLine("Picture " + describePicture(*set.inputs[picture.input], picture.picture));
    if (list.objects.empty() && list.pictures.empty()) printLine("Nothing matches.");
    return 0;
}

struct CorrectOptions {
    enum class Action { Right, Wrong, Reset, Add, Move, Delete, Checked, Unchecked, Undo };

    ObjectOptions job;
    Action action = Action::Undo;
    std::vector<std::string> targets;
    bool coversEvents = false;
    std::string className;
    std::optional<int64_t> frame;
    std::optional<Box> box;
};

std::vector<objects::ObjectIndex> namedObjects(const objects::ObjectSet& set, const CorrectOptions& options) {
    std::set<objects::ObjectIndex> found;
    for (const std::string& key : options.targets) {
        found.insert(objects::findObject(set, key));
        if (!options.coversEvents) continue;
        const auto members = set.objectsOf(objects::findEvent(set, key));
        found.insert(members.begin(), members.end());
    }
    return {found.begin(), found.end()};
}

/// In the frame that is named, or else the one that lists show.
objects::SightingRef namedSighting(const objects::ObjectSet& set, const std::string& key,
                                   std::optional<int64_t> frame) {
    const objects::Object& object = set.objects[objects::findObject(set, key)];
    if (!frame) return object.best;
    // A track that leads through several files may have the number in each. Lists name the best one's file.
    for (const bool isAnyFile : {false, true})
        for (const objects::SightingRef ref : set.sightingsOf(object))
            if (set.pictureOf(ref).frame == frame && (isAnyFile || ref.input == object.best.input))
                return ref;
    throw Refusal(fmt::format("The object {} is not in frame {}.", key, *frame));
}

results::Change changeOfTarget(const objects::ObjectSet& set, const CorrectOptions& options,
                               const std::string& target) {
    using enum CorrectOptions::Action;
    if (options.action == Delete) return objects::deleteBox(set, namedSighting(set, target, options.frame));
    if (options.action == Move)
        return objects::moveBox(set, namedSighting(set, target, options.frame), *options.box);
    const objects::PictureRef picture = objects::findPicture(set, target, options.frame);
    if (options.action == Add) return objects::addBox(set, picture, *options.box, options.className);
    return objects::markChecked(set, picture, options.action == Checked);
}

results::Change changeOf(const objects::ObjectSet& set, const CorrectOptions& options) {
    using enum CorrectOptions::Action;
    using results::Verdict;
    if (options.action == Right)
        return objects::judge(set, namedObjects(set, options), Verdict::Right, options.className);
    if (options.action == Wrong) return objects::judge(set, namedObjects(set, options), Verdict::Wrong);
    if (options.action == Reset) return objects::judge(set, namedObjects(set, options), Verdict::Unchecked);
    results::Change change;
    for (const std::string& target : std::set(options.targets.begin(), options.targets.end())) {
        const results::Change part = changeOfTarget(set, options, target);
        std::ranges::copy(part.withdrawn, std::back_inserter(change.withdrawn));
        std::ranges::copy(part.added, std::back_inserter(change.added));
    }
    return change;
}

void checkCorrectOptions(const CorrectOptions& options) {
    using enum CorrectOptions::Action;
    const CorrectOptions::Action action = options.action;
    const bool isVerdict = action == Right || action == Wrong || action == Reset;
    if (options.targets.empty() != (action == Undo))
        throw Refusal(
            "`undo` takes no further arguments. Every other action needs the ids of objects, or the names of "
            "files. See --help.");
    if (options.box.has_value() != (action == Add || action == Move))
        throw Refusal("`add` and `move` need --box, and nothing else takes it.");
    if (!options.className.empty() && action != Right && action != Add)
        throw Refusal("--class is for `right` and `add`.");
    if (options.coversEvents && !isVerdict) throw Refusal("--event is for `right`, `wrong` and `reset`.");
    if (options.frame && isVerdict)
        throw Refusal("A verdict covers all frames. To drop one box, use `delete`.");
}

int runCorrect(const CorrectOptions& options, const Context& context) {
    checkCorrectOptions(options);
    if (options.action == CorrectOptions::Action::Undo) {
        if (!results::undoChange(options.job.open(context)->outputFolder()))
            throw Refusal("There is nothing to undo.");
        printLine("The last change is undone.");
        return 0;
    }
    const objects::ObjectSet set = options.job.read(context);
    const std::filesystem::path& folder = set.results->outputFolder();
    const results::Change change = changeOf(set, options);
    results::storeChange(folder, change);
    printLine(change.added.empty() && change.withdrawn.empty()
                  ? "That holds already."
                  : "Saved in " + results::correctionsFile(folder).string());
    return 0;
}

}  // namespace

Command reviewCommand() {
    using enum objects::Filter::Status;
    const auto options = std::make_shared<ReviewOptions>();
    Command command("review", "List the objects to check, the least sure first.");
    options->job.addJobTo(command);
    command.flag("--random", options->isRandom,
                 "List the next objects and pictures of the random sample instead.");
    command.flag("--empty", options->listsEmpty, "List the pictures that show no object instead.");
    command.choice("--status", options->status,
                   {{"unchecked", Unchecked}, {"right", Right}, {"wrong", Wrong}, {"any", Any}},
                   "Which objects to list. Default: the unchecked ones.");
    command.option("--limit", options->most, "List at most this many. Default: 20.").shownAs("N");
    options->job.addFiltersTo(command);
    command.flag("--json", options->asJson, "Print JSON.");
    command.run = [options](const Context& context) { return runReview(*options, context); };
    return command;
}

Command correctCommand() {
    using enum CorrectOptions::Action;
    const auto options = std::make_shared<CorrectOptions>();
    Command command("correct",
                    "Correct what a job found. The summary, the exports and evaluate use your corrections.");
    options->job.addJobTo(command);
    command
        .choice("action", options->action,
                {{"right", Right},
                 {"wrong", Wrong},
                 {"reset", Reset},
                 {"add", Add},
                 {"move", Move},
                 {"delete", Delete},
                 {"checked", Checked},
                 {"unchecked", Unchecked},
                 {"undo", Undo}},
                "right, wrong, reset: give objects a verdict, or take it back.\nadd, move, delete: change "
                "one box.\n"
                "checked, unchecked: say that pictures have no other objects, or take that back.\n"
                "undo: take back the last change.")
        .required();
    command
        .option("targets", options->targets,
                "Objects' ids; for add, checked and unchecked, files as the rows name them.")
        .shownAs("ID|FILE");
    command
        .option("--class", options->className,
                "With right: the objects' true class. With add: the class of the new box.")
        .shownAs("NAME");
    command.flag("--event", options->coversEvents, "The verdict covers each object's whole event.");
    command.option("--frame", options->frame, "The frame of a video.").shownAs("N");
    command.custom("--box", "LEFT,TOP,RIGHT,BOTTOM",
                   "The box's left, top, right and bottom, in the input's pixels.",
                   [options](const std::string& text) {
                       const std::vector<double> sides = parseNumbers(text);
                       if (sides.size() != 4) refuseValue(text, "four numbers");
                       options->box = Box{sides[0], sides[1], sides[2], sides[3]};
                   });
    command.run = [options](const Context& context) { return runCorrect(*options, context); };
    return command;
}

}  // namespace framemill::app
