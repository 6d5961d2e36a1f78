#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/workflow/codec.h"

namespace framemill::inline workflow {

/// Where a field's value may come from.
enum class Supply {
    /// A literal or any selector.
    Any,
    /// A literal or a Workflow parameter: known before the job starts.
    Constant,
    /// A literal; a leading `$` means nothing.
    Literal,
};

/// What a field or an output means to the rest of the program, which asks for a role and never for a name.
/// A block gives each role to one field at most.
enum class FieldRole {
    None,
    /// The job must find this model before it starts.
    ModelId,
    /// The score below which results are left out.
    Confidence,
    /// The names of the model's classes to keep.
    ClassFilter,
    /// The picture that the block paints on, and gives as its first output.
    Canvas,

    // A slicer's sizes in pixels, and its overlaps as shares of them.
    SliceWidth,
    SliceHeight,
    OverlapAcross,
    OverlapDown,

    // Points in pixels, which a person can draw. A block has one of these, or else the four of a crop.
    Line,
    Zone,
    Path,
    CropCenterX,
    CropCenterY,
    CropWidth,
    CropHeight,

    // Outputs: the crossings of a line since the video began, and the objects that cross on this frame.
    CountIn,
    CountOut,
    WentIn,
    WentOut,
    /// An output: objects with their `time_in_zone`.
    TimedObjects,
};

/// What a block says about a field or an output, beside its name and type. Text must be string literals.
struct FieldOptions {
    std::string_view help;
    /// Another key that definitions may use.
    std::string_view alias;
    /// Narrows or replaces the kinds that the type implies (for a list or an object, its elements').
    Kinds kinds = 0;
    /// Data that is not optional is required anyway.
    bool required = false;
    Supply supply = Supply::Any;
    /// The allowed texts of a string or an enum, as "first|second". After a last "|*", a selector gives any.
    std::string_view choices;
    std::optional<double> min;
    std::optional<double> above;
    std::optional<double> max;
    std::optional<double> below;
    FieldRole role = FieldRole::None;
    /// The number is a share of the picture's width or height, where its role would have pixels.
    bool isShare = false;
    /// The field counts only while that other one has this choice.
    struct {
        std::string_view field;
        std::string_view choice;
    } onlyIf;
    /// Roboflow allows null here, and it stands for the default.
    bool takesNull = false;
    /// For a ModelId that chooses among the versions of one model: what precedes them in the id, as "sam2/".
    std::string_view modelPrefix;
};

/// The `choices` of an Anchor.
constexpr std::string_view anchorChoices =
    "CENTER|CENTER_LEFT|CENTER_RIGHT|TOP_LEFT|TOP_CENTER|TOP_RIGHT|BOTTOM_LEFT|BOTTOM_CENTER|BOTTOM_RIGHT|"
    "CENTER_OF_MASS";

/// A C++ type with the type erased.
struct FieldType {
    TypeTraits traits;
    void (*decode)(const Value& value, void* member);
    /// Moves the member out. Null where the type cannot be encoded.
    Value (*take)(void* member);
};

/// One declared field or output: the single source for validation, forms and documentation.
struct FieldInfo {
    std::string name;
    FieldOptions options;
    const FieldType* type = nullptr;
    /// Of the member within its struct, in bytes.
    size_t offset = 0;
    Value defaultValue;

    const TypeTraits& traits() const { return type->traits; }
    Kinds kinds() const;
    Kinds elementKinds() const;
    bool isRequired() const { return options.required || (traits().isData && !traits().isOptional); }
    bool takesSelectors() const { return options.supply != Supply::Literal && !traits().isLiteral; }
    std::vector<std::string> choices() const;

    /// Checks `value` against the type, range and choices, and stores it in `owner`. Throws StepError.
    void assign(const Value& value, void* owner) const;
    /// Moves the member out of `owner`.
    Value take(void* owner) const;
};

/// The visitor that a block's `fields()` and its output's `fields()` declare their members to.
class Fields {
public:
    /// `owner` is a scratch copy that holds the defaults; its members are moved from.
    Fields(void* owner, int version) : m_owner(owner), m_version(version) {}

    /// The number after `@v` in the block's type, for fields that only some versions have.
    int version() const { return m_version; }

    /// `member` must be stored inside the struct, not behind a pointer.
    template <class T>
    void operator()(const char* name, T& member, const FieldOptions& options) {
        add(name, &member, typeOf<T>, options);
    }
    /// Accepts a key that Roboflow defines and that has no effect here.
    void ignore(const char* name) { m_ignored.emplace_back(name); }

    const std::vector<FieldInfo>& declared() const { return m_declared; }
    const std::vector<std::string>& ignored() const { return m_ignored; }

private:
    template <class T>
    static constexpr Value (*takerOf())(void*) {
        if constexpr (Encodable<T>)
            return [](void* member) { return Codec<T>::encode(std::move(*static_cast<T*>(member))); };
        return nullptr;
    }
    template <class T>
    static constexpr FieldType typeOf{
        Codec<T>::traits,
        [](const Value& value, void* member) { *static_cast<T*>(member) = Codec<T>::decode(value); },
        takerOf<T>()};

    void add(const char* name, void* member, const FieldType& type, const FieldOptions& options);

    void* m_owner;
    int m_version;
    std::vector<FieldInfo> m_declared;
    std::vector<std::string> m_ignored;
};

}  // namespace framemill::inline workflow
