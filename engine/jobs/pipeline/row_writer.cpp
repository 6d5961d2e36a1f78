#include "engine/jobs/pipeline/row_writer.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include "engine/base/os/file.h"
#include "engine/jobs/prepared_job.h"
#include "engine/results/output_folder.h"
#include "engine/results/transform_record.h"
#include "engine/workflow/outputs.h"

namespace framemill::jobs {
namespace {

/// From a handler. Pictures are drawn only when saved, so a step's error may surface that late. What is not
/// the item's fault is thrown on.
ItemFailure currentFailure() {
    try {
        throw;
    } catch (const StepError& error) {
        return {error.cause(), error.what()};
    } catch (const InputError& error) {
        return {error.cause(), error.what()};
    } catch (const cv::Exception& error) {
        if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
        return {Cause::StepFailed,
                "Cannot draw an output's image. OpenCV refused its input: " + error.err + "."};
    }
}

void count(const Value& value, const std::string& output, Findings& found) {
    if (value.is(Value::Type::Detections)) {
        for (const Detection& detection : value.asDetections()) ++found[{output, detection.className}];
    } else if (value.is(Value::Type::Classification)) {
        const Classification& result = value.asClassification();
        for (const std::string& name : result.predictedClasses) ++found[{output, name}];
        if (!result.multiLabel && !result.scores.empty()) ++found[{output, result.top().className}];
    }
}

Findings findingsOf(const Workflow& workflow, const WorkItem& item) {
    Findings found;
    for (const Workflow::Output& output : workflow.outputs)
        for (const auto& [name, column] : output.columns) {
            const std::string label = output.isWildcard ? output.name + "." + name : output.name;
            for (const Value& value : item.columns[column]) count(value, label, found);
        }
    return found;
}

bool hasClosedGate(const Workflow& workflow, const WorkItem& item) {
    const auto isClosed = [](const Value& decision) { return decision.isNull() || !decision.asBoolean(); };
    for (const Workflow::Step& step : workflow.steps)
        for (const int gate : step.gates)
            if (std::ranges::any_of(item.columns[gate], isClosed)) return true;
    return false;
}

bool lacksPredictions(const Workflow& workflow, const WorkItem& item) {
    for (const Workflow::Output& output : workflow.outputs)
        for (const auto& [name, column] : output.columns)
            if ((workflow.columns[column].kinds & (kind::detections | kind::classification)) != 0 &&
                std::ranges::any_of(item.columns[column], &Value::isNull))
                return true;
    return false;
}

void addDoubts(const Workflow& workflow, const WorkItem& item, const Findings& found,
               results::Doubts& doubts) {
    using enum results::Doubt::Kind;
    // Without a closed gate, a null means that an earlier step found nothing to work on.
    if (hasClosedGate(workflow, item) && lacksPredictions(workflow, item))
        doubts.add(results::Doubt{Skipped});
    if (results::isNearlyBlank(item.image.pixels()))
        doubts.add(results::Doubt{found.empty() ? Blank : BlankWithFindings});
    if (item.isCrowded) doubts.add(results::Doubt{Crowded});
}

}  // namespace

RowWriter::RowWriter(const Workflow& workflow, const JobSettings& settings, media::MediaHardware* gpu)
    : m_workflow(workflow),
      m_settings(settings),
      m_gpu(gpu),
      m_imageKeys(outputKeys(workflow, media::MediaKind::Image)),
      m_videoKeys(outputKeys(workflow, media::MediaKind::Video)),
      m_videoOutputs(videoOutputs(workflow, settings)) {}

Rows RowWriter::write(const Item& item) {
    Rows rows{{.path = item.path, .origin = item.origin, .doubts = item.doubts}};
    std::optional<ItemFailure> failure = item.work ? item.work->failure : item.failure;
    if (item.work && !failure) {
        try {
            DrawnPictures pictures;
            if (item.lane) pictures = drawVideoPictures(m_videoOutputs, *item.work, item.timestamp);
            Findings found = findingsOf(m_workflow, *item.work);
            addDoubts(m_workflow, *item.work, found, rows.piece.doubts);
            rows.text = rowOf(item);
            rows.pictures = std::move(pictures);
            rows.piece.rows = 1;
            rows.piece.found = std::move(found);
        } catch (...) {
            failure = currentFailure();
        }
    }
    if (failure) {
        const auto frame = item.lane && item.work ? std::optional(item.frame) : std::nullopt;
        rows.piece.failures.push_back({item.path, item.kind(), frame, failure->cause, failure->message});
    }
    for (const std::filesystem::path& folder : std::exchange(m_foldersToSync, {})) syncFolder(folder);
    rows.piece.savedFiles = std::exchange(m_savedFiles, {});
    return rows;
}

std::string RowWriter::rowOf(const Item& item) {
    m_buffer.clear();
    JsonWriter json(m_buffer);
    json.beginObject().key(item.lane ? "video" : "image").string(item.path);
    if (item.lane) json.key("frame_number").integer(item.frame).key("timestamp").number(item.timestamp);
    const size_t headBytes = m_buffer.size();
    writeOutputs(json, item);
    json.endObject();
    results::appendTransforms(m_buffer, headBytes, m_workflow, item.lane ? m_videoKeys : m_imageKeys,
                              *item.work);
    m_buffer += '\n';
    return m_buffer;
}

void RowWriter::writeOutputs(JsonWriter& json, const Item& item) {
    for (size_t i = 0; i < m_workflow.outputs.size(); ++i) {
        const Workflow::Output& output = m_workflow.outputs[i];
        std::function<std::string(const Image&)> save;
        int saved = 0;
        if (m_settings.saveImageOutputs && m_settings.choosesImagesOf(output.name))
            save = [&](const Image& image) {
                const auto frame = item.lane ? std::optional(item.frame) : std::nullopt;
                return saveImage(image, results::savedImagePath(item.path, frame, output.name, saved++,
                                                                m_settings.imageFormat));
            };
        json.key(item.lane ? m_videoKeys[i] : m_imageKeys[i]);
        writeOutput(json, m_workflow, output, *item.work, save);
    }
}

std::string RowWriter::saveImage(const Image& image, std::string path) {
    const std::string bytes =
        media::encodeImage(image, m_settings.imageFormat, media::usualJpegQuality, m_gpu);
    // The output folder is never created anew here: if it is missing, its disk has gone.
    if (!pathExists(m_settings.output)) throwStorageError("write", m_settings.output);
    const std::filesystem::path target = m_settings.output / path;
    results::OutputFolder(m_settings.output).recordSaved(path);
    createFolders(target.parent_path());
    const File file(target, File::Mode::Replace);
    file.write(0, bytes);
    file.sync();
    m_foldersToSync.insert(target.parent_path());
    m_savedFiles.push_back(path);
    return path;
}

}  // namespace framemill::jobs
