#pragma once
// Saving and restoring values without loss. A format lists the members of each of its records once, for both
// directions; lists, maps, pairs and optionals need no mention:
//
//     struct TrackFormat : BinarySerialiser<TrackFormat> {
//         void members(Track& track) { transfer(track.id, track.boxes); }
//         [[noreturn]] static void throwDamaged() { throw StepError("it is damaged."); }
//     };
//     const auto restored = TrackFormat::decode<std::vector<Track>>(TrackFormat::encode(tracks));
//
// Users' unfinished jobs hold what this writes, so its order and its sizes must not change.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace framemill::inline base {

/// Takes values apart. `Format` derives from it, and has `isReading()`, a `leaf(T&)` for numbers and strings,
/// and a `members(T&)` for each record that has no `members(Format&)` of its own.
template <class Format>
class Serialiser {
public:
    /// Writes the values, or reads into them, which must then be newly made.
    void transfer(auto&... values) { (transferOne(values), ...); }

    template <class T>
    void write(const T& value) {
        // members() serves both directions, so it cannot take a constant. Writing changes nothing.
        transferOne(const_cast<T&>(value));
    }

    template <class T>
    T read() {
        T value{};
        transferOne(value);
        return value;
    }

protected:
    Format& format() { return static_cast<Format&>(*this); }

    /// Stores `value` as another type.
    template <class Stored, class T>
    void transferAs(T& value) {
        if (!format().isReading()) return write(Stored(value));
        value = T(read<Stored>());
    }

private:
    friend Format;
    template <class>
    friend class BinarySerialiser;
    Serialiser() = default;

    template <class T>
    void transferOne(T& value) {
        Format& self = format();
        if constexpr (requires { self.members(value); })
            self.members(value);
        else if constexpr (requires { value.members(self); })
            value.members(self);
        else if constexpr (requires { value.has_value(); })
            transferOptional(value);
        else if constexpr (requires { typename T::second_type; })
            transfer(value.first, value.second);
        else if constexpr (requires { typename T::mapped_type; })
            transferMap(value);
        else if constexpr (requires { value.emplace_back(); })
            transferList(value);
        else
            self.leaf(value);
    }

    template <class T>
    void transferOptional(std::optional<T>& value) {
        bool isSet = value.has_value();
        transferOne(isSet);
        if (isSet)
            transferOne(value ? *value : value.emplace());
        else if (value)
            value.reset();
    }

    template <class Map>
    void transferMap(Map& map) {
        std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> entries(map.begin(),
                                                                                          map.end());
        transferList(entries);
        if (format().isReading()) map = Map(entries.begin(), entries.end());
    }

    template <class List>
    void transferList(List& list) {
        uint64_t count = list.size();
        transferOne(count);
        if (format().isReading()) {
            // One by one, so that a damaged count runs out of input before it runs out of memory.
            for (list.clear(); count > 0; --count) transferOne(list.emplace_back());
        } else {
            for (auto& element : list) transferOne(element);
        }
    }
};

/// Numbers and plain structs are stored as they lie in memory; strings and lists follow their length.
/// `Format` has a static `throwDamaged()`.
template <class Format>
class BinarySerialiser : public Serialiser<Format> {
public:
    static std::string encode(const auto& value) {
        Format format;
        format.write(value);
        return std::move(format.m_written);
    }

    /// `bytes` may go on after the value.
    template <class T>
    static T decode(std::string_view bytes) {
        Format format;
        format.m_unread = bytes;
        return format.template read<T>();
    }

    bool isReading() const { return m_unread.has_value(); }

    template <class T>
        requires std::is_trivially_copyable_v<T>
    void leaf(T& value) {
        transferBytes(reinterpret_cast<char*>(&value), sizeof value);
    }
    void leaf(bool& flag) { this->template transferAs<uint8_t>(flag); }
    void leaf(std::string& text) {
        uint64_t size = text.size();
        leaf(size);
        if (m_unread)
            text = take(*m_unread, size);
        else
            m_written += text;
    }

protected:
    static void require(bool isSound) {
        if (!isSound) Format::throwDamaged();
    }

private:
    friend Format;
    BinarySerialiser() = default;

    static std::string_view take(std::string_view& bytes, size_t count) {
        require(count <= bytes.size());
        return std::exchange(bytes, bytes.substr(count)).substr(0, count);
    }

    void transferBytes(char* bytes, size_t count) {
        if (m_unread)
            take(*m_unread, count).copy(bytes, count);
        else
            m_written.append(bytes, count);
    }

    std::optional<std::string_view> m_unread;
    std::string m_written;
};

}  // namespace framemill::inline base
