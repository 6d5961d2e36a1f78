// The format "megadetector": version 1.4 of MegaDetector's batch output.

#include <algorithm>

#include "engine/base/units.h"
#include "engine/results/export/json_list.h"
#include "engine/results/input_reader.h"

namespace framemill::results {
namespace {

/// Its categories count from 1: tools take 0 for "empty".
std::string categoryOf(int64_t classId) {
    return std::to_string(classId + 1);
}

/// A file's entry. That of a video gathers its frames, and is written as they come.
class Entries {
public:
    Entries(ExportRun& run, ReplacingFile& file)
        : m_run(run), m_file(file), m_inputs(run), m_classIds(distinctClassIds(run.output())) {
        run.results().forEachFailure([&](const Failure& failure) {
            if (!failure.frame && !failure.path.ends_with('/'))
                m_failures[failure.path] = failure.cause.name();
        });
    }

    void add(ResultRow& row) {
        if (const std::optional<Doubt::Kind> doubt = m_run.doubtAbout(row)) {
            m_run.countDoubtful(row.input, *doubt);
            if (row.input != m_input) m_failures.try_emplace(row.input, nameOf(*doubt));
            return;
        }
        // Shares of the picture need no size, unless the row does not tell that of the whole.
        const bool needsSize = std::ranges::any_of(row.outputs, [&](const ResultOutput& output) {
            return !output.predictions.empty() &&
                   (output.imageSize.area() <= 0 || !m_run.rows().coversInput(output));
        });
        m_run.fit(row, needsSize ? std::optional(m_inputs.sizeOf(row)) : std::nullopt);
        if (!m_detections || row.input != m_input) begin(row);
        if (row.frame) m_frames += (m_frames.empty() ? "" : ",") + std::to_string(*row.frame);
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions)
                addDetection(found, output.imageSize, row.frame);
    }

    void finish() {
        end();
        for (const auto& [input, cause] : m_failures) {
            std::string text = separator();
            JsonWriter json(text);
            json.beginObject()
                .key("file")
                .string(input)
                .key("failure")
                .string(cause)
                .key("detections")
                .null();
            // The format wants a rate for every video, and a negative one beside a failure.
            if (media::mediaKindOf(input) == media::MediaKind::Video) json.key("frame_rate").number(-1);
            json.endObject();
            m_file.write(text);
        }
    }

private:
    std::string separator() {
        m_run.countWritten();
        return std::exchange(m_isFirst, false) ? "\n" : ",\n";
    }

    void begin(const ResultRow& row) {
        end();
        m_input = row.input;
        // A video that broke off has an entry for the frames before that.
        m_failures.erase(m_input);
        std::string text = separator();
        JsonWriter json(text);
        json.beginObject().key("file").string(m_input);
        if (row.frame) writeFrameRate(json);
        json.key("detections").beginArray();
        m_file.write(text);
        m_detections.emplace(m_file);
    }

    void writeFrameRate(JsonWriter& json) {
        // Of a raw stream, only the rows may know the rate that the job was given.
        const VideoSurvey& video = m_run.survey().videos.at(m_input);
        double rate = video.last > 0 ? double(video.lastFrame) / video.last : 0;
        try {
            if (const media::VideoInfo info = media::probeVideo(m_run.results().seenFileOf(m_input));
                info.isRateKnown)
                rate = info.fps;
        } catch (const InputError& error) {
            m_run.countUnreadable(error);
        }
        json.key("frame_rate").number(rounded(rate, 3));
    }

    void addDetection(const Prediction& found, Size size, std::optional<int64_t> frame) {
        const Box box = clippedBox(found, size);
        m_detections->add([&](JsonWriter& json) {
            json.beginObject().key("category").string(categoryOf(m_classIds.at(found.className)));
            json.key("conf").number(rounded(found.confidence, 4)).key("bbox").beginArray();
            for (const double share : {box.x1 / size.width, box.y1 / size.height, box.width() / size.width,
                                       box.height() / size.height})
                json.number(rounded(share, 6));
            json.endArray();
            if (frame) json.key("frame_number").integer(*frame);
            json.endObject();
        });
    }

    void end() {
        if (!m_detections) return;
        m_file.write(m_frames.empty() ? "]}" : "],\"frames_processed\":[" + m_frames + "]}");
        m_frames.clear();
    }

    ExportRun& m_run;
    ReplacingFile& m_file;
    InputReader m_inputs;
    std::map<std::string, int64_t> m_classIds;
    /// Causes, by input.
    std::map<std::string, std::string> m_failures;
    bool m_isFirst = true;

    std::string m_input;
    std::optional<JsonList> m_detections;
    std::string m_frames;
};

}  // namespace

void writeMegaDetector(ExportRun& run) {
    std::string head;
    JsonWriter json(head);
    json.beginObject().key("info").beginObject().key("format_version").string("1.4");
    json.key("detector").string("Framemill").endObject().key("detection_categories").beginObject();
    for (const auto& [name, id] : distinctClassIds(run.output())) json.key(categoryOf(id)).string(name);
    json.endObject().key("images").beginArray();

    ReplacingFile file(run.draft().path());
    file.write(head);
    Entries entries(run, file);
    run.forEachRow([&](ResultRow& row, std::string_view) { entries.add(row); });
    entries.finish();
    file.write("\n]}\n");
    file.commit();
}

}  // namespace framemill::results
