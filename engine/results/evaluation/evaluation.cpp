#include "engine/results/evaluation/evaluation.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/units.h"
#include "engine/results/evaluation/class_matcher.h"
#include "engine/results/evaluation/job_pictures.h"
#include "engine/results/evaluation/labels.h"

namespace framemill::results::evaluation {
namespace {

/// Pictures that share a fate, and the sentence that tells of them.
struct Cases {
    const char* noun;
    const char* fate;
    int64_t count = 0;
    std::string first;

    void add(const PictureName& name) {
        if (count++ == 0) first = name.path;
    }

    std::string sentence() const {
        return fmt::format("{} ({}{}) {}", formatCount(count, noun), count > 1 ? "such as " : "", first,
                           fate);
    }
};

std::string someOf(const std::vector<std::string>& names) {
    constexpr size_t most = 12;
    const std::span<const std::string> shown(names.data(), std::min(names.size(), most));
    return fmt::format("{}{}", fmt::join(shown, ", "),
                       names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

/// Whether one could be a scaled copy of the other, give or take a pixel's rounding.
bool haveSameShape(Size first, Size second) {
    const double difference = double(first.width) * second.height - double(second.width) * first.height;
    return std::abs(difference) <= std::max({first.width, first.height, second.width, second.height});
}

class Evaluator {
public:
    Evaluator(const ResultSet& results, const Request& request)
        : m_request(request),
          m_labels(request.labels.empty() ? readCheckedLabels(results) : readLabels(request.labels)),
          m_job(results, request.filter.output.empty() ? m_labels.output : request.filter.output,
                request.labels.empty() ? RowReader::Version::AsFound : RowReader::Version::Corrected),
          m_classes(m_labels.classes, m_job.output().classIds, request.renames) {
        m_report.output = m_job.output().name;
        m_report.notes = m_labels.notes;
        if (m_job.isCorrected()) note("The rows are scored with your corrections.");
        if (!results.isComplete()) note("The job has inputs left. This scores what it has done so far.");
        if (m_job.hasOtherOutputs() && request.filter.output.empty())
            note("Of the Workflow's outputs, this is '" + m_report.output + "'.");
    }

    Report run() {
        const std::vector<Pair> pairs = pairPictures();
        matchClasses(pairs);
        for (const auto& [labelled, input] : pairs) compare(*labelled, input);
        reportPictures();
        requireOverlap();
        keepChosen();
        m_report.pictures = std::ssize(m_comparisons);
        m_report.scores = score(m_comparisons);
        reportClasses();
        return std::move(m_report);
    }

private:
    /// A picture's labels, and its index in the job.
    using Pair = std::pair<LabelledPicture*, size_t>;

    void note(std::string text) { m_report.notes.push_back(std::move(text)); }

    std::vector<Pair> pairPictures() {
        if (m_request.isUnlabelledEmpty == false)
            std::erase_if(m_labels.pictures, [](const LabelledPicture& one) { return one.lacksFile; });
        std::vector<PictureName> names;
        names.reserve(m_labels.pictures.size());
        for (const LabelledPicture& picture : m_labels.pictures) names.push_back(picture.name);
        const Pairing pairing = pairByName(names, m_job.names());

        std::vector<Pair> pairs;
        std::vector<bool> isPaired(m_job.names().size());
        for (size_t index = 0; index < names.size(); ++index) {
            LabelledPicture& picture = m_labels.pictures[index];
            if (const std::optional<size_t> input = pairing.partners[index]) {
                isPaired[*input] = true;
                addPair({&picture, *input}, pairs);
            } else if (!pairing.ambiguousLabels[index] && !picture.lacksFile && picture.fault.empty()) {
                m_withoutPicture.add(picture.name);
            }
        }
        for (size_t input = 0; input < isPaired.size(); ++input)
            if (!isPaired[input]) addUnpaired(input, pairing.ambiguousInputs[input], pairs);
        return pairs;
    }

    void addPair(Pair pair, std::vector<Pair>& pairs) {
        const auto [picture, input] = pair;
        if (m_job.hasFailed(input)) return m_failed.add(m_job.names()[input]);
        if (!picture->fault.empty()) throw Refusal(picture->fault);
        if (picture->lacksFile) m_takenAsEmpty.add(m_job.names()[input]);
        m_hasLabelledPair |= picture != &m_nothing;
        pairs.push_back(pair);
    }

    void addUnpaired(size_t input, bool isAmbiguous, std::vector<Pair>& pairs) {
        if (isAmbiguous)
            m_ambiguous.add(m_job.names()[input]);
        else if (m_job.hasFailed(input) || m_request.isUnlabelledEmpty == true)
            addPair({&m_nothing, input}, pairs);
        else if (!m_request.labels.empty())
            m_withoutLabels.add(m_job.names()[input]);
    }

    /// Gives every label the name that its class is scored by.
    void matchClasses(const std::vector<Pair>& pairs) {
        if (std::ranges::any_of(pairs, [](const Pair& pair) { return pair.first->hasClassNumbers; })) {
            m_classes.adoptJobClasses();
            note(
                "The labels have class numbers but no names, and were taken to number the classes as the "
                "model "
                "does. If they do not, put a classes.txt beside them, with a name on each line.");
        }
        for (const auto& [picture, input] : pairs)
            for (Label& label : picture->labels)
                label.className = picture->hasClassNumbers ? m_classes.ofNumber(label.className)
                                                           : m_classes.require(label.className);
    }

    void compare(LabelledPicture& picture, size_t input) {
        PlacedFindings placed = m_job.read(input);
        const PictureName& name = m_job.names()[input];
        if (!placed.isPlaced) return m_unplaced.add(name);
        if (placed.isInDoubt) m_inDoubt.add(name);
        const Size from = picture.isInShares ? Size{1, 1} : picture.size;
        if (placed.size && from.area() > 0 && from != *placed.size) {
            if (!picture.isInShares && !placed.isResized) {
                // Roboflow stretches its copies to a square.
                if (!haveSameShape(from, *placed.size) && !isRoboflowCopy(picture.name))
                    return m_otherShape.add(name);
                m_scaled.add(name);
            }
            const double x = double(placed.size->width) / from.width;
            const double y = double(placed.size->height) / from.height;
            for (Label& label : picture.labels)
                label.box = {label.box.x1 * x, label.box.y1 * y, label.box.x2 * x, label.box.y2 * y};
        }
        if (isRoboflowCopy(picture.name) && !isRoboflowCopy(name)) m_copied.add(name);
        m_report.leftOut.repeatedLabels += picture.repeats;
        m_comparisons.push_back({std::move(picture.labels), std::move(placed.findings)});
    }

    void reportPictures() {
        for (const Cases* cases : {&m_withoutLabels, &m_withoutPicture, &m_failed, &m_ambiguous, &m_unplaced,
                                   &m_otherShape, &m_takenAsEmpty, &m_scaled, &m_copied, &m_inDoubt})
            if (cases->count > 0) note(cases->sentence());
        LeftOut& leftOut = m_report.leftOut;
        leftOut.picturesWithoutLabels = m_withoutLabels.count;
        leftOut.labelsWithoutPictures = m_withoutPicture.count;
        leftOut.failedPictures = m_failed.count;
        leftOut.ambiguousPictures = m_ambiguous.count;
        leftOut.unplacedPictures = m_unplaced.count + m_otherShape.count;
        if (leftOut.repeatedLabels > 0)
            note(formatCount(leftOut.repeatedLabels, "label") +
                 " repeated another exactly, and counted once.");
    }

    /// Labels that share no picture or no class with the job would score 0, which says nothing of the model.
    void requireOverlap() const {
        if (m_comparisons.empty() || !m_hasLabelledPair)
            throw Refusal(
                fmt::format("No picture of the job could be scored against {}. Pictures and labels "
                            "are paired by their file names.\n{}",
                            m_request.labels.string(), fmt::join(m_report.notes, "\n")));
        for (const auto& [from, to] : m_request.renames) m_classes.require(to);
        std::vector<std::string> jobClasses;
        for (const auto& [name, id] : m_job.output().classIds) {
            if (m_classes.findForJob(name)) return;
            jobClasses.push_back(name);
        }
        if (!jobClasses.empty())
            throw Refusal(
                fmt::format("The job and the labels have no class in common. The job found: {}. The "
                            "labels have: {}. Say which are the same with --rename FOUND=LABELLED.",
                            someOf(jobClasses), someOf(m_classes.labelClasses())));
    }

    /// Names the findings as the labels do, and drops what the labels or the request leave out.
    void keepChosen() {
        ResultFilter filter{.minConfidence = m_request.filter.minConfidence};
        for (const std::string& name : m_request.filter.classes)
            filter.classes.insert(m_classes.require(name));
        std::map<std::string, const std::string*> names;
        for (const auto& [name, id] : m_job.output().classIds) names[name] = m_classes.findForJob(name);
        for (Comparison& picture : m_comparisons) {
            std::erase_if(picture.labels,
                          [&](const Label& label) { return !filter.keeps(label.className, 1); });
            for (Finding& finding : std::exchange(picture.findings, {})) {
                const std::string* name = names.at(finding.className);
                if (!filter.keeps(name ? *name : finding.className, finding.confidence)) continue;
                if (name) {
                    picture.findings.push_back({*name, finding.box, finding.confidence});
                } else {
                    ++m_report.leftOut.detectionsOfOtherClasses;
                    m_otherClasses.insert(std::move(finding.className));
                }
            }
        }
    }

    void reportClasses() {
        const Scorecard& card = m_report.scores;
        if (!m_otherClasses.empty())
            note(
                fmt::format("{} of classes that the labels do not have went unscored: {}. To score one as a "
                            "class of the labels, use --rename FOUND=LABELLED.",
                            formatCount(m_report.leftOut.detectionsOfOtherClasses, "detection"),
                            someOf({m_otherClasses.begin(), m_otherClasses.end()})));
        if (card.foundInCrowds > 0)
            note(formatCount(card.foundInCrowds, "detection") +
                 " in regions labelled as crowds counted neither as right nor as wrong.");
        std::vector<std::string> neverFound;
        for (const auto& [name, scores] : card.classes)
            if (scores.counts.found == 0 && scores.counts.labelled > 0) neverFound.push_back(name);
        if (!neverFound.empty())
            note("These labelled classes were never found, and score 0: " + someOf(neverFound) +
                 ". If the model does not know them, choose the others with --class.");
        if (card.all.counts.matched == 0 && card.all.counts.found > 0 && card.all.counts.labelled > 0)
            note(
                "No detection lies on a label of its class. Check that the labels are of these pictures, and "
                "that COCO's boxes are x, y, width and height in pixels.");
    }

    const Request& m_request;
    LabelSet m_labels;
    JobPictures m_job;
    ClassMatcher m_classes;
    Report m_report;
    LabelledPicture m_nothing{.lacksFile = true};
    bool m_hasLabelledPair = false;
    std::vector<Comparison> m_comparisons;
    std::set<std::string> m_otherClasses;

    Cases m_withoutLabels{"picture",
                          "had no labels, and went unscored. If such pictures show nothing, use --unlabelled "
                          "empty."};
    Cases m_withoutPicture{"labelled picture", "had no row in the job, and went unscored."};
    Cases m_failed{"picture", "failed in the job, and went unscored. See failures.jsonl."};
    Cases m_ambiguous{
        "picture",
        "went unscored, because the name fits several pictures or several label files. Give one "
        "split's labels, without augmented copies, in the same subfolders as the pictures."};
    Cases m_unplaced{"picture",
                     "went unscored, because the file is gone or has changed and the row does not tell its "
                     "size. If the files have moved, say where with --input."};
    Cases m_otherShape{
        "picture",
        "went unscored, because the labels are for a picture of another shape. It may have been "
        "cropped, or labelled without its EXIF orientation."};
    Cases m_takenAsEmpty{"picture",
                         "had no labels, and counted as showing nothing. If such pictures are not labelled "
                         "yet, use --unlabelled skip."};
    Cases m_scaled{"picture", "had labels for another size, which were scaled to fit."};
    Cases m_copied{
        "picture",
        "got the labels of Roboflow's copy. They fit unless the export padded, cropped or augmented "
        "it."};
    Cases m_inDoubt{
        "picture",
        "may have wrong positions: no job.json beside the rows says whether the Workflow turned or "
        "warped its pictures. Evaluate the job's own folder."};
};

}  // namespace

Report evaluate(const ResultSet& results, const Request& request) {
    return Evaluator(results, request).run();
}

}  // namespace framemill::results::evaluation
