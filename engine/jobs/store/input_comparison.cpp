#include "engine/jobs/store/input_comparison.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include <sys/stat.h>

#include "engine/jobs/store/renamed_folders.h"
#include "engine/media/video_probe.h"
#include "engine/results/input_header.h"

namespace framemill::jobs {
namespace {

std::string fileNameOf(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
}

/// Unlike the modification time, no copy can set this back. In microseconds since 1970.
int64_t timeOfLastChange(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return 0;
    return status.st_ctim.tv_sec * 1'000'000 + status.st_ctim.tv_nsec / 1000;
}

class InputComparer {
public:
    InputComparer(const Ledger& ledger, const JobInputs& inputs, std::function<int64_t(size_t)> checksumOf)
        : m_ledger(ledger),
          m_inputs(inputs),
          m_files(inputs.listing.files),
          m_checksumOf(std::move(checksumOf)) {}

    InputComparison compare() && {
        pairByPath();
        examineDoubtful();
        // Before a backup of the untagged photo can take its rows.
        pairByPicture({{.byTime = true, .name = SameName::Path}});
        pairByContents();
        pairByPicture({{.byTime = true, .name = SameName::FileName},
                       {.byTime = true, .name = SameName::No},
                       {.byTime = false, .name = SameName::Path}});
        followRenamedFolders();
        for (const Record& record : m_displaced) settleDisplaced(record);
        for (size_t file = 0; file < m_files.size(); ++file) {
            if (m_standings[file] != Standing::None && m_standings[file] != Standing::Rowless) continue;
            m_result.fresh.push_back(file);
            m_result.changes.added += m_standings[file] == Standing::None && m_result.known > 0 ? 1 : 0;
        }
        return std::move(m_result);
    }

private:
    /// What speaks for a file. Only a settled one cannot take over the rows of another name.
    enum class Standing : uint8_t { None, Rowless, OtherContents, Settled };

    enum class Contents : uint8_t { Same, Edited, Unknown };

    enum class SameName : uint8_t { No, FileName, Path };

    /// What a photo must share with a record, beside its picture: black frames all have the same.
    struct PictureRule {
        bool byTime;
        SameName name;

        std::pair<PictureKey, std::string> keyOf(PictureKey picture, const std::string& path) const {
            if (!byTime) picture.seconds = 0;
            return {picture, name == SameName::Path       ? path
                             : name == SameName::FileName ? fileNameOf(path)
                                                          : ""};
        }
    };

    /// An input that has rows.
    struct Record : KnownInput {
        /// The file that has its name now.
        std::optional<size_t> file;
        bool hasMoved = false;
    };

    void pairByPath() {
        size_t next = 0;
        m_ledger.forEachKnown([&](const KnownInput& known) {
            ++m_result.known;
            while (next < m_files.size() && m_files[next].relativePath < known.path) ++next;
            const bool isListed = next < m_files.size() && m_files[next].relativePath == known.path;
            if (isListed) m_standings[next] = Standing::Settled;
            if (!known.hasRows) {
                if (isListed) return compareRowless(known, next);
                if (m_retriesFailures) m_result.dropped.push_back(known.path);
            } else if (!isListed || !m_files[next].exists()) {
                m_displaced.push_back({known});
            } else if (known.fingerprint.stamp == media::stampOf(m_files[next])) {
                keep(known, next);
            } else {
                m_doubtful.push_back({known, next});
            }
        });
    }

    bool hasSameSizeAndTime(const KnownInput& known, size_t file) const {
        return known.size == m_files[file].size && known.modified == m_files[file].modified;
    }

    void compareRowless(const KnownInput& known, size_t file) {
        if (!m_files[file].exists()) return;
        m_result.recognised += known.size == m_files[file].size ? 1 : 0;
        const bool isRetried =
            m_retriesFailures && known.isFinished && (known.hasFailed || known.hasFailedFrames);
        if (!isRetried && hasSameSizeAndTime(known, file)) return;
        m_result.dropped.push_back(known.path);
        m_standings[file] = Standing::Rowless;
    }

