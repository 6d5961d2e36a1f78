#include "engine/results/corrections/corrected_row.h"

#include <algorithm>
#include <set>

#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace framemill::results {
namespace {

void follow(const Correction& correction, Prediction& found) {
    found.correction = correction.id;
    // What a person has confirmed must pass any threshold.
    found.confidence = 1;
    if (found.className != correction.className) found.classId = correction.classId;
    found.className = correction.className;
    if (!correction.movedTo) return;
    found.dropPosition();
    found.box = correction.movedTo;
    found.isDrawn = true;
}

Prediction predictionOf(const Correction& correction) {
    Prediction drawn{.id = "correction-" + std::to_string(correction.id)};
    follow(correction, drawn);
    if (!drawn.box && correction.path.front().box != Box()) drawn.box = correction.path.front().box;
    drawn.isDrawn = true;
    return drawn;
}

/// `sets` are all that have one name. Gives the ids of the detections that were dropped.
std::set<std::string> correctOutput(const InputCorrections& corrections, ResultRow& row,
                                    const std::vector<ResultOutput*>& sets) {
    std::vector<InputCorrections::Candidate> candidates;
    for (const ResultOutput* set : sets)
        for (const Prediction& found : set->predictions)
            candidates.push_back({found.box.value_or(Box()), found.className});
    const auto ruling = corrections.rule(row.frame.value_or(0), sets.front()->name, candidates);
    row.isChecked |= ruling.check != nullptr;

    std::set<std::string> dropped;
    auto match = ruling.matches.begin();
    for (ResultOutput* set : sets)
        for (Prediction& found : std::exchange(set->predictions, {})) {
            const Correction* correction = *match++;
            const bool isWrong = correction ? correction->verdict == Verdict::Wrong : ruling.check != nullptr;
            row.isCorrected |= isWrong || correction;
            if (isWrong) {
                if (found.box && !found.id.empty()) dropped.insert(found.id);
                continue;
            }
            if (correction) follow(*correction, found);
            set->predictions.push_back(std::move(found));
        }
    for (const Correction* correction : ruling.missing) {
        ResultOutput& set = *sets.front();
        if (set.imageSize.area() == 0) set.imageSize = correction->size;
        if (!row.transforms.empty()) set.placing = std::max(set.placing, Placing::Moved);
        set.predictions.push_back(predictionOf(*correction));
        row.isCorrected = true;
    }
    return dropped;
}

/// Walks a row's JSON as RowParser does, so that it meets the sets in the order of ResultRow::outputs.
class LineCorrector {
public:
    explicit LineCorrector(const ResultRow& row) : m_row(row) {}

    Value corrected(const Value& value) {
        if (value.is(Value::Type::List)) {
            Value::List list;
            for (const Value& element : value.asList()) list.push_back(corrected(element));
            return list;
        }
        if (!value.is(Value::Type::Object)) return value;
        if (textMember(value, "prediction_type") == "classification") return answer(value, nextSet());
        const Value *image = value.find("image"), *predictions = value.find("predictions");
        if (image && image->is(Value::Type::Object) && predictions && predictions->is(Value::Type::List))
            return detections(value, nextSet());
        Value::Object members = value.asObject();
        for (auto& [key, member] : members) member = corrected(member);
        return members;
    }

private:
    const ResultOutput& nextSet() { return m_row.outputs.at(m_setsMet++); }

    static Value answer(const Value& json, const ResultOutput& set) {
        Value::List names;
        for (const Prediction& found : set.predictions) names.emplace_back(found.className);
        if (!json.find("top")) return withMember(json, "predicted_classes", names);
        return withMember(json, "top", names.empty() ? Value("") : names.front());
    }

    static Value detections(Value json, const ResultOutput& set) {
        const Value::List original = listMember(json, "predictions");
        Value::List list;
        for (const Prediction& found : set.predictions) {
            if (found.isDrawn && found.box && set.placing == Placing::None)
                list.push_back(named(drawn(found), found));
            else if (found.index >= 0)
                list.push_back(found.correction ? named(original[found.index], found)
                                                : original[found.index]);
        }
        if (original.empty() && !list.empty())
            json =
                withMember(json, "image",
                           Value::Object{{"width", set.imageSize.width}, {"height", set.imageSize.height}});
        return withMember(json, "predictions", list);
    }

    static Value drawn(const Prediction& found) {
        const Value json = Value::Object{{"width", found.box->width()},
                                         {"height", found.box->height()},
                                         {"x", found.box->center().x},
                                         {"y", found.box->center().y},
                                         {"detection_id", found.id}};
        return found.trackerId ? withMember(json, "tracker_id", *found.trackerId) : json;
    }

    static Value named(const Value& json, const Prediction& found) {
        return withMember(
            withMember(withMember(json, "confidence", found.confidence), "class_id", found.classId), "class",
            found.className);
    }

    const ResultRow& m_row;
    size_t m_setsMet = 0;
};

}  // namespace

void applyCorrections(const InputCorrections& corrections, ResultRow& row) {
    std::map<std::string_view, std::vector<ResultOutput*>> setsByName;
    for (ResultOutput& set : row.outputs) {
        setsByName[set.name].push_back(&set);
        for (int index = 0; Prediction& found : set.predictions) found.index = index++;
    }
    std::set<std::string> dropped;
    for (const auto& [name, sets] : setsByName) dropped.merge(correctOutput(corrections, row, sets));
    // A classifier's answer about a crop goes with the detection that it was cut from.
    for (ResultOutput& set : row.outputs)
        if (set.isClassification)
            std::erase_if(set.predictions,
                          [&](const Prediction& found) { return dropped.contains(found.id); });
}

bool losesDrawnBoxes(const ResultRow& corrected) {
    return std::ranges::any_of(corrected.outputs, [](const ResultOutput& set) {
        return set.placing != Placing::None && std::ranges::any_of(set.predictions, &Prediction::isDrawn);
    });
}

std::string correctedLine(std::string_view line, const ResultRow& corrected) {
    const JsonDocument document(rowAlone(line), JsonAuthor::Framemill);
    return toJson(LineCorrector(corrected).corrected(valueFromJson(document.root())));
}

}  // namespace framemill::results
