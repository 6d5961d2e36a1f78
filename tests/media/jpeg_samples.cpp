#include "tests/media/jpeg_samples.h"

#include <cstdio>
#include <stdexcept>

#include <jpeglib.h>

#include "engine/media/ffmpeg.h"
#include "engine/media/upright.h"
#include "kernels/jpeg/decoder_cpu.h"
#include "tests/media/samples.h"

namespace framemill::media {
namespace {

cv::Mat noiseOf(Size size, cv::RNG& random) {
    cv::Mat matrix(size.height, size.width, CV_8UC3);
    random.fill(matrix, cv::RNG::UNIFORM, 0, 256);
    return matrix;
}

std::vector<std::string> makeSoundJpegs() {
    // The first seven are common. FFmpeg writes the next two, and the last one is grey.
    const std::pair<jpeg::Sampling, jpeg::Sampling> samplings[] = {
        {{1, 1}, {1, 1}}, {{2, 1}, {1, 1}}, {{2, 2}, {1, 1}}, {{1, 2}, {1, 1}}, {{4, 1}, {1, 1}},
        {{4, 2}, {1, 1}}, {{1, 4}, {1, 1}}, {{2, 2}, {1, 2}}, {{1, 2}, {1, 2}}, {{2, 2}, {}}};
    cv::RNG random(1);
    std::vector<std::string> files;
    for (const auto& [luma, chroma] : samplings)
        for (const Size size : {Size{1, 1}, {4, 3}, {5, 2}, {17, 9}, {32, 32}, {50, 46}, {333, 251}}) {
            const auto add = [&](const cv::Mat& matrix, JpegRecipe recipe) {
                recipe.luma = luma;
                recipe.chroma = chroma;
                files.push_back(jpegOf(matrix, recipe));
            };
            add(noiseOf(size, random), {.quality = 100});
            add(noiseOf(size, random) > 127, {.quality = random.uniform(1, 60), .hasOwnCodes = true});
            add(noiseOf(size, random), {.restartInterval = random.uniform(1, 40)});
            add(noiseOf(size, random), {.sharesCodes = true});
            add(scene(size), {.omitsCodes = true});
        }
    for (int tag = 1; tag <= 8; ++tag) files.push_back(encodedTurned(".jpg", scene({141, 75}), tag));
    files.push_back(jpegOf(scene({20'000, 24})));
    files.push_back(jpegOf(noiseOf({1921, 1081}, random), {.quality = 50}));
    files.push_back(jpegOf(scene({99, 77})) + jpegOf(scene({40, 30})));
    return files;
}

void check(int status) {
    if (status < 0) throw std::runtime_error(describeFfmpegError(status));
}

}  // namespace

std::string jpegOf(const cv::Mat& matrix, const JpegRecipe& recipe) {
    jpeg_compress_struct encoder{};
    jpeg_error_mgr errors{};
    encoder.err = jpeg_std_error(&errors);
    jpeg_create_compress(&encoder);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&encoder, &bytes, &size);
    encoder.image_width = matrix.cols;
    encoder.image_height = matrix.rows;
    encoder.input_components = 3;
    encoder.in_color_space = JCS_EXT_BGR;
    jpeg_set_defaults(&encoder);
    if (recipe.chroma.blocks() == 0) jpeg_set_colorspace(&encoder, JCS_GRAYSCALE);
    jpeg_set_quality(&encoder, recipe.quality, TRUE);
    encoder.restart_interval = recipe.restartInterval;
    encoder.optimize_coding = recipe.hasOwnCodes;
    for (int i = 0; i < encoder.num_components; ++i) {
        jpeg_component_info& component = encoder.comp_info[i];
        component.h_samp_factor = (i == 0 ? recipe.luma : recipe.chroma).across;
        component.v_samp_factor = (i == 0 ? recipe.luma : recipe.chroma).down;
        if (recipe.sharesCodes) component.dc_tbl_no = component.ac_tbl_no = 0;
    }
    for (const int i : {0, 1})
        encoder.dc_huff_tbl_ptrs[i]->sent_table = encoder.ac_huff_tbl_ptrs[i]->sent_table = recipe.omitsCodes;
    jpeg_start_compress(&encoder, FALSE);
    for (int y = 0; y < matrix.rows; ++y) {
        JSAMPROW row = matrix.row(y).data;
        jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    std::string file(reinterpret_cast<char*>(bytes), size);
    std::free(bytes);
    return file;
}

const std::vector<std::string>& soundJpegs() {
    static const std::vector<std::string> files = makeSoundJpegs();
    return files;
}

std::vector<std::string> scratchedJpegs(int count) {
    cv::RNG random(2);
    std::vector<std::string> files;
    while (std::ssize(files) < count) {
        std::string bytes = soundJpegs()[random.uniform(0, int(soundJpegs().size()))];
        if (bytes.size() < 800 || bytes.size() > 20'000) continue;
        const int place = random.uniform(2, int(bytes.size()));
        const auto byte = char(random.uniform(0, 256));
        switch (files.size() % 4) {
        case 0: bytes[place] = byte; break;
        case 1: bytes[place] = char(bytes[place] ^ 1 << random.uniform(0, 8)); break;
        case 2: bytes.erase(place, random.uniform(1, 20)); break;
        default: bytes.insert(place, random.uniform(1, 300), byte);
        }
        files.push_back(bytes);
    }
    return files;
}

std::string jpegThatNeverSettles() {
    // Tables made for a blank picture spell every block alike, with zeros, though they are not the same.
    cv::Mat blank(4096, 4096, CV_8UC3, cv::Scalar::all(128));
    blank({0, 0, 16, 16}) = cv::Scalar(0, 90, 255);
    return jpegOf(blank, {.hasOwnCodes = true});
}

void writeMotionJpeg(const std::filesystem::path& path, Size size, const std::vector<std::string>& frames) {
    AVFormatContext* container = nullptr;
    check(avformat_alloc_output_context2(&container, nullptr, "avi", nullptr));
    AVStream* stream = avformat_new_stream(container, nullptr);
    stream->time_base = {1, 30};
    stream->codecpar->codec_type = AVMEDIA_TYPE_VIDEO;
    stream->codecpar->codec_id = AV_CODEC_ID_MJPEG;
    stream->codecpar->width = size.width;
    stream->codecpar->height = size.height;
    check(avio_open(&container->pb, path.c_str(), AVIO_FLAG_WRITE));
    check(avformat_write_header(container, nullptr));
    for (int64_t time = 0; const std::string& bytes : frames) {
        const Ffmpeg<AVPacket> packet = adopt(av_packet_alloc());
        check(av_new_packet(packet.get(), int(bytes.size())));
        std::ranges::copy(bytes, packet->data);
        packet->pts = packet->dts = time++;
        packet->flags = AV_PKT_FLAG_KEY;
        check(av_write_frame(container, packet.get()));
    }
    check(av_write_trailer(container));
    avio_closep(&container->pb);
    avformat_free_context(container);
}

std::shared_ptr<const Pixels> TwinHardware::upload(const cv::Mat& matrix) {
    return hostPixels(matrix);
}

std::vector<std::shared_ptr<const Pixels>> TwinHardware::decodeJpegs(
    std::span<const jpeg::Picture> pictures) {
    std::vector<std::shared_ptr<const Pixels>> results;
    for (const jpeg::Picture& picture : pictures) {
        const Size size = upright(Size{picture.width, picture.height}, picture.orientation);
        const cv::Mat aligned(size.height, FFALIGN(size.width, 8), CV_8UC3);
        const bool isDecoded =
            jpeg::decodeOnCpu(picture, {aligned.data, aligned.step, size.width, size.height});
        ++(isDecoded ? decoded : refused);
        results.push_back(isDecoded ? hostPixels(aligned.colRange(0, size.width)) : nullptr);
    }
    return results;
}

std::unique_ptr<FrameConverter> TwinHardware::createFrameConverter() {
    throw std::logic_error("The twin decodes JPEGs only.");
}

}  // namespace framemill::media
