#include "engine/jobs/pipeline/answer_book.h"

#include "engine/base/files.h"
#include "engine/base/os/file.h"
#include "engine/blocks/language/asking.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {
namespace {

/// A file for each answer, so that shards can share the folder and memory stays flat. It only saves requests:
/// a disk that fails is for the rows to report.
class AnswerBook {
public:
    explicit AnswerBook(const PreparedJob& job)
        : m_folder(results::OutputFolder(job.settings().output).answers()), m_secrets(job.secrets().keys) {}

    std::optional<std::string> recall(const std::string& name) const try {
        return pathExists(fileOf(name)) ? std::optional(readFile(fileOf(name), 16)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }

    void keep(const std::string& name, const std::string& answer) const try {
        if (withSecretsMasked(answer, m_secrets) != answer) return;
        // One level at a time, or the folder would be made anew where its disk has gone.
        std::error_code ignored;
        std::filesystem::create_directory(m_folder, ignored);
        std::filesystem::create_directory(fileOf(name).parent_path(), ignored);
        replaceFile(fileOf(name), answer);
    } catch (const StorageError&) {
        return;
    }

private:
    std::filesystem::path fileOf(const std::string& name) const {
        return m_folder / name.substr(0, 2) / name;
    }

    std::filesystem::path m_folder;
    std::vector<std::string> m_secrets;
};

}  // namespace

void keepAnswers(const PreparedJob& job, Recorder& recorder) {
    const auto book = std::make_shared<const AnswerBook>(job);
    blocks::setAskingHost({.recall = std::bind_front(&AnswerBook::recall, book),
                           .keep = std::bind_front(&AnswerBook::keep, book),
                           .note = std::bind_front(&Recorder::noteOnce, &recorder)});
}

}  // namespace framemill::jobs
