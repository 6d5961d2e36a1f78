#include "ui/models/model_words.h"

#include "ui/base/messages.h"
#include "ui/base/text.h"

namespace framemill::ui {

QString ModelWords::task(const std::string& task) {
    if (task == "detect") return tr("Detection");
    if (task == "segment") return tr("Segmentation");
    if (task == "pose") return tr("Keypoints");
    if (task == "semantic") return tr("Semantic segmentation");
    if (task == "classify") return tr("Classification");
    if (task == "outline") return tr("Outlining boxes");
    if (task == "find") return tr("Finding by name");
    if (task == "embed") return tr("Comparing with texts");
    if (task == "networks") return tr("Set of networks");
    return task == "obb" ? tr("Oriented boxes") : toQString(task);
}

QString ModelWords::taskIcon(const std::string& task) {
    if (task == "segment" || task == "outline") return "block-outline";
    return task == "detect" || task == "obb" || task == "find" ? "block-detect" : "model";
}

QString ModelWords::inputSize(const models::ModelReport& model) {
    return QString("%1 × %2").arg(model.inputSize.width).arg(model.inputSize.height);
}

QString ModelWords::classes(const models::ModelReport& model) {
    return model.classCount > 0 ? tr("%Ln class(es)", nullptr, model.classCount) : tr("Numbered classes");
}

QString ModelWords::machines(const models::ModelReport& model) {
    if (!model.isUsable()) return tr("Cannot run");
    if (!model.gpuObstacle) return {};
    return model.gpuObstacle->empty() ? tr("CPU, GPU") : tr("CPU only");
}

QString ModelWords::licence(const std::string& licence) {
    return licence.empty() ? tr("No licence stated") : toQString(licence);
}

QString ModelWords::label(const models::SettingQuestion& question) {
    if (question.key == "class_names") return tr("Class names");
    if (question.key == "input_size") return tr("Input size");
    if (question.key == "task") return tr("Task");
    if (question.key == "layout") return tr("Model family");
    if (question.key == "resize_mode") return tr("Resizing");
    if (question.key == "normalization") return tr("Normalisation");
    return question.key == "keypoint_shape" ? tr("Keypoints") : toQString(question.key);
}

QString ModelWords::reason(const models::SettingQuestion& question) {
    if (question.key == "class_names" && !question.isRequired)
        return tr(
            "The file does not name its classes. Enter them in order with commas between, or “coco”. "
            "Left empty, they are numbered.");
    if (question.key == "input_size")
        return tr("The file does not say which size it was trained on. Enter it like this: [640, 640].");
    if (question.key == "resize_mode" && question.isRequired)
        return tr(
            "The file does not show how its pictures were resized. Choose “stretch” for a dataset that "
            "Roboflow resized, as it does by default, and “letterbox” for pictures that kept their "
            "proportions.");
    return translatedMessage(toQString(question.reason));
}

}  // namespace framemill::ui