    void examineDoubtful() {
        std::vector<size_t> files;
        files.reserve(m_doubtful.size());
        for (const Record& record : m_doubtful) files.push_back(*record.file);
        m_inputs.takeFingerprints(files);
        for (size_t i = 0; i < files.size(); ++i) {
            const Record& record = m_doubtful[i];
            const media::Fingerprint &then = record.fingerprint, &now = m_inputs.fingerprints[files[i]];
            // What cannot be read is no reason to give up a row.
            if (now.isKnown() &&
                (then.isKnown() ? then.contents != now.contents : !hasSameSizeAndTime(record, files[i]))) {
                m_standings[files[i]] = Standing::OtherContents;
                m_displaced.push_back(record);
                continue;
            }
            if (now.isKnown() && compareWhole(record, files[i]) == Contents::Same)
                m_result.restamped.push_back(files[i]);
            keep(record, files[i]);
        }
    }

    void countRecognised(const KnownInput& known) {
        ++m_result.recognised;
        if (known.isFinished) tally(known.path, [](InputComparison::Tally& folder) { ++folder.intact; });
    }

    void tally(const std::string& path, const auto& count) {
        count(m_result.folders[""]);
        for (size_t end = 0; (end = path.find('/', end) + 1) != 0;)
            count(m_result.folders[path.substr(0, end)]);
    }

    bool hasOtherSidecar(const KnownInput& known, size_t file) const {
        if (known.sidecar == 0) return false;
        const int64_t now = media::hashOfSidecars(m_inputs.pathOf(file), m_inputs.haveSidecars);
        return now != 0 && now != known.sidecar;
    }

    /// A bad copy that is made good may keep its time and inode. Videos are too long to read in every run.
    bool mayBeMended(const KnownInput& known, size_t file) const {
        if (!known.isDamaged || known.fingerprint.checksum == 0) return false;
        return m_files[file].kind == media::MediaKind::Image ||
               known.fingerprint.stamp != media::stampOf(m_files[file]) ||
               timeOfLastChange(m_inputs.pathOf(file)) >= m_jobCreated;
    }

    /// Whether a file has changed between the samples of its fingerprint.
    Contents compareWhole(const KnownInput& known, size_t file) const {
        const media::Fingerprint& then = known.fingerprint;
        const bool hasNewTime = then.isKnown() && then.modified != m_files[file].modified;
        if (!hasNewTime && !mayBeMended(known, file)) return Contents::Same;
        if (!m_checksumOf) return Contents::Unknown;
        // Then nothing shows that it was only touched.
        if (then.checksum == 0 && media::needsChecksum(m_inputs.pathOf(file))) return Contents::Edited;
        if (then.checksum == 0) return Contents::Same;
        const int64_t now = m_checksumOf(file);
        if (now == 0) return Contents::Unknown;
        return now == then.checksum ? Contents::Same : Contents::Edited;
    }

    bool areRowsStale(const KnownInput& known, size_t file) const {
        return known.isOutdated || compareWhole(known, file) == Contents::Edited ||
               hasOtherSidecar(known, file);
    }

    void keep(const KnownInput& known, size_t file) {
        countRecognised(known);
        const bool isTouched = known.hasFailedFrames && known.modified != m_files[file].modified;
        if ((known.isFinished && isTouched) || areRowsStale(known, file)) return outdate(known, file);
        if (!m_retriesFailures || !known.isFinished) return;
        // Trackers have moved on, so a frame could only be redone by giving up all of its video's rows.
        if (known.hasFailedFrames) m_result.notReplayed.push_back(known.path);
        if (known.hasFailed) m_result.reopened.push_back(known.path);
    }

    void outdate(const KnownInput& known, size_t file) {
        if (known.isOutdated && known.isFinished && (known.hasFailed || known.hasFailedFrames) &&
            !m_retriesFailures)
            return;
        m_result.outdated.push_back(file);
        m_result.changes.replaced += known.isOutdated ? 0 : 1;
    }

    /// Of identical files, those with the same name in another folder are paired first.
    void pairByContents() {
        std::set<int64_t> sizes;
        for (const Record& record : m_displaced)
            if (!record.hasMoved) sizes.insert(record.fingerprint.size);
        std::vector<size_t> candidates;
        for (size_t file = 0; file < m_files.size(); ++file)
            if (m_standings[file] != Standing::Settled && sizes.contains(m_files[file].size))
                candidates.push_back(file);
        m_inputs.takeFingerprints(candidates);
        std::erase_if(candidates, [&](size_t file) { return !m_inputs.fingerprints[file].isKnown(); });

        using Key = std::tuple<int64_t, int64_t, std::string>;
        const auto pairBy = [&](const auto& keyOf) {
            std::multimap<Key, size_t> free;
            for (const size_t file : candidates)
                if (const media::InputFile& now = m_files[file]; m_standings[file] != Standing::Settled)
                    free.emplace(keyOf(m_inputs.fingerprints[file], now.modified, now.relativePath), file);
            for (Record& record : m_displaced) {
                const Key key = keyOf(record.fingerprint, record.modified, record.path);
                if (const auto found = free.lower_bound(key);
                    !record.hasMoved && found != free.end() && found->first == key)
                    move(record, free.extract(found).mapped());
            }
        };
        pairBy([](const media::Fingerprint& print, int64_t, const std::string& path) {
            return Key(print.size, print.contents, fileNameOf(path));
        });
        pairBy([](const media::Fingerprint& print, int64_t, const std::string&) {
            return Key(print.size, print.contents, "");
        });
        // Rows of release 0.1.0 have no fingerprint.
        for (Record& record : m_displaced)
            if (record.fingerprint.isKnown()) record.modified = -1;
        pairBy([](const media::Fingerprint& print, int64_t modified, const std::string& path) {
            return Key(print.size, modified, fileNameOf(path));
        });
    }

