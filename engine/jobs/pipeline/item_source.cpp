#include "engine/jobs/pipeline/item_source.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text_file.h"
#include "engine/base/units.h"
#include "engine/jobs/pipeline/video_lane.h"
#include "engine/media/image_probe.h"
#include "engine/results/input_header.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

Value readSidecar(const fs::path& file) try {
    return parseJson(readTextFile(file));
} catch (const InputError& error) {
    throw InputError(Cause::BadMetadata, "Cannot use the metadata in " + file.string() + ". " + error.what());
}

InputError unknownRate(const std::string& path) {
    return {Cause::BadMetadata,
            path +
                " is a raw stream that does not say how many frames it has in a second, so its times are "
                "unknown. Put the rate into its name, as in gate_20fps.h264, and run the job again. Or start "
                "it anew with --overwrite and --raw-video-fps."};
}

LogRecord recordOf(const media::Stretch& stretch, const std::string& path) {
    return {.cause = "stretch",
            .message = fmt::format("{} was stretched, so that {:.7g} is black and {:.7g} is white.", path,
                                   stretch.low, stretch.high),
            .input = path};
}

/// Only a picture with a hash of its sidecars can be a map. The record's coarse grid errs by less than a
/// pixel.
std::string headerOfPicture(const fs::path& file, Size size, bool mayBeMap) try {
    constexpr int mostCells = 32;
    const media::CaptureInfo capture = media::readCaptureInfo(file, media::MediaKind::Image);
    return results::encodeHeader(
        {.capture = capture,
         .ground = results::objects::readGround(file, capture, size, mayBeMap ? mostCells : 0),
         .picture = media::hashOfJpegPicture(file, capture.orientation),
         .folder = media::inodeOfFolderOf(file)});
} catch (const InputError&) {
    return "";
}

std::string headerOfVideo(const fs::path& file, const media::VideoInfo& video) {
    return results::encodeHeader({.capture = media::readCaptureInfo(file, media::MediaKind::Video),
                                  .ground = {.size = video.size},
                                  .statedLength = video.duration,
                                  .folder = media::inodeOfFolderOf(file)});
}

}  // namespace

ItemFailure outOfMemoryAlone(const std::string& path, const std::string& reason) {
    return {Cause::OutOfMemory, path + " does not fit into memory, even on its own. " + reason +
                                    " Free some memory, raise --max-memory, or make the picture smaller."};
}

ItemSource::ItemSource(const PreparedJob& job, const media::ImageDecoder& decoder, fs::path root,
                       Recorder& recorder)
    : m_job(job), m_decoder(decoder), m_root(std::move(root)), m_disk(m_root), m_recorder(recorder) {}

fs::path ItemSource::fileOf(const PendingInput& input) const {
    return m_root / (input.source.empty() ? input.path : input.source);
}

Origin ItemSource::originOf(const PendingInput& input) const {
    const fs::path file = fileOf(input);
    return {media::fingerprintOf(file),
            media::hashOfSidecars(file, !m_job.settings().metadataMapping.empty())};
}

void ItemSource::requireShapesWithin(const PendingInput& input, Size size) const {
    if (const auto why = m_shapes.whyNothingCounts({input.path, input.kind, size}))
        throw InputError(Cause::StepFailed, *why);
}

ItemFailure ItemSource::failureOf(const InputError& error) const {
    m_disk.check();
    return {error.cause(), error.what()};
}

void ItemSource::warn(Item& item, const std::vector<media::InputWarning>& warnings) const {
    item.doubts.add(warnings);
    for (const media::InputWarning& warning : warnings)
        m_recorder.log({.severity = Severity::Warning,
                        .cause = warning.cause,
                        .message = warning.message,
                        .input = item.path});
}

Value::Object ItemSource::sidecarValues(const PendingInput& input) const {
    const JobSettings& settings = m_job.settings();
    Value::Object values;
    std::optional<Value> sidecar;
    for (const Workflow::Input& wanted : m_job.workflow().inputs) {
        if (!wanted.isPerItem) continue;
        const fs::path file = media::sidecarOf(fileOf(input));
        if (!sidecar) sidecar = readSidecar(file);
        const std::string& key = settings.metadataMapping.at(wanted.name);
        const Value* value = sidecar->find(key);
        if (!value)
            throw InputError(Cause::BadMetadata, file.string() + " has no key '" + key + "' for the input '" +
                                                     wanted.name + "'. Add it, or change the mapping.");
        values.emplace_back(wanted.name, *value);
    }
    return values;
}

int64_t ItemSource::decodedBytes(const PendingInput& image) const {
    const InputWatch::Reading reading(m_watch, image.path);
    try {
        return int64_t(media::probeImage(fileOf(image)).memory);
    } catch (const InputError&) {
        return 0;  // Decoding will say what is wrong.
    }
}

Item ItemSource::tooLarge(const NumberedInput& image, int64_t bytes, int64_t available) {
    const std::string reason =
        "Its pixels take " + formatBytes(bytes) + ", and " + formatBytes(available) + " is free.";
    return {.path = image.path, .inputNumber = image.number, .failure = outOfMemoryAlone(image.path, reason)};
}

