#include <algorithm>
#include <limits>
#include <unordered_map>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct Label {
    std::string className;
    int64_t classId = 0;
    double confidence = 0;
};

Label labelOf(const ClassScore& score) {
    return {score.className, score.classId, score.confidence};
}

bool namesNoClass(const Value& child) {
    if (child.isNull()) return true;
    const Classification& result = child.asClassification();
    return result.multiLabel ? result.scores.empty() : result.top().className.empty();
}

struct ClassesReplacement {
    using Labels = std::vector<std::optional<Label>>;

    std::optional<Detections> detections;
    Children<Value> answers;
    std::optional<std::string> fallbackName;
    std::optional<int64_t> fallbackId;

    void fields(Fields& f) {
        f("object_detection_predictions", detections,
          {.help = FM_TR("block", "The objects that the crops were cut from."), .required = true});
        f("classification_predictions", answers,
          {.help = FM_TR("block", "A classifier's answer, or a text, for each crop."),
           .kinds = kind::classification | kind::string | kind::list});
        f("fallback_class_name", fallbackName,
          {.help = FM_TR("block", "The class of an object that got no answer. If empty, it is left out.")});
        f("fallback_class_id", fallbackId, {.help = FM_TR("block", "The number of that fallback class.")});
    }

    struct Output {
        std::optional<Detections> predictions;
        void fields(Fields& f) {
            f("predictions", predictions, {.help = FM_TR("block", "The objects with their new classes.")});
        }
    };

    Output run(Call& call) {
        if (!detections) return {};
        const auto first = std::ranges::find_if_not(answers, &Value::isNull);
        if (first == answers.end()) return {Detections()};
        const Labels labels = first->is(Value::Type::Classification) ? labelsByCropId() : labelsByPosition();
        Detections relabelled;
        for (size_t i = 0; i < labels.size(); ++i) {
            if (!labels[i]) continue;
            Detection& row = relabelled.emplace_back(std::move((*detections)[i]));
            row.className = labels[i]->className;
            row.classId = labels[i]->classId;
            row.confidence = labels[i]->confidence;
            row.id = call.newId();
        }
        return {std::move(relabelled)};
    }

    std::optional<Label> fallback() const {
        if (!fallbackName || fallbackName->empty()) return std::nullopt;
        return Label{*fallbackName, fallbackId >= 0 ? *fallbackId : std::numeric_limits<int64_t>::max(), 0};
    }

    std::optional<Label> leadingLabel(const Classification& result) const {
        if (!result.multiLabel) return result.scores.empty() ? fallback() : labelOf(result.top());
        if (result.predictedClasses.empty() || result.scores.empty()) return std::nullopt;
        return labelOf(*std::ranges::max_element(result.scores, {}, &ClassScore::confidence));
    }

    Labels labelsByCropId() const {
        // Roboflow gives nothing here, even with a fallback.
        if (std::ranges::all_of(answers, namesNoClass)) return {};
        std::unordered_map<std::string_view, std::optional<Label>> byId;
        for (const Value& answer : answers)
            if (!answer.isNull() && answer.asClassification().provenance)
                byId[answer.asClassification().provenance->parent.id] =
                    leadingLabel(answer.asClassification());
        Labels labels;
        for (const Detection& row : *detections) labels.push_back(byId[row.id]);
        return labels;
    }

    Labels labelsByPosition() const {
        Labels labels(detections->size(), fallback());
        for (size_t i = 0; i < std::min(labels.size(), answers.size()); ++i) {
            const bool isList = answers[i].is(Value::Type::List);
            if (isList && answers[i].asList().empty()) continue;
            const Value& text = isList ? answers[i].asList().front() : answers[i];
            if (!text.isNull()) labels[i] = {text.asString(), 0, 1};
        }
        return labels;
    }
};

}  // namespace

void addDetectionsClassesReplacement(BlockRegistry& registry) {
    addBlock<ClassesReplacement>(
        registry,
        {.type = "roboflow_core/detections_classes_replacement",
         .title = FM_TR("block", "Detections Classes Replacement"),
         .help = FM_TR("block", "Gives each object the class that a classifier found for its crop."),
         .aliases = "DetectionsClassesReplacement",
         .runsOnNulls = true});
}

}  // namespace framemill::blocks
