#include "engine/plan/preview/decoders.h"

#include <chrono>
#include <string>

#include <opencv2/core/mat.hpp>
#include <unistd.h>

#include "engine/base/errors.h"
#include "engine/base/serialiser.h"
#include "engine/plan/preview/decoder_pool.h"
#include "engine/plan/preview/picture_reader.h"

namespace fs = std::filesystem;

namespace framemill::plan {
namespace {

// A question is a verb, a file and one of these. An answer is a cause, which is empty if all went well, and
// the result or the error's message.

struct ProbeQuestion {
    media::MediaKind kind = media::MediaKind::Image;
    bool countsFrames = false;
};

struct OpenedPicture {
    int64_t frame = 0;
    media::Bands bands;
    // The answer adds these.
    int64_t stamp = 0;
    Size size;
    int channels = 0;
    std::optional<media::Stretch> stretch;

    void members(auto& format) { format.transfer(frame, bands, stamp, size, channels, stretch); }
};

struct RegionQuestion {
    OpenedPicture picture;
    Rect region;
    Size size;

    void members(auto& format) { format.transfer(picture, region, size); }
};

struct DecoderFormat : BinarySerialiser<DecoderFormat> {
    [[noreturn]] static void throwDamaged() {
        throw InputError(Cause::Crashed, "A decoder's answer is damaged.");
    }

    void members(SurveyedInput& input) {
        std::optional<std::vector<double>> times;
        if (input.frameTimes) times = *input.frameTimes;
        transfer(input.size, input.decodedBytes, input.isCpuOnly, input.fps, input.sourceFrames,
                 input.areFramesExact, times);
        if (isReading() && times)
            input.frameTimes = std::make_shared<const std::vector<double>>(std::move(*times));
    }
};

std::string askDecoder(const char* verb, const fs::path& file, const auto& question,
                       const std::stop_token& stop = {}) {
    static DecoderPool* const pool = new DecoderPool;  // Its processes end when this one does.
    Channel::Message answer = pool->ask(file, {verb, file, DecoderFormat::encode(question)}, stop);
    if (!answer.at(0).empty()) throw InputError(Cause::named(answer.at(0)), answer.at(1));
    return std::move(answer.at(1));
}

class DistantPixels : public Pixels {
public:
    DistantPixels(fs::path file, OpenedPicture picture)
        : Pixels(picture.size, picture.channels), m_file(std::move(file)), m_picture(std::move(picture)) {}

    cv::Mat read(const Rect& region) const override { return fetch(region, region.size()); }
    std::shared_ptr<const Pixels> resized(const Rect& region, Size size) const override {
        return hostPixels(fetch(region, size));
    }

private:
    cv::Mat fetch(const Rect& region, Size size) const {
        const std::string bytes = askDecoder("region", m_file, RegionQuestion{m_picture, region, size});
        cv::Mat matrix(size.height, size.width, CV_8UC(channels()));
        if (bytes.size() != matrix.total() * matrix.elemSize()) DecoderFormat::throwDamaged();
        bytes.copy(matrix.ptr<char>(), bytes.size());
        return matrix;
    }

    fs::path m_file;
    OpenedPicture m_picture;
};

std::string bytesOfRegion(PictureReader& reader, const fs::path& file, const RegionQuestion& question) {
    const auto& [picture, region, size] = question;
    const Pixels& pixels = *reader.read(file, picture.frame, picture.bands).pixels;
    if (reader.stamp() != picture.stamp)
        throw InputError(Cause::Changed, file.string() + " has changed since it was opened.");
    cv::Mat matrix = size == region.size() ? pixels.read(region)
                                           : pixels.resized(region, size)->read(Rect::covering(size));
    if (!matrix.isContinuous()) matrix = matrix.clone();
    return {matrix.ptr<char>(), matrix.total() * matrix.elemSize()};
}

std::string decodersAnswer(PictureReader& reader, const std::string& verb, const fs::path& file,
                           const std::string& question) {
    if (verb == "region") return bytesOfRegion(reader, file, DecoderFormat::decode<RegionQuestion>(question));
    if (verb == "open") {
        auto picture = DecoderFormat::decode<OpenedPicture>(question);
        const media::DecodedImage& decoded = reader.read(file, picture.frame, picture.bands);
        picture.stamp = reader.stamp();
        picture.size = decoded.pixels->size();
        picture.channels = decoded.pixels->channels();
        picture.stretch = decoded.stretch;
        return DecoderFormat::encode(picture);
    }
    const auto [kind, countsFrames] = DecoderFormat::decode<ProbeQuestion>(question);
    SurveyedInput input{.input = {.kind = kind}};
    probeInput(input, file, countsFrames, {});
    return DecoderFormat::encode(input);
}

}  // namespace

media::DecodedImage decodeApart(const fs::path& file, int64_t frame, const media::Bands& bands,
                                const std::stop_token& stop) {
    const auto picture =
        DecoderFormat::decode<OpenedPicture>(askDecoder("open", file, OpenedPicture{frame, bands}, stop));
    return {.pixels = std::make_shared<DistantPixels>(file, picture), .stretch = picture.stretch};
}

void probeInputApart(SurveyedInput& input, const fs::path& file, bool countsFrames,
                     const std::stop_token& stop) {
    auto probed = DecoderFormat::decode<SurveyedInput>(
        askDecoder("probe", file, ProbeQuestion{input.input.kind, countsFrames}, stop));
    probed.input = std::move(input.input);
    probed.fileBytes = input.fileBytes;
    input = std::move(probed);
}

std::optional<int> runDecoderProcess(std::span<char* const> arguments) {
    if (arguments.size() != 2 || std::string_view(arguments[1]) != decoderArgument) return std::nullopt;
    // Not attachToParent(), which would end this with the thread that happened to start it.
    const Channel parent{Descriptor(STDIN_FILENO)};
    PictureReader reader;
    while (const std::optional<Channel::Message> question = parent.receive()) {
        try {
            parent.send({"", decodersAnswer(reader, question->at(0), question->at(1), question->at(2))});
        } catch (const Error& error) {
            parent.send({error.cause().name(), error.what()});
        } catch (const std::exception& error) {
            parent.send({Cause(Cause::Undecodable).name(), question->at(1) + ": " + error.what()});
        }
        if (!parent.wait(std::chrono::seconds(20))) reader.rest();
    }
    return 0;
}

}  // namespace framemill::plan
