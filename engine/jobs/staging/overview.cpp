#include <algorithm>
#include <cctype>

#include "engine/base/os/file.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/jobs/staging.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {
namespace {

/// The hash keeps apart folders of one name, and those whose names have no letter that an id may have.
std::string batchIdFor(const std::filesystem::path& folder, media::MediaKind kind) {
    std::string id = toLowerAscii(folder.filename().native());
    std::erase_if(id, [](unsigned char letter) {
        return letter > 'z' || (std::isalnum(letter) == 0 && letter != '-');
    });
    return (id.empty() ? "folder" : id.substr(0, 32)) + "-" + contentTypeOf(kind) + "-" +
           sha256(folder.native()).substr(0, 8);
}

}  // namespace

BatchContents contentsOf(JobStore& store, const Batch& batch) {
    BatchContents contents;
    const std::string ours = (store.dataFolder() / "").native();
    for (const BatchPart& part : partsOf(store, batch))
        for (const NamedFile& file : part.files) {
            ++contents.files;
            contents.bytes += std::max<int64_t>(sizeOfFile(file.path), 0);
            contents.isLinked |= !file.path.native().starts_with(ours);
            contents.hasMedia |= part.contentType == contentTypeOf(media::MediaKind::Image) ||
                                 part.contentType == contentTypeOf(media::MediaKind::Video);
        }
    return contents;
}

std::vector<std::string> stageFolder(JobStore& store, const std::filesystem::path& folder) {
    const media::InputListing listing = media::listInputs(folder, {}, {}, results::isMadeByAJob);
    const std::filesystem::path named = folder.has_filename() ? folder : folder.parent_path();
    std::vector<std::string> ids;
    for (const media::MediaKind kind : {media::MediaKind::Image, media::MediaKind::Video}) {
        if (std::ranges::count(listing.files, kind, &media::InputFile::kind) == 0) continue;
        ids.push_back(batchIdFor(named, kind));
        ingestFolder(store, {.batchId = ids.back(), .batchName = named.filename(), .kind = kind}, folder,
                     true);
    }
    return ids;
}

}  // namespace framemill::jobs
