#include "engine/results/projection.h"

#include <cmath>
#include <cstdlib>
#include <string>

#include "engine/base/os/on_demand_library.h"
#include "engine/base/os/shared_library.h"

namespace framemill::results {
namespace {

/// PROJ is optional, so its header may be absent. These are its signatures since version 7, with its opaque
/// types as void.
struct LibProj {
    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(library.find(name));
    }

    OnDemandLibrary library{"libproj.so.25"};
    void* (*newContext)() = find<void*()>("proj_context_create");
    void (*freeContext)(void*) = find<void(void*)>("proj_context_destroy");
    int (*setNetwork)(void*, int) = find<int(void*, int)>("proj_context_set_enable_network");
    int (*setLogLevel)(void*, int) = find<int(void*, int)>("proj_log_level");
    using SetFolders = void(void* context, int count, const char* const* folders);
    SetFolders* setFolders = find<SetFolders>("proj_context_set_search_paths");
    using NewOperation = void*(void* context, const char* from, const char* to, void* area);
    NewOperation* newOperation = find<NewOperation>("proj_create_crs_to_crs");
    void* (*withEastFirst)(void*, void*) = find<void*(void*, void*)>("proj_normalize_for_visualization");
    void* (*freeOperation)(void*) = find<void*(void*)>("proj_destroy");
    /// After the direction: values, stride and count, for each of x, y, z and time.
    using Transform = size_t(void*, int, double*, size_t, size_t, double*, size_t, size_t, double*, size_t,
                             size_t, double*, size_t, size_t);
    Transform* transform = find<Transform>("proj_trans_generic");
};

const LibProj& lib() {
    static const LibProj functions;
    return functions;
}

/// conda's PROJ finds its own database only in an activated environment, which sets PROJ_DATA.
void useDatabaseBesideLibrary(void* context) {
    const std::filesystem::path folder =
        libraryFolderOf(reinterpret_cast<void*>(lib().transform)) / "../share/proj";
    const char* name = folder.c_str();
    std::error_code error;
    if (!std::getenv("PROJ_DATA") && exists(folder / "proj.db", error)) lib().setFolders(context, 1, &name);
}

}  // namespace

bool Projection::isAvailable() {
    static const bool isLoaded = [] {
        try {
            return lib().transform != nullptr;
        } catch (const Error&) {
            return false;
        }
    }();
    return isLoaded;
}

Projection::Projection(int epsg)
    : m_context(lib().newContext(), lib().freeContext), m_operation(nullptr, lib().freeOperation) {
    useDatabaseBesideLibrary(m_context.get());
    lib().setLogLevel(m_context.get(), 0);
    lib().setNetwork(m_context.get(), 0);
    const std::string name = "EPSG:" + std::to_string(epsg);
    const Operation operation(lib().newOperation(m_context.get(), name.c_str(), "EPSG:4326", nullptr),
                              lib().freeOperation);
    if (operation) m_operation.reset(lib().withEastFirst(m_context.get(), operation.get()));
    if (!m_operation)
        throw InputError("unknown_map", "PROJ does not know the coordinate system " + name +
                                            ". Check that its file proj.db is installed.");
}

std::optional<PointF> Projection::toLongitudeAndLatitude(PointF point) const {
    constexpr int forward = 1;
    lib().transform(m_operation.get(), forward, &point.x, sizeof(double), 1, &point.y, sizeof(double), 1,
                    nullptr, 0, 0, nullptr, 0, 0);
    return std::isfinite(point.x) && std::isfinite(point.y) ? std::optional(point) : std::nullopt;
}

}  // namespace framemill::results
