#include <algorithm>
#include <map>

#include "engine/workflow/query/detection_properties.h"
#include "engine/workflow/query/python_text.h"

namespace framemill::query {
namespace {

using Row = const Detection&;

Operation filter(const Node& node) {
    return [condition = Condition(node["filter_operation"])](const Value& rows, Scope& scope) {
        Detections kept;
        Value subject;
        const Detections& candidates = rows.asDetections();
        if (candidates.empty()) return candidates;             // with its size
        const Value* outer = scope.exchangeSubject(&subject);  // an error ends the scope, too
        for (Row row : candidates) {
            subject = row;
            if (condition.holds(scope)) kept.push_back(row);
        }
        scope.exchangeSubject(outer);
        return kept;
    };
}

struct Measure {
    const char* name;
    double (*of)(Row);
};

/// The first row with the highest score is chosen.
constexpr Measure selectionScores[] = {
    {"first", [](Row) { return 0.0; }},
    {"last", nullptr},
    {"top_confidence", [](Row row) { return row.confidence; }},
    {"left_most", [](Row row) { return -row.box.center().x; }},
    {"right_most", [](Row row) { return row.box.center().x; }},
};

Operation select(const Node& node) {
    return [score = node["mode"].lookUp(selectionScores).of](const Value& value, Scope&) {
        const Detections& rows = value.asDetections();
        if (rows.empty()) return rows;
        return Detections{score ? *std::ranges::max_element(rows, {}, score) : rows.back()};
    };
}

constexpr Measure sortKeys[] = {
    {"confidence", [](Row row) { return row.confidence; }},
    {"x_min", [](Row row) { return row.box.x1; }},
    {"x_max", [](Row row) { return row.box.x2; }},
    {"y_min", [](Row row) { return row.box.y1; }},
    {"y_max", [](Row row) { return row.box.y2; }},
    {"size", [](Row row) { return row.box.area(); }},
    {"center_x", [](Row row) { return row.box.center().x; }},
    {"center_y", [](Row row) { return row.box.center().y; }},
};

Operation sort(const Node& node) {
    return [key = node["mode"].lookUp(sortKeys).of, ascending = node.member("ascending", true).asBoolean()](
               const Value& value, Scope&) {
        Detections rows = value.asDetections();
        std::ranges::stable_sort(rows, {}, key);
        if (!ascending) std::ranges::reverse(rows);  // ties reverse too, as in Roboflow
        return rows;
    };
}

/// Adds `change` to the corners of each box. Masks and keypoints stay, as in Roboflow.
Operation moveCorners(Box change) {
    return [change](const Value& value, Scope&) {
        Detections rows = value.asDetections();
        for (Detection& row : rows)
            row.box = {row.box.x1 + change.x1, row.box.y1 + change.y1, row.box.x2 + change.x2,
                       row.box.y2 + change.y2};
        return rows;
    };
}

Operation offset(const Node& node) {
    const double x = node["offset_x"].asNumber() / 2, y = node["offset_y"].asNumber() / 2;
    return moveCorners({-x, -y, x, y});
}

Operation shift(const Node& node) {
    const double x = node["shift_x"].asNumber(), y = node["shift_y"].asNumber();
    return moveCorners({x, y, x, y});
}

using ClassMap = std::map<std::string, std::string>;

ClassMap toClassMap(const Value& object) {
    ClassMap map;
    for (const auto& [from, to] : object.asObject()) map[from] = to.asString();
    return map;
}

/// The ids of the map's targets: those that `existing` rows have, and new ones in the order of the names.
std::map<std::string, int64_t> idsOfTargets(const ClassMap& map, const Detections& existing, int64_t nextId) {
    std::map<std::string, int64_t> known, ids;
    for (Row row : existing) known[row.className] = row.classId;
    for (const auto& entry : map) ids[entry.second] = 0;
    for (auto& [name, id] : ids) id = known.contains(name) ? known[name] : nextId++;
    return ids;
}

Detections renamed(Detections rows, const ClassMap& map, bool isStrict, int64_t firstNewId) {
    const auto ids = isStrict ? idsOfTargets(map, {}, 0) : idsOfTargets(map, rows, firstNewId);
    for (Detection& row : rows) {
        if (const auto target = map.find(row.className); target != map.end()) {
            row.className = target->second;
            row.classId = ids.at(row.className);
        } else if (isStrict) {
            throw StepError("'class_map' has no entry for the class '" + row.className +
                            "'. Add one, or set 'strict' to false.");
        }
    }
    return rows;
}

Operation rename(const Node& node) {
    // Each of these two is a value, or the name of a parameter that holds it.
    const auto isName = [](const Value& setting) { return setting.is(Value::Type::String); };
    const Node map = node["class_map"], strict = node.member("strict", true);
    if (!isName(map.value())) at(map.place(), [&] { toClassMap(map.value()); });
    if (!isName(strict.value())) strict.asBoolean();
    const Node idOffset = node.member("new_classes_id_offset", 1024);
    const int firstNewId = at(idOffset.place(), [&] { return Codec<int>::decode(idOffset.value()); });
    return [=, map = map.value(), strict = strict.value()](const Value& rows, Scope& scope) {
        const auto resolved = [&](const Value& setting) {
            return isName(setting) ? scope.variable(setting.asString()) : setting;
        };
        scope.spend(sizeOf(resolved(map)) * Scope::workPerNode);
        return renamed(rows.asDetections(), toClassMap(resolved(map)), Codec<bool>::decode(resolved(strict)),
                       firstNewId);
    };
}

Operation pickByParentClass(const Node& node) {
    return [parentClass = node["parent_class"].asString()](const Value& value, Scope& scope) {
        Detections parents;
        for (Row row : value.asDetections())
            if (row.className == parentClass) parents.push_back(row);
        Detections picked = parents;
        for (Row row : value.asDetections()) {
            if (row.className == parentClass) continue;
            scope.spend(std::ssize(parents));
            const auto holdsRow = [centre = row.box.center()](const Box& box) {
                return box.x1 <= centre.x && centre.x <= box.x2 && box.y1 <= centre.y && centre.y <= box.y2;
            };
            if (std::ranges::any_of(parents, holdsRow, &Detection::box)) picked.push_back(row);
        }
        return picked;
    };
}

Value toDictionary(const Value& rows) {
    if (!rows.is(Value::Type::Detections)) rows.throwExpected("detections");
    return toPlain(rows);
}

constexpr OperationType detectionTypes[] = {
    {"DetectionsPropertyExtract", extractProperties},
    {"ExtractDetectionProperty", extractProperty},
    {"DetectionsFilter", filter},
    {"DetectionsSelection", select},
    {"SortDetections", sort},
    {"DetectionsOffset", offset},
    {"DetectionsShift", shift},
    {"DetectionsRename", rename},
    {"PickDetectionsByParentClass", pickByParentClass},
    {"DetectionsToDictionary", plain<toDictionary>},
};

}  // namespace

std::span<const OperationType> detectionOperations() {
    return detectionTypes;
}

}  // namespace framemill::query
