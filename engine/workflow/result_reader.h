#pragma once

#include <string>

#include "engine/base/ids.h"
#include "engine/workflow/kinds.h"
#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// Reads detections and classifications from the JSON that writeJson() and Roboflow give them.
class ResultReader {
public:
    /// Whether an input of these kinds holds such results.
    static bool reads(Kinds kinds);

    /// For the input `name`, which is the results' parent unless they name one. They are taken to belong to
    /// a picture of `pictureSize`. `seed` gives the ids that are missing.
    ResultReader(std::string name, Kinds kinds, Size pictureSize, Seed seed);

    /// `given` lies in `levels` nested lists, and so does the result. Null stays null. Throws StepError.
    Value read(const Value& given, int levels);

private:
    Detections detectionsOf(const Value& given);
    Detection rowOf(const Value& given, Size imageSize);
    std::optional<Mask> maskOf(const Value& row, Size imageSize);
    void spendOnMask(const Rect& bounds);
    Classification classificationOf(const Value& given);
    std::shared_ptr<const Provenance> provenanceOf(const Value& given, Size imageSize) const;
    std::string idOf(const Value& given, const char* key);

    std::string m_name;
    Kinds m_kinds;
    Size m_pictureSize;
    Seed m_seed;
    uint64_t m_idsDrawn = 0;
    int64_t m_maskPixels = 0;
};

}  // namespace framemill::inline workflow