    void move(Record& record, size_t file) {
        record.hasMoved = true;
        m_standings[file] = Standing::Settled;
        m_result.moves.push_back(
            {record.path, m_files[file].relativePath, file, m_inputs.fingerprints[file].contents});
        if (compareWhole(record, file) == Contents::Same) m_result.restamped.push_back(file);
        ++m_result.changes.moved;
        countRecognised(record);
        // A video's state and segments go by its name, and so may its times.
        const bool hasOtherRate =
            m_files[file].kind == media::MediaKind::Video &&
            media::rateInName(record.path) != media::rateInName(m_files[file].relativePath);
        if (!record.isFinished || record.hasFailed || hasOtherRate || areRowsStale(record, file))
            m_result.outdated.push_back(file);
    }

    /// Photos that were given keywords. They are done again, since tags tell times and places too.
    void pairByPicture(const std::vector<PictureRule>& rules) {
        const std::vector<std::pair<Record*, PictureKey>> records = displacedPictures();
        if (records.empty()) return;
        const bool mayBeNew =
            std::ranges::any_of(rules, [](const PictureRule& rule) { return rule.name != SameName::Path; });
        std::vector<size_t> files;
        for (size_t file = 0; file < m_files.size(); ++file)
            if (m_files[file].kind == media::MediaKind::Image &&
                (mayBeNew ? m_standings[file] != Standing::Settled
                          : m_standings[file] == Standing::OtherContents))
                files.push_back(file);
        const std::vector<PictureKey> pictures = m_inputs.picturesOf(files);
        for (const PictureRule& rule : rules) {
            std::multimap<std::pair<PictureKey, std::string>, size_t> free;
            for (size_t i = 0; i < files.size(); ++i)
                if (m_standings[files[i]] != Standing::Settled)
                    free.emplace(rule.keyOf(pictures[i], m_files[files[i]].relativePath), files[i]);
            for (const auto& [record, picture] : records)
                if (const auto same = free.find(rule.keyOf(picture, record->path));
                    !record->hasMoved && same != free.end())
                    retag(*record, free.extract(same).mapped());
        }
    }

    std::vector<std::pair<Record*, PictureKey>> displacedPictures() {
        std::vector<std::pair<Record*, PictureKey>> records;
        for (Record& record : m_displaced)
            if (const auto header = record.hasMoved ? std::nullopt : results::decodeHeader(record.header);
                header && header->picture != 0)
                records.emplace_back(
                    &record,
                    PictureKey{header->picture, header->capture.time ? header->capture.time->seconds : 0});
        return records;
    }

    void retag(Record& record, size_t file) {
        m_inputs.takeFingerprints({file});
        countRecognised(record);
        follow(record, m_files[file].relativePath);
        m_result.moves.back().retaggedContents = m_inputs.fingerprints[file].contents;
    }

    /// Whether no file has its contents, and none under its name can be an edit of it.
    bool isGone(const Record& record) const {
        if (record.hasMoved) return false;
        if (!record.file) return !m_inputs.fileNamed(record.path);
        return m_standings[*record.file] == Standing::Settled ||
               hasSameCaptureTime(record, *record.file) == false;
    }

    PresentNames presentNames(const std::vector<Record*>& gone) const {
        PresentNames names;
        m_ledger.forEachKnown([&](const KnownInput& known) {
            if (known.hasRows) names.emplace_hint(names.end(), known.path, known.path);
        });
        for (const InputComparison::Move& move : m_result.moves) names[move.from] = move.to;
        for (const Record* record : gone) names[record->path] = "";
        return names;
    }

