#include "ui/results/scene.h"

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/plan/job_workflow.h"
#include "engine/results/output_names.h"
#include "engine/results/row_reader.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "ui/base/text.h"
#include "ui/results/scene_context.h"

namespace framemill::ui {
namespace {

/// That of the first set that has one.
Size imageSizeOf(const std::vector<results::ResultOutput>& outputs) {
    for (const results::ResultOutput& output : outputs)
        if (output.imageSize.width > 0 && output.imageSize.height > 0) return output.imageSize;
    return {};
}

void decode(Scene& scene, const SceneRequest& request, bool isSaved, const std::stop_token& stop) {
    try {
        if (!isSaved) request.selection->index->results->requireSeen(scene.row.input);
        if (!request.knownPicture.isNull())
            scene.picture = request.knownPicture;
        else if (isSaved || !scene.row.frame)
            scene.picture = loadPicture(scene.file, request.longestSide, stop,
                                        request.selection->index->results->bands());
        else
            scene.picture = loadFrame(scene.file, scene.row.frame.value_or(0), request.longestSide, stop);
    } catch (const InputError& error) {
        std::error_code unused;
        const bool exists = std::filesystem::exists(scene.file, unused);
        scene.fault = exists ? Scene::Fault::Unreadable : Scene::Fault::Missing;
        scene.faultMessage = toQString(error.what());
    }
}

/// `input` is the size of the row's own file, if that is what is shown.
void takePredictions(Scene& scene, const results::RowReader& reader, std::optional<Size> input,
                     bool isSaved) {
    const QSize size = scene.picture.size;
    for (results::ResultOutput& output : std::exchange(scene.row.outputs, {})) {
        if (!reader.fit(output, input))
            scene.unplacedMessage = toQString(results::changedFileText(scene.row.input));
        else if (input && !output.obstacle.empty())
            scene.unplacedMessage = toQString(output.obstacle);
        // Nothing tells which of the changed pictures was saved.
        if (isSaved && output.placing > results::Placing::Stretched)
            std::ranges::for_each(output.predictions, &results::Prediction::dropPosition);
        if (!size.isEmpty()) output.scaleTo({size.width(), size.height()});
        std::ranges::move(output.predictions, std::back_inserter(scene.predictions));
        if (!output.position.empty()) continue;
        for (const ClassScore& score : output.scores)
            scene.scores.push_back({score.className, score.classId, score.confidence});
    }
    for (std::vector<results::Prediction>* list : {&scene.predictions, &scene.scores})
        std::ranges::stable_sort(*list, std::greater(), &results::Prediction::confidence);
}

/// That of the first output that has one.
std::filesystem::path savedVideoOf(const results::ResultSet& results, const std::string& input) {
    if (results.definition().empty()) return {};
    const Value definition = unwrapDefinition(parseJson(results.definition()));
    const Value* outputs = definition.find("outputs");
    if (!outputs || !outputs->is(Value::Type::List)) return {};
    for (const Value& output : outputs->asList()) {
        std::filesystem::path file =
            results.outputFolder() /
            (results::savedOutputStem(input, std::string(textMember(output, "name"))) + ".mp4");
        if (std::error_code unused; std::filesystem::exists(file, unused)) return file;
    }
    return {};
}

}  // namespace

Scene loadScene(const SceneRequest& request, const std::stop_token& stop) {
    const results::ResultSet& results = *request.selection->index->results;
    Scene scene;
    const std::string line = results.line(request.input->row(request.row).place);
    results::RowReader reader(results);
    if (results.isComplete()) reader.useFinalClasses(results.finalClasses(stop));
    scene.line = results::rowAlone(line);
    scene.row = reader.read(line);
    const Size rowSize = imageSizeOf(scene.row.outputs);
    request.selection->filter.apply(scene.row);

    const auto& savedImages = scene.row.savedImages;
    const auto saved =
        std::ranges::find(savedImages, request.savedImage, [](const auto& image) { return image.first; });
    const bool isSaved = saved != savedImages.end();
    scene.file = isSaved ? results.outputFolder() / saved->second : results.inputPath(scene.row.input);
    decode(scene, request, isSaved, stop);
    if (scene.picture.isNull()) scene.picture.size = {rowSize.width, rowSize.height};

    const Size size{scene.picture.size.width(), scene.picture.size.height()};
    scene.showsInput = !isSaved && !scene.picture.isNull();
    scene.output = request.selection->filter.output;
    takePredictions(scene, reader, scene.showsInput ? std::optional(size) : std::nullopt, isSaved);
    if (request.workflow) scene.slices = request.workflow->slices(scene.row.kind(), size);
    if (request.objects) addContext(scene, *request.objects);
    if (request.workflow && scene.row.frame) scene.savedVideo = savedVideoOf(results, scene.row.input);
    return scene;
}

QString playTimeText(double seconds) {
    const auto whole = int64_t(std::clamp(seconds, 0.0, 1e9));
    const auto twoDigits = [](int64_t number) {
        return ':' + QString::number(number % 60).rightJustified(2, '0');
    };
    if (whole < 3600) return QString::number(whole / 60) + twoDigits(whole);
    return QString::number(whole / 3600) + twoDigits(whole / 60) + twoDigits(whole);
}

}  // namespace framemill::ui
