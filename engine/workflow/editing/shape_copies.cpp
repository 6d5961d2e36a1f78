// More lines and zones than a Workflow came with. Each is a copy of the steps that work on the first.

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/shapes.h"
#include "engine/workflow/editing/wiring.h"

namespace framemill::inline workflow {
namespace {

using Place = Problem::Place;

/// The step, the steps that work out more from its results, and their outputs. What paints, sends or decides
/// is left out.
std::vector<EntryId> branchOf(const WorkflowDraft& draft, const std::string& first) {
    const auto acts = [&](const EntryId& id) {
        const BlockType* block = draft.blockOf(draft.entry(id));
        return !block || block->field(FieldRole::Canvas) || block->shape == BlockShape::Gate ||
               block->info.usesNetwork;
    };
    const std::vector<Link> links = linksOf(draft);
    std::vector<EntryId> branch{{Place::Step, first}};
    for (size_t next = 0; next < branch.size(); ++next)
        for (const Link& link : links)
            if (link.from == branch[next] && std::ranges::count(branch, link.to) == 0 &&
                (link.to.is(Place::Output) || !acts(link.to)))
                branch.push_back(link.to);
    return branch;
}

/// `number` sets it apart from the others, since steps that hold equal points count as one shape.
Value::List startingPoints(const Shape& like, int number) {
    const Box& room = like.on.room;
    const auto point = [&](int x, int y) {
        const PointF own =
            like.on.fromInput({room.x1 + room.width() * x / 8, room.y1 + room.height() * y / 8});
        return Value::List{roundToInt(own.x) + number, roundToInt(own.y)};
    };
    if (like.kind == Shape::Kind::Line) return {point(4, 1), point(4, 7)};
    return {point(3, 3), point(5, 3), point(5, 5), point(3, 5)};
}

}  // namespace

bool canBeRepeated(const Outline& outline, const Shape& shape) {
    const Outline::Step* step = outline.find(shape.step);
    return step && countsAtShape(*step) && shape.part < 0;
}

void addAnotherShape(Outline& outline, const Shape& like, const std::string& name) {
    const WorkflowDraft original = outline.draft();
    std::vector<EntryId> copied = branchOf(original, like.step);
    const auto nameOfCopy = [&, first = copied.front()](const EntryId& id) {
        return id == first ? name : name + '_' + id.name;
    };
    const WorkflowDraft::Rewrite toCopies = [&, branch = copied](Selector selector) {
        if (std::ranges::count(branch, EntryId::of(selector)) > 0)
            selector.name = nameOfCopy(EntryId::of(selector));
        return Value::List(1, selector.text());
    };
    for (const std::string& painter : like.painters) copied.push_back({Place::Step, painter});
    for (const EntryId& id : copied) original.requireFreeName({id.place, nameOfCopy(id)});

    outline.edit([&](WorkflowDraft& draft) {
        for (const EntryId& id : copied)
            draft.changeEntries(id.place, [&](Value::List& entries) {
                entries.push_back(
                    withMember(original.rewritten(original.entry(id), toCopies), "name", nameOfCopy(id)));
            });
    });
    const Value points = like.valueFor(startingPoints(like, int(original.entries(Place::Step).size())));
    outline.setLiteral(name, like.role(), points);
    // A painter's copy goes before it, so that whatever read its picture gets both shapes.
    for (const std::string& painter : like.painters) {
        const Selector painted{false, nameOfCopy({Place::Step, painter}),
                               outline.find(painter)->type->outputs.front().name};
        outline.setLiteral(painted.name, like.role(), points);
        outline.setLiteral(painter, FieldRole::Canvas, painted.text());
    }
}

void removeShape(Outline& outline, const Shape& added) {
    outline.edit([&](WorkflowDraft& draft) {
        for (const std::string& name : added.painters) {
            const EntryId id{Place::Step, name};
            const Value painter = draft.entry(id);
            const std::string unpainted =
                textMember(painter, keyOf(painter, *draft.blockOf(painter)->field(FieldRole::Canvas)));
            draft.rewriteSelectorsOf(id, [&](const Selector&) { return Value::List(1, unpainted); });
            draft.remove(id);
        }
        for (const EntryId& id : branchOf(draft, added.step)) draft.remove(id);
    });
}

}  // namespace framemill::inline workflow
