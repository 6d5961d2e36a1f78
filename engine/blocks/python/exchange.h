#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/workflow/call.h"
#include "engine/workflow/value.h"

namespace framemill::blocks {

/// Packs the values of one request to Python, and unpacks its answer. The twin of exchange.py.
///
/// A packed value is JSON in which every object has one member, whose name says what it stands for: `dict`
/// (names and values in turn), `float` (not finite), `bytes` (a blob's number), `time`, `video`,
/// `detections`, `nothing` (a set without rows) or `image`. An image goes without its pixels, which Python
/// asks for if the block reads them.
///
/// Python knows Roboflow's records of where a picture lies, and nothing of transforms. So what comes back
/// takes the transform of whatever went in with the same record.
class Exchange {
public:
    /// `call` may be null if no image and no detection comes back.
    explicit Exchange(Call* call) : m_call(call) {}

    Value pack(const Value& value);
    /// Throws StepError.
    Value unpack(const Value& packed);

    std::vector<std::string> takeBlobs() { return std::move(m_blobs); }
    void setBlobs(std::vector<std::string> blobs) { m_blobs = std::move(blobs); }
    /// One that was packed.
    const Image& image(size_t handle) const { return m_images.at(handle); }
    /// The pixels of the answer's next image.
    void addPicture(std::shared_ptr<const Pixels> pixels) { m_pictures.push_back(std::move(pixels)); }

private:
    static Value tagged(const char* tag, Value content) { return Value::Object{{tag, std::move(content)}}; }
    Value packBlob(std::string bytes);
    Value packRecord(const std::shared_ptr<const Provenance>& provenance);
    Value packRow(const Detection& row);
    Value packMask(const Mask& mask);

    Value unpackImage(const Value::List& parts);
    VideoMetadata unpackVideo(const Value::List& parts) const;
    Provenance unpackRecord(const Value& record) const;
    Detection unpackRow(const Value::List& parts);
    Mask unpackMask(const Value::List& parts) const;

    Transform transformOf(const Provenance& record) const;
    Transform commonTransform() const;

    Call* m_call;
    std::vector<std::string> m_blobs;
    std::vector<Image> m_images;
    std::vector<std::shared_ptr<const Pixels>> m_pictures;
    /// Of all that has passed, by the parent's id.
    std::multimap<std::string, std::shared_ptr<const Provenance>> m_records;
    /// Those that were packed, by id.
    std::map<std::string, Detection> m_rows;
};

}  // namespace framemill::blocks
