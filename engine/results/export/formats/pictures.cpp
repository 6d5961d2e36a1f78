// The formats "crops", "sorted" and "annotated".

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/blocks/drawing/label.h"
#include "engine/media/image_header.h"
#include "engine/results/class_colors.h"
#include "engine/results/input_reader.h"
#include "engine/vision/pixels.h"

namespace framemill::results {
namespace {

/// By class.
std::map<std::string, std::string> claimClassFolders(ExportRun& run) {
    std::map<std::string, std::string> folders;
    for (const auto& [name, id] : run.output().classIds) {
        std::string plain = name;
        std::ranges::replace(plain, '/', '_');
        folders[name] = run.draft().claim(plain.starts_with('.') ? "_" + plain : plain);
    }
    return folders;
}

void writeJpeg(ExportRun& run, const std::string& stem, const Image& image) {
    run.draft().write(run.draft().claim(stem, ".jpg") + ".jpg", toJpeg(image));
    run.countWritten();
}

/// All pixels that the box touches.
Rect regionOf(const Box& box) {
    const int x = truncateToInt(box.x1), y = truncateToInt(box.y1);
    return {x, y, truncateToInt(std::ceil(box.x2)) - x, truncateToInt(std::ceil(box.y2)) - y};
}

/// Puts each file where it belongs as soon as that is known.
class Sorter {
public:
    /// It applies `filter` itself, to tell the files with other classes from the empty ones.
    Sorter(ExportRun& run, ResultFilter filter)
        : m_run(run),
          m_filter(std::move(filter)),
          m_emptyFolder(run.draft().claim("empty")),
          m_failedFolder(run.draft().claim("failed")),
          m_unsureFolder(run.draft().claim("unsure")),
          m_otherFolder(m_filter.classes.empty() ? "" : run.draft().claim("other")),
          m_classFolders(claimClassFolders(run)) {
        run.results().forEachFailure([&](const Failure& failure) { m_failed.insert(failure.path); });
    }

    void add(ResultRow& row) {
        if (row.input != m_input) endInput();
        m_input = row.input;
        m_isVideo = row.frame.has_value();
        m_hasAnyClass |= row.countPredictions() > 0;
        if (!m_doubt) m_doubt = m_run.doubtAbout(row);
        m_filter.apply(row);
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions)
                if (m_classes.insert(found.className).second)
                    place(m_classFolders.at(found.className), m_input);
        if (!m_isVideo) endInput();
    }

    void finish() {
        endInput();
        if (m_run.filter().onlyMatchingRows) return;
        // The job has told of those that cannot be read.
        for (const std::string& input : m_failed)
            if (!input.ends_with('/')) tryToPlace(m_failedFolder, input);
    }

private:
    void place(const std::string& folder, const std::string& input) {
        if (m_run.stop().stop_requested()) throw Stopped();
        std::filesystem::path stem = input;
        const std::string extension = stem.extension();
        m_run.addFile(
            m_run.draft().claim(folder + "/" + stem.replace_extension().string(), extension) + extension,
            input);
        m_run.countWritten();
    }

    std::optional<InputError> tryToPlace(const std::string& folder, const std::string& input) {
        try {
            place(folder, input);
            return std::nullopt;
        } catch (const InputError& error) {
            return error;
        }
    }

    /// People delete what is in `empty`, so nothing goes there that has not been seen whole.
    void endInput() {
        const std::string input = std::exchange(m_input, {});
        const bool isEmpty = std::exchange(m_classes, {}).empty();
        const bool hasOtherClass = std::exchange(m_hasAnyClass, false);
        std::optional<Doubt::Kind> doubt = std::exchange(m_doubt, std::nullopt);
        if (input.empty() || !isEmpty || m_failed.contains(input)) return;
        if (m_isVideo && !m_run.results().isComplete())
            return m_run.note("Until the job is done, no video counts as empty.");
        if (!doubt) doubt = m_run.doubts().aboutInput(input);
        if (doubt) m_run.countDoubtful(input, *doubt);
        const std::string& folder = doubt ? m_unsureFolder : hasOtherClass ? m_otherFolder : m_emptyFolder;
        if (!m_isVideo) return place(folder, input);
        if (const std::optional<InputError> error = tryToPlace(folder, input)) m_run.countUnreadable(*error);
    }

    ExportRun& m_run;
    ResultFilter m_filter;
    std::string m_emptyFolder;
    std::string m_failedFolder;
    std::string m_unsureFolder;
    std::string m_otherFolder;
    std::map<std::string, std::string> m_classFolders;
    std::set<std::string> m_failed;

