#include "engine/results/transform_record.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/errors.h"
#include "engine/workflow/codec.h"
#include "engine/workflow/json.h"

namespace framemill::results {
namespace {

/// The transforms that the detections of one output need, once they are written to a row.
class OutputTransforms {
public:
    OutputTransforms(const WorkItem& item, bool movesToRoot) : m_item(item), m_movesToRoot(movesToRoot) {}

    void add(const Value& value) {
        if (value.is(Value::Type::Detections)) {
            const Detections& rows = value.asDetections();
            const bool isMoved = m_movesToRoot && needsMovingToRoot(rows);
            for (const Detection& row : rows) add(row, isMoved ? &rows.front().provenance->root : nullptr);
        } else if (value.is(Value::Type::Detection)) {
            add(value.asDetection(), nullptr);
        } else if (value.is(Value::Type::List)) {
            for (const Value& element : value.asList()) add(element);
        } else if (value.is(Value::Type::Object)) {
            if (value.find("image") && value.find("predictions")) addDictionary(*value.find("predictions"));
            for (const auto& [name, member] : value.asObject()) add(member);
        }
    }

    bool areNeeded() const {
        const auto isUnrecorded = [](const Run& run) { return run.toInput.isUnrecorded(); };
        const auto changes = [](const Run& run) { return !run.toInput.matches({}); };
        return std::ranges::any_of(m_runs, changes) && std::ranges::none_of(m_runs, isUnrecorded);
    }

    void write(JsonWriter& json) const {
        json.beginObject();
        if (m_runs.size() == 1) {
            if (m_isStretched) json.key("stretched").boolean(true);
            writeTransform(json, m_runs.front().toInput);
        } else {
            json.key("by_detection").beginObject();
            for (const auto& [id, toInput] : byDetection()) {
                writeTransform(json.key(id).beginObject(), toInput);
                json.endObject();
            }
            json.endObject();
        }
        json.endObject();
    }

private:
    /// Detections in a row with one transform. It ends before m_ids[end].
    struct Run {
        Transform toInput;
        size_t end = 0;
    };

    /// Readers add the offset that a row names, so it comes to the same as a move to the root.
    void add(const Detection& row, const Origin* movedBy) {
        const Provenance* provenance = row.provenance.get();
        const Origin* root = movedBy                                ? movedBy
                             : provenance && provenance->isCutOut() ? &provenance->root
                                                                    : nullptr;
        if (movedBy && !row.fitsMaskIn(Rect::covering(root->size).translated(-root->offset)))
            return add(row.id,
                       Transform::unknown("their masks were cut off at the picture's edge. Give the output "
                                          "\"coordinates_system\": \"own\"."),
                       {});
        if (root) return add(row.id, Transform::shift(-root->offset).then(row.toInput()), root->size);
        add(row.id, row.toInput(), provenance ? provenance->imageSize : Size());
    }

    void add(std::string_view id, const Transform& toInput, Size writtenSize) {
        m_isStretched = m_isStretched && writtenSize.area() > 0 &&
                        toInput.matches(Transform::stretch(writtenSize, m_item.image.size()));
        if (m_runs.empty() || !m_runs.back().toInput.matches(toInput)) m_runs.push_back({toInput});
        m_ids.push_back(id);
        m_runs.back().end = m_ids.size();
    }

    /// Plain data that reads like detections has no transform, but the detections that it was copied from do.
    void addDictionary(const Value& predictions) {
        if (!predictions.is(Value::Type::List)) return;
        std::map<std::string_view, PointF> centers;
        for (const Value& row : predictions.asList()) {
            const Value *id = row.find("detection_id"), *x = row.find("x"), *y = row.find("y");
            if (id && x && y && id->is(Value::Type::String) && x->isNumber() && y->isNumber())
                centers[id->asString()] = {x->asNumber(), y->asNumber()};
        }
        if (centers.empty()) return;
        for (const Value::List& column : m_item.columns)
            for (const Value& value : column) {
                if (!value.is(Value::Type::Detections)) continue;
                for (const Detection& row : value.asDetections()) {
                    const auto copy = centers.find(row.id);
                    const auto [x, y] = row.box.center();
                    if (copy != centers.end() && std::hypot(copy->second.x - x, copy->second.y - y) < 0.01)
                        add(row, nullptr);
                }
            }
    }

    std::map<std::string_view, Transform> byDetection() const {
        std::map<std::string_view, Transform> transforms;
        for (size_t next = 0; const Run& run : m_runs)
            for (; next < run.end; ++next) {
                Transform& kept = transforms.try_emplace(m_ids[next], run.toInput).first->second;
                if (!kept.matches(run.toInput))
                    kept = Transform::unknown(
                        "one object is there twice, in different coordinates. Output each "
                        "set of detections apart.");
            }
        return transforms;
    }

