#include <algorithm>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct OverlapFilter {
    enum class Rule { Center, Any };

    Detections predictions;
    std::string className;
    Rule rule = Rule::Center;

    void fields(Fields& f) {
        f("predictions", predictions, {.help = FM_TR("block", "The objects to look through.")});
        f("overlap_class_name", className,
          {.help = FM_TR("block", "The class that other objects must overlap, such as 'bicycle'."),
           .required = true,
           .supply = Supply::Literal});
        f("overlap_type", rule,
          {.help = FM_TR("block", "Whether an object's centre must be inside, or any touch is enough."),
           .supply = Supply::Literal,
           .choices = "Center Overlap|Any Overlap"});
    }

    struct Output {
        Detections overlaps;
        void fields(Fields& f) {
            f("overlaps", overlaps,
              {.help = FM_TR("block", "The objects of other classes that overlap it.")});
        }
    };

    bool overlaps(const Box& box, const Box& host) const {
        if (rule == Rule::Any)
            return box.x1 <= host.x2 && host.x1 <= box.x2 && box.y1 <= host.y2 && host.y1 <= box.y2;
        const PointF center = box.center();
        return host.x1 < center.x && center.x < host.x2 && host.y1 < center.y && center.y < host.y2;
    }

    Output run() {
        std::vector<Box> hosts;
        for (const Detection& row : predictions)
            if (row.className == className) hosts.push_back(row.box);
        std::erase_if(predictions, [&](const Detection& row) {
            return row.className == className ||
                   std::ranges::none_of(hosts, [&](const Box& host) { return overlaps(row.box, host); });
        });
        return {std::move(predictions)};
    }
};

}  // namespace

void addOverlap(BlockRegistry& registry) {
    addBlock<OverlapFilter>(
        registry,
        {.type = "roboflow_core/overlap",
         .title = FM_TR("block", "Overlap Filter"),
         .help = FM_TR("block",
                       "Keeps the objects that overlap one of a given class, such as people on bicycles.")});
}

}  // namespace framemill::blocks
