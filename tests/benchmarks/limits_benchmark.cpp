// Times the decoders and the runtime under Framemill with nothing around them, which are the limits that it
// is held to:
//   limits_benchmark FILE.jpg    the GPU's JPEG decoder, from bytes in memory to BGR pixels
//   limits_benchmark FILE.mp4    NVDEC through FFmpeg, looping over the file
//   limits_benchmark FILE.onnx   ONNX Runtime on all cores

#include <algorithm>

#include <fmt/format.h>
#include <onnxruntime_cxx_api.h>

#include "engine/base/files.h"
#include "engine/base/os/machine.h"
#include "engine/media/jpeg.h"
#include "engine/media/video_file.h"
#include "engine/models/gpu.h"
#include "engine/plan/part_rates.h"

using namespace framemill;
namespace fs = std::filesystem;

namespace {

void require(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(std::string(what) + " failed.");
}

void measureJpeg(const fs::path& file) {
    const std::string bytes = readFile(file);
    models::Gpu& gpu = models::openGpu();
    for (const int threads : {1, 6})
        for (const int batch : {1, 6}) {
            const plan::TimedWork decode = [&] {
                std::vector<jpeg::Picture> pictures(batch);
                for (jpeg::Picture& picture : pictures) picture = media::plainJpegIn(bytes).value();
                require(gpu.decodeJpegs(pictures).back() != nullptr, "Decoding on the GPU");
                return batch;
            };
            fmt::print("JPEG, {} threads, batches of {}: {:.0f} images/s\n", threads, batch,
                       plan::rateOf(threads, 0.3, [&] { return plan::TimedWork(decode); }));
        }
}

/// Sends one file's packets to one decoder, over and over. The frames stay on the GPU, unread.
class VideoLoop {
public:
    VideoLoop(AVBufferRef* device, const fs::path& path) {
        media::VideoFile file(path);
        while (const AVPacket* packet = file.readPacket())
            m_packets.push_back(media::adopt(av_packet_clone(packet)));
        m_codec =
            media::adopt(avcodec_alloc_context3(avcodec_find_decoder(file.stream().codecpar->codec_id)));
        avcodec_parameters_to_context(m_codec.get(), file.stream().codecpar);
        m_codec->hw_device_ctx = av_buffer_ref(device);
        require(avcodec_open2(m_codec.get(), nullptr, nullptr) == 0, "Opening the decoder");
    }

    int decode() {
        require(avcodec_send_packet(m_codec.get(), m_packets[m_sent++ % m_packets.size()].get()) == 0,
                "Decoding");
        int frames = 0;
        for (; avcodec_receive_frame(m_codec.get(), m_frame.get()) == 0; ++frames)
            require(m_frame->hw_frames_ctx != nullptr, "Decoding on the GPU");
        return frames;
    }

private:
    std::vector<media::Ffmpeg<AVPacket>> m_packets;
    size_t m_sent = 0;
    media::Ffmpeg<AVCodecContext> m_codec;
    media::Ffmpeg<AVFrame> m_frame = media::adopt(av_frame_alloc());
};

void measureVideo(const fs::path& file) {
    AVBufferRef* device = nullptr;
    require(av_hwdevice_ctx_create(&device, AV_HWDEVICE_TYPE_CUDA, nullptr, nullptr, 0) == 0,
            "Opening the GPU");
    for (const int streams : {1, 14}) {
        const double rate = plan::rateOf(streams, 1.5, [&]() -> plan::TimedWork {
            return [loop = std::make_shared<VideoLoop>(device, file)] { return loop->decode(); };
        });
        fmt::print("NVDEC, {} streams: {:.0f} frames/s\n", streams, rate);
    }
}

/// Runs a network on one grey picture of 640 pixels, or of the size that it insists on.
plan::TimedWork inferenceOn(Ort::Session& session) {
    std::vector<int64_t> shape = session.GetInputTypeInfo(0).GetTensorTypeAndShapeInfo().GetShape();
    shape[0] = std::max<int64_t>(shape[0], 1);
    for (int64_t& side : shape) side = side > 0 ? side : 640;
    const auto input = std::make_shared<Ort::Value>(
        Ort::Value::CreateTensor<float>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size()));
    std::fill_n(input->GetTensorMutableData<float>(), input->GetTensorTypeAndShapeInfo().GetElementCount(),
                0.5F);
    return [&session, input, images = int(shape[0]), inputName = session.GetInputNames()[0],
            outputName = session.GetOutputNames()[0]] {
        const char *given = inputName.c_str(), *wanted = outputName.c_str();
        session.Run(Ort::RunOptions(), &given, input.get(), 1, &wanted, 1);
        return images;
    };
}

void measureModel(const fs::path& file) {
    const Ort::Env environment;
    const int cores = usableCores();
    for (const int loops : {1, cores}) {
        Ort::SessionOptions options;
        options.SetIntraOpNumThreads(cores / loops);
        Ort::Session session(environment, file.c_str(), options);
        fmt::print("ONNX Runtime, {} loops of {} threads: {:.1f} images/s\n", loops, cores / loops,
                   plan::rateOf(loops, loops == 1 ? 1 : 4, [&] { return inferenceOn(session); }));
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("Usage: limits_benchmark JPEG|VIDEO|MODEL.onnx");
    const fs::path file = argv[1];
    const std::optional<media::MediaKind> kind = media::mediaKindOf(file.filename().string());
    (!kind ? measureModel : kind == media::MediaKind::Image ? measureJpeg : measureVideo)(file);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