    std::string m_input;
    bool m_isVideo = false;
    /// Those found in it so far.
    std::set<std::string> m_classes;
    bool m_hasAnyClass = false;
    std::optional<Doubt::Kind> m_doubt;
};

blocks::Color colorOf(const Prediction& found) {
    return blocks::Color::fromHex(classColorOf(found.className));
}

std::string captionOf(const Prediction& found) {
    const std::string track = found.trackerId ? fmt::format("#{} ", *found.trackerId) : "";
    return fmt::format("{}{} {:.2f}", track, found.className, found.confidence);
}

void drawPredictions(blocks::Canvas& canvas, const ResultRow& row, bool boxesOnly) {
    // Sized to be read with the whole picture on a screen.
    const double zoom = std::clamp(std::max(canvas.size().width, canvas.size().height) / 1280.0, 0.8, 4.0);
    const int thickness = roundToInt(2 * zoom);
    const blocks::LabelStyle style{
        .textColor = blocks::black, .font = {0.5 * zoom, roundToInt(zoom)}, .padding = roundToInt(4 * zoom)};
    const int labelHeight = blocks::measureText("X", style.font).height + 2 * style.padding;
    std::vector<blocks::LabelPlate> labels;
    int captions = 0;
    for (const ResultOutput& output : row.outputs)
        for (const Prediction& found : output.predictions) {
            const blocks::Color color = colorOf(found);
            if (!found.box) {
                // A classifier's answer about a crop has no place in the picture.
                if (output.position.empty())
                    labels.push_back({captionOf(found), {0, ++captions * labelHeight}, color});
                continue;
            }
            const Rect box = blocks::truncated(*found.box);
            canvas.rectangle(box, blocks::black, thickness + 2);
            canvas.rectangle(box, color, thickness);
            if (boxesOnly) continue;
            for (const Rings& piece : found.pieces())
                for (const Polygon& ring : piece) canvas.polygon(ring, color, std::max(thickness / 2, 1));
            for (const Keypoint& point : found.keypoints)
                if (seenKeypoint(found, point.classId))
                    canvas.circle(blocks::truncated(point.position), 2 * thickness, color, blocks::filled);
            labels.push_back({captionOf(found), {box.x, std::max(box.y, labelHeight)}, color});
        }
    for (const blocks::LabelPlate& label : labels) style.draw(canvas, label);
}

/// A huge mosaic is drawn at a size that fits in memory, and in a viewer.
Image viewable(const Image& image) {
    constexpr double longestSide = 8192;
    const Size size = image.size();
    if (!media::isHuge(size)) return image;
    const double factor = longestSide / std::max(size.width, size.height);
    return image.resized(
        {std::max(roundToInt(size.width * factor), 1), std::max(roundToInt(size.height * factor), 1)});
}

}  // namespace

void writeCrops(ExportRun& run) {
    const std::map<std::string, std::string> folders = claimClassFolders(run);
    InputReader inputs(run);
    run.filter().onlyMatchingRows = true;
    run.forEachRow([&](ResultRow& row, std::string_view) {
        const Image picture = inputs.pictureOf(row);
        run.fit(row, picture.size());
        int number = 0;
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions) {
                if (run.stop().stop_requested()) throw Stopped();
                const std::string stem =
                    fmt::format("{}/{}-{}", folders.at(found.className), stemOf(row), ++number);
                if (const Rect region = regionOf(clippedBox(found, picture.size())); !region.empty()) {
                    writeJpeg(run, stem, picture.cropped(region, found.id));
                } else {
                    run.note("Boxes that cover no pixel of their picture were left out.");
                    run.countLostPredictions();
                }
            }
    });
}

void writeSortedFolders(ExportRun& run) {
    const ResultFilter filter = run.filter();
    if (!filter.classes.empty() && !filter.onlyMatchingRows) {
        if (run.output().classIds.empty()) run.refuse("No file has one of these classes.");
        run.filter().classes.clear();
    }
    Sorter sorter(run, filter);
    run.forEachRow([&](ResultRow& row, std::string_view) { sorter.add(row); });
    sorter.finish();
}

void writeAnnotatedImages(ExportRun& run) {
    // In the order of the window's list, which decides between two classes that would share a colour.
    for (const OutputSurvey& output : run.survey().outputs)
        for (const auto& [name, id] : output.classIds) classColorOf(name);
    InputReader inputs(run);
    run.forEachRow([&](ResultRow& row, std::string_view) {
        const Image whole = inputs.pictureOf(row), picture = viewable(whole);
        run.fit(row, whole.size());
        for (ResultOutput& output : row.outputs) output.scaleTo(picture.size());
        writeJpeg(run, stemOf(row), blocks::drawnOn(blocks::inColor(picture), [&](blocks::Canvas& canvas) {
                      drawPredictions(canvas, row, run.request().drawsBoxesOnly);
                  }));
    });
}

}  // namespace framemill::results
