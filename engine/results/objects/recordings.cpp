// Which files follow one another without a pause.

#include "engine/results/objects/recordings.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "engine/results/camera_times.h"
#include "engine/results/natural_order.h"
#include "engine/results/objects/workflow_shapes.h"

namespace framemill::results::objects {
namespace {

bool isNumeral(char letter) {
    return letter >= '0' && letter <= '9';
}

double lastStepOf(const Input& video) {
    return video.duration() - video.pictures.back().seconds;
}

/// Otherwise the job is not through with it, or it broke off.
bool hasRowsToItsEnd(const Input& video) {
    return video.statedLength <= video.pictures.back().seconds + 1.5 * lastStepOf(video) + 0.25;
}

/// GoPro numbers a chapter before its recording: GX020417 follows GX010417, and GP010417 follows GOPR0417.
/// Empty for other names.
std::string nextChapterOf(const std::string& input) {
    const size_t start = input.rfind('/') + 1;
    const std::string stem = input.substr(start, input.rfind('.') - start);
    if (stem.size() != 8 || !std::ranges::all_of(stem.substr(4), isNumeral)) return {};
    if (stem.starts_with("GOPR")) return std::string(input).replace(start, 4, "GP01");
    if (stem[0] != 'G' || stem.find_first_of("HXP") != 1 || !isNumeral(stem[2]) || !isNumeral(stem[3]))
        return {};
    return std::string(input).replace(start + 2, 2, std::to_string(101 + std::stoi(stem.substr(2, 2))), 1);
}

/// What is left tells the channels of a recorder apart, and a dashcam's front from its rear.
std::string nameWithoutTime(const Input& video) {
    constexpr int digitsInTime = 14;
    std::string name = video.name;
    size_t at = name.find(timeText(double(video.captureTime.value_or(0))).substr(0, 4), name.rfind('/') + 1);
    for (int left = digitsInTime; at < name.size() && left > 0; ++at)
        if (isNumeral(name[at])) {
            name[at] = '0';
            --left;
        }
    return name;
}

size_t differenceOfNames(const Input& first, const Input& second) {
    const std::string one = nameWithoutTime(first), other = nameWithoutTime(second);
    const auto [shorter, longer] = std::minmax({one.size(), other.size()});
    return std::inner_product(one.begin(), one.begin() + ptrdiff_t(shorter), other.begin(), longer - shorter,
                              std::plus(), std::not_equal_to());
}

/// As "REC_0041" and "REC_0042" do, but not "ch1" and "ch2", or "front" and "rear".
bool differInCounter(const std::string& one, const std::string& other) {
    constexpr ptrdiff_t fewestDigits = 3;
    const std::string_view first = std::string_view(one).substr(one.rfind('/') + 1),
                           second = std::string_view(other).substr(other.rfind('/') + 1);
    if (first.size() != second.size()) return false;
    for (size_t at = 0; at < first.size(); ++at) {
        if (first[at] == second[at]) continue;
        const auto place = first.begin() + ptrdiff_t(at);
        const auto end = std::find_if_not(place, first.end(), isNumeral);
        const auto start = std::find_if_not(std::reverse_iterator(place), first.rend(), isNumeral).base();
        if (!isNumeral(first[at]) || !isNumeral(second[at]) || end - start < fewestDigits) return false;
    }
    return true;
}

/// Gives each video at most one that goes on from it.
class Linker {
public:
    Linker(const ObjectSet& set, const Sightings& found, Cuts& cuts, const std::stop_token& stop)
        : m_set(set), m_found(found), m_cuts(cuts), m_stop(stop) {
        for (int32_t input = 0; input < std::ssize(set.inputs); ++input)
            if (set.inputs[input]->isVideo) m_videos.push_back(input);
        linkChapters();
        linkByTimes();
        linkByMotion();
    }

    const std::vector<int32_t>& videos() const { return m_videos; }
    bool beginsRecording(int32_t input) const { return !m_hasEarlier.contains(input); }
    Segment segmentOf(int32_t input) const { return {.input = input, .found = m_found.inputs[input]}; }