    static void writeTransform(JsonWriter& json, const Transform& transform) {
        if (!transform.isKnown()) {
            json.key("unknown").string(transform.obstacle);
            return;
        }
        json.key("matrix").beginArray();
        // Adding zero turns -0 into 0.
        for (const double number : transform.matrix) json.number(number + 0.0);
        json.endArray();
    }

    const WorkItem& m_item;
    bool m_movesToRoot;
    std::vector<Run> m_runs;
    std::vector<std::string_view> m_ids;
    bool m_isStretched = true;
};

const Value& partOfRecord(const Value& object, std::string_view name) {
    const Value* member = object.find(name);
    if (!member) throw StepError("it lacks '" + std::string(name) + "'.");
    return *member;
}

Transform readTransform(const Value& entry) {
    if (const Value* reason = entry.find("unknown")) return Transform::unknown(reason->asString());
    const Value::List& numbers = partOfRecord(entry, "matrix").asList();
    Transform transform;
    if (numbers.size() != transform.matrix.size()) throw StepError("a matrix needs nine numbers.");
    std::ranges::transform(numbers, transform.matrix.begin(), &Value::asNumber);
    return transform;
}

[[noreturn]] void throwDamagedRecord(const std::string& reason) {
    throw InputError(Cause::BadRow, "Its line in transforms.jsonl cannot be read: " + reason);
}

}  // namespace

void appendTransforms(std::string& row, size_t headBytes, const Workflow& workflow,
                      std::span<const std::string> keys, const WorkItem& item) {
    std::string text;
    JsonWriter json(text);
    for (size_t i = 0; i < workflow.outputs.size(); ++i) {
        const Workflow::Output& output = workflow.outputs[i];
        for (const auto& [member, column] : output.columns) {
            OutputTransforms transforms(item, output.rootCoordinates);
            for (const Value& value : item.columns[column]) transforms.add(value);
            if (!transforms.areNeeded()) continue;
            if (text.empty()) {
                const auto [width, height] = item.image.size();
                json.beginObject().key("width").integer(width).key("height").integer(height);
                json.key("outputs").beginObject();
            }
            transforms.write(json.key(output.isWildcard ? keys[i] + "." + member : keys[i]));
        }
    }
    if (text.empty()) return;
    json.endObject().endObject();
    row += transformsSeparator + row.substr(0, headBytes) + ",\"transforms\":" + text + '}';
}

std::string blankRecordOf(const ResultRow& row) {
    std::string record;
    JsonWriter json(record);
    json.beginObject().key(row.frame ? "video" : "image").string(row.input);
    if (row.frame) json.key("frame_number").integer(*row.frame);
    json.key("transforms").raw(R"({"outputs":{}})").endObject();
    return record;
}

Value parseTransforms(std::string_view record) try {
    const JsonDocument document(record, JsonAuthor::Framemill);
    const Json transforms = document.root()["transforms"];
    if (!transforms["outputs"].isObject()) throw InputError(Cause::BadRow, "it has no outputs.");
    return valueFromJson(transforms);
} catch (const InputError& error) {
    throwDamagedRecord(error.what());
}

void applyTransforms(const Value& transforms, ResultRow& row) try {
    if (partOfRecord(transforms, "outputs").asObject().empty()) return;
    const Size input{Codec<int>::decode(partOfRecord(transforms, "width")),
                     Codec<int>::decode(partOfRecord(transforms, "height"))};
    // The crops of an output are sets of their own, and share one index.
    std::map<const Value*, std::map<std::string_view, const Value*>> indices;
    for (ResultOutput& output : row.outputs) {
        const Value* entry = findByOutput(partOfRecord(transforms, "outputs"), output.name);
        if (output.isClassification && output.imageSize.area() > 0) output.imageSize = input;
        if (!entry || output.isClassification) continue;
        output.imageSize = input;
        output.placing = isStretched(*entry) ? Placing::Stretched : Placing::Moved;
        const Value* each = entry->find("by_detection");
        auto& byId = indices[each];
        if (each && byId.empty())
            for (const auto& [id, own] : each->asObject()) byId[id] = &own;
        for (Prediction& found : output.predictions) {
            const Value* own = each ? byId[found.id] : entry;
            output.place(found, own ? readTransform(*own) : Transform::unknown("some were added by hand."));
        }
    }
} catch (const StepError& error) {
    throwDamagedRecord(error.what());
}

const Value* findByOutput(const Value& outputs, std::string_view name) {
    for (;; name = name.substr(0, name.rfind('.'))) {
        if (const Value* member = outputs.find(name)) return member->isNull() ? nullptr : member;
        if (name.find('.') == std::string_view::npos) return nullptr;
    }
}

bool isStretched(const Value& output) {
    const Value* flag = output.find("stretched");
    return flag && flag->is(Value::Type::Boolean) && flag->asBoolean();
}

}  // namespace framemill::results