std::vector<Item> ItemSource::decode(std::span<const NumberedInput> images) const {
    const InputWatch::Reading reading(m_watch, images.front().path, images.size() == 1);
    std::vector<fs::path> files;
    files.reserve(images.size());
    for (const NumberedInput& image : images) files.push_back(fileOf(image));
    std::vector<int64_t> stamps;
    stamps.reserve(files.size());
    for (const fs::path& file : files) stamps.push_back(media::stampOf(file));
    std::vector<media::DecodedImage> decoded = m_decoder.decode(files);

    std::vector<Item> items;
    items.reserve(images.size());
    for (size_t i = 0; i < images.size(); ++i) {
        Item& item = items.emplace_back(Item{.path = images[i].path, .inputNumber = images[i].number});
        warn(item, decoded[i].warnings);
        if (const auto& stretch = decoded[i].stretch) m_recorder.log(recordOf(*stretch, item.path));
        if (decoded[i].error) {
            item.failure = failureOf(*decoded[i].error);
            continue;
        }
        // Only now, when it costs the disk nothing. A file that was still being written may have changed.
        item.origin = originOf(images[i]);
        item.origin.file.checksum = decoded[i].checksum;
        item.origin.header = headerOfPicture(files[i], decoded[i].pixels->size(), item.origin.sidecar != 0);
        if (item.origin.file.isKnown() && item.origin.file.stamp != stamps[i])
            item.origin.file = media::Fingerprint::ofNoFile();
        try {
            requireShapesWithin(images[i], decoded[i].pixels->size());
            item.work.emplace(m_job.workflow(), ItemInput{.path = item.path,
                                                          .pixels = std::move(decoded[i].pixels),
                                                          .video = {.timestamp = images[i].modified},
                                                          .values = sidecarValues(images[i])});
        } catch (const InputError& error) {
            item.failure = failureOf(error);
        }
    }
    return items;
}

ItemSource::Video::Video(const ItemSource& source, NumberedInput input, int threads, std::stop_token stop,
                         DecodingHelp help)
    : m_source(source), m_input(std::move(input)), m_stop(stop) {
    const InputWatch::Reading reading(source.m_watch, m_input.path);
    m_origin = source.originOf(m_input);
    const PreparedJob& job = source.m_job;
    m_lane = std::make_shared<VideoLane>(job.workflow(), job.settings(), m_input, m_input.number);
    if (m_input.nextFrame > 0 && Replay::isNeededFor(job.workflow())) {
        m_replay = std::make_unique<Replay>(job.workflow(), job.services(), stop);
        source.m_recorder.log(
            {.cause = "replay",
             .message =
                 fmt::format("{} is run again up to frame {}, to restore the state of its Python blocks.",
                             m_input.path, m_input.nextFrame),
             .input = m_input.path});
    }
    try {
        m_values = source.sidecarValues(m_input);
        m_reader.emplace(source.fileOf(m_input),
                         media::VideoReadOptions{.gpu = job.gpu(),
                                                 .decoders = &job.videoDecoders(),
                                                 .maxFps = job.settings().maxVideoFps,
                                                 .rawFps = job.settings().rawVideoFps,
                                                 .range = {.first = m_replay ? 0 : m_input.nextFrame},
                                                 .threads = threads,
                                                 .stop = std::move(stop)},
                         std::move(help));
        if (!m_reader->info().isRateKnown) throw unknownRate(m_input.path);
        source.requireShapesWithin(m_input, m_reader->info().size);
        m_origin.header = headerOfVideo(source.fileOf(m_input), m_reader->info());
        m_frameBytes = 3 * m_reader->info().size.area();
        m_lane->describeSource(m_reader->info());
        if (source.m_mostFrames == media::FrameRange::open)
            m_checksum =
                std::make_unique<media::BackgroundChecksum>(source.fileOf(m_input), m_origin.file.stamp);
    } catch (const InputError& error) {
        m_reader.reset();
        m_failure = source.failureOf(error);
    }
}

Item ItemSource::Video::next() {
    Item item = read();
    for (; m_replay && item.work && item.frame < m_input.nextFrame; item = read()) m_replay->run(*item.work);
    if (m_replay) m_lane->continueFrom(std::exchange(m_replay, nullptr)->takeState());
    item.turn = m_turn++;
    return item;
}

Item ItemSource::Video::read() {
    const InputWatch::Reading reading(m_source.m_watch, m_input.path);
    Item item{.path = m_input.path, .inputNumber = m_input.number, .lane = m_lane, .origin = m_origin};
    std::optional<media::VideoFrame> frame;
    if (m_reader && m_turn < m_source.m_mostFrames) {
        try {
            frame = m_reader->next();
        } catch (const InputError& error) {
            m_failure = m_source.failureOf(error);
        }
        m_source.warn(item, m_reader->takeWarnings());
    }
    if (m_checksum) item.origin.file.checksum = frame ? m_checksum->value() : m_checksum->finish(m_stop);
    if (!frame) {
        m_hasEnded = true;
        item.failure = m_failure;
        return item;
    }
    if (const double rate = m_source.m_job.settings().maxVideoFps;
        rate > 0 && rate < std::min(1.0, m_reader->info().fps))
        item.doubts.add(results::Doubt{results::Doubt::Kind::Sparse});
    item.frame = frame->index;
    item.timestamp = frame->timestamp;
    const VideoMetadata video{.identifier = m_input.path,
                              .frameNumber = frame->index + 1,
                              .fps = m_reader->info().fps,
                              .timestamp = m_input.modified + std::llround(frame->timestamp * 1e6),
                              .fromVideoFile = true,
                              .totalFrames = m_reader->info().frameCountHint};
    item.work.emplace(m_source.m_job.workflow(),
                      ItemInput{m_input.path, std::move(frame->pixels), video, m_values});
    return item;
}

}  // namespace framemill::jobs
