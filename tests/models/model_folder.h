#pragma once

#include <QFile>
#include <QStringList>
#include <QTemporaryDir>
#include <algorithm>
#include <numeric>

#include <opencv2/core/mat.hpp>

#include "engine/models/model_store.h"
#include "engine/vision/pixels.h"
#include "tests/models/model_builder.h"

namespace framemill::models {

inline Image toImage(const cv::Mat& matrix) {
    return {hostPixels(matrix), "picture"};
}

inline Image blankImage(Size size) {
    return toImage(cv::Mat::zeros(size.height, size.width, CV_8UC3));
}

/// An output that a model gives whatever it is shown. `values` are completed with zeros.
struct CannedOutput {
    std::string name;
    std::vector<int64_t> shape;
    std::vector<float> values;
};

/// A temporary models folder, with a store that reads it.
class ModelFolder {
public:
    using Metadata = std::map<std::string, std::string>;

    std::filesystem::path path(const std::string& relative = "") const {
        return std::filesystem::path(m_folder.path().toStdString()) / relative;
    }

    /// Single quotes in `text` are written as double ones.
    void write(const std::string& relative, std::string text) const {
        std::ranges::replace(text, '\'', '"');
        std::filesystem::create_directories(path(relative).parent_path());
        QFile file(path(relative));
        if (file.open(QFile::WriteOnly)) file.write(text.data(), std::ssize(text));
    }

    /// A model of 64 x 64 pixels. `idleOperators` are in its graph to no effect.
    void addCanned(const std::string& id, std::vector<CannedOutput> outputs, const Metadata& metadata = {},
                   const std::vector<std::string>& idleOperators = {}) const {
        ModelBuilder builder({1, 3, 64, 64});
        for (const std::string& type : idleOperators) builder.add(type, {ModelBuilder::image});
        for (CannedOutput& output : outputs) {
            output.values.resize(
                std::accumulate(output.shape.begin(), output.shape.end(), int64_t{1}, std::multiplies()));
            builder.namedOutput(output.name, builder.floats(output.values, output.shape), output.shape);
        }
        save(builder, id, metadata);
    }

    /// A classifier whose scores are its input.
    void addEcho(const std::string& id, const std::vector<int64_t>& inputShape,
                 const std::string& settings) const {
        ModelBuilder builder(inputShape);
        builder.output(builder.add("Flatten", {ModelBuilder::image}), 2);
        save(builder, id, {});
        write(id + ".json", "{'gives_probabilities': true, " + settings + "}");
    }

    void save(ModelBuilder& builder, const std::string& id, const Metadata& metadata) const {
        for (const auto& [key, value] : metadata) builder.setMetadata(key, value);
        std::filesystem::create_directories(path(id).parent_path());
        builder.save(path(id + ".onnx"));
    }

    /// A new store, which has read nothing yet. It lasts until the next call.
    ModelStore& store(Gpu* gpu = nullptr) {
        m_store = std::make_unique<ModelStore>(
            ModelStoreOptions{.folders = {path()}, .gpu = gpu, .note = [this](const std::string& text) {
                                  notes += text + "\n";
                              }});
        return *m_store;
    }

    std::string notes;

private:
    QTemporaryDir m_folder;
    std::unique_ptr<ModelStore> m_store;
};

/// "class confidence x1 y1 x2 y2; ..."
inline QString summary(const Detections& detections) {
    QStringList rows;
    for (const Detection& row : detections)
        rows << QString::asprintf("%s %.2f %g %g %g %g", row.className.c_str(), row.confidence, row.box.x1,
                                  row.box.y1, row.box.x2, row.box.y2);
    return rows.join("; ");
}

/// Every bit of a list of objects, as text.
inline std::string fingerprint(const Detections& detections) {
    QString text;
    for (const Detection& object : detections) {
        const Box& box = object.box;
        text += QString::asprintf("%s %a %g %g %g %g", object.className.c_str(), object.confidence, box.x1,
                                  box.y1, box.x2, box.y2);
        for (const Keypoint& point : object.keypoints.value_or(std::vector<Keypoint>{}))
            text += QString::asprintf(" (%g %g %a)", point.position.x, point.position.y, point.confidence);
        const Rect bounds = object.mask ? object.mask->bounds() : Rect{};
        size_t hash = 0;
        for (int y = bounds.y; y < bounds.bottom(); ++y)
            hash = qHashBits(object.mask->row(y).data(), object.mask->row(y).size_bytes(), hash);
        text += QString::asprintf(" mask %d %d %zx\n", bounds.x, bounds.y, hash);
    }
    return text.toStdString();
}

}  // namespace framemill::models