    RenamingSigns signsOnDisk() const {
        const auto hasKeptFolder = [this](const std::string& former, const std::string& name) {
            const auto header = results::decodeHeader(m_ledger.headerOf(former));
            return header && header->folder != 0 &&
                   header->folder == media::inodeOfFolderOf(m_inputs.listing.root / name);
        };
        return {hasKeptFolder,
                [this](const std::string& folder) { return pathExists(m_inputs.listing.root / folder); }};
    }

    void followRenamedFolders() {
        if (m_result.moves.empty()) return;
        std::vector<Record*> gone;
        for (Record& record : m_displaced)
            if (isGone(record)) gone.push_back(&record);
        if (gone.empty()) return;
        const PresentNames present = presentNames(gone);
        PresentNames followed = namesInRenamedFolders(present, signsOnDisk());
        for (const Record* record : gone)
            if (const auto name = followed.find(record->path);
                name != followed.end() && !mayFollow(*record, name->second))
                followed.erase(name);
        dropTakenNames(followed, present);
        for (Record* record : gone)
            if (const auto name = followed.find(record->path); name != followed.end())
                follow(*record, name->second);
    }

    /// A file that has the name already must be an edit of it.
    bool mayFollow(const Record& record, const std::string& name) const {
        if (const std::optional<size_t> file = m_inputs.fileNamed(name))
            return m_standings[*file] != Standing::Settled && hasSameCaptureTime(record, *file) == true;
        return record.isFinished && !record.hasFailed && !record.isOutdated;
    }

    void follow(Record& record, const std::string& name) {
        const std::optional<size_t> file = m_inputs.fileNamed(name);
        record.hasMoved = true;
        m_result.moves.push_back({record.path, name, file, record.fingerprint.contents});
        ++(file ? m_result.changes.replaced : m_result.changes.missing);
        if (!file) return;
        m_standings[*file] = Standing::Settled;
        m_result.outdated.push_back(*file);
    }

    /// Nothing unless both have a capture time.
    std::optional<bool> hasSameCaptureTime(const Record& record, size_t file) const try {
        const std::optional<results::InputHeader> then = results::decodeHeader(record.header);
        if (!then || !then->capture.time) return std::nullopt;
        const auto now = media::readCaptureInfo(m_inputs.pathOf(file), m_files[file].kind).time;
        return now ? std::optional(now->seconds == then->capture.time->seconds) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }

    void countUsurped(const Record& record) {
        const std::optional<bool> isEdit = hasSameCaptureTime(record, *record.file);
        if (isEdit == false) m_result.retaken.push_back(record.path);
        tally(isEdit == true ? "" : record.path, [&](InputComparison::Tally& folder) {
            if (folder.usurped++ == 0) folder.firstUsurped = record.path;
        });
    }

    void settleDisplaced(const Record& record) {
        if (!record.file) {
            if (record.hasMoved) return;
            ++m_result.changes.missing;
            if (record.isOutdated) m_result.abandoned.push_back(record.path);
        } else if (m_standings[*record.file] == Standing::Settled) {
            m_result.changes.replaced += record.hasMoved ? 0 : 1;
        } else if (record.hasMoved) {
            m_standings[*record.file] = Standing::None;
        } else {
            outdate(record, *record.file);
            const media::Fingerprint& then = record.fingerprint;
            // Without a fingerprint, a copy with a new time cannot be told from an edit.
            if (!then.isKnown() && then.size == m_files[*record.file].size)
                countRecognised(record);
            else if (record.isFinished && !record.isOutdated && then.size >= 0)
                countUsurped(record);
        }
    }

    const Ledger& m_ledger;
    const JobInputs& m_inputs;
    const std::vector<media::InputFile>& m_files;
    std::function<int64_t(size_t)> m_checksumOf;
    bool m_retriesFailures = m_ledger.job().retriesFailures();
    int64_t m_jobCreated = m_ledger.job().summary().created;

    std::vector<Standing> m_standings = std::vector<Standing>(m_files.size());
    /// Their files have another stamp.
    std::vector<Record> m_doubtful;
    /// Their contents are not under their names.
    std::vector<Record> m_displaced;
    InputComparison m_result;
};

}  // namespace

InputComparison compareInputs(const Ledger& ledger, const JobInputs& inputs,
                              const std::function<int64_t(size_t)>& checksumOf) {
    return InputComparer(ledger, inputs, checksumOf).compare();
}

}  // namespace framemill::jobs
