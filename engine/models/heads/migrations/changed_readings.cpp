#include "engine/models/heads/migrations/changed_readings.h"

#include <algorithm>

#include "engine/models/heads/model_settings.h"

namespace framemill::models {

bool wasReadByFirstRelease(const std::filesystem::path& file) {
    return file.filename() != "keypoints_metadata.json";
}

std::string changedReadingOf(const ModelSpec& spec) {
    if (!std::ranges::all_of(spec.sourceFiles, wasReadByFirstRelease)) return "its keypoints have names";
    if (spec.layout == Layout::YoloV5 && !spec.gatesByObjectness)
        return "its confidences are multiplied by the objectness";
    const ModelSignature signature = readSignature(spec.info.file);
    const bool readsLaterHead = spec.layout == Layout::YoloV8 && spec.network.outputs.size() == 1 &&
                                spec.network.outputs.front() != signature.outputs.front().name;
    if (spec.layout == Layout::YoloV6 || spec.layout == Layout::DeepStream || readsLaterHead)
        return "its outputs are read as its exporter means them";
    const ModelSettings settings = readModelSettings(spec.info.file, signature.metadata, "{}");
    const bool followsPackage = settings.fitsLongerEdge && settings.isRoboflowPackage;
    if (spec.colors.filter != ResizeFilter::Linear || followsPackage)
        return "pictures are resized for it as its publisher does";
    return "";
}

}  // namespace framemill::models
