#include "ui/workflows/workflow_words.h"

#include <algorithm>

#include "engine/blocks/blocks.h"
#include "engine/blocks/templates.h"
#include "engine/workflow/editing/json_values.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"

namespace framemill::ui {

using Place = Problem::Place;

std::vector<TemplateWords> WorkflowWords::templates() {
    std::vector<TemplateWords> all{
        {"detect", tr("Detect"), tr("Detect and count"), tr("Finds and counts objects."), "block-detect"},
        {"detect-and-classify", tr("Detect"), tr("Detect, then classify"),
         tr("Finds objects, and names each with a second model."), "block-merge"},
        {"blur-people", tr("Detect"), tr("Blur people"),
         tr("Blurs the people that a model finds. Save the image outputs, and look for any that it missed."),
         "block-draw"},
        {"camera-trap", tr("Detect"), tr("Camera traps"),
         tr("Finds animals, people and vehicles with MegaDetector, which you add on the Models page."),
         "block-detect"},
        {"find-by-name", tr("Without training"), tr("Find by name"),
         tr("Finds and counts the things whose names you type, in English."), "search"},
        {"outline-by-name", tr("Without training"), tr("Outline by name"),
         tr("Outlines and counts the things whose names you type, in English."), "block-outline"},
        {"sort-by-name", tr("Without training"), tr("Sort by description"),
         tr("Says which of your descriptions, in English, fits each picture best."), "block-filter"},
        {"sahi", tr("Small objects"), tr("Detect with SAHI"),
         tr("Finds small objects in large images, slice by slice."), "block-slice"},
        {"sahi-segment", tr("Small objects"), tr("Segment with SAHI"),
         tr("Outlines small objects in large images, slice by slice."), "block-slice"},
        {"segment", tr("Segment"), tr("Outline objects"), tr("Outlines and counts objects."),
         "block-outline"},
        {"count-crossings", tr("Count in video"), tr("Line crossings"),
         tr("Counts the objects that cross a line, which you draw when you create the job."), "video"},
        {"time-in-zone", tr("Count in video"), tr("Time in a zone"),
         tr("Times how long each object stays in a zone, which you draw when you create the job."), "clock"}};
    std::erase_if(all, [](const TemplateWords& each) { return !blocks::findTemplate(each.name); });
    for (const blocks::WorkflowTemplate& each : blocks::workflowTemplates())
        if (std::ranges::count(all, each.name, &TemplateWords::name) == 0)
            all.push_back({std::string(each.name), tr("More templates"), toQString(each.name),
                           toQString(each.description()), "workflow"});
    return all;
}

std::vector<FamilyWords> WorkflowWords::families() {
    std::vector<FamilyWords> all{{"models", tr("Models"), "model"},
                                 {"sahi", tr("Small objects (SAHI)"), "block-slice"},
                                 {"visual", tr("Drawing"), "block-draw"},
                                 {"video", tr("Tracking and counting"), "video"},
                                 {"transform", tr("Crops and transformations"), "block-crop"},
                                 {"flow", tr("Filters and logic"), "block-filter"},
                                 {"fusion", tr("Combining results"), "block-merge"},
                                 {"classical", tr("Classical vision"), "image"},
                                 {"formatters", tr("Text and data"), "file"},
                                 {"language", tr("Language models"), "model"},
                                 {"python", tr("Through Python"), "file"}};
    for (const BlockType& block : blocks::builtInBlocks().types())
        if (std::ranges::count(all, block.family, &FamilyWords::family) == 0)
            all.push_back({block.family, toQString(block.family), "workflow"});
    return all;
}

QString WorkflowWords::kindOf(const WorkflowDraft& draft, const EntryId& id) {
    const Value entry = draft.entry(id);
    const std::string type = textMember(entry, "type");
    if (id.is(Place::Output)) return tr("Output");
    if (id.is(Place::Input))
        return isParameter(entry)        ? tr("Parameter")
               : type.ends_with("Image") ? tr("Input image")
                                         : tr("Input");
    const BlockType* block = draft.blockOf(entry);
    return block ? translated("block", block->info.title) : toQString(type.substr(type.rfind('/') + 1));
}

QString WorkflowWords::iconOf(const WorkflowDraft& draft, const EntryId& id) {
    if (!id.is(Place::Step)) return id.is(Place::Input) ? "image" : "export";
    const BlockType* block = draft.blockOf(draft.entry(id));
    if (!block) return "aborted";
    const std::vector<FamilyWords> all = families();
    return std::ranges::find(all, block->family, &FamilyWords::family)->icon;
}

QString WorkflowWords::nameOf(const Selector& selector) {
    if (selector.isInput) return tr("Input: %1").arg(toQString(selector.name));
    const QString output = selector.output == "*" ? tr("all outputs") : toQString(selector.output);
    return output.isEmpty() ? toQString(selector.name) : toQString(selector.name) + " › " + output;
}

QString WorkflowWords::sentenceOf(const Problem& problem) {
    QString sentence = translatedMessage(toQString(problem.message));
    if (!sentence.isEmpty()) sentence[0] = sentence[0].toUpper();
    return sentence;
}

ReviewMark WorkflowWords::markOf(const plan::Review& review, const EntryId& id) {
    const auto isHere = [&](const Problem& problem) { return EntryId{problem.place, problem.name} == id; };
    if (const auto count = std::ranges::count_if(review.problems, isHere); count > 0)
        return {"failed", Token::Danger, tr("%Ln problem(s)", nullptr, int(count))};
    const auto missing = std::ranges::find(review.missingModels, id.name, &plan::MissingModel::step);
    if (id.is(Place::Step) && missing != review.missingModels.end())
        return missing->offer ? ReviewMark{"download", Token::Accent, tr("Model not downloaded yet")}
                              : ReviewMark{"warning", Token::Warning, tr("Model missing")};
    if (const auto count = std::ranges::count_if(review.warnings, isHere); count > 0)
        return {"warning", Token::Warning, tr("%Ln warning(s)", nullptr, int(count))};
    return {};
}

}  // namespace framemill::ui
