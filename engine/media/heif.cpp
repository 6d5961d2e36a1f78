#include "engine/media/heif.h"

#include <map>
#include <vector>

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include "engine/media/heif_source.h"
#include "engine/media/media_file.h"
#include "engine/media/tone_mapping.h"
#include "engine/media/upright.h"
#include "engine/media/video_decoder.h"
#include "engine/media/video_file.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"

namespace framemill::media {
namespace {

/// Phones store a photo as a grid of small pictures, each a stream. Other files are a grid of one.
class HeifFile {
public:
    explicit HeifFile(const std::filesystem::path& path) : m_path(path), m_source(path) {
        if (checkMemory(openContainer(path, "mov", m_container, m_source.stream())) < 0)
            throw undecodable(path, "its header is damaged");
        for (unsigned i = 0; i < m_container->nb_stream_groups; ++i) {
            const AVStreamGroup& group = *m_container->stream_groups[i];
            if (group.type == AV_STREAM_GROUP_PARAMS_TILE_GRID &&
                (group.disposition & AV_DISPOSITION_DEFAULT)) {
                useGrid(group);
                return;
            }
        }
        useSinglePicture();
    }

    const ImageHeader& header() const { return m_header; }
    const std::string& exif() const { return m_exif; }

    cv::Mat decode() {
        cv::Mat canvas = cv::Mat::zeros(toCv(m_header.size), CV_8UC3);
        const Ffmpeg<AVPacket> packet = adopt(av_packet_alloc());
        for (; !m_tiles.empty(); av_packet_unref(packet.get())) {
            if (av_read_frame(m_container.get(), packet.get()) < 0 || (packet->flags & AV_PKT_FLAG_CORRUPT))
                throw undecodable(m_path, "it is cut off");
            const auto places = m_tiles.extract(packet->stream_index);
            if (!places) continue;
            const std::shared_ptr<const Pixels> tile = decodeTile(*packet);
            for (const Point place : places.mapped()) {
                const Rect shown =
                    Rect::covering(tile->size()).translated(place).intersected(Rect::covering(m_header.size));
                if (!shown.empty()) tile->read(shown.translated(-place)).copyTo(canvas(toCv(shown)));
            }
        }
        return upright(canvas, m_header.orientation);
    }

    /// By its first tile, since the tags may be in the bitstream alone.
    bool isToneMapped() {
        const Ffmpeg<AVPacket> packet = adopt(av_packet_alloc());
        for (; av_read_frame(m_container.get(), packet.get()) >= 0; av_packet_unref(packet.get())) {
            if (!m_tiles.contains(packet->stream_index)) continue;
            VideoDecoder decoder(m_path, *m_container->streams[packet->stream_index], nullptr, 1);
            return isHdr(frameOf(*packet, decoder));
        }
        throw undecodable(m_path, "it is cut off");
    }

private:
    void useGrid(const AVStreamGroup& group) {
        const AVStreamGroupTileGrid& grid = *group.params.tile_grid;
        describe({grid.width, grid.height}, grid.coded_side_data, grid.nb_coded_side_data);
        for (unsigned i = 0; i < grid.nb_tiles; ++i)
            m_tiles[group.streams[grid.offsets[i].idx]->index].push_back(
                {grid.offsets[i].horizontal - grid.horizontal_offset,
                 grid.offsets[i].vertical - grid.vertical_offset});
    }

    void useSinglePicture() {
        const AVStream* stream = mainVideoStream(*m_container);
        if (!stream) throw undecodable(m_path, "it holds no picture");
        const AVCodecParameters& codec = *stream->codecpar;
        const Rect shown = cleanAperture(codec);
        describe({shown.width, shown.height}, codec.coded_side_data, codec.nb_coded_side_data);
        m_tiles[stream->index] = {-shown.origin()};
    }

    void describe(Size size, const AVPacketSideData* sideData, int count) {
        m_header = {checkedSize(m_path, size.width, size.height), displayOrientation(sideData, count)};
        if (const AVPacketSideData* exif = av_packet_side_data_get(sideData, count, AV_PKT_DATA_EXIF))
            m_exif.assign(reinterpret_cast<const char*>(exif->data), exif->size);
    }

    /// HEVC cannot store odd sizes, so such pictures are padded and come with the margins to cut.
    static Rect cleanAperture(const AVCodecParameters& codec) {
        const AVPacketSideData* margins = av_packet_side_data_get(
            codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_FRAME_CROPPING);
        if (!margins || margins->size < 16) return {0, 0, codec.width, codec.height};
        const auto margin = [&](size_t place) { return int(AV_RL32(margins->data + 4 * place) & 0xfffff); };
        const int top = margin(0), bottom = margin(1), left = margin(2), right = margin(3);
        return {left, top, codec.width - left - right, codec.height - top - bottom};
    }

    std::shared_ptr<const Pixels> decodeTile(const AVPacket& packet) const {
        VideoDecoder decoder(m_path, *m_container->streams[packet.stream_index], nullptr, 1);
        return decoder.pixels(frameOf(packet, decoder), {});
    }

    const AVFrame& frameOf(const AVPacket& packet, VideoDecoder& decoder) const {
        decoder.send(&packet);
        const AVFrame* frame = decoder.receive();
        if (!frame) {
            decoder.send(nullptr);
            frame = decoder.receive();
        }
        if (!frame || decoder.hasMetDamage()) throw undecodable(m_path, "it is damaged");
        return *frame;
    }

    const std::filesystem::path& m_path;
    HeifSource m_source;
    Ffmpeg<AVFormatContext> m_container;
    ImageHeader m_header;
    std::string m_exif;
    /// By stream, where its picture goes.
    std::map<int, std::vector<Point>> m_tiles;
};

}  // namespace

ImageHeader readHeifHeader(const std::filesystem::path& path) {
    return HeifFile(path).header();
}

std::string readHeifExif(const std::filesystem::path& path) {
    return HeifFile(path).exif();
}

bool isHdrHeif(const std::filesystem::path& path) {
    return HeifFile(path).isToneMapped();
}

cv::Mat decodeHeif(const std::filesystem::path& path) {
    return HeifFile(path).decode();
}

}  // namespace framemill::media