    std::optional<Segment> after(const Segment& before) const {
        const auto link = m_links.find(before.input);
        if (link == m_links.end()) return std::nullopt;
        Segment next = segmentOf(link->second.next);
        const std::optional<double> gap = link->second.gap;
        const double overlap = gap ? m_cuts.overlapOf(before, next, -*gap) : 0;
        next.offset = before.offset + before.length() - overlap;
        if (overlap == 0) return next;
        const double known = before.offset + before.found->pictures.back().seconds - next.offset;
        const std::vector<Picture>& pictures = next.found->pictures;
        next.firstPicture = int32_t(std::ranges::upper_bound(pictures, known + lastStepOf(*before.found) / 20,
                                                             {}, &Picture::seconds) -
                                    pictures.begin());
        return next;
    }

private:
    struct Link {
        int32_t next = 0;
        /// From the end of the one to the start of the other, if their times tell.
        std::optional<double> gap;
    };

    const Input& video(int32_t input) const { return *m_found.inputs[input]; }
    double startOf(int32_t input) const { return m_set.origins[input].start; }

    /// Files that claim the same start have only been put one after another by their names.
    bool haveOwnTimes(int32_t first, int32_t second) const {
        return video(first).captureTime && video(second).captureTime &&
               video(first).captureTime != video(second).captureTime;
    }

    /// A line that is drawn for one file alone says that the camera has moved.
    bool haveSameShapes(const Input& first, const Input& second) const {
        const auto isShared = [&](const auto& drawn) {
            return drawn.shape.isFor(first.name) == drawn.shape.isFor(second.name);
        };
        return std::ranges::all_of(*m_set.setup.lines, isShared) &&
               std::ranges::all_of(*m_set.setup.zones, isShared) &&
               std::ranges::all_of(m_set.setup.calibrations, isShared);
    }

    bool canLink(int32_t first, int32_t second) const {
        return !m_links.contains(first) && beginsRecording(second) && video(second).isVideo &&
               m_set.origins[first].site == m_set.origins[second].site && video(first).size().area() > 0 &&
               video(first).size() == video(second).size() && hasRowsToItsEnd(video(first)) &&
               haveSameShapes(video(first), video(second));
    }

    void link(int32_t first, int32_t second, std::optional<double> gap = {}) {
        if (!canLink(first, second)) return;
        // Names and times may contradict each other, and a ring would have no first file.
        const int32_t head = otherEndOf(first), tail = otherEndOf(second);
        if (head == second) return;
        m_otherEnds[head] = tail;
        m_otherEnds[tail] = head;
        m_links[first] = {second, gap};
        m_hasEarlier.insert(second);
    }

    int32_t otherEndOf(int32_t end) const { return m_otherEnds.contains(end) ? m_otherEnds.at(end) : end; }

    void linkChapters() {
        for (const int32_t input : m_videos)
            if (const auto next = m_set.findInput(nextChapterOf(video(input).name))) link(input, *next);
    }

    /// Names that differ beside their times are of two channels, unless the difference is a counter. Even
    /// then an overlap must show in the boxes, since it is left out of the count.
    bool mayBeOfOneCamera(int32_t first, int32_t second, double gap) const {
        if (differenceOfNames(video(first), video(second)) == 0) return true;
        const std::string name = nameWithoutTime(video(first));
        if (name != video(first).name && !differInCounter(name, nameWithoutTime(video(second)))) return false;
        return gap > -1 || m_cuts.showsOverlap(segmentOf(first), segmentOf(second), -gap);
    }

