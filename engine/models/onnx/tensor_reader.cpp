#include "engine/models/onnx/tensor_reader.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/models/onnx/wire.pb.h"

namespace framemill::onnx {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "ONNX stores numbers little-endian");

class TensorReader {
public:
    TensorReader(const wire::Tensor& stored, const fs::path& model)
        : m_stored(stored), m_model(model), m_type(toElementType(stored.data_type())) {}

    Tensor read(Weights weights) const {
        Tensor tensor{m_type, {m_stored.dims().begin(), m_stored.dims().end()}, {}};
        if (isExternal(m_stored)) {
            tensor.bytes = externalBytes(weights);
        } else if (weights == Weights::Load && elementSize(m_type) != 0) {
            tensor.bytes = m_stored.has_raw_data() ? m_stored.raw_data() : listedBytes();
            if (tensor.bytes.size() != byteCount())
                refuse("has another number of values than its shape needs");
        }
        return tensor;
    }

private:
    [[noreturn]] void refuse(std::string_view fault) const {
        throw UnsupportedModel(
            fmt::format("The model {} cannot be read: the tensor '{}' {}. Export or copy the model again, "
                        "with any weights files in the same folder.",
                        m_model.string(), m_stored.name(), fault));
    }

    uint64_t byteCount() const {
        uint64_t bytes = elementSize(m_type);
        for (const int64_t extent : m_stored.dims()) {
            if (extent < 0 || __builtin_mul_overflow(bytes, extent, &bytes))
                refuse("has an impossible shape");
        }
        return bytes;
    }

    /// Narrow types are listed in the low bytes of wider numbers.
    template <class List>
    std::string lowBytes(const List& numbers) const {
        const size_t size = elementSize(m_type);
        std::string bytes(static_cast<size_t>(numbers.size()) * size, '\0');
        char* next = bytes.data();
        for (const auto& number : numbers) {
            std::memcpy(next, &number, size);
            next += size;
        }
        return bytes;
    }

    std::string listedBytes() const {
        switch (m_type) {
        case ElementType::Float32: return lowBytes(m_stored.float_data());
        case ElementType::Float64: return lowBytes(m_stored.double_data());
        case ElementType::Int64: return lowBytes(m_stored.int64_data());
        case ElementType::UInt32:
        case ElementType::UInt64: return lowBytes(m_stored.uint64_data());
        default: return lowBytes(m_stored.int32_data());
        }
    }

    std::string externalEntry(std::string_view key, std::string_view fallback) const {
        const auto& entries = m_stored.external_data();
        // ONNX Runtime might take another one than was checked.
        if (std::ranges::count(entries, key, &wire::Entry::key) > 1)
            refuse(fmt::format("has its {} twice", key));
        const auto found = std::ranges::find(entries, key, &wire::Entry::key);
        return found == entries.end() ? std::string(fallback) : found->value();
    }

    /// Links are followed first, so that a model cannot use one to read the user's other files.
    fs::path externalFile() const {
        const fs::path location = externalEntry("location", "");
        if (location.native().find('\0') != std::string::npos) refuse("has an impossible location");
        const fs::path folder = fs::canonical(fs::absolute(m_model).parent_path());
        std::error_code error;
        const fs::path file = fs::weakly_canonical(folder / location, error);
        const bool inside = std::ranges::mismatch(folder, file).in1 == folder.end();
        if (location.is_absolute() || (!error && !inside))
            refuse(fmt::format("is kept in '{}', outside the model's folder", location.string()));
        if (error || !fs::is_regular_file(file, error))
            refuse(fmt::format("is kept in '{}', which is missing", location.string()));
        return file;
    }

    std::string externalBytes(Weights weights) const {
        const fs::path file = externalFile();
        const std::string digits = externalEntry("offset", "0");
        uint64_t offset = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), offset).ec != std::errc{})
            refuse("has an impossible offset");
        const uint64_t available = fs::file_size(file);
        if (offset > available || byteCount() > available - offset)
            refuse(fmt::format("is kept in '{}', which is too short", file.filename().string()));
        if (weights == Weights::CheckOnly) return {};

        std::string bytes(byteCount(), '\0');
        std::ifstream stream(file, std::ios::binary);
        stream.seekg(static_cast<std::streamoff>(offset));
        if (!stream.read(bytes.data(), std::ssize(bytes)))
            refuse(fmt::format("is kept in '{}', which cannot be read", file.filename().string()));
        return bytes;
    }

    const wire::Tensor& m_stored;
    const fs::path& m_model;
    ElementType m_type;
};

}  // namespace

ElementType toElementType(int32_t number) {
    return number > 0 && number <= UINT8_MAX ? static_cast<ElementType>(number) : ElementType::Undefined;
}

size_t elementSize(ElementType type) {
    using enum ElementType;
    switch (type) {
    case UInt8:
    case Int8:
    case Bool: return 1;
    case UInt16:
    case Int16:
    case Float16:
    case BFloat16: return 2;
    case Float32:
    case Int32:
    case UInt32: return 4;
    case Float64:
    case Int64:
    case UInt64: return 8;
    default: return 0;
    }
}

bool isExternal(const wire::Tensor& stored) {
    return stored.data_location() == 1;
}

Tensor readTensor(const wire::Tensor& stored, const fs::path& model, Weights weights) {
    return TensorReader(stored, model).read(weights);
}

}  // namespace framemill::onnx
