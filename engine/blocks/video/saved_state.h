#pragma once

// Saving and restoring for a block's State. A struct lists its members once, for both directions:
//
//     struct State : SavedState<State> {
//         int64_t frames = 0;
//         std::vector<Track> tracks;
//         void members(StateArchive& archive) { archive(frames, tracks); }
//     };

#include <map>
#include <optional>
#include <type_traits>

#include "engine/workflow/value.h"

namespace framemill::blocks {

/// Writes members to a flat list of Values, or reads them back from one. Nothing is rounded.
class StateArchive {
public:
    /// For saving.
    StateArchive() = default;
    /// For restoring; `saved` must outlive the archive. Reading throws StepError if it does not fit.
    explicit StateArchive(const Value& saved) : m_saved(&saved.asList()) {}

    void operator()(auto&... members) { (transfer(members), ...); }
    Value takeWritten() { return std::move(m_written); }

private:
    void transfer(Value& value);
    void transfer(double& number);
    void transfer(int64_t& number);
    void transfer(std::string& text);
    void transfer(Detection& row);
    void transfer(Point& point) { (*this)(point.x, point.y); }
    void transfer(PointF& point) { (*this)(point.x, point.y); }
    void transfer(Box& box) { (*this)(box.x1, box.y1, box.x2, box.y2); }
    size_t transferCount(size_t count);

    template <class T>
    void transfer(T& member) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            auto number = int64_t(member);
            transfer(number);
            member = T(number);
        } else if constexpr (requires { member.begin(); }) {
            if constexpr (requires { member.resize(0); }) member.resize(transferCount(member.size()));
            for (auto& element : member) transfer(element);
        } else {
            member.members(*this);
        }
    }
    template <class T>
    void transfer(std::optional<T>& member) {
        if (transferCount(member ? 1 : 0) == 0) return member.reset();
        transfer(member ? *member : member.emplace());
    }
    template <class Key, class T>
    void transfer(std::map<Key, T>& map) {
        std::vector<Key> keys;
        keys.reserve(map.size());
        for (const auto& entry : map) keys.push_back(entry.first);
        transfer(keys);
        for (const Key& key : keys) transfer(map[key]);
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
        // members() serves both directions, so it cannot be const. Saving changes nothing.
        const_cast<State&>(static_cast<const State&>(*this)).members(archive);
        return archive.takeWritten();
    }
    void restore(const Value& saved) {
        StateArchive archive(saved);
        (static_cast<State&>(*this) = State()).members(archive);
    }

private:
    friend State;
    SavedState() = default;
};

}  // namespace framemill::blocks
