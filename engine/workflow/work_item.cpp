#include "engine/workflow/work_item.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/workflow/result_reader.h"

namespace framemill::inline workflow {
namespace {

using InputType = Workflow::Input::Type;

/// Spreads the nested lists of a per-image input over its lineages.
Value::List spread(const Workflow& workflow, WorkItem& item, int lineage, const Value& value) {
    if (workflow.lineages[lineage].level <= 1) return {value};
    const int above = workflow.lineages[lineage].parent;
    const Value::List parents = spread(workflow, item, above, value);
    Value::List values;
    for (int parent = 0; parent < std::ssize(parents); ++parent) {
        uint64_t position = 0;
        for (const Value& child : parents[parent].asList()) {
            item.elements[lineage].push_back({parent, item.elements[above][parent].seed.with(position++)});
            values.push_back(child);
        }
    }
    return values;
}

Value valueOf(const Workflow::Input& input, const Image& image, const Value::Object& perItem) {
    if (input.type == InputType::Image) return image;
    if (input.type == InputType::VideoMetadata) return image.video();
    if (!input.isPerItem) return input.value;
    if (const Value* value = findMember(perItem, input.name)) return *value;
    throw StepError("this image has no value for it. Add one to its metadata file.");
}

}  // namespace

WorkItem::WorkItem(const Workflow& workflow, ItemInput input)
    : elements(workflow.lineages.size()), columns(workflow.columns.size()) {
    const Seed seed = Seed().with(input.path).with(uint64_t(input.video.frameNumber));
    elements[Workflow::scalarLineage] = elements[Workflow::imageLineage] = {{0, seed}};

    const std::string& name =
        std::ranges::find(workflow.inputs, InputType::Image, &Workflow::Input::type)->name;
    const std::string id = input.video.fromVideoFile ? name + ".[0]" : name;
    image = Image(std::move(input.pixels), id, std::move(input.video));
    for (const Workflow::Input& declared : workflow.inputs) {
        try {
            const Workflow::Column& column = workflow.columns[declared.column];
            Value value = valueOf(declared, image, input.values);
            if (declared.type == InputType::PerImage && ResultReader::reads(column.kinds))
                value = ResultReader(declared.name, column.kinds, image.size(),
                                     seed.with("$inputs." + declared.name))
                            .read(value, workflow.lineages[column.lineage].level - 1);
            columns[declared.column] = spread(workflow, *this, column.lineage, value);
        } catch (const StepError& error) {
            failure = {Cause::BadMetadata, fmt::format("Input '{}': {}", declared.name, error.what())};
        }
    }
}

std::pair<int, int> WorkItem::childrenOf(int lineage, int parent) const {
    const std::vector<Element>& all = elements[lineage];
    const auto children = std::ranges::equal_range(all, parent, {}, &Element::parent);
    return {int(children.begin() - all.begin()), int(children.end() - all.begin())};
}

}  // namespace framemill::inline workflow
