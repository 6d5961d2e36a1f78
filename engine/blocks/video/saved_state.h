#pragma once

// Saving and restoring for a block's State. A struct lists its members once, for both directions:
//
//     struct State : SavedState<State> {
//         int64_t frames = 0;
//         std::vector<Track> tracks;
//         void members(StateArchive& archive) { archive(frames, tracks); }
//     };

#include <array>
#include <map>
#include <type_traits>

#include "engine/base/serialiser.h"
#include "engine/workflow/value.h"

namespace framemill::blocks {

/// Writes members to a flat list of Values, or reads them back from one. Nothing is rounded.
class StateArchive : public Serialiser<StateArchive> {
public:
    /// For saving.
    StateArchive() = default;
    /// For restoring; `saved` must outlive the archive. Reading throws StepError if it does not fit.
    explicit StateArchive(const Value& saved) : m_saved(&saved.asList()) {}

    void operator()(auto&... values) { transfer(values...); }
    Value takeWritten() { return std::move(m_written); }

private:
    friend Serialiser;

    bool isReading() const { return m_saved != nullptr; }

    void members(Value& value);
    void members(Point& point) { transfer(point.x, point.y); }
    void members(PointF& point) { transfer(point.x, point.y); }
    void members(Box& box) { transfer(box.x1, box.y1, box.x2, box.y2); }

    template <class T, size_t count>
    void members(std::array<T, count>& array) {
        for (T& element : array) transfer(element);
    }

    /// All keys come first.
    template <class Key, class T>
    void members(std::map<Key, T>& map) {
        std::vector<Key> keys;
        keys.reserve(map.size());
        for (const auto& entry : map) keys.push_back(entry.first);
        transfer(keys);
        for (const Key& key : keys) transfer(map[key]);
    }

    void leaf(double& number);
    void leaf(int64_t& number);
    void leaf(std::string& text);
    void leaf(Detection& row);

    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void leaf(T& number) {
        transferAs<int64_t>(number);
    }

    const Value::List* m_saved = nullptr;
    size_t m_position = 0;
    Value::List m_written;
};

/// Gives `State` the save() and restore() that the engine calls.
template <class State>
struct SavedState {
    Value save() const {
        StateArchive archive;
        archive.write(static_cast<const State&>(*this));
        return archive.takeWritten();
    }
    void restore(const Value& saved) { StateArchive(saved).transfer(static_cast<State&>(*this) = State()); }

private:
    friend State;
    SavedState() = default;
};

}  // namespace framemill::blocks
