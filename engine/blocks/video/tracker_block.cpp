#include "engine/blocks/video/tracker_block.h"

namespace framemill::blocks {

RowPointers pointersTo(Detections& rows) {
    RowPointers pointers;
    pointers.reserve(rows.size());
    for (Detection& row : rows) pointers.push_back(&row);
    return pointers;
}

RowPointers takeConfident(RowPointers& rows, double confidence) {
    const auto isConfident = [&](const Detection* row) { return row->confidence >= confidence; };
    RowPointers confident;
    confident.reserve(rows.size());
    std::ranges::copy_if(rows, std::back_inserter(confident), isConfident);
    std::erase_if(rows, isConfident);
    return confident;
}

std::vector<Pairing> pairBySimilarity(std::span<const Box> tracks, const RowPointers& rows, double minimum,
                                      Similarity similarity) {
    std::vector<Pairing> pairs = overlappingPairs(tracks, boxesOf(rows, &Detection::box), minimum <= 0);
    if (similarity == Similarity::OverlapTimesConfidence)
        for (Pairing& pair : pairs) pair.worth *= rows[pair.second]->confidence;
    if (minimum <= 0)
        for (Pairing& pair : pairs) pair.worth += 1;  // so that boxes that are apart pair up too
    pairs = bestPairing(pairs);
    std::erase_if(pairs, [&](const Pairing& pair) { return pair.worth < minimum; });
    return pairs;
}

void declareMinimumOverlap(Fields& f, double& overlap) {
    f("minimum_iou_threshold", overlap,
      {.help = FM_TR(
           "block",
           "How much a detection must overlap where its object was expected. Lower it for fast objects."),
       .takesNull = true});
}

void declareActivationThreshold(Fields& f, double& confidence) {
    f("track_activation_threshold", confidence,
      {.help = FM_TR("block", "The confidence that a new object needs."), .takesNull = true});
}

void declareHighConfidence(Fields& f, double& confidence) {
    f("high_conf_det_threshold", confidence,
      {.help = FM_TR("block", "The confidence from which a detection is trusted."), .takesNull = true});
}

void declareTrackLife(Fields& f, int64_t& framesToConfirm, int& lostTrackBuffer) {
    f("minimum_consecutive_frames", framesToConfirm,
      {.help = FM_TR("block", "For how many frames in a row an object must be seen to get an id."),
       .takesNull = true});
    f("lost_track_buffer", lostTrackBuffer,
      {.help = FM_TR("block", "How long a hidden object keeps its id, in frames at 30 frames a second."),
       .takesNull = true});
}

}  // namespace framemill::blocks
