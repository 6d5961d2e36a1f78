#include "engine/results/objects/sightings.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/ids.h"
#include "engine/results/doubt_reader.h"
#include "engine/results/input_header.h"
#include "engine/results/row_reader.h"

namespace framemill::results::objects {
namespace {

double fillOf(const Prediction& found) {
    if (found.polygon.size() < 3 || !found.box || found.box->area() <= 0) return 1;
    return std::min(found.area() / found.box->area(), 1.0);
}

/// The inputs that rows change are copied first, since earlier sets of objects share them.
class RowScanner {
public:
    RowScanner(Sightings& sightings, const ResultSet& results)
        : m_sightings(sightings),
          m_results(results),
          m_rows(results, RowReader::Version::AsFound),
          m_doubts(results) {
        for (int32_t index = 0; const Sightings::Class& known : sightings.classes)
            m_classIndexes.emplace(known.name, index++);
    }

    void add(RowPlace place, std::string_view line) {
        ResultRow row;
        try {
            row = m_rows.read(line);
        } catch (const InputError&) {
            ++m_sightings.unreadableLines;
            return;
        }
        m_doubts.survey(row);
        Input& input = inputOf(row);
        input.pictures.push_back({row.frame.value_or(0), row.timestamp, place});
        for (ResultOutput& output : row.outputs) {
            if (input.size().area() == 0 && !output.isClassification && !m_rows.needsInputSize(output))
                input.ground.size = output.imageSize;
            m_rows.fit(output, input.size().area() > 0 ? std::optional(input.size()) : std::nullopt);
            addOutput(output, input);
        }
    }

    void finish() {
        std::vector<std::shared_ptr<const Input>> changed, merged;
        changed.reserve(m_changed.size());
        for (auto& [name, input] : m_changed) {
            const std::optional<Doubt::Kind> doubt = m_doubts.aboutInput(name);
            input.isDoubtful |= doubt && doubt != Doubt::Kind::Crowded;
            input.isCrowded |= m_doubts.isCrowded(name);
            changed.push_back(std::make_shared<Input>(std::move(input)));
        }
        // Of two with one name, this takes that of the first range.
        std::ranges::set_union(changed, m_sightings.inputs, std::back_inserter(merged), {}, &Input::name,
                               &Input::name);
        m_sightings.inputs = std::move(merged);
    }

private:
    Input& inputOf(const ResultRow& row) {
        const auto [entry, isNew] = m_changed.try_emplace(row.input);
        if (!isNew) return entry->second;
        const auto known = std::ranges::lower_bound(m_sightings.inputs, row.input, {}, &Input::name);
        const bool isKnown = known != m_sightings.inputs.end() && (*known)->name == row.input;
        return entry->second = isKnown ? **known : describe(row);
    }

    Input describe(const ResultRow& row) const {
        Input input{
            .name = row.input, .isVideo = row.frame.has_value(), .contents = m_results.contentsOf(row.input)};
        try {
            InputHeader header = headerOf(m_results, row.input, row.kind());
            input.setTime(header.capture.time);
            input.ground = std::move(header.ground);
            input.statedLength = header.statedLength;
        } catch (const InputError&) {
            input.isUnreadable = true;
            if (input.isVideo) input.setTime(media::timeInVideoName(row.input));
        }
        return input;
    }

    void addOutput(const ResultOutput& set, Input& input) {
        std::vector<Sightings::Output>& outputs = m_sightings.outputs;
        auto output = std::ranges::find(outputs, set.name, &Sightings::Output::name);
        if (output == outputs.end()) output = outputs.insert(output, {set.name, set.isClassification});
        for (const Prediction& found : set.predictions) {
            const auto [entry, isNew] =
                m_classIndexes.try_emplace(found.className, m_sightings.classes.size());
            if (isNew) m_sightings.classes.push_back({found.className, found.classId});
            Sighting sighting{.confidence = float(found.confidence),
                              .fill = float(fillOf(found)),
                              .picture = int32_t(input.pictures.size() - 1),
                              .classIndex = entry->second,
                              .foundClass = entry->second,
                              .output = uint16_t(output - outputs.begin())};
            // Trackers give -1 to what they do not follow yet.
            if (input.isVideo && found.trackerId >= 0) sighting.track = int32_t(*found.trackerId & INT32_MAX);
            sighting.setBox(found.box.value_or(Box()));
            sighting.mark = markOf(sighting.box(), found.className);
            output->tracked += sighting.track >= 0;
            ++output->all;
            input.sightings.push_back(sighting);
        }
    }

    Sightings& m_sightings;
    const ResultSet& m_results;
    RowReader m_rows;
    DoubtReader m_doubts;
    std::map<std::string, int32_t> m_classIndexes;
    std::map<std::string, Input> m_changed;
};

}  // namespace

void Sighting::setBox(const Box& box) {
    const auto narrowed = [](double value) { return float(std::clamp(value, -1e9, 1e9)); };
    x1 = narrowed(box.x1);
    y1 = narrowed(box.y1);
    x2 = narrowed(box.x2);
    y2 = narrowed(box.y2);
}

uint32_t markOf(const Box& box, std::string_view className) {
    Seed hash = Seed().with(className);
    for (const double side : {box.x1, box.y1, box.x2, box.y2})
        hash = hash.with(uint64_t(roundToInt(side * 16)));
    return uint32_t(hash.bits());
}

void Input::setTime(const std::optional<media::CaptureTime>& time) {
    if (!time) return;
    captureTime = time->seconds;
    timeBasis = time->basis;
}

double Input::duration() const {
    if (pictures.size() < 2) return pictures.back().seconds;
    return 2 * pictures.back().seconds - pictures[pictures.size() - 2].seconds;
}

void addSightings(Sightings& sightings, const ResultSet& results, int64_t fromOffset,
                  const std::function<void(double)>& progress, const std::stop_token& stop) {
    constexpr int64_t steps = 200;
    if (fromOffset >= results.end()) return;
    const int64_t allBytes = results.end() - fromOffset;
    int64_t bytes = 0, step = -1;
    RowScanner scanner(sightings, results);
    const auto visit = [&](RowPlace place, std::string_view line) {
        if (progress && std::exchange(step, bytes * steps / allBytes) != bytes * steps / allBytes)
            progress(double(step) / steps);
        bytes += place.bytes;
        scanner.add(place, line);
    };
    results.forEachLine(visit, fromOffset, stop);
    scanner.finish();
}

}  // namespace framemill::results::objects
