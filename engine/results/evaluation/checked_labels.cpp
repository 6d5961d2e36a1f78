// The pictures that the user has marked as checked, as labels.

#include "engine/base/errors.h"
#include "engine/results/evaluation/labels.h"
#include "engine/results/export/export_run.h"

namespace framemill::results::evaluation {

LabelSet readCheckedLabels(const ResultSet& results) {
    LabelSet labels;
    RowReader rows(results);
    RowParser parser;
    std::set<std::string> outputs;
    for (const auto& [id, correction] : rows.corrections().byId())
        if (correction.subject == Correction::Subject::Picture) outputs.insert(correction.output);
    const auto addRow = [&](RowPlace, std::string_view line) {
        const ResultRow row = rows.read(line);
        if (!row.isChecked) return;
        LabelledPicture& picture = labels.pictures.emplace_back();
        picture.name = {.path = row.frame ? stemOf(row) : row.input, .hasExtension = !row.frame};
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions)
                if (found.box && outputs.contains(output.name))
                    picture.labels.push_back({found.className, *found.box});
        for (const Label& label : picture.labels) labels.classes.insert(label.className);
        // A class whose detections were all wrong must be scored too.
        const ResultRow asFound = parser.parse(line);
        for (const ResultOutput& output : asFound.outputs)
            for (const Prediction& found : output.predictions)
                if (outputs.contains(output.name)) labels.classes.insert(found.className);
    };
    if (!outputs.empty()) results.forEachLine(addRow);
    if (labels.pictures.empty())
        throw Refusal(
            "There are no labels to score the job against. Give --labels with a COCO .json file, a YOLO "
            "dataset's data.yaml, or a folder of YOLO .txt files. Or mark some pictures as checked: see "
            "`framemill correct --help`.");
    if (outputs.size() == 1) labels.output = *outputs.begin();
    labels.notes.emplace_back(
        "The labels are the pictures that were checked, and the model is scored uncorrected.");
    return labels;
}

}  // namespace framemill::results::evaluation
