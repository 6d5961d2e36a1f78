#include "engine/models/heads/coco_names.h"

#include <algorithm>
#include <string_view>

namespace framemill::models {
namespace {

std::vector<std::string> splitAtCommas(std::string_view list) {
    std::vector<std::string> names;
    for (size_t start = 0, end = 0; start < list.size(); start = end + 1) {
        end = std::min(list.find(',', start), list.size());
        names.emplace_back(list.substr(start, end - start));
    }
    return names;
}

}  // namespace

std::vector<std::string> cocoClassNames() {
    return splitAtCommas(
        "person,bicycle,car,motorcycle,airplane,bus,train,truck,boat,traffic light,fire hydrant,stop sign,"
        "parking meter,bench,bird,cat,dog,horse,sheep,cow,elephant,bear,zebra,giraffe,backpack,umbrella,"
        "handbag,tie,suitcase,frisbee,skis,snowboard,sports ball,kite,baseball bat,baseball glove,skateboard,"
        "surfboard,tennis racket,bottle,wine glass,cup,fork,knife,spoon,bowl,banana,apple,sandwich,orange,"
        "broccoli,carrot,hot dog,pizza,donut,cake,chair,couch,potted plant,bed,dining table,toilet,tv,laptop,"
        "mouse,remote,keyboard,cell phone,microwave,oven,toaster,sink,refrigerator,book,clock,vase,scissors,"
        "teddy bear,hair drier,toothbrush");
}

std::vector<std::string> sparseCocoClassNames() {
    std::vector<std::string> names = cocoClassNames();
    for (const int unused : {0, 12, 26, 29, 30, 45, 66, 68, 69, 71, 83})
        names.insert(names.begin() + unused, std::to_string(unused));
    return names;
}

std::vector<std::string> cocoKeypointNames() {
    return splitAtCommas(
        "nose,left_eye,right_eye,left_ear,right_ear,left_shoulder,right_shoulder,left_elbow,right_elbow,"
        "left_wrist,right_wrist,left_hip,right_hip,left_knee,right_knee,left_ankle,right_ankle");
}

}  // namespace framemill::models