    void linkByTimes() {
        const auto placeOf = [&](int32_t input) {
            return std::pair(m_set.origins[input].site, startOf(input));
        };
        std::vector<int32_t> byTime = m_videos;
        std::ranges::sort(byTime, {}, placeOf);
        std::vector<std::tuple<size_t, double, int32_t, int32_t, double>> candidates;
        for (const int32_t first : byTime) {
            const auto [site, start] = placeOf(first);
            const double length = segmentOf(first).length(), end = start + length;
            // Times have whole seconds, so a pause of one is real, as when a camera trap is set off again.
            // A long file's length is less exact, and recorders overlap their files.
            const double latest = end + std::max(1.0, 0.003 * length) - 1e-3;
            const double earliest =
                end - std::clamp(length / 4, 1.0, double(CameraTimes::slack) / CameraTimes::second);
            for (auto next = std::ranges::upper_bound(byTime, std::pair(site, std::max(start, earliest)), {},
                                                      placeOf);
                 next != byTime.end() && placeOf(*next) < std::pair(site, latest); ++next)
                if (const double gap = startOf(*next) - end;
                    haveOwnTimes(first, *next) && mayBeOfOneCamera(first, *next, gap))
                    candidates.emplace_back(differenceOfNames(video(first), video(*next)), std::abs(gap),
                                            first, *next, gap);
        }
        std::ranges::sort(candidates);
        for (const auto& [difference, distance, first, second, gap] : candidates) link(first, second, gap);
    }

    /// Files without times are a series if their names differ only in numbers.
    void linkByMotion() {
        if (m_set.outputs.empty() || m_set.outputs[m_set.output].tracked == 0) return;
        std::map<std::pair<std::string, std::string>, std::map<std::string, int32_t>> allSeries;
        for (const int32_t input : m_videos) {
            const std::string& name = video(input).name;
            const size_t start = name.rfind('/') + 1;
            std::string letters = name.substr(start);
            std::erase_if(letters, isNumeral);
            allSeries[{name.substr(0, start), letters}][naturalKeyOf(name)] = input;
        }
        for (const auto& [key, series] : allSeries) linkSeries(series);
    }

    /// What stands still is in a camera trap's next clip too, so only moving objects show that a camera
    /// records without pauses. Then it does so also at the cuts where nothing moves.
    void linkSeries(const std::map<std::string, int32_t>& series) {
        std::vector<std::pair<int32_t, int32_t>> unbroken;
        int64_t evidence = 0;
        for (int32_t last = -1; const auto& [key, second] : series) {
            if (m_stop.stop_requested()) throw Stopped();
            const int32_t first = std::exchange(last, second);
            if (first < 0 || haveOwnTimes(first, second) || !canLink(first, second)) continue;
            const Continuity seen = m_cuts.continuityOf(segmentOf(first), segmentOf(second));
            evidence += seen.moving - seen.broken;
            if (seen.broken <= seen.continued) unbroken.emplace_back(first, second);
        }
        if (evidence <= 0) return;
        for (const auto& [first, second] : unbroken) link(first, second);
    }

    const ObjectSet& m_set;
    const Sightings& m_found;
    Cuts& m_cuts;
    const std::stop_token& m_stop;
    std::vector<int32_t> m_videos;
    std::map<int32_t, Link> m_links;
    std::set<int32_t> m_hasEarlier;
    /// For the first and the last file of each chain of links.
    std::map<int32_t, int32_t> m_otherEnds;
};

}  // namespace

int32_t Segment::trackOf(size_t sighting) const {
    if (sighting >= found->sightings.size()) return -1;
    return tracks.empty() ? found->sightings[sighting].track : tracks[sighting];
}

double Segment::length() const {
    const bool isStated = found->statedLength > found->pictures.back().seconds && hasRowsToItsEnd(*found);
    return isStated ? found->statedLength : found->duration();
}

std::map<int32_t, Recording> findRecordings(ObjectSet& set, const Sightings& found, Cuts& cuts,
                                            const std::stop_token& stop) {
    cuts.begin(set.output, patienceOf(*set.results));
    const Linker linker(set, found, cuts, stop);
    std::map<int32_t, Recording> recordings;
    for (const int32_t first : linker.videos()) {
        if (!linker.beginsRecording(first)) continue;
        Recording& recording = recordings[first] = {linker.segmentOf(first)};
        int32_t nextTrack = 0;
        while (std::optional<Segment> next = linker.after(recording.back())) {
            if (stop.stop_requested()) throw Stopped();
            if (recording.size() == 1) cuts.numberTracks(recording, nextTrack);
            set.origins[next->input].recording = first;
            set.origins[next->input].offset = next->offset;
            recording.push_back(std::move(*next));
            cuts.numberTracks(recording, nextTrack);
        }
    }
    return recordings;
}

}  // namespace framemill::results::objects
