#include <algorithm>
#include <map>

#include "engine/blocks/language/answer_json.h"
#include "engine/blocks/language/answers.h"

namespace framemill::blocks {
namespace {

/// Gathers scores: every listed class has one, and the others follow as they come.
class ScoreSheet {
public:
    explicit ScoreSheet(const Subject& subject) {
        for (int id = 0; id < std::ssize(subject.classes); ++id)
            lineOf(subject.classes[id]).score.classId = id;
    }

    /// False if either is missing. A repeated class keeps its best score.
    bool enter(const std::optional<std::string>& name, std::optional<double> confidence) {
        if (!name || !confidence) return false;
        Line& line = lineOf(*name);
        line.score.confidence = std::clamp(*confidence, line.score.confidence, 1.0);
        if (!std::exchange(line.isNamed, true)) m_named.push_back(*name);
        return true;
    }

    void fill(Classification& result) const {
        for (const Line& line : m_lines) result.scores.push_back(line.score);
        if (result.multiLabel) {
            result.predictedClasses = m_named;
        } else {
            const auto top = result.scores.begin() + std::ptrdiff_t(m_places.at(m_named.front()));
            std::rotate(result.scores.begin(), top, top + 1);
        }
    }

private:
    struct Line {
        ClassScore score;
        bool isNamed = false;
    };

    Line& lineOf(const std::string& name) {
        const auto [place, isNew] = m_places.try_emplace(name, m_lines.size());
        if (isNew) m_lines.push_back({{-1, name, 0}});
        return m_lines[place->second];
    }

    std::vector<Line> m_lines;
    std::map<std::string, size_t> m_places;
    std::vector<std::string> m_named;
};

}  // namespace

std::optional<Classification> classesInAnswer(const std::string& answer, const Subject& subject,
                                              const std::string& inferenceId) {
    const Value json = jsonInAnswer(answer);
    const Value* listed = json.find("predicted_classes");
    Classification result{.multiLabel = !json.find("class_name") || !json.find("confidence"),
                          .inferenceId = inferenceId,
                          .provenance = subject.image.provenance()};
    ScoreSheet sheet(subject);
    if (!result.multiLabel) {
        if (!sheet.enter(labelIn(json, {"class_name"}), numberIn(json.find("confidence"))))
            return std::nullopt;
    } else if (listed && listed->is(Value::Type::List)) {
        for (const Value& entry : listed->asList())
            if (!sheet.enter(labelIn(entry, {"class"}), numberIn(entry.find("confidence"))))
                return std::nullopt;
    } else if (json.is(Value::Type::List) && !json.asList().empty()) {
        for (const Value& entry : json.asList())
            if (const Value* confidence = entry.find("confidence");
                !sheet.enter(labelIn(entry, {"class", "class_name", "label"}),
                             confidence ? numberIn(confidence) : 1.0))
                return std::nullopt;
    } else {
        return std::nullopt;
    }
    sheet.fill(result);
    return result;
}

int Subject::idOf(const std::string& name) const {
    const auto found = std::find(classes.rbegin(), classes.rend(), name);
    return int(classes.rend() - found) - 1;
}

void ReadAnswer::declare(Fields& f, Kinds kinds) {
    f("error_status", isUnreadable, {.help = FM_TR("block", "Whether the answer could not be read.")});
    f("predictions", predictions,
      {.help = FM_TR("block", "What the answer says; null if it could not be read."), .kinds = kinds});
    f("inference_id", inferenceId, {.help = FM_TR("block", "An id for this answer.")});
}

}  // namespace framemill::blocks
